; SQR, **, LN and EXP.
;
; Roots and powers are EXP (right * LN left), and as inexact as that: SQR 25 is a shade over 5, and
; INT (X**2) is often one short.

fp_sqr:
        needs 73
        ld a,(hl)
        or a
        ret z
        ld de,fp_half
; A negative left operand is refused whatever the power. 0**0 is 1.
fp_power:
        ld a,(hl)
        or a
        jr z,fp_power_of_zero
        needs 83
        push de
        call fp_ln
        original_holds 1, 4
        pop de
        call fp_multiply
; With x / LN 2 = n + w, EXP x = 2^n * 2^w.
fp_exp:
        needs 91
        wait COST_EXP
        ld de,fp_log2_e
        call fp_multiply
        ld de,fp_middle
        call fp_save
        call fp_take_whole
        original_holds 1, 4
        call fp_double
        call fp_subtract_one
        ld de,fp_exp_series
        call fp_series
        push hl
        ld hl,fp_middle
        call fp_to_bc
        pop hl
        sbc a,a
        or b                    ; not zero if n is beyond 255 either way
        ld b,a
        ld a,(fp_middle+1)
        rla
        ld a,(hl)
        jr c,fp_exp_smaller
        add a,c
        ld (hl),a
        sbc a,a
        or b
        ret z
        jp error_overflow
fp_exp_smaller:
        sub c
        ld (hl),a
        jp z,fp_zero
        sbc a,a
        or b
        ret z
        jp fp_zero

fp_power_of_zero:
        needs 78
        ex de,hl
        call fp_sign
        ld a,(hl)
        ex de,hl
        jr nz,fp_power_infinite
        or a
        ret nz
        ld de,fp_one
        jp fp_load
fp_power_infinite:
        needs 83
        jp error_overflow

; With x = (1 + u) * 2^n and u from -0.2 to 0.6, LN x = n * LN 2 + u * (LN (1 + u) / u).
fp_ln:
        needs 73
        call fp_sign
        jp nz,error_argument
        or (hl)
        jp z,error_argument
        needs 101
        wait COST_LN
        push af
        ld (hl),FP_BIAS
        ld de,fp_four_fifths
        call fp_compare
        pop bc
        jr c,fp_ln_doubled
        jr nz,fp_ln_reduced
fp_ln_doubled:
        inc (hl)
        dec b
fp_ln_reduced:
        push bc                 ; B = n + FP_BIAS
        call fp_subtract_half   ; in two steps, since taking 1 would round away the last bit
        call fp_subtract_half
        wait_if_zero COST_LN_OF_ONE
        ld de,fp_middle
        call fp_save
        ld de,fp_five_halves
        call fp_multiply
        call fp_subtract_half
        ld de,fp_ln_series
        call fp_scaled_series
        pop af
        push hl
        ld hl,fp_inner
        call fp_from_a
        ld de,fp_bias
        call fp_subtract
        ld de,fp_ln_2
        call fp_multiply
        ex de,hl
        pop hl
        jp fp_add

fp_bias:
        defb 88h,00h,00h,00h,00h        ; 128
fp_four_fifths:
        defb 80h,4Ch,0CCh,0CCh,0CDh     ; 0.8
fp_five_halves:
        defb 82h,20h,00h,00h,00h        ; 2.5
fp_ln_2:
        defb 80h,31h,72h,17h,0F8h       ; 0.6931471806
fp_log2_e:
        defb 81h,38h,0AAh,3Bh,29h       ; 1.442695041

; 2^w, at 2w - 1.
fp_exp_series:
        defb 63h,36h,00h,00h,00h        ; 1.324224286e-09
        defb 68h,65h,66h,00h,00h        ; 5.341098586e-08
        defb 6Dh,78h,65h,40h,00h        ; 1.850690751e-06
        defb 72h,60h,32h,0C9h,00h       ; 5.345305908e-05
        defb 77h,21h,0F7h,0AFh,24h      ; 0.001235714082
        defb 7Bh,2Fh,0B0h,0B0h,14h      ; 0.021446556
        defb 7Eh,7Eh,0BBh,94h,58h       ; 0.2487624339
        defb 81h,3Ah,7Eh,0F8h,0CFh      ; 1.456999875
        defb 0

; LN (1 + u) / u, at 2.5u - 0.5.
fp_ln_series:
        defb 61h,0ACh,00h,00h,00h       ; -3.128661774e-10
        defb 64h,09h,00h,00h,00h        ; 1.993612386e-09
        defb 66h,0DAh,0A5h,00h,00h      ; -1.272678674e-08
        defb 69h,30h,0C5h,00h,00h       ; 8.231472748e-08
        defb 6Ch,90h,0AAh,00h,00h       ; -5.389156286e-07
        defb 6Eh,70h,6Fh,61h,00h        ; 3.582761792e-06
        defb 71h,0CBh,0DAh,96h,00h      ; -2.430127279e-05
        defb 74h,31h,9Fh,0B4h,00h       ; 0.0001693952945
        defb 77h,0A0h,0FEh,5Ch,0FCh     ; -0.00122828374
        defb 7Ah,1Bh,43h,0CAh,36h       ; 0.009476611587
        defb 7Dh,0A7h,9Ch,7Eh,5Eh       ; -0.08184145665
        defb 80h,6Eh,23h,80h,93h        ; 0.9302292212
        defb 0
