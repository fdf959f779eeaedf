#!/bin/sh
# Assembles the built-in firmware with pasmo.
# Usage: roms/build.sh [IMAGE [SYMBOLS]]    (IMAGE defaults to roms/builtin.rom)
set -eu
roms=$(dirname "$0")
[ $# -gt 0 ] || set -- "$roms/builtin.rom"
exec pasmo --alocal -I "$roms" -I "$roms/numbers" --bin "$roms/builtin.asm" "$@"
