; Moving numbers about, taking them apart and putting them together.
;
; A result under construction has its mantissa in BCDE, its exponent in HL' (16 bits, signed), its
; sign in bit 7 of B', and the address that it is bound for on top of the stack.

; Copies the number at DE to HL. DE moves past it; A is kept.
fp_load:
        push hl
        ex de,hl
        ld bc,FP_SIZE
        ldir
        ex de,hl
        pop hl
        ret

; Copies the number at HL to DE. DE and A are kept.
fp_save:
        ex de,hl
        push de
        call fp_load
        pop de
        ex de,hl
        ret

; The opening of both fast paths. From HL -> left, DE -> right and A = right's exponent, it gives
; each number's first two bytes, left's in DE and right's in BC, with C as a mask to flip bits of
; the latter. Z if their other bytes are all zero, as they are in every whole number up to 256.
fp_fetch_short macro
        ld b,a
        ex de,hl
        inc hl
        ld a,(hl)
        xor c
        ld c,a
        inc hl
        ld a,(hl)
        inc hl
        or (hl)
        inc hl
        or (hl)
        ex de,hl
        ld d,(hl)
        inc hl
        ld e,(hl)
        inc hl
        or (hl)
        inc hl
        or (hl)
        inc hl
        or (hl)
        endm

; BCDE = the mantissa of the number at HL. AF is kept.
fp_unpack:
        push hl
        inc hl
        ld b,(hl)
        set 7,b
        inc hl
        ld c,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld e,(hl)
        pop hl
        ret

; Shifts BCDE right by A places, at least one. Carry is the last bit to fall off.
fp_shift_right:
        cp 33
        jr c,fp_shift_bytes
        ld a,33
fp_shift_bytes:
        sub 8
        jr c,fp_shift_remainder
        rl e
        ld e,d
        ld d,c
        ld c,b
        ld b,0
        inc a
        dec a
        jr nz,fp_shift_bytes
        ret
fp_shift_remainder:
        add a,8
fp_shift_bits:
        srl b
        rr c
        rr d
        rr e
        dec a
        jr nz,fp_shift_bits
        ret

; Adds one to BCDE. Z if it wraps round.
fp_increment:
        inc e
        ret nz
        inc d
        ret nz
        inc c
        ret nz
        inc b
        ret

; Finishes a result whose mantissa may have leading zeros, or be zero.
fp_normalise:
        ld a,b
        or c
        or d
        or e
        jr z,fp_store_zero
        ex de,hl
        ld de,0                 ; less one for each place shifted
fp_normalise_bytes:
        ld a,b
        or a
        jr nz,fp_normalise_bits
        ld b,c
        ld c,h
        ld h,l
        ld l,a
        ld a,e
        sub 8
        ld e,a
        ld d,0FFh
        jr fp_normalise_bytes
fp_normalise_bit:
        dec de
        add hl,hl
        rl c
        rl b
fp_normalise_bits:
        jp p,fp_normalise_bit
        push de
        ex de,hl
        exx
        pop de
        add hl,de
        exx
        or a

; Finishes a result whose mantissa has its top bit set. Carry is the next bit down, and rounds the
; magnitude up.
fp_round:
        exx
        inc h
        dec h
        jr nz,fp_out_of_range
        inc l
        dec l
        jr z,fp_store_least
        ld a,l
        exx
        ld h,a
        jr nc,fp_store
        call fp_increment
        jr nz,fp_store
        inc h
        jp z,error_overflow
fp_store:                       ; H = the exponent
        exx
        ld a,b
        exx
        rl b
        rla
        rr b
        ld a,h
        pop hl
        push hl
        ld (hl),a
        inc hl
        ld (hl),b
        inc hl
        ld (hl),c
        inc hl
        ld (hl),d
        inc hl
        ld (hl),e
        pop hl
        ret

; A result from half the least number upwards becomes the least number. Below that it is zero.
fp_store_least:
        exx
        ld bc,0
        ld d,b
        ld e,b
        ld h,1
        jr fp_store

fp_out_of_range:
        exx
        jp p,error_overflow
fp_store_zero:
        pop hl
fp_zero:
        xor a
        ld (hl),a
; Makes the number at HL a power of two, with bit 7 of A (its only bit) as the sign.
fp_clear_mantissa:
        push hl
        inc hl
        ld (hl),a
        xor a
        inc hl
        ld (hl),a
        inc hl
        ld (hl),a
        inc hl
        ld (hl),a
        pop hl
        ret

; A = 80h and NZ if the number at HL is negative, otherwise A = 0 and Z. Carry is clear.
fp_sign:
        inc hl
        ld a,(hl)
        dec hl
        and 80h
        ret

fp_abs:
        inc hl
        res 7,(hl)
        dec hl
        ret

fp_negate:
        ld a,80h
; Negates the number at HL if A is 80h, and leaves it if A is 0.
fp_flip_sign:
        inc (hl)
        dec (hl)
        ret z
        inc hl
        xor (hl)
        ld (hl),a
        dec hl
        ret

fp_sgn:
        ld a,(hl)
        or a
        ret z
        ld (hl),FP_BIAS+1
        call fp_sign
        jr fp_clear_mantissa
