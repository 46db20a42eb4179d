//! The `solsat` program.

/// It serves CaDiCaL too, which allocates each clause by itself. On small formulas the system's
/// allocator and its page faults take a quarter of the time.
#[cfg(all(feature = "cadical", target_os = "linux"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    #[cfg(all(feature = "cadical", target_os = "linux"))]
    solsat::process::release_memory_with(|| mimalloc::collect(true));
    cli::main()
}
