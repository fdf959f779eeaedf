; Writing a number as text.
;
; The number is scaled by a power of ten that depends only on its exponent, and rounded to a whole
; number of eight to ten digits. Those are rounded again, to eight. The original's last digit shows
; both roundings and the error of the scaling, so none of the three can be improved on.

FP_SHOWN equ 8                  ; significant digits
FP_PLAIN_LEAST equ -5           ; the powers of ten that are written without an E
FP_PLAIN_MOST equ 12

; Writes out the number at HL, which is kept. Returns HL -> the text, and BC = its length.
fp_format:
        ld de,fp_text
        call fp_write_number
        ld hl,fp_text
        ld a,e
        sub l
        ld c,a
        ld b,0
        ret

fp_write_number:
        needs 63
        wait COST_ZERO_TEXT
        ld a,(hl)
        or a
        jr z,fp_write_digit
        needs 85
        call fp_sign
        ld a,FP_CHAR_MINUS
        call nz,fp_write
        push de
        call fp_decimal
        pop de
        ld a,c
        sub FP_PLAIN_LEAST
        cp FP_PLAIN_MOST-FP_PLAIN_LEAST+1
        jr nc,fp_write_scientific
        inc c                   ; the digits before the point
        jr z,fp_write_tenths
        jp m,fp_write_small

; Writes the B digits at HL with a point after C of them, or with zeros to make up C.
fp_write_whole:
        ld a,(hl)
        inc hl
        call fp_write_digit
        dec c
        dec b
        jr z,fp_write_padding
        inc c
        dec c
        jr nz,fp_write_whole
fp_write_small:                 ; -C zeros come between the point and the digits
        ld a,FP_CHAR_POINT
        call fp_write
        xor a
        sub c
        ld c,a
        call fp_write_padding
fp_write_fraction:
        ld a,(hl)
        inc hl
        call fp_write_digit
        djnz fp_write_fraction
        ret

fp_write_tenths:                ; 0.5 has a leading zero, though .05 has none
        xor a
        call fp_write_digit
        jr fp_write_small

; Writes C zeros.
fp_write_padding:
        dec c
        ret m
        xor a
        call fp_write_digit
        jr fp_write_padding

fp_write_scientific:
        push bc
        ld c,1
        call fp_write_whole
        pop bc
        ld a,FP_CHAR_E
        call fp_write
        ld a,c
        or a
        ld c,FP_CHAR_PLUS
        jp p,fp_write_power
        ld c,FP_CHAR_MINUS
        neg
fp_write_power:
        ld b,-1
fp_write_tens:
        inc b
        sub 10
        jr nc,fp_write_tens
        add a,10
        ld l,a
        ld a,c
        call fp_write
        ld a,b
        or a
        call nz,fp_write_digit
        ld a,l
fp_write_digit:
        add a,FP_CHAR_0
fp_write:
        ld (de),a
        inc de
        ret

; The decimal form of the number at HL, which is not zero: HL -> its digits, B = how many there are
; without trailing zeros, C = the power of ten that the first is worth.
fp_decimal:
        wait COST_NUMBER_TEXT
        ld de,fp_inner
        call fp_save
        ld a,(de)               ; L = 39 + INT ((exponent - 128.5) * log10 2), in fixed point
        ld de,004Dh             ; DE:DE' = log10 2 * 2^24
        ld hl,0051h             ; HL:HL' = (39 - 128.5 * log10 2) * 2^24
        exx
        ld de,104Dh
        ld hl,5138h
        exx
        call fp_multiply_byte
        ld a,39+FP_SHOWN
        sub l
        push af
        ld hl,fp_inner
        call fp_scale
        call fp_to_bcde
        call fp_ten_digits
        pop bc
        ld a,10
        sub b
        ld c,a
        push bc
        call fp_first_digit
        ld de,FP_SHOWN
        add hl,de
        ld a,(hl)
        cp 5
        jr c,fp_decimal_rounded
fp_decimal_carry:               ; the first of the ten digits is 0 or 1, so this stops in time
        ld (hl),0
        dec hl
        inc (hl)
        ld a,(hl)
        cp 10
        jr z,fp_decimal_carry
fp_decimal_rounded:
        pop bc
        call fp_first_digit
        push hl
        add hl,de
        ld b,FP_SHOWN+1
        xor a
fp_decimal_trim:
        dec b
        dec hl
        cp (hl)
        jr z,fp_decimal_trim
        pop hl
        ret

; HL -> the first of fp_digits that is not zero. C loses one for it and for each before it.
fp_first_digit:
        ld hl,fp_digits-1
        xor a
fp_first_digit_next:
        inc hl
        dec c
        cp (hl)
        jr z,fp_first_digit_next
        ret

; Fills fp_digits with the ten decimal digits of BCDE, and a zero to round on.
fp_ten_digits:
        push bc
        push de
        ld bc,fp_digits
        exx
        ld bc,fp_powers_of_ten
        pop hl
        exx
        pop hl                  ; HL:HL' = what is left
fp_ten_digits_next:
        exx
        ld a,(bc)
        inc bc
        ld e,a
        ld a,(bc)
        inc bc
        ld d,a
        ld a,(bc)
        inc bc
        exx
        ld e,a
        exx
        ld a,(bc)
        inc bc
        exx
        ld d,a                  ; DE:DE' = the next power
        xor a
fp_ten_digits_count:
        inc a
        exx
        sbc hl,de
        exx
        sbc hl,de
        jr nc,fp_ten_digits_count
        exx
        add hl,de
        exx
        adc hl,de
        dec a
        ld (bc),a
        inc bc
        ld a,c
        sub low (fp_digits+10)
        jr nz,fp_ten_digits_next
        ld (bc),a
        ret

fp_powers_of_ten:               ; the low word first
        defw 0CA00h,3B9Ah       ; 1000000000
        defw 0E100h,05F5h       ; 100000000
        defw 9680h,0098h        ; 10000000
        defw 4240h,000Fh        ; 1000000
        defw 86A0h,0001h        ; 100000
        defw 10000,0
        defw 1000,0
        defw 100,0
        defw 10,0
        defw 1,0
