; The two interrupts by which the ULA paces the picture. Every T-state here is counted.
;
; A row of text is shown by jumping to its echo above 8000h: the ULA takes each character and
; hands the CPU a NOP, up to the NEWLINE, which is a HALT. Meanwhile R counts up, and when its
; bit 6 falls the ULA interrupts. A scan line of 207 T-states leaves 58 for the handler.

ROW_REFRESH equ 0DDh            ; R such that bit 6 falls just after a full row's HALT

        fill_to 0038h
; HL -> the row being shown, C = its scan lines left, B = rows left, A = ROW_REFRESH.
scan_line_over:
        pop de                  ; just past the NEWLINE: the next row
        dec c
        jr nz,_same_row
        ex de,hl
        ld c,8
        dec b
        ret z                   ; to draw_picture
_show:  ld r,a
        ei
        jp (hl)
_same_row:
        ret z                   ; never taken: this and the jump even out the two paths
        jp _show

        fill_to 0066h
; While the margins are drawn, the program runs and A' counts their scan lines.
blank_line_over:
        ex af,af'
        dec a
        jr z,_margin_over
        ex af,af'
        ret
_margin_over:
        ex af,af'
        push af
        push bc
        push de
        push hl
        ld hl,(D_FILE)
        set 7,h
        halt                    ; one more line, after which we know the time to the T-state
        out (NMI_OFF),a
        jp (ix)                 ; draw_picture or frame_sync
