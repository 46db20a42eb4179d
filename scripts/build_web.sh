#!/usr/bin/env bash
# Builds the JavaScript package in web/dist, and the site in web/public.
#
#     scripts/build_web.sh [--serve [PORT]]    (this then serves the site to this machine alone)
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
built=${CARGO_TARGET_DIR:-$PWD/target}

# Installs packages from conda-forge in a folder of the build's own.
from_conda_forge() {
    if ! command -v micromamba >/dev/null; then
        echo "error: $1, or else install micromamba so that this script can fetch it" >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$built/web-tools/$2" --channel conda-forge "${@:2}"
}

PATH=$built/web-tools/rust/bin:$built/web-tools/binaryen/bin:$PATH
if [[ ! -d $(rustc --print target-libdir --target $target) ]] && ! rustup target add $target; then
    from_conda_forge "add Rust's target $target" rust rust-std-$target=1.96.0
fi
if [[ $(wasm-opt --help 2>&1) != *reorder-functions-by-name* ]]; then
    from_conda_forge 'install Binaryen 116 or later' binaryen
fi
hash -r

# The module's messages name source files, and should not name this machine's folders.
hide_paths="target.$target.rustflags = ['--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=']"
cargo build --locked --profile web --target $target --config "$hide_paths" --target-dir "$built/for-web" --package solsat-web
cargo run --locked --config profile.dev.opt-level=0 --target-dir "$built/for-web" --package solsat-glue -- \
    "$built/for-web/$target/web/solsat_web.wasm" web/src/generated

cd web
# Functions with like names have like code, which compresses best side by side.
wasm-opt src/generated/module_bg.wasm -O1 --reorder-functions-by-name --strip-debug -o src/generated/solsat.wasm
[[ node_modules -nt package-lock.json ]] || npm ci --no-audit --no-fund
node build.js "$@"
