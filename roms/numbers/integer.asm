; Whole numbers: to and from registers, INT and RND.

; Stores A at HL.
fp_from_a:
        ld c,a
        ld b,0
; Stores BC, unsigned, at HL.
fp_from_bc:
        ld e,FP_BIAS+17
        ld a,b
        or a
        jr nz,fp_from_shift
        or c
        jp z,fp_zero
        ld c,b
        ld e,FP_BIAS+9
fp_from_shift:                  ; until the top bit falls out, which leaves room for the sign
        dec e
        sla c
        rla
        jr nc,fp_from_shift
        srl a
        rr c
        push hl
        ld (hl),e
        inc hl
        ld (hl),a
        inc hl
        ld (hl),c
        xor a
        inc hl
        ld (hl),a
        inc hl
        ld (hl),a
        pop hl
        ret

; BC = the magnitude of the number at HL, which is kept, rounded to the nearest with halves going
; up. Carry if that is over 65535. NZ if the number is negative, even if it rounds to nothing.
; Keeps DE.
fp_to_bc:
        ld a,FP_BIAS+7
        sub (hl)
        cp 8
        jr nc,fp_to_bc_long
        ld b,a                  ; from 1/2 up to 128 the mantissa's first byte decides
        inc hl
        ld a,(hl)
        or 80h
        bit 2,b                 ; four places at once
        jr z,fp_to_bc_rest
        rept 4
        rrca
        endm
        and 0Fh
        res 2,b
fp_to_bc_rest:
        inc b
fp_to_bc_shift:
        srl a
        djnz fp_to_bc_shift
        adc a,b
        ld c,a
        ld a,(hl)
        dec hl
        and 80h
        ret
fp_to_bc_long:
        ld bc,0
        ld a,(hl)
        cp FP_BIAS
        jp c,fp_sign
        cp FP_BIAS+17
        jr nc,fp_to_bc_over
        push de
        call fp_to_bcde
        ld a,c
        ld b,d
        ld c,e
        pop de
        or a
        jp z,fp_sign
fp_to_bc_over:
        call fp_sign
        scf
        ret

; BCDE = the rounded magnitude of the number at HL, which must be below 2^31.
fp_to_bcde:
        call fp_unpack
        ld a,FP_WHOLE
        sub (hl)
        call fp_shift_right
        ret nc
        jp fp_increment

; Rounds down.
fp_int:
        if_uncached fp_int_as_original
        ld a,(hl)
        cp FP_BIAS+1
        jr c,fp_int_of_fraction
        ld a,FP_WHOLE-1
        sub (hl)
        ret c
        inc a                   ; the number of bits after the point
        push hl
        ld bc,FP_SIZE-1
        add hl,bc
        ld c,b                  ; C gathers the bits that are dropped
fp_int_bytes:
        ld b,a
        sub 8
        jr c,fp_int_bits
        ld b,a
        ld a,(hl)
        or c
        ld c,a
        ld (hl),0
        dec hl
        ld a,b
        jr fp_int_bytes
fp_int_bits:
        inc b
        xor a
fp_int_mask:
        scf
        rla
        djnz fp_int_mask
        srl a
        and (hl)
        ld b,a
        xor (hl)
        ld (hl),a
        pop hl
        ld a,b
        or c
        call nz,fp_sign
        ret z
        needs 83
fp_subtract_one:
        ld de,fp_one
        jp fp_subtract
fp_int_of_fraction:
        call fp_sign
        jp z,fp_zero
        needs 83
        jp fp_sgn
fp_int_as_original:
        needs 73
        call fp_sign
        ret z
        needs 82
        wait COST_NEGATIVE_INT
        ret

FP_RND_MULTIPLIER equ 75

; SEED becomes (75 * (SEED + 1) mod 65537) - 1. Stores SEED / 65536 at HL.
fp_rnd:
        needs 83
        wait COST_RND
        push hl
        ld de,(SEED)
        ld hl,0
        ld c,h                  ; CHL = the product
        ld a,FP_RND_MULTIPLIER
        ld b,8
fp_rnd_multiply:
        add hl,hl
        rl c
        rla
        jr nc,fp_rnd_next
        add hl,de
        jr nc,fp_rnd_next
        inc c
fp_rnd_next:
        djnz fp_rnd_multiply
        ld de,FP_RND_MULTIPLIER-1
        add hl,de
        sbc hl,bc               ; 65536 is -1, modulo 65537; the carry belongs to C
        jr nc,fp_rnd_reduced
        inc hl
fp_rnd_reduced:
        ld (SEED),hl
        ld b,h
        ld c,l
        pop hl
        call fp_from_bc
        ld a,(hl)
        sub 16
        ret c
        ld (hl),a
        ret
