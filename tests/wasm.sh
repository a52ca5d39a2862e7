#!/usr/bin/env bash
# Builds a scene with the `data` feature for wasm32-unknown-unknown, and runs it in Node. Then it
# checks that sines and powers give the same bits there as natively.
# Needs Node, and that target: `rustup target add wasm32-unknown-unknown`, or `.ci/run targets`.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/..")
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo new --quiet --vcs none "$scratch/exact"
cd "$scratch/exact"
echo "downstage = { path = \"$checkout\", default-features = false, features = [\"data\"] }" >>Cargo.toml
cp "$checkout/tests/outside/exact.rs" src/main.rs
mkdir src/bin
cp "$checkout/tests/outside/bits.rs" src/bin
cp "$checkout/Cargo.lock" . # The versions that everything else is tested with.
export CARGO_PROFILE_DEV_DEBUG=false
native_hash=$(cargo run --quiet --bin bits)
NATIVE_HASH=$native_hash cargo build --quiet --target wasm32-unknown-unknown

# run PROGRAM FAILURE
run() {
  node -e '
    const module = new WebAssembly.Module(require("fs").readFileSync(process.argv[1]));
    process.exit(new WebAssembly.Instance(module, {}).exports.main(0, 0));
  ' "$CARGO_TARGET_DIR/wasm32-unknown-unknown/debug/$1.wasm" || { echo "error: $2" >&2; exit 1; }
}
run exact "as wasm, the scene is wrong at some frame rate"
run bits "as wasm, the scene's numbers have other bits than natively"
echo "wasm test passed"
