; Keeping to the original's pace. Our interpreter is several times as quick, so it waits out the
; difference, which costs.asm gives. In SLOW mode the display stretches a wait as it does work.
;
; A line's text tells most of its cost. What depends on values, or on how far a search goes, is
; spent where that is known. With pace kept there is no cache and the arithmetic takes no short
; cuts, so that our own time varies as the original's does.

; Returns NZ if time is to be spent. The editor never waits: an emulator that types for the user
; would take that for readiness. Changes A.
keeps_pace:
        ld a,(CDFLAG)
        cpl
        and 1 shl EDITING
        ret z
        ld a,(PACE)
        or a
        ret

; The wait macro's routine: the cost follows the call.
wait_for_cost:
        ex (sp),hl
        push af
        if_paced spend_cost
        pop af
        inc hl
        inc hl
        ex (sp),hl
        ret
spend_cost:
        push bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        dec hl
        bit EDITING,(iy+IY_CDFLAG)
        call z,spend
        pop bc
        ret

; Spends BC hundreds of T-states. Changes AF and BC.
spend:  ld a,b
        or c
        ret z
        dec bc
        rept 3
        bit 0,(iy+0)
        endm
        cp (hl)
        nop
        jp spend

; Spends the time that it takes to move BC bytes, at 21 T-states each. Changes AF.
spend_on_bytes:
        call keeps_pace
        ret z
        push bc
        ld a,b
        ld b,c
        inc b
        inc a
_byte:  bit 0,a
        djnz _byte
        dec a
        jr nz,_byte
        pop bc
        ret

; The original takes 150 T-states longer over each line before the one at HL. Changes AF and DE.
pace_lines:
        ex de,hl
        ld hl,PROGRAM
_line:  ld a,l
        sub e
        ld a,h
        sbc a,d
        jr nc,_there
        call skip_line
        bit 0,(iy+0)
        jp _line
_there: ex de,hl
        ret

; And as much over each variable that it passes, which is too little for a wait. Changes F.
pace_variable:
        rept 5
        bit 0,(iy+0)
        endm
        ret

; As a line begins, a key is no longer new.
pace_line:
        res NEW_KEY,(iy+IY_CDFLAG)
; Spends what the text at DE costs, up to THEN, USR or the end of the line. Keeps DE.
;
; What follows USR is paid for once the machine code returns. A program that has just loaded may
; have only the top margin in which to set up its display, so it must not be entered late; and its
; line often has no end, but runs on into the code.
pace_text:
        push de
        ld bc,0
_code:  ld a,(de)
        inc de
        cp c.0
        ld hl,symbol_costs
        jr c,_priced
        cp QUOTE_IMAGE
        jr nc,_keyword
        cp NEWLINE
        jr z,_spend
        cp NUMBER_MARK
        jr nz,_code
        ld hl,NUMBER_SIZE
        add hl,de
        ex de,hl
        ld hl,literal_cost
        call _add_cost
        jr _code
_keyword:
        ld hl,keyword_costs - QUOTE_IMAGE
_priced:
        push af
        add a,l
        ld l,a
        adc a,h
        sub l
        ld h,a
        call _add_cost
        pop af
        cp QUOTE
        jr z,_quoted
        cp k.THEN
        jr z,_spend
        cp k.USR
        jr z,_spend
        cp k.REM
        jr nz,_code
_spend: pop de
        jp spend
_quoted:
        ld a,(de)
        inc de
        bit 0,(iy+0)
        cp QUOTE
        jr z,_code
        cp NEWLINE
        jr nz,_quoted
        jr _spend
_add_cost:
        ld a,(hl)
        add a,c
        ld c,a
        ret nc
        inc b
        ret

; HL -> a right operand, and under the return address are the operator and the left operand.
; The original adds and compares by shifting, which takes longest when nothing is left. Keeps DE
; and HL.
pace_operator:
        push hl
        push de
        ex de,hl
        ld hl,7
        add hl,sp
        ld c,(hl)
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        call _by_operator
        pop de
        pop hl
        ret
_by_operator:
        ld a,c
        ld c,80h                ; how the signs differ if the operands cancel
        cp PLUS
        jr z,_sum
        ld c,0
        cp LESS
        jr z,_reversed
        cp AT_LEAST
        jr z,_reversed
        cp AT_MOST
        jr nc,_difference
        cp TIMES
        jr c,_difference
        ret
_reversed:
        ex de,hl
_difference:
        ld a,(de)
        or a
        ret z
_sum:   wait COST_SUM
        ld a,(de)
        cp (hl)
        ret nz
        or a
        jr z,_cancelled
        ld b,NUMBER_SIZE - 1
_byte:  inc hl
        inc de
        ld a,(de)
        xor c
        cp (hl)
        ret nz
        ld c,0
        djnz _byte
_cancelled:
        wait COST_CANCELLING
        ret

; The original looks for row B from the bottom of the screen up. Changes AF.
pace_rows:
        ld a,TEXT_ROWS
        sub b
        ret c
        push bc
        ld c,a
        ld b,0
        call spend
        pop bc
        ret

; Characters have been copied from DF_CC up to DE, and the original takes 300 T-states longer
; over each. Changes AF.
pace_run:
        push bc
        ld a,e
        sub (iy+DF_CC-SYSTEM)
        ld c,a
        add a,a
        add a,c
        ld c,a
        ld b,0
        call spend
        pop bc
        ret

; The original's CLS prints spaces, and moves all that lies above for each that a row lacks.
pace_cls:
        wait COST_CLS
        ld hl,(D_FILE)
        inc hl
        ld d,TEXT_ROWS
_row:   ld bc,FULL_ROW
        ld a,NEWLINE
        cpir
        ld e,c
        ld a,(STKEND)
        sub l
        ld c,a
        ld a,(STKEND + 1)
        sbc a,h
        ld b,a
        inc e
        jr _count
_missing:
        wait COST_MISSING_SPACE
        call spend_on_bytes
_count: dec e
        jr nz,_missing
        dec d
        jr nz,_row
        ret

; HL -> a string of length BC that is being assigned. The original first copies it to the
; workspace, unless it is there. Changes AF.
pace_assignment:
        ld a,(E_LINE)
        sub l
        ld a,(E_LINE + 1)
        sbc a,h
        ret c
        jp spend_on_bytes
