#!/usr/bin/env bash
# Each program in tests/mistakes must fail to compile, with the words in its `// error:` lines.
#
# Whole messages are not compared, since they change with the compiler.
set -euo pipefail
cd "$(dirname "$0")/.."
library=$(cargo check --quiet --lib --no-default-features --features data --message-format json |
  grep -o '"[^"]*/libdownstage-[^"]*\.rmeta"' | tr -d '"')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() { cat "$scratch/errors" >&2; echo "error: $*" >&2; exit 1; }

for program in tests/mistakes/*.rs; do
  if rustc --edition 2024 --emit metadata --out-dir "$scratch" -L "dependency=$(dirname "$library")" \
    --extern "downstage=$library" "$program" 2>"$scratch/errors"; then
    fail "$program compiles"
  fi
  while read -r words; do
    grep -qF -- "$words" "$scratch/errors" || fail "$program does not say: $words"
  done < <(sed -n 's|^// error: ||p' "$program")
done
echo "each mistake names its fix"
