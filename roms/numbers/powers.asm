; SQR, **, LN and EXP.
;
; The original's roots and powers are as inexact as EXP (right * LN left): its SQR 25 is a shade
; over 5, and INT (X**2) is often one short. Programs see that, so ours take the same road. An exact
; method would print the same digits and yet send more of them down a different branch.

fp_sqr:
        ld de,fp_half
; A negative left operand is refused whatever the power. 0**0 is 1.
fp_power:
        ld a,(hl)
        or a
        jr z,fp_power_of_zero
        push de
        call fp_ln
        pop de
        call fp_multiply
        jp fp_exp

fp_power_of_zero:
        ex de,hl
        call fp_sign
        ld a,(hl)
        ex de,hl
        jp nz,error_overflow
        or a
        ret nz
        ld de,fp_one
        jp fp_load

FP_ROOT_HALF equ 35h            ; the second byte of SQR (1/2)

; With x = m * 2^n and m near 1, LN x = n * LN 2 + 2 * atanh ((m-1) / (m+1)).
fp_ln:
        wait COST_LN
        ld a,(hl)
        or a
        jp z,error_argument
        ld b,a
        inc hl
        ld a,(hl)
        dec hl
        or a
        jp m,error_argument
        ld (hl),FP_BIAS
        cp FP_ROOT_HALF
        jr nc,fp_ln_reduced
        inc (hl)
        dec b
fp_ln_reduced:
        push bc                 ; B = n + FP_BIAS
        ld de,fp_inner
        call fp_save
        ld de,fp_half           ; in two steps, since m-1 would round away m's last bit
        call fp_subtract
        ld de,fp_half
        call fp_subtract
        push hl
        ld hl,fp_inner
        call fp_add_one
        ex de,hl
        pop hl
        call fp_divide
        ld de,fp_ln_terms
        call fp_odd_polynomial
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

; With x / LN 2 = n + f, EXP x = 2^n * (1 + P(f)).
fp_exp:
        wait COST_EXP
        ld de,fp_log2_e
        call fp_multiply
        ld a,(hl)
        cp FP_BIAS+9
        jr nc,fp_exp_extreme
        ld de,fp_middle
        call fp_save
        call fp_take_whole
        push hl
        ld hl,fp_middle
        call fp_to_bc
        jr z,fp_exp_fraction
        ld hl,0
        sbc hl,bc
        ld b,h
        ld c,l
fp_exp_fraction:
        pop hl
        push bc                 ; n
        ld de,fp_exp_terms
        call fp_polynomial
        call fp_add_one
        pop bc
        ld a,c
        add a,(hl)
        ld (hl),a
        ld a,b
        adc a,0
        jp m,fp_zero
        jp nz,error_overflow
        or (hl)
        ret nz
        jp fp_zero
fp_exp_extreme:
        call fp_sign
        jp nz,fp_zero
        jp error_overflow

fp_bias:
        defb 88h,00h,00h,00h,00h        ; FP_BIAS
fp_ln_2:
        defb 80h,31h,72h,17h,0F8h
fp_log2_e:
        defb 81h,38h,0AAh,3Bh,29h

; 2 * atanh (SQR u) / SQR u, for u from 0 to 0.0295.
fp_ln_terms:
        defb 5
        defb 7Eh,71h,0DCh,0FBh,0DBh     ; 0.23619454883
        defb 7Fh,12h,19h,40h,0C7h       ; 0.28534891532
        defb 7Fh,4Ch,0CDh,4Eh,0B8h      ; 0.40000387187
        defb 80h,2Ah,0AAh,0AAh,6Dh      ; 0.66666665235
        defb 82h,00h,00h,00h,00h        ; 2.0

; 2^f - 1, for f from 0 to 1, fitted as f times a polynomial. The constant term lifts the result by
; an eighth of its last bit, which is where it most often has the very bits of the original's.
fp_exp_terms:
        defb 9
        defb 6Dh,72h,29h,48h,03h        ; 1.8042419482e-6
        defb 70h,72h,06h,0Dh,83h        ; 1.4425733308e-5
        defb 74h,22h,45h,39h,0F1h       ; 0.00015475312742
        defb 77h,2Eh,0B8h,8Ah,0CBh      ; 0.0013330144333
        defb 7Ah,1Dh,95h,0B9h,9Eh       ; 0.0096182167691
        defb 7Ch,63h,58h,43h,0C3h       ; 0.05550409765
        defb 7Eh,75h,0FDh,0F0h,05h      ; 0.24022650749
        defb 80h,31h,72h,17h,0F8h       ; 0.69314718056
        defb 5Fh,00h,00h,00h,00h        ; 2^-34
