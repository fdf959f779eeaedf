; What the functions are built from.
;
; The functions follow the original's method and use its constants. Every operation rounds, so
; their order is what gives the original's bits.
;
; A series is a Chebyshev expansion on -1 to 1: its coefficients, highest first and without the
; usual factor of two, and then a zero byte.

; w becomes w * S(2*w*w - 1), for the series S at DE.
fp_odd_series:
        push de
        ld de,fp_middle
        call fp_save
        call fp_square
        call fp_double
        call fp_subtract_one
        pop de
; z becomes fp_middle * S(z).
fp_scaled_series:
        call fp_series
        ld de,fp_middle
        jp fp_multiply

; z becomes S(z), by Clenshaw's recurrence: each sum is (2z * the last - the one before) + the
; next coefficient. Uses fp_inner, fp_last_sum and fp_earlier_sum.
fp_series:
        push de
        call fp_double
        ld de,fp_inner
        call fp_save
        call fp_zero
        ld de,fp_last_sum
        call fp_save
fp_series_term:
        push hl
        ld hl,fp_last_sum
        ld de,fp_earlier_sum
        call fp_save
        ex de,hl
        pop hl
        call fp_save
        ld de,fp_inner
        call fp_multiply
        ld de,fp_earlier_sum
        call fp_subtract
        pop de
        push de
        call fp_add
        ex (sp),hl
        ld de,FP_SIZE
        add hl,de
        ld a,(hl)
        ex (sp),hl
        or a
        jr nz,fp_series_term
        pop de
        ld de,fp_earlier_sum
        jp fp_subtract

; Rounds fp_middle down, and takes it away from x.
fp_take_whole:
        push hl
        ld hl,fp_middle
        call fp_int
        ex de,hl
        pop hl
        jp fp_subtract

fp_subtract_half:
        ld de,fp_half
        jp fp_subtract

; x becomes 2x, which the caller knows to be in range.
fp_double:
        ld a,(hl)
        or a
        ret z
        inc (hl)
        ret
