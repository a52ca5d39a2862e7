#!/usr/bin/env bash
# Builds a scene with the `data` feature for wasm32-unknown-unknown, and runs it in Node.
# Needs Node, and that target: `rustup target add wasm32-unknown-unknown`.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/..")
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo new --quiet --vcs none "$scratch/exact"
cd "$scratch/exact"
echo "downstage = { path = \"$checkout\", default-features = false, features = [\"data\"] }" >>Cargo.toml
cp "$checkout/tests/outside/exact.rs" src/main.rs
cargo build --quiet --target wasm32-unknown-unknown

node -e '
  const module = new WebAssembly.Module(require("fs").readFileSync(process.argv[1]));
  const wrong = new WebAssembly.Instance(module, {}).exports.main(0, 0);
  console.log(wrong === 0 ? "wasm test passed" : `the scene is wrong at ${wrong} frame rates`);
  process.exit(wrong);
' "$CARGO_TARGET_DIR/wasm32-unknown-unknown/debug/exact.wasm"
