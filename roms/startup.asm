; Power-on and NEW.

GOSUB_END equ 3E00h             ; lies under the GOSUB stack; no line has this number
RAM_LIMIT equ 80h               ; the picture needs the addresses from 8000h up

; Finds the top of RAM: the first kilobyte that holds nothing, or only echoes the first.
power_on:
        di
        ld hl,SYSTEM
        ld (hl),l
_probe: ld a,h
        add a,4
        ld h,a
        cp RAM_LIMIT
        jr z,start_afresh
        ld (hl),h
        cp (hl)
        jr nz,start_afresh
        ld a,(SYSTEM)
        or a
        jr z,_probe
        jr start_afresh

do_new: call picture_off
        ld hl,(RAMTOP)
; Wipes memory below HL, which becomes RAMTOP.
start_afresh:
        ld sp,hl
        ld bc,-(SYSTEM + 1)
        add hl,bc
        ld b,h
        ld c,l
        ld hl,SYSTEM
        ld (hl),l
        ld de,SYSTEM + 1
        ldir
        ld (RAMTOP),sp
        ld hl,GOSUB_END
        push hl
        call claim_hardware
        call have_no_cache
        dec (iy+ERR_NR-SYSTEM)
        ld hl,MEMBOT
        ld (MEM),hl
        ld hl,0FFFFh
        ld (FRAMES),hl
        call send_line
        ld (iy+PRBUFF+TEXT_COLUMNS-SYSTEM),NEWLINE

        ld hl,PROGRAM
        ld (D_FILE),hl
        ld b,TEXT_ROWS + 1
_row:   ld (hl),NEWLINE
        inc hl
        djnz _row
        ld (VARS),hl
        call clear_variables
        ld (iy+IY_CDFLAG),1 shl SLOW_MODE or 1 shl EDITING
        call ignore_held_key    ; such as the BREAK that has ended a LOAD
        ld hl,abandoned
        push hl
        ld (ERR_SP),sp
        jp list_and_prompt

; Sets the registers that the firmware relies on.
claim_hardware:
        di
        im 1
        ld iy,SYSTEM
        ld a,high GLYPHS
        ld i,a
        ret
