#!/usr/bin/env bash
# Edits a game in headless Neovim, which is set up by the lines in docs/text-editors.md.
#
#   bash tests/neovim.sh target/debug/downstage
#
# NEOVIM names the editor's program, if that is not `nvim`.
set -euo pipefail
command=$(realpath "${1:?give the path of the downstage command}")
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir -p "$scratch/bin" "$scratch/my gäme/.git"
ln -s "$command" "$scratch/bin/downstage"
sed -n '/^```lua/,/^```$/{/^```/!p}' docs/text-editors.md >"$scratch/init.lua"
script=$PWD/tests/neovim.lua

cd "$scratch/my gäme"
export XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch XDG_STATE_HOME=$scratch XDG_CACHE_HOME=$scratch
PATH=$scratch/bin:$PATH "${NEOVIM:-nvim}" --headless -n -u "$scratch/init.lua" -l "$script"
echo "Neovim test passed"
