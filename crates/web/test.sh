#!/usr/bin/env bash
# Builds the site and drives it in Chromium, from disk and then from a server: test.sh [SCRIPT], by
# default every test. It installs what that needs, on Debian.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)

missing=()
command -v chromium > /dev/null || missing+=(chromium)
command -v npm > /dev/null || missing+=(nodejs npm)
if [ ${#missing[@]} != 0 ]; then
    root=()
    [ "$(id -u)" = 0 ] || root=(sudo)
    "${root[@]}" apt-get update -qq
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

SITE=$(mktemp -d)
trap 'rm -rf "$SITE"' EXIT
"$here/build.sh" "$SITE"

cd "$here/tests"
for from in disk server; do
    echo "== From $from"
    FROM=$from SITE=$SITE node "${1:-all.js}"
done
