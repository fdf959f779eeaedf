; The statements that belong nowhere else.

do_pause:
        call integer
; As on the original, the BC frames begin at once, wherever the television has got to.
pause_for:
        call picture_off
        call debounce_entry
        res TIME_UP,(iy+IY_CDFLAG)
        inc bc
        ld (FRAMES),bc
        ld b,1 shl NEW_KEY or 1 shl TIME_UP
        call idle_until
        call restore_picture
        ld (iy+FRAMES+1-SYSTEM),0FFh
        ld hl,CDFLAG
        res TIME_UP,(hl)
        ld bc,0
        jp debounce_entry

do_rand:
        call optional_integer
        ld a,b
        or c
        jr nz,_seed
        ld bc,(FRAMES)
_seed:  call drop_cache
        ld (SEED),bc
        jp have_no_cache        ; an emulator may load a program by swapping memory at that write
