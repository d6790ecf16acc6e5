#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

if ! python3 -c 'import ensurepip' 2> /dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv
fi
if python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
  python3 -m venv venv
else
  # Ubuntu 22.04's Python is too old, and uv fetches a later one.
  python3 -m venv tools
  tools/bin/pip install uv
  tools/bin/uv venv --seed --python 3.12 venv
fi
venv/bin/python -m pip install -r requirements.txt
