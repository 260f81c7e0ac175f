#!/usr/bin/env bash
# Runs the Rust tests, then installs the Python package into .venv and runs its tests.
# All use the release profile, so whatever `cargo run --release` has built is not built again.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

# The unit tests compile tilebase anew, with its checks on. With `--checked`, so does the Python package.
checks=(--config=profile.release.package.tilebase{,-python}.{debug-assertions=true,overflow-checks=true,opt-level=1})
python_flags=
[[ ${1:-} != --checked ]] || python_flags=${checks[*]}

# The Python tests' packages are installed while Rust compiles.
install_python_tools() {
  [[ -x .venv/bin/pip ]] || python3 -m venv .venv
  .venv/bin/pip install --quiet --no-compile --requirement python/tests/requirements.txt
  # An older reader must open the Parquet that tilebase writes.
  [[ -d .venv/old-polars ]] || .venv/bin/pip install --quiet --no-compile --target .venv/old-polars polars==1.36.1
}
install_python_tools &
installing=$!

cargo test --locked --release --lib "${checks[@]}"
cargo test --locked --release --test suite
cargo test --locked --release --doc
cargo test --locked --release --package tilebase-train

wait $installing
.venv/bin/pip install --quiet --no-compile --config-settings=build-args="$python_flags" .
.venv/bin/pytest --quiet --numprocesses=2
