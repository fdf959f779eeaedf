; Addition and subtraction.
;
; The operand with the smaller exponent is first rounded to the other's last place, and a sum that
; grows to 33 bits is rounded again. Both roundings send a half towards plus infinity, so A-B is
; not always the negative of B-A.

fp_subtract:
        ld c,80h
        jr fp_add_flipped
fp_add:
        ld c,0
fp_add_flipped:
        ld a,(de)
        or a
        ret z
        push hl
        push de
        fp_fetch_short
        jr nz,fp_add_long

; The fast path: eight-bit mantissas, with a sum that fits in eight bits too. It changes nothing in
; memory, nor C, until it is sure of that.
        or d
        jr z,fp_add_to_zero
        ld l,c
        sub b
        jr nc,fp_short_ordered
        ld d,b
        ld l,e
        ld e,c
        neg
fp_short_ordered:               ; DE = the larger, L = the other's mantissa, A = the exponents' gap
        ld b,a
        ld a,l
        set 7,a
        jr z,fp_short_aligned
        or a
fp_short_align:
        rra
        jr c,fp_add_long
        djnz fp_short_align
fp_short_aligned:
        ld b,a
        ld a,l
        xor e
        ld a,e
        set 7,a
        jp m,fp_short_difference
        add a,b
        jr nc,fp_short_store
        rra
        jr c,fp_add_long
        inc d
        jr z,fp_add_long
fp_short_store:                 ; D = the exponent, A = the mantissa, E = the sign
        rla
        rl e
        rra
        pop hl
        pop hl
        ld (hl),d
        inc hl
        ld (hl),a
        dec hl
        ret

fp_short_difference:
        sub b
        jr z,fp_short_cancelled
        jr nc,fp_short_normalise
        ld e,l
        neg
fp_short_normalise:
        jp m,fp_short_store
        add a,a
        dec d
        jr z,fp_add_long
        or a
        jp fp_short_normalise
fp_short_cancelled:
        ld d,a
        ld e,a
        jr fp_short_store

fp_add_to_zero:
        pop de
        pop hl
fp_add_copy:
        ld a,c
        call fp_load
        inc hl
        ld (hl),a
        dec hl
        ret

; The general case. C = the right operand's second byte, with the sign that it is to be added with.
fp_add_long:
        pop de
        pop hl
        ld a,(hl)
        or a
        jr z,fp_add_copy
        push hl
        inc hl
        ld b,(hl)
        dec hl
        ex de,hl
        cp (hl)
        jr nc,fp_long_ordered
        ex de,hl
        ld a,b
        ld b,c
        ld c,a
        ld a,(de)
fp_long_ordered:                ; DE -> the larger, with sign B; HL -> the other, with sign C
        push de
        push bc
        exx
        pop bc
        ld l,a
        ld h,0
        exx
        sub (hl)
        call fp_unpack
        jr z,fp_long_aligned
        exx
        bit 7,c
        exx
        jr z,fp_long_align
        ld h,a                  ; one less, so that a negative half rounds towards zero
        ld a,d
        or e
        ld a,h
        dec de
        jr nz,fp_long_align
        dec bc
fp_long_align:
        call fp_shift_right
fp_long_aligned:                ; BCDE plus carry = the smaller magnitude
        pop hl
        inc hl
        inc hl
        inc hl
        inc hl
        push af
        exx
        ld a,b
        xor c
        exx
        jp m,fp_long_difference

        pop af
        ld a,(hl)
        adc a,e
        ld e,a
        dec hl
        ld a,(hl)
        adc a,d
        ld d,a
        dec hl
        ld a,(hl)
        adc a,c
        ld c,a
        dec hl
        ld a,(hl)
        set 7,a
        adc a,b
        ld b,a
        jp nc,fp_round
        rr b
        rr c
        rr d
        rr e
        exx
        inc hl
        bit 7,b
        exx
        jp z,fp_round
        or a                    ; a negative half rounds towards zero here too
        jp fp_round

fp_long_difference:
        pop af
        ld a,(hl)
        sbc a,e
        ld e,a
        dec hl
        ld a,(hl)
        sbc a,d
        ld d,a
        dec hl
        ld a,(hl)
        sbc a,c
        ld c,a
        dec hl
        ld a,(hl)
        set 7,a
        sbc a,b
        ld b,a
        jp nc,fp_normalise
        xor a                   ; the exponents were equal, and the other mantissa the greater
        ld h,a
        ld l,a
        sbc hl,de
        ex de,hl
        ld h,a
        ld l,a
        sbc hl,bc
        ld b,h
        ld c,l
        exx
        ld b,c
        exx
        jp fp_normalise
