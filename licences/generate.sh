#!/usr/bin/env bash
# Writes the notices that `draughts licences` prints and the page shows, from Cargo.lock:
# generate.sh [FILE], by default NOTICES.txt beside this script. It installs cargo-about for itself.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)

version=0.9.3
tool=${XDG_CACHE_HOME:-$HOME/.cache}/zx81-draughts/cargo-about-$version
[ -x "$tool/bin/cargo-about" ] ||
    CARGO_PROFILE_RELEASE_LTO=off cargo install --locked cargo-about --version $version --features cli --root "$tool"

cargo fetch --locked --manifest-path "$here/../Cargo.toml"
# Offline, so that the notices depend on the crates alone. Some have Windows line endings.
notices=$("$tool/bin/cargo-about" generate --frozen --workspace --fail \
    --manifest-path "$here/../Cargo.toml" --config "$here/about.toml" "$here/about.hbs")
tr -d '\r' <<< "$notices" > "${1:-$here/NOTICES.txt}"
