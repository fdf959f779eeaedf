; The statements that belong nowhere else.

do_pause:
        call integer
; As on the original, the BC frames begin at once, wherever the television has got to.
pause_for:
        call picture_off
        call ignore_held_key
        res TIME_UP,(iy+IY_CDFLAG)
        inc bc
        ld (FRAMES),bc
        ld b,1 shl NEW_KEY or 1 shl TIME_UP
        call idle_until
        call restore_picture
        ld (iy+FRAMES+1-SYSTEM),0FFh
        ld hl,CDFLAG
        res TIME_UP,(hl)
        res NEW_KEY,(hl)
        ret

do_rand:
        call optional_integer
        ld a,b
        or c
        jr nz,_seed
        ld bc,(FRAMES)
_seed:  ld (SEED),bc
        jp drop_cache           ; an emulator may load a program by swapping memory at that write

do_poke:
        call number_pair
        push hl
        ld h,b
        ld l,c
        ex (sp),hl
        call fp_to_bc
        jp c,error_range
        ld a,c
        jr z,_positive
        neg
_positive:
        inc b
        dec b
        jp nz,error_range
        pop hl
        push af
        call to_integer
        pop af
        ld (bc),a
        jp forbid_cache
