; Reports.

error_overflow:
        ld a,6
        jr report
error_argument:
        ld a,10
report:
        dec a
        ld (ERR_NR),a
        ld sp,(ERR_SP)
        ret
