; What the functions are built from.
;
; A polynomial is a count of terms and then the coefficients, highest power first. Each one
; interpolates the function named above it at the Chebyshev nodes of its interval.

; x becomes x * P(x*x), for the polynomial P at DE. Uses fp_middle and fp_inner.
fp_odd_polynomial:
        push de
        ld de,fp_middle
        call fp_save
        call fp_square
        pop de
        call fp_polynomial
        ld de,fp_middle
        jp fp_multiply

; x becomes P(x), by Horner's rule. Uses fp_inner.
fp_polynomial:
        ld a,(de)
        inc de
        push de
        ld de,fp_inner
        call fp_save
        pop de
        call fp_load
fp_polynomial_term:
        dec a
        ret z
        push af
        if_paced pace_term
        push de
        ld de,fp_inner
        call fp_multiply
        pop de
        push de
        call fp_add
        ex (sp),hl
        ld de,FP_SIZE
        add hl,de
        ex de,hl
        pop hl
        pop af
        jr fp_polynomial_term

; Takes the nearest whole number, INT (x + 1/2), away from x and leaves it in fp_middle.
fp_take_nearest:
        ld de,fp_middle
        call fp_save
        push hl
        ex de,hl
        ld de,fp_half
        call fp_add
        pop hl
; Rounds fp_middle down, and takes it away from x.
fp_take_whole:
        push hl
        ld hl,fp_middle
        call fp_int
        ex de,hl
        pop hl
        jp fp_subtract

fp_add_one:
        ld de,fp_one
        jp fp_add

; x becomes 1 - x.
fp_take_from_one:
        call fp_negate
        jr fp_add_one

; x becomes 2x, which the caller knows to be in range.
fp_double:
        ld a,(hl)
        or a
        ret z
        inc (hl)
        ret

; x becomes the number at DE divided by x. Uses fp_inner.
fp_divide_into:
        push de
        ld de,fp_inner
        call fp_save
        pop de
        call fp_load
        ld de,fp_inner
        jp fp_divide
