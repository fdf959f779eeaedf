; Multiplication and division.
;
; A product is rounded to the nearest, halves away from zero. So is a quotient whose dividend has
; the greater or an equal mantissa; any other quotient is cut short.
;
; The long loops hold 32-bit values in a register pair and its twin: HL:HL' and DE:DE'.

fp_square:
        ld d,h
        ld e,l
fp_multiply:
        ld a,(hl)
        or a
        ret z
        ld a,(de)
        or a
        jp z,fp_zero
        push hl
        push de
        ld c,0
        fp_fetch_short
        ld hl,PACE              ; with pace kept, there are no short cuts here or below
        or (hl)
        jr nz,fp_multiply_long

; The fast path: eight-bit mantissas, whose product is exact, well inside the exponent's range.
        ld a,b
        sub FP_BIAS
        ld b,a
        ld a,d
        sub FP_BIAS
        add a,b
        jp pe,fp_multiply_long
        add a,FP_BIAS
        cp 2
        jr c,fp_multiply_long
        ld b,a
        ld h,e
        ld l,0
        set 7,h
        srl h
        rr l                    ; HL = left's mantissa times the top bit of right's
        ld a,c
        xor e
        ld e,c
        ld c,a                  ; C = the sign
        ld a,e
        ld d,h
        ld e,l
        add a,a
        jr z,fp_short_product
fp_short_multiply:
        srl d
        rr e
        add a,a
        jr nc,fp_short_multiply
        add hl,de
        jr nz,fp_short_multiply
fp_short_product:
        bit 7,h
        jr nz,fp_short_product_store
        add hl,hl
        dec b
fp_short_product_store:
        rl h
        rl c
        rr h
        ex de,hl
        pop hl
        pop hl
        ld (hl),b
        inc hl
        ld (hl),d
        inc hl
        ld (hl),e
        dec hl
        dec hl
        ret

fp_multiply_long:
        pop de
        pop hl
        push hl
        ld a,(de)
        add a,(hl)
        ld c,a
        ld b,0
        rl b
        push bc                 ; the sum of the exponents
        call fp_product_sign
        push af
        push de
        call fp_spread
        ld hl,0
        exx
        pop hl
        ld bc,FP_SIZE-1
        add hl,bc
        ld b,h
        ld c,l                  ; BC' -> the multiplier's last byte
        ld hl,0
        exx
        ld c,3
        ld a,(PACE)
        ld b,a                  ; zero until a byte that is not: those before it can be skipped
fp_multiply_low_bytes:
        exx
        ld a,(bc)
        dec bc
        exx
        inc b
        dec b
        jr nz,fp_multiply_low_byte
        or a
        jr z,fp_multiply_next_byte
fp_multiply_low_byte:
        call fp_multiply_byte
        inc b
fp_multiply_next_byte:
        dec c
        jr nz,fp_multiply_low_bytes
        exx
        ld a,(bc)
        exx
        or 80h
        call fp_multiply_byte
        ld b,h
        ld c,l
        exx
        push hl
        exx
        pop de                  ; BCDEA = the top 40 bits of the product
        bit 7,b
        exx
        pop bc
        pop hl
        ld de,-FP_BIAS
        add hl,de
        jr nz,fp_product_round
        dec hl
        exx
        add a,a
        rl e
        rl d
        rl c
        rl b
        exx
fp_product_round:
        exx
        add a,a
        jp fp_round

; HL:HL':A = HL:HL' + DE:DE' * A. Leaves B = 0.
fp_multiply_byte:
        ld b,8
        rra
fp_multiply_bit:
        jr nc,fp_multiply_shift
        exx
        add hl,de
        exx
        adc hl,de
fp_multiply_shift:
        rr h
        rr l
        exx
        rr h
        rr l
        exx
        rra
        djnz fp_multiply_bit
        ret

; Bit 7 of A = the sign of the product of the numbers at HL and DE.
fp_product_sign:
        inc de
        inc hl
        ld a,(de)
        xor (hl)
        dec de
        dec hl
        ret

; DE:DE' = the mantissa of the number at HL.
fp_spread:
        call fp_unpack
        push de
        exx
        pop de
        exx
        ld d,b
        ld e,c
        ret

fp_divide:
        ld a,(de)
        or a
        jp z,error_overflow
        ld b,a
        ld a,(hl)
        or a
        ret z
        push hl
        sub b
        ld c,a
        sbc a,a
        ld b,a
        push bc                 ; the difference of the exponents
        call fp_product_sign
        push af
        push de
        call fp_spread
        exx
        ex de,hl
        exx
        pop hl
        push de
        call fp_spread
        pop hl                  ; HL:HL' = the dividend, DE:DE' = the divisor
        xor a
        ld b,1
        call fp_divide_try
        ld c,a                  ; bit 0 = the quotient's whole part
        call fp_divide_byte
        push af
        call fp_divide_byte
        push af
        call fp_divide_byte
        push af
        call fp_divide_byte
        ld l,c
        ld e,a
        pop af
        ld d,a
        pop af
        ld c,a
        pop af
        ld b,a
        exx
        pop bc
        pop hl
        ld de,FP_BIAS
        add hl,de
        exx
        rr l
        jp nc,fp_round
        rr b
        rr c
        rr d
        rr e
        exx
        inc hl
        exx
        jp fp_round

; A = the next eight bits of a quotient, from the remainder HL:HL' and the divisor DE:DE'.
fp_divide_byte:
        ld a,h
        or l
        exx
        or h
        or l
        exx
        ld b,a
        ld a,(PACE)
        or b
        ret z
        ld b,8
fp_divide_bit:
        exx
        add hl,hl
        exx
        adc hl,hl
        jr c,fp_divide_surely
fp_divide_try:
        exx
        sbc hl,de
        exx
        sbc hl,de
        jr nc,fp_divide_next
        exx
        add hl,de
        exx
        adc hl,de
fp_divide_next:                 ; carry if the divisor did not go
        rla
        djnz fp_divide_bit
        cpl
        ret
fp_divide_surely:               ; the remainder has 33 bits
        or a
        exx
        sbc hl,de
        exx
        sbc hl,de
        or a
        jr fp_divide_next
