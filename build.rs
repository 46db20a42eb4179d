//! Links the program with a static C++ library, where the compiler has one. Loading the shared one takes
//! a quarter of the time of an easy solve. Users of the Rust library are not affected.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "cadical")]
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu")) {
        prefer_static_library();
    }
}

/// The linker takes the first `libstdc++` that it finds, so a folder with only the archive decides.
#[cfg(feature = "cadical")]
fn prefer_static_library() -> Option<()> {
    const ARCHIVE: &str = "libstdc++.a";
    let compiler = cc::Build::new().cpp(true).cargo_metadata(false).try_get_compiler().ok()?;
    let path = compiler.to_command().arg(format!("-print-file-name={ARCHIVE}")).output().ok()?.stdout;
    let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR")?);
    std::fs::copy(String::from_utf8(path).ok()?.trim(), folder.join(ARCHIVE)).ok()?;
    println!("cargo::rustc-link-arg-bins=-L{}", folder.display());
    Some(())
}
