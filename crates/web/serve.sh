#!/usr/bin/env bash
# Builds the site, and serves it to this computer alone: serve.sh [PORT], by default 8081.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
site=${CARGO_TARGET_DIR:-$here/../../target}/site
if ! command -v python3 > /dev/null; then
    echo "error: there is no python3; install it, or run build.sh and use any other web server" >&2
    exit 2
fi
"$here/build.sh" "$site"
exec python3 -m http.server --bind 127.0.0.1 --directory "$site" "${1:-8081}"
