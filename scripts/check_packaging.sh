#!/usr/bin/env bash
# Installs the committed tree in each way that users would, and solves a deal outside the checkout.
#
#     scripts/check_packaging.sh [CARGO_OPTION...]    (these are for the installations that must compile solsat again)
set -euo pipefail
cd "$(dirname "$0")/.."

project=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# The dependencies are built once.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$project/target}

installs() {
    rm -rf "$work/root"
    (cd "$work" && cargo install --quiet --locked --config "$project/.cargo/config.toml" --root root "$@")
    (cd "$work" && root/bin/solsat deal klondike --seed 1 | root/bin/solsat solve - --no-presolve --html page.html >result)
    [[ $(head -n 1 "$work/result") == winnable && -s $work/page.html ]]
    echo "installed and solved: $*"
}

installs --path "$project"
installs --git "file://$project" solsat "$@"
CC=false CXX=false installs --path "$project" --no-default-features "$@"
