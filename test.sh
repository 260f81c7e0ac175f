#!/usr/bin/env bash
# Runs the Rust tests, then installs the Python package into .venv and runs its tests.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

cargo test --locked

[[ -x .venv/bin/pip ]] || python3 -m venv .venv
# The profile that the Rust tests used, so that most of the build is done already.
.venv/bin/pip install --quiet --config-settings=build-args=--profile=dev '.[test]'
.venv/bin/pytest --quiet
