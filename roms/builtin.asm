; The built-in firmware: ZX81 BASIC in 16 KiB. README.md has the map; build.sh assembles it.
;
; Throughout, DE points at the BASIC text still to be read, and IY at the system variables.
; IX and AF' belong to the display. A label that starts with _ is local to its routine.

        include "system.asm"
        include "codes.asm"

; Programs call the original ROM's routines at fixed addresses below 2000h. Whatever we do not
; need of that half is filled with this opcode, so that such a call ends in report R.
TRAP    equ 0EFh                ; RST 28h

; Pads with traps up to a fixed address, and fails if the code has already passed it.
fill_to macro address
        if $ > address
        .error The code before this point has overrun its space
        endif
        defs address - $, TRAP
        endm

EMPTY_PAGE equ 04h              ; nothing but traps: see cache.asm
PRIORITY_PAGE equ 12h
GLYPHS  equ 1E00h
ROM_END equ 4000h

        org 0
        out (NMI_OFF),a
        jp power_on
        fill_to 0028h
        jp needs_original_rom
        include "interrupts.asm"
        fill_to 007Eh
        include "keys.asm"
        fill_to 0111h
        include "keywords.asm"
        fill_to EMPTY_PAGE * 256
        fill_to PRIORITY_PAGE * 256
        include "priorities.asm"

; In the original this stretch is arithmetic, which programs reach only through RST 28h.
        fill_to 1600h
        include "tape.asm"
        fill_to 1A00h
        include "syntax.asm"
        fill_to GLYPHS
        include "glyphs.asm"

        org 2000h
        include "startup.asm"
        include "display.asm"
        include "keyboard.asm"
        include "errors.asm"
        include "memory.asm"
        include "cache.asm"
        include "text.asm"
        include "interpreter.asm"
        include "control.asm"
        include "statements.asm"
        include "assignment.asm"
        include "expressions.asm"
        include "functions.asm"
        include "strings.asm"
        include "variables.asm"
        include "screen.asm"
        include "printing.asm"
        include "printer.asm"
        include "listing.asm"
        include "editor.asm"
        include "prompt.asm"
        include "numbers.asm"
code_end:
        fill_to ROM_END
