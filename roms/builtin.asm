; The built-in firmware: ZX81 BASIC in 16 KiB. README.md has the map; build.sh assembles it.

GLYPHS  equ 1E00h
UPPER_HALF equ 2000h
ROM_END equ 4000h
TRAP    equ 0EFh                ; RST 28h

; Pads with traps up to a fixed address, and fails if the code has already passed it.
fill_to macro address
        if $ > address
        .error The code before this point has overrun its space
        endif
        defs address - $, TRAP
        endm

        include "system.asm"

        org 0
        fill_to GLYPHS
        include "glyphs.asm"

        org UPPER_HALF
        include "errors.asm"
        fill_to ROM_END
