; The parts of the display routine that programs borrow when they draw a picture of their own.
; Each takes the time that the original's was measured to take, to the T-state.
;
; When a margin ends, the routine at IX gets the machine, with the NMI off, HL -> the echo of the
; display file, and the program's AF, BC, DE and HL on the stack.

FIRST_REFRESH equ 0F5h          ; puts the first interrupt in step with the line syncs
MARGIN_REFRESH equ 0FCh

; Sends a frame sync, and returns with the top margin under way and IX -> draw_picture.
        entry 0220h
start_frame:
        push af
        push bc
        push de
        push hl
        jr after_margin
        entry 0229h             ; the same, for a routine at IX; in FAST mode, a pause
after_margin:
        jp frame_sync
        entry 022Dh
        jp pause_entry

; The display file starts with a NEWLINE, which serves as a row one scan line high.
        entry 0281h
draw_picture:
        ld bc,256 * (TEXT_ROWS + 1) + 1
        ld a,FIRST_REFRESH
        ld r,a                  ; for its nine T-states
        call show_rows
        entry 028Bh             ; starts the bottom margin, with IX -> end_frame
        jp bottom_margin

        entry 028Fh
end_frame:
        jp after_margin

; Called: starts a margin, and what follows the call becomes the routine at IX.
        entry 0292h
        bit PICTURE_ON,(iy+IY_CDFLAG)
        ld c,(iy+IY_MARGIN)
        pop ix
        entry 029Bh             ; the same, of C lines, with IX as it is; Z for FAST mode
        jr z,margin_by_rows
        ld a,c
        entry 029Eh             ; the same, of A lines
start_margin:
        dec a
        neg
        entry 02A1h             ; the same, with A as the NMI counts it
        ex af,af'
        out (NMI_ON),a
        entry 02A4h             ; goes back to the program
        pop hl
        pop de
        pop bc
        pop af
        ret

; With no NMI, a margin is C scan lines of the empty row at HL.
margin_by_rows:
        ld b,1
        ld a,MARGIN_REFRESH
        call show_rows
        ex (sp),hl
        ex (sp),hl
        dec hl
        jp (ix)

; Shows B rows from HL, the first of them C scan lines high. A is R's value until its first HALT.
        entry 02B5h
show_rows:
        ld r,a
        ld a,ROW_REFRESH
        ei
        jp (hl)
