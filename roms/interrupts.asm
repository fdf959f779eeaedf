; The two interrupts by which the ULA paces the picture. Every T-state here is counted.
;
; A row of text is shown by jumping to its echo above 8000h: the ULA takes each character and
; hands the CPU a NOP, up to the NEWLINE, which is a HALT. Meanwhile R counts up, and when its
; bit 6 falls the ULA interrupts. A scan line of 207 T-states leaves 58 for the handler.

ROW_REFRESH equ 0DDh            ; R such that bit 6 falls just after a full row's HALT

        entry 0038h
; HL -> the row being shown, C = its scan lines left, B = rows left, A = ROW_REFRESH.
; After the last row this returns to show_rows' caller, in 39 T-states, with HL -> the next.
scan_line_over:
        dec c
        jp z,_next_row
        pop de
        ret z                   ; never taken: this and the NOPs even out the two paths
        defs 3, 0
        ld r,a
        ei
        entry 0044h
        jp (hl)
_next_row:
        pop hl                  ; just past the NEWLINE
        dec b
        ret z
        set 3,c
        ld r,a
        ei
        jp (hl)

        entry 0066h
; While the margins are drawn, the program runs and A' counts their scan lines up to 0.
blank_line_over:
        ex af,af'
        inc a
        jp z,margin_over
        ex af,af'
        ret
