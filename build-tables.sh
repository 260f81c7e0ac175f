#!/usr/bin/env bash
# Builds tables into the `tables` folder beside this script, or into TILEBASE_TABLES or --tables DIR if given.
# Every argument goes to `tilebase build`: ./build-tables.sh 4x4 --goal snail
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
folder=${TILEBASE_TABLES:-$root/tables}
previous=
for argument in "$@"; do
  case $previous:$argument in
    --tables:*) folder=$argument ;;
    *:--tables=*) folder=${argument#--tables=} ;;
  esac
  previous=$argument
done
[[ $folder == /* ]] || folder=$PWD/$folder
export TILEBASE_TABLES=$folder

# TILEBASE_BIN names a binary that is already compiled.
if [[ -n ${TILEBASE_BIN:-} ]]; then
  "$TILEBASE_BIN" build "$@"
else
  cargo run --release --locked --manifest-path "$root/Cargo.toml" -- build "$@"
fi

echo "To use these tables from an installed tilebase:"
printf 'export TILEBASE_TABLES=%q\n' "$folder"
