; Reading a number from text.
;
; Every step below is one rounded operation, and their order is what gives the original's bytes:
; it is why .5 comes out one bit short of a half.

fp_place equ fp_middle          ; the worth of the digit after the point that is being read
FP_ANY_POWER equ 100            ; 10 to this power takes any number out of range, either way

; Reads the text at DE into the number at HL, and moves DE to the next character that is not a
; space. Spaces inside count for nothing, and any of the three runs of digits may be empty.
; Carry if the text starts with neither a digit nor a point.
fp_read:
        needs 88
        call fp_zero
        call fp_peek_digit
        jr nc,fp_read_whole
        cp FP_CHAR_POINT
        jr z,fp_read_point
        scf
        ret

fp_read_whole:
        wait COST_DIGIT
        push de
        push af
        ld de,fp_ten
        call fp_multiply
        pop af
        push hl
        ld hl,fp_inner
        call fp_from_a
        ex de,hl
        pop hl
        call fp_add
        pop de
        call fp_next_digit
        jr nc,fp_read_whole
        cp FP_CHAR_POINT
        jr nz,fp_read_exponent

fp_read_point:
        push de
        push hl
        ld hl,fp_place
        ld de,fp_one
        call fp_load
        pop hl
        pop de
fp_read_fraction:
        call fp_next_digit
        jr c,fp_read_exponent
        needs 91
        wait COST_FRACTION_DIGIT
        push de
        push hl
        ld hl,fp_inner
        call fp_from_a
        push hl
        ld hl,fp_place
        ld de,fp_ten
        call fp_divide
        ex de,hl
        pop hl
        call fp_multiply
        ex de,hl
        pop hl
        call fp_add
        pop de
        jr fp_read_fraction

fp_read_exponent:
        xor FP_CHAR_E
        ret nz
        call fp_next_digit
        ld bc,0                 ; B = the power, C = its sign
        cp FP_CHAR_PLUS
        jr z,fp_read_power
        dec c
        cp FP_CHAR_MINUS
        jr z,fp_read_power
        inc c
        dec de
fp_read_power:
        call fp_next_digit
        jr c,fp_read_scale
        push de
        ld e,a
        ld a,b
        ld b,FP_ANY_POWER
        cp FP_ANY_POWER/10
        jr nc,fp_read_power_next
        add a,a
        ld b,a
        add a,a
        add a,a
        add a,b
        add a,e
        ld b,a
fp_read_power_next:
        pop de
        jr fp_read_power
fp_read_scale:
        needs 93
        wait COST_EXPONENT
        ld a,b
        xor c
        sub c
        push de
        call fp_scale
        pop de
        or a
        ret

; Moves DE on to the next character that is not a space. A = its value if it is a digit; otherwise
; carry, and A = the character.
fp_next_digit:
        inc de
fp_peek_digit:
        ld a,(de)
        or a
        jr z,fp_next_digit
        sub FP_CHAR_0
        cp 10
        ccf
        ret nc
        ld a,(de)
        ret

; Multiplies the number at HL by 10 to the power A (signed): seven places at a time, then one.
fp_scale:
        or a
        ret z
        ld bc,fp_multiply
        jp p,fp_scale_step
        ld bc,fp_divide
        neg
fp_scale_step:
        ld de,fp_ten_million
        sub 7
        jr nc,fp_scale_by
        ld de,fp_ten
        add a,6
fp_scale_by:
        wait COST_SCALING
        push af
        push bc
        call fp_call_bc
        pop bc
        pop af
        jr nz,fp_scale_step
        ret

fp_call_bc:
        push bc
        ret

fp_ten:
        defb 84h,20h,00h,00h,00h
fp_ten_million:
        defb 98h,18h,96h,80h,00h
