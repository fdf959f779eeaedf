; PI, SIN, COS, TAN and their inverses.
;
; An angle is first turned into a fraction of a circle by one rounded multiplication. That is where
; the original's large angles lose their accuracy, and why its SIN PI is exactly 0; doing the same
; keeps the two in step.

fp_pi:
        wait COST_PI
        ld de,fp_half_pi
        call fp_load
        inc (hl)
        ret

; The angle x becomes ABS q - 1, where q is the same direction in quarter turns, from -2 to 2.
; A = the sign of q, and fp_middle = q.
fp_past_quarter:
        wait COST_ANGLE
        ld de,fp_turns_per_radian
        call fp_multiply
        ld a,(hl)
        cp FP_WHOLE
        call nc,fp_zero         ; too large to have a fraction
        call fp_take_nearest
        call fp_double
        call fp_double
        ld de,fp_middle
        call fp_save
        call fp_sign
        push af
        call fp_abs
        call fp_subtract_one
        pop af
        ret

fp_cos:
        call fp_past_quarter
        call fp_negate
        jr fp_sin_of_quarters

fp_sin:
        call fp_past_quarter
        push af
        call fp_sign
        jr nz,fp_sin_first_quarter
        call fp_take_from_one
        pop af
        call fp_flip_sign
        jr fp_sin_of_quarters
fp_sin_first_quarter:
        pop af
        ld de,fp_middle
        call fp_load
fp_sin_of_quarters:             ; from -1 to 1, where the sine is exact at both ends
        ld a,(hl)
        cp FP_BIAS+1
        jr nc,fp_sin_exact
        ld de,fp_sin_terms
        call fp_odd_polynomial
        ld a,(hl)
        cp FP_BIAS+1
        ret c
        jp fp_sgn               ; rounding must not take it past 1
fp_sin_exact:
        wait COST_EXACT_SINE
        jp fp_sgn

fp_tan:
        ld de,fp_outer
        call fp_save
        call fp_sin
        push hl
        ld hl,fp_outer
        call fp_cos
        ex de,hl
        pop hl
        jp fp_divide

; ASN x = 2 * ATN (x / (1 + SQR (1 - x*x))). It is SQR that refuses an x beyond 1.
fp_asn:
        push hl
        ld de,fp_outer
        call fp_save
        ex de,hl
        call fp_square
        call fp_take_from_one
        call fp_sqr
        call fp_add_one
        ex de,hl
        pop hl
        call fp_divide
        call fp_atn
        jp fp_double

fp_acs:
        call fp_asn
fp_take_from_half_pi:
        call fp_negate
        ld de,fp_half_pi
        jp fp_add

; From 1 upwards, ATN x = PI/2 - ATN (1/x).
fp_atn:
        wait COST_ATN
        ld a,(hl)
        cp FP_BIAS+1
        jr c,fp_atn_of_fraction
        call fp_sign
        push af
        call fp_abs
        ld de,fp_one
        call fp_divide_into
        call fp_atn_of_fraction
        call fp_take_from_half_pi
        pop af
        jp fp_flip_sign
fp_atn_of_fraction:
        ld a,(hl)
        cp FP_BIAS+1
        ld de,fp_atn_terms
        jp c,fp_odd_polynomial
        wait COST_ATN_ONE
        ld de,fp_half_pi        ; ATN 1 is PI/4 to the bit, or ACS 1 would not be 0
        call fp_load
        dec (hl)
        ret

fp_half_pi:
        defb 81h,49h,0Fh,0DAh,0A2h
fp_turns_per_radian:
        defb 7Eh,22h,0F9h,83h,6Eh

; SIN (PI/2 * SQR u) / SQR u, for u from 0 to 1. The fourth term is four last bits low, which makes
; the sines of PI/6, PI/4, PI/3 and PI/2 the original's exactly.
fp_sin_terms:
        defb 6
        defb 6Eh,0E6h,4Dh,0AFh,9Ah      ; -3.4317889918e-6
        defb 74h,28h,0Ah,03h,96h        ; 0.00016025459024
        defb 79h,99h,68h,97h,5Fh        ; -0.0046816577073
        defb 7Dh,23h,35h,0E0h,31h       ; 0.079692603570
        defb 80h,0A5h,5Dh,0E7h,29h      ; -0.64596409557
        defb 81h,49h,0Fh,0DAh,0A2h      ; 1.5707963268

; ATN (SQR u) / SQR u, for u from 0 to 1.
fp_atn_terms:
        defb 13
        defb 75h,5Bh,0CBh,0CFh,97h      ; 0.00041922786011
        defb 78h,0D1h,6Ah,56h,0E8h      ; -0.0031954252407
        defb 7Ah,3Bh,3Ah,0F7h,0CDh      ; 0.011427633277
        defb 7Bh,0D5h,0Ah,86h,0C7h      ; -0.026005995978
        defb 7Ch,32h,0C6h,0C4h,24h      ; 0.043646589443
        defb 7Ch,0F6h,0ABh,4Eh,56h      ; -0.060221963879
        defb 7Dh,19h,80h,0C2h,0DFh      ; 0.074952623781
        defb 7Dh,0B9h,53h,0C2h,95h      ; -0.090491790937
        defb 7Dh,63h,6Fh,0CAh,62h       ; 0.11105306732
        defb 7Eh,92h,47h,0DCh,0A0h      ; -0.14285225608
        defb 7Eh,4Ch,0CCh,0BEh,43h      ; 0.19999978336
        defb 7Fh,0AAh,0AAh,0AAh,8Ah     ; -0.33333332952
        defb 81h,00h,00h,00h,00h        ; 0.99999999999
