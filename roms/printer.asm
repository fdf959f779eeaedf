; LPRINT, LLIST and COPY, with no printer attached. A line is built in PRBUFF, where a program can
; see it, and is then sent to nobody. PR_CC is the low byte of the next place in it.

BUFFER_UNUSED equ 7             ; the bit of PR_CC that is set while there is nothing to send

do_lprint:
        ld hl,do_print
        jr to_printer
do_llist:
        ld hl,do_list
to_printer:
        set UNSEEN,(iy+IY_FLAGS)
        set TO_PRINTER,(iy+IY_FLAGS)
        call jump_to_hl
back_to_screen:
        res UNSEEN,(iy+IY_FLAGS)
        res TO_PRINTER,(iy+IY_FLAGS)
        ret

printer_new_line:
        res AFTER_SPACE,(iy+IY_FLAGS)
; Empties the buffer, which is all that COPY does too. Returns A = 0. Keeps BC and DE.
send_line:
        ld hl,PRBUFF + TEXT_COLUMNS
_blank: dec l
        ld (hl),0
        ld a,l
        sub low PRBUFF
        jr nz,_blank
        set BUFFER_UNUSED,l
        ld (iy+IY_PR_CC),l
        ret

; Returns the printer's column in A, which is 32 if the line is full.
printer_column:
        ld a,(PR_CC)
        res BUFFER_UNUSED,a
        sub low PRBUFF
        ret

; Adds the character in A to the line. Keeps BC and DE.
printer_glyph:
        push af
        call printer_column
        cp TEXT_COLUMNS
        call nc,send_line
        add a,low PRBUFF
        ld l,a
        ld h,high PRBUFF
        inc a
        ld (PR_CC),a
        pop af
        ld (hl),a
        ret

; Moves on to column E. The original also holds the distance against the screen's print position,
; so this can end in report 5.
printer_tab:
        call position
        call printer_column
        ld d,a
        ld a,e
        sub d
        call c,_next_line
        and TEXT_COLUMNS - 1
        cp c
        jr nc,_in_row
        inc b
_in_row:
        call check_row
        ld c,e
        jp skip_to
_next_line:
        push af
        call send_line
        pop af
        ret

printer_zone:
        call printer_column
        ld c,TEXT_COLUMNS / 2
        cp TEXT_COLUMNS / 2 + 1
        jp c,skip_to
        ld c,TEXT_COLUMNS
        jp skip_to

; Moves to column C.
printer_skip:
        ld a,c
        add a,low PRBUFF
        ld (PR_CC),a
        ret
