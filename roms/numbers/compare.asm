; Comparison.
;
; The original compares by subtracting, with all that follows: neighbours on either side of a power
; of two can come out equal, so can tiny numbers, and huge ones can overflow. Everywhere else the
; bytes give the answer.

FP_TINY equ 33                  ; up to this exponent a difference may underflow to zero

; Subtracts if the exponent in A is tiny or the greatest. Otherwise A gains one.
fp_subtract_if_extreme macro
        inc a
        cp FP_TINY+2
        jr c,fp_compare_difference
        endm

; The sign of the number at HL less the number at DE: Z if zero, carry if negative. Both are kept.
; That settles =, <>, > and <=. For < and >= the original subtracts the other way round.
fp_compare:
        ld a,(de)
        cp (hl)
        jr z,fp_compare_mantissas
        jr c,fp_compare_left_larger

        fp_subtract_if_extreme
        inc hl
        ld a,(hl)
        dec hl
        cpl
        add a,a
        jr z,fp_compare_difference ; the left one is just short of a power of two
        inc de
        ld a,(de)
        cpl
        or 1
        rla
        ret

fp_compare_left_larger:
        ld a,(hl)
        fp_subtract_if_extreme
        inc de
        ld a,(de)
        dec de
        cpl
        add a,a
        jr z,fp_compare_difference
fp_compare_left_sign:
        inc hl
        ld a,(hl)
        dec hl
        or 1
        rla
        ret

fp_compare_mantissas:
        or a
        ret z
        fp_subtract_if_extreme
        push hl
        inc hl
        inc de
        ld a,(de)
        ld c,a
        xor (hl)
        jp m,fp_compare_signs_differ
        ld a,c
        ld b,3
fp_compare_byte:
        cp (hl)
        jr nz,fp_compare_magnitudes
        inc hl
        inc de
        ld a,(de)
        djnz fp_compare_byte
        cp (hl)
        jr nz,fp_compare_magnitudes
        pop hl
        ret
fp_compare_magnitudes:          ; carry if the left one is the greater; C = their sign
        pop hl
        sbc a,a
        xor c
        cpl
        or 1
        rla
        ret
fp_compare_signs_differ:
        pop hl
        jr fp_compare_left_sign

fp_compare_difference:
        push hl
        push de
        ld de,fp_inner
        call fp_save
        ex de,hl
        pop de
        call fp_subtract
        ld a,(hl)
        or a
        call nz,fp_compare_left_sign
        pop hl
        ret
