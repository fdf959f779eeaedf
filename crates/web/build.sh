#!/usr/bin/env bash
# Writes index.html, which is the whole product, and the optional checkers endings into a folder:
# build.sh [DIR], by default target/site.
set -euo pipefail

fail() { printf 'error: %s\n' "$*" >&2; exit 2; }
root=$(cd "$(dirname "$0")/../.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
site=${1:-$target/site}
wasm=wasm32-unknown-unknown

command -v cargo > /dev/null || fail "there is no cargo; install Rust 1.88 or later from https://rustup.rs"
command -v npm > /dev/null || fail "there is no npm, which fetches the bundler; install Node.js (Debian: apt-get install npm)"
command -v gzip > /dev/null || fail "there is no gzip; install it (Debian: apt-get install gzip)"
[ -d "$(rustc --print target-libdir --target $wasm)" ] ||
    fail "this Rust cannot build for the browser; run: rustup target add $wasm"
if [ -e "$site/index.html" ] && ! grep -q 'content="Draughts, a 1980s BASIC game' "$site/index.html"; then
    fail "$site has an index.html that is not ours; choose another folder"
fi
mkdir -p "$site"

# A folder of its own, so that this build and the desktop's never undo each other.
cargo=(--locked --manifest-path "$root/Cargo.toml" --target-dir "$target/web")
messages=$(cargo build "${cargo[@]}" -p zx81-draughts-web --profile web --target $wasm \
    --config "target.$wasm.rustflags=['-C', 'target-feature=+simd128']" \
    --message-format json-render-diagnostics)
(cd "$root/crates/web" && npm ci --silent --ignore-scripts --no-audit --no-fund)
(cd "$root/crates/web" && npx esbuild site/scripts/main.js --bundle --format=esm) > "$target/web/main.js"
cargo run "${cargo[@]}" -p zx81-draughts-bindgen --example page -- \
    "$target/web/$wasm/web/draughts_web.wasm" "$target/web/main.js" "$site/index.html"

# The checkers crate solved its endings as it was built. Few hosts would compress such a file for us.
solved=$(grep '"build-script-executed".*zx81-draughts-checkers' <<< "$messages" | sed 's/.*"out_dir":"\([^"]*\)".*/\1/')
gzip -n < "$solved/kings.bin" > "$site/endings.gzip"
echo "Open $site/index.html in a browser"
