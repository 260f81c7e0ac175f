#!/usr/bin/env bash
# Builds the example outside the checkout, against the library in the prefix $1, with pkg-config and with CMake.
set -euo pipefail
prefix=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$(dirname "${BASH_SOURCE[0]}")"/../examples/{hints.c,CMakeLists.txt} "$work"
cd "$work"

read -ra flags <<<"$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs tilebase)"
cc hints.c "${flags[@]}" -o hints
readelf --dynamic hints | grep -F '[libtilebase.so.0]' >/dev/null
test "$(env -i LD_LIBRARY_PATH="$prefix/lib" ./hints 413/726/058)" = uurddr

cmake -B build -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build build >/dev/null
for program in build/hints build/hints_static; do
  test "$(env -i $program 413/726/058)" = uurddr
done
