; The built-in firmware: ZX81 BASIC in 16 KiB. README.md has the map; build.sh assembles it.
;
; Throughout, DE points at the BASIC text still to be read, and IY at the system variables.
; IX and AF' belong to the display. A label that starts with _ is local to its routine.

        include "system.asm"
        include "codes.asm"
        include "layout.asm"

        org 0
        entry 0000h
        out (NMI_OFF),a
        jp power_on
        entry 0008h
        jp report_entry
        entry 0010h
        jp character_entry
        fill_to 0028h
        jp needs_original_rom
        include "interrupts.asm"
        entry 007Dh
        jp (hl)
        include "keys.asm"
        fill_to 0111h
        include "keywords.asm"
tables_end:
        include "entries.asm"

; From here on the original has the insides of its interpreter, which programs seldom enter.
        fill_to 0F60h
        include "services.asm"
        include "tape.asm"
        include "printer.asm"
        fill_to PRIORITY_PAGE * 256
        include "priorities.asm"
        entry 1300h             ; DE = the word after the byte at HL
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ret
        serves 1305h, multiply_entry
        fill_to ROM_MAP
        org ROM_MAP_END
        include "stack_entries.asm"
        fill_to 1600h
        include "syntax.asm"
        include "text.asm"
        include "statements.asm"
        include "cache.asm"
        entry 19F9h             ; moves BC bytes from HL to DE
        ldir
        ret
        include "keyboard.asm"
        include "prompt.asm"
        include "pace.asm"
        include "costs.asm"
        fill_to GLYPHS - 1
        defb 0FFh               ; programs copy this along with the glyphs
        include "glyphs.asm"

        org OUR_HALF
        rst 0                   ; the original repeats here, so code that runs off the glyphs resets
        include "display.asm"
        include "memory.asm"
        include "interpreter.asm"
        include "control.asm"
        include "assignment.asm"
        include "expressions.asm"
        include "functions.asm"
        include "strings.asm"
        include "variables.asm"
        include "screen.asm"
        include "printing.asm"
        include "editor.asm"
        include "numbers.asm"
        fill_to MAP_TAG
        defm "MAP1"
        defw ROM_MAP
        fill_to PACE
        defb 1

; The map ends with the stretches that hold the same data as the original's.
        org map_end
        defw 0FFFFh
        defw plain_keys, graphics_l, graphics_l + 1, tables_end, GLYPHS - 1, OUR_HALF
        defw 0FFFFh
        fill_to ROM_MAP_END
