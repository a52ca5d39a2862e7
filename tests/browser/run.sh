#!/usr/bin/env bash
# run.sh COMMAND: builds the Rust game of docs/shipping.md by its recipe, and plays that and the
# packed village in Chromium. Needs Rust's wasm target, or `.ci/run browser`.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../..")
command=$(realpath "$1")
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}/other-targets
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CACHE_HOME=$scratch/cache

# The lines of the page's code block in this language.
block() { sed -n "/^\`\`\`$1/,/^\`\`\`\$/{//!p}" "$checkout/docs/shipping.md"; }
ln -s "$checkout" downstage
cargo new --quiet --vcs none dusk
block toml >>dusk/Cargo.toml
block rust >dusk/src/main.rs
cp "$checkout/Cargo.lock" dusk # The versions that everything else is tested with.
CARGO_PROFILE_DEV_DEBUG=false cargo build --quiet --manifest-path dusk/Cargo.toml --target wasm32-unknown-unknown

python3 "$checkout/tests/browser/play.py" "$command" "$CARGO_TARGET_DIR/wasm32-unknown-unknown/debug/dusk.wasm"
echo "browser test passed"
