; The addresses at which programs call the original ROM, and the routines of ours that answer.
; What each must take and leave was found by calling the original; README.md has the list.
; Three stretches that programs seldom enter hold code of our own.

serves  macro address, routine
        entry address
        jp routine
        endm

        serves 0207h, display_mode_entry
        include "scanlines.asm"
        serves 02BBh, scan_keyboard
        serves 02E7h, picture_off
        serves 03C3h, do_new
        fill_to (EMPTY_PAGE + 1) * 256
        fill_to 0560h
        include "errors.asm"
        entry 0676h
abandoned:
        jp after_abandoning
        fill_to 0680h
        include "listing.asm"
        entry 07B8h
        rept 4
        inc hl
        endm
        ret
        serves 07BDh, decode_key_entry
        serves 07F1h, character_entry
        serves 07F5h, character_entry
        serves 0808h, character_entry
        serves 0869h, copy_entry
        serves 08F5h, print_at_entry
        serves 0918h, position_entry
        serves 099Eh, make_room_entry
        serves 09D8h, line_address_entry
        serves 0A2Ah, cls_entry
        entry 0A6Fh
        ldir
        pop hl
        ret
        serves 0A98h, line_number_entry
        serves 0B6Bh, string_entry
        serves 0BB2h, plot_entry
        serves 0C0Eh, scroll_entry
        fill_to 0C20h
        include "startup.asm"
        include "room.asm"
        include "peek.asm"
        serves 0EA7h, pop_integer_entry
        serves 0F23h, fast_entry
        serves 0F2Bh, slow_entry
        entry 0F32h
        call pop_integer_entry
        entry 0F35h
        nop
        serves 0F36h, pause_for
        serves 0F46h, break_entry
        serves 0F4Bh, debounce_entry
