#!/usr/bin/env bash
# Builds the JavaScript package in web/dist, and the site in web/public.
#
#     scripts/build_web.sh [--serve [PORT]]    (this then serves the site to this machine alone)
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
built=${CARGO_TARGET_DIR:-$PWD/target}

# Installs packages from conda-forge in a folder of the build's own, if micromamba is there.
from_conda_forge() {
    command -v micromamba >/dev/null &&
        micromamba create --yes --quiet --prefix "$built/web-tools/$1" --channel conda-forge "$@"
}

has_binaryen() {
    [[ $(wasm-opt --help 2>&1) == *reorder-functions-by-name* ]]
}

PATH=$built/web-tools/rust/bin:$built/web-tools/binaryen/bin:$PATH
if [[ ! -d $(rustc --print target-libdir --target $target) ]]; then
    rustup target add $target || from_conda_forge rust rust-std-$target=1.96.0 || {
        echo "error: neither rustup nor micromamba could add Rust's target $target" >&2
        exit 1
    }
fi
has_binaryen || from_conda_forge binaryen || echo 'note: without a recent Binaryen, the download is a fifth larger' >&2
hash -r

# The module's messages name source files, and should not name this machine's folders.
hide_paths="target.$target.rustflags = ['--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=']"
cargo build --locked --profile web --target $target --config "$hide_paths" --target-dir "$built/for-web" --package solsat-web
cargo run --locked --config profile.dev.opt-level=0 --target-dir "$built/for-web" --package solsat-glue -- \
    "$built/for-web/$target/web/solsat_web.wasm" web/src/generated

cd web
if has_binaryen; then
    # Functions with like names have like code, which compresses best side by side.
    wasm-opt src/generated/module_bg.wasm -O1 --reorder-functions-by-name --strip-debug -o src/generated/solsat.wasm
else
    cp src/generated/{module_bg,solsat}.wasm
fi
[[ node_modules -nt package-lock.json ]] || npm ci --no-audit --no-fund --ignore-scripts --dry-run=false
exec node build.js "$@"
