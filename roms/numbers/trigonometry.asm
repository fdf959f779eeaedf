; PI, SIN, COS, TAN and their inverses.
;
; An angle is first turned into a fraction of a circle by one rounded multiplication. That is where
; large angles lose their accuracy, and why SIN PI is exactly 0.

fp_pi:
        needs 70
        wait COST_PI
        ld de,fp_half_pi
        call fp_load
        inc (hl)
        ret

; The angle x becomes the one with the same sine that is within a quarter turn of 0, counted in
; quarter turns. A = 80h if the two have the same cosine as well, and otherwise 0.
fp_fold_angle:
        needs 96
        wait COST_ANGLE
        wait_if_zero COST_ZERO_ANGLE
        ld de,fp_turns_per_radian
        call fp_multiply
        ld de,fp_middle
        call fp_save
        push hl
        ex de,hl
        ld de,fp_half
        call fp_add
        pop hl
        call fp_take_whole
        call fp_double
        call fp_double
        ld de,fp_middle
        call fp_save
        call fp_abs
        call fp_subtract_one
        call fp_sign
        jr nz,fp_angle_near
        or (hl)
        jr z,fp_angle_near
        call fp_subtract_one
        ld a,(fp_middle+1)
        cpl
        and 80h
        call fp_flip_sign
        xor a
        ret
fp_angle_near:
        ld de,fp_middle
        ld a,80h
        jp fp_load

fp_cos:
        call fp_fold_angle
        push af
        call fp_abs
        call fp_subtract_one
        pop af
        call fp_flip_sign
        jr fp_sin_of_quarters

fp_sin:
        call fp_fold_angle
fp_sin_of_quarters:
        ld de,fp_sin_series
        jp fp_odd_series

fp_tan:
        ld de,fp_outer
        call fp_save
        call fp_sin
        original_holds 1, 4
        push hl
        ld hl,fp_outer
        call fp_cos
        ex de,hl
        pop hl
        jp fp_divide

; ASN x = 2 * ATN (x / (SQR (1 - x*x) + 1)). It is SQR that refuses an x beyond 1.
fp_asn:
        push hl
        ld de,fp_outer
        call fp_save
        ex de,hl
        call fp_square
        call fp_subtract_one
        wait_if_zero COST_ASN_OF_ONE
        call fp_negate
        call fp_sqr
        original_holds 1, 4
        ld de,fp_one
        call fp_add
        ex de,hl
        pop hl
        call fp_divide
        call fp_atn
        original_holds 0, 4
        jp fp_double

fp_acs:
        call fp_asn
        original_holds 0, 4
        ld de,fp_half_pi
        call fp_subtract
        jp fp_negate

; From 1 outwards, ATN x = ATN (-1/x) + PI/2, or - PI/2 if x is negative.
fp_atn:
        needs 101
        wait COST_ATN
        ld a,(hl)
        cp FP_BIAS+1
        ld de,fp_atn_series
        jp c,fp_odd_series
        ld de,fp_inner
        call fp_save
        ld de,fp_one
        call fp_load
        call fp_negate
        ld de,fp_inner
        call fp_divide
        ld de,fp_atn_series
        call fp_odd_series
        ld de,fp_half_pi
        ld a,(fp_middle+1)
        rla
        jp c,fp_add
        jp fp_subtract

fp_half_pi:
        defb 81h,49h,0Fh,0DAh,0A2h      ; 1.570796327
fp_turns_per_radian:
        defb 7Eh,22h,0F9h,83h,6Eh       ; 0.1591549431

; SIN (w * PI/2) / w, at 2*w*w - 1.
fp_sin_series:
        defb 64h,0E6h,00h,00h,00h       ; -3.346940503e-09
        defb 6Ch,1Fh,0Bh,00h,00h        ; 5.924812285e-07
        defb 73h,8Fh,38h,0EEh,00h       ; -6.829375343e-05
        defb 79h,15h,63h,0BBh,23h       ; 0.004559008003
        defb 7Eh,92h,0Dh,0CDh,0EDh      ; -0.1426307846
        defb 81h,23h,5Dh,1Bh,0EAh       ; 1.276278962
        defb 0

; ATN w / w, at 2*w*w - 1.
fp_atn_series:
        defb 60h,0B2h,00h,00h,00h       ; -1.618900569e-10
        defb 63h,0Eh,00h,00h,00h        ; 1.033185981e-09
        defb 65h,0E4h,8Dh,00h,00h       ; -6.651703188e-09
        defb 68h,39h,0BCh,00h,00h       ; 4.324465408e-08
        defb 6Bh,98h,0FDh,00h,00h       ; -2.8496288e-07
        defb 6Eh,00h,36h,75h,00h        ; 1.910518449e-06
        defb 70h,0DBh,0E8h,0B4h,00h     ; -1.310759762e-05
        defb 73h,42h,0C4h,00h,00h       ; 9.287148714e-05
        defb 76h,0B5h,09h,36h,0BEh      ; -0.0006905975019
        defb 79h,36h,73h,1Bh,5Dh        ; 0.005567921029
        defb 7Ch,0D8h,0DEh,63h,0BEh     ; -0.05294646227
        defb 80h,61h,0A1h,0B3h,0Ch      ; 0.8813735871
        defb 0
