#!/usr/bin/env bash
# Installs the command, and builds a game on the crate, outside the checkout: from what
# `cargo package` makes, or with the argument `git` from the last commit by its URL.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}
# These are the settings of the checkout's dependencies, so the builds below can reuse them.
export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_LTO=off
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() { echo "install test failed: $*" >&2; exit 1; }

if [ "${1:-package}" = git ]; then
  from=(--git "file://$checkout" downstage)
  dependency="git = \"file://$checkout\""
else
  cargo package --quiet --locked --no-verify --allow-dirty
  version=$(cargo pkgid | sed 's/.*[@#]//')
  mkdir "$scratch/crate"
  tar -xzmf "$CARGO_TARGET_DIR/package/downstage-$version.crate" -C "$scratch/crate" --strip-components 1
  stray=$(cd "$scratch/crate" && find . -type f \( -size +200k -o -regextype egrep ! -regex \
    '.*\.(rs|md|scene|xml|html|js)|\./(Cargo\..*|LICENSE-.*|\.cargo_vcs_info\.json|docs/eases\.svg|examples/screenplays/.*)' \))
  [ -z "$stray" ] || fail "the package has stray or large files: $stray"
  from=(--path "$scratch/crate")
  dependency="path = \"$scratch/crate\""
fi

cd "$scratch"
cargo install --quiet --locked --debug --root . "${from[@]}"
printf 'moveto Ada 4 6\nwalkto Ada 8 6\ntalk Ada "Hello."\n' >hello.scene
bin/downstage run hello.scene --json | grep -Eq '"end": ?2.3,' || fail "run"
bin/downstage render hello.scene -o hello.png --at 2
[ "$(head -c 4 hello.png | tail -c 3)" = PNG ] || fail "render"
env -u DISPLAY -u WAYLAND_DISPLAY -u WAYLAND_SOCKET bin/downstage play hello.scene
[ "$(head -c 6 hello*.gif)" = GIF89a ] || fail "play"
bin/downstage pack hello.scene -o greeting
greeting/greeting --render greeting.gif
[ "$(head -c 6 greeting.gif)" = GIF89a ] || fail "pack"
# The test of the browser goes on with this command.
install -D bin/downstage "$CARGO_TARGET_DIR/installed/downstage"

cargo new --quiet --vcs none game
echo "downstage = { $dependency, default-features = false, features = [\"data\"] }" >>game/Cargo.toml
cp "$checkout/tests/outside/exact.rs" game/src/main.rs
cargo run --quiet --manifest-path game/Cargo.toml || fail "the game"

echo "install test passed"
