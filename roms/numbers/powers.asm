; SQR, LN, EXP and **.

; Newton's method. Halving the exponent and the mantissa as one binary number gives a first guess
; within 7%, and three steps from there reach the last bit: the root of a square is exact.
fp_sqr:
        ld a,(hl)
        or a
        ret z
        call fp_sign
        jp nz,error_argument
        ld de,fp_middle
        call fp_save
        ld a,(hl)
        add a,FP_BIAS+1
        rra
        ld (hl),a
        inc hl
        ld a,(hl)
        jr nc,fp_sqr_guess
        or 80h                  ; the exponent's last bit moves into the mantissa
fp_sqr_guess:
        srl a
        ld (hl),a
        dec hl
        ld b,3
fp_sqr_step:
        push bc
        push hl
        ld hl,fp_inner
        ld de,fp_middle
        call fp_load
        pop de
        push de
        call fp_divide
        ex de,hl
        pop hl
        call fp_add
        dec (hl)
        pop bc
        djnz fp_sqr_step
        ret

FP_ROOT_HALF equ 35h            ; the second byte of SQR (1/2)

; With x = m * 2^n and m near 1, LN x = n * LN 2 + 2 * atanh ((m-1) / (m+1)).
fp_ln:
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

; With x / LN 2 = n + f, EXP x = 2^n * (1 + f * P(f)).
fp_exp:
        ld de,fp_log2_e
        call fp_multiply
        ld a,(hl)
        cp FP_BIAS+9
        jr nc,fp_exp_extreme
        call fp_take_nearest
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
        ld de,fp_middle
        call fp_save
        ld de,fp_exp_terms
        call fp_polynomial
        ld de,fp_middle
        call fp_multiply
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

FP_MULTIPLIED_OUT equ 6         ; whole powers of up to this many bits

; EXP (right * LN left), so a negative left is refused whatever the power, as on the original.
; Small whole powers are multiplied out, which is quicker, and exact when the result fits.
fp_power:
        call fp_sign
        jp nz,error_argument
        ld a,(de)
        or a
        jr z,fp_power_is_one
        ex de,hl
        call fp_sign
        ex de,hl
        ld b,a
        ld a,(hl)
        or a
        jr z,fp_power_of_zero
        ld a,(de)
        sub FP_BIAS+1
        or b
        cp FP_MULTIPLIED_OUT
        jr nc,fp_power_by_logarithm
        push hl
        push de
        ld hl,fp_middle
        call fp_load
        call fp_int
        pop de
        push de
        call fp_compare
        push af
        call fp_to_bc
        pop af
        pop de
        pop hl
        jr z,fp_power_by_squaring
fp_power_by_logarithm:
        push de
        call fp_ln
        pop de
        call fp_multiply
        jp fp_exp

fp_power_of_zero:
        or b
        ret z
        jp error_overflow

fp_power_is_one:
        ld de,fp_one
        jp fp_load

fp_power_by_squaring:           ; C = the power
        ld a,c
        ld de,fp_middle
        call fp_save
        scf                     ; a marker, to follow the power's bits out of A
fp_power_leading_bit:
        adc a,a
        jr nc,fp_power_leading_bit
fp_power_next_bit:
        add a,a
        ret z
        push af
        call fp_square
        pop af
        push af
        ld de,fp_middle
        call c,fp_multiply
        pop af
        jr fp_power_next_bit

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

; (2^f - 1) / f, for f from -1/2 to 1/2.
fp_exp_terms:
        defb 7
        defb 71h,00h,52h,0C0h,0ADh      ; 1.5297323761e-5
        defb 74h,22h,1Fh,0FFh,0E5h      ; 0.00015461444699
        defb 77h,2Eh,0C3h,0CFh,57h      ; 0.0013333502386
        defb 7Ah,1Dh,95h,0Dh,0B9h       ; 0.0096180566785
        defb 7Ch,63h,58h,46h,0C4h       ; 0.055504108839
        defb 7Eh,75h,0FDh,0F0h,23h      ; 0.24022650922
        defb 80h,31h,72h,17h,0F8h       ; 0.69314718056
