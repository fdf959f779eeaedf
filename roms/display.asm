; The television frame: sync, top margin, 192 lines of text, bottom margin.
;
; There is one way to make a picture. FAST mode switches it off, and on again while waiting.

KEYBOARD equ 0FEh               ; reading it with the NMI off also starts the frame sync
NMI_ON  equ 0FEh
NMI_OFF equ 0FDh

MARGIN_60HZ equ 31
MARGIN_50HZ equ 55
TEXT_ROWS equ 24
TEXT_COLUMNS equ 32

SYNC_PADDING equ 38             ; stretches the frame sync to six scan lines
FIRST_REFRESH equ 0F2h          ; puts the first interrupt in step with the line syncs

; The display file starts with a NEWLINE, which serves as a row one scan line high.
draw_picture:
        ld bc,256 * (TEXT_ROWS + 1) + 1
        call _rows
        ld ix,frame_sync
        ld a,(MARGIN)
        ex af,af'
        out (NMI_ON),a
        jr resume_program
_rows:  ld e,0                  ; seven T-states: R alone delays only in fours
        ld a,FIRST_REFRESH
        ld r,a
        ld a,ROW_REFRESH
        ei
        jp (hl)

frame_sync:
        call scan_keyboard
        ld (LAST_K),hl
        add a,a
        add a,a
        sbc a,a                 ; all ones at 50 Hz; a branch would make the sync's length vary
        and MARGIN_50HZ - MARGIN_60HZ
        add a,MARGIN_60HZ
        ld (MARGIN),a
        ld ix,draw_picture
        ld b,SYNC_PADDING
_pad:   djnz _pad
        dec a
        ex af,af'
        out (NMI_ON),a          ; ends the sync
        call debounce
        call count_frame
resume_program:
        pop hl
        pop de
        pop bc
        pop af
        ret

; FRAMES counts down with bit 15 set, except while it times a PAUSE.
count_frame:
        ld hl,(FRAMES)
        bit 7,h
        dec hl
        jr z,_pausing
        set 7,h
_store: ld (FRAMES),hl
        ret
_pausing:
        ld a,h
        or l
        jr z,_time_up
        bit 7,h                 ; PAUSE 0
        jr z,_store
_time_up:
        set TIME_UP,(iy+IY_CDFLAG)
        ld hl,0FF00h
        jr _store

do_slow:
        set SLOW_MODE,(iy+IY_CDFLAG)
picture_on:
        bit PICTURE_ON,(iy+IY_CDFLAG)
        jr nz,_on
        set PICTURE_ON,(iy+IY_CDFLAG)
        ld ix,frame_sync
        ld a,1
        ex af,af'
_on:    out (NMI_ON),a
        ret

do_fast:
        res SLOW_MODE,(iy+IY_CDFLAG)
; Shows the picture in SLOW mode and not in FAST. Changes only AF.
restore_picture:
        bit SLOW_MODE,(iy+IY_CDFLAG)
        jr nz,picture_on
; An NMI that fell due during the OUT would still be taken, and if it ended a margin, its HALT
; would never end. Just after an NMI, either the next is far off or a margin has only begun.
picture_off:
        bit PICTURE_ON,(iy+IY_CDFLAG)
        ret z
        out (NMI_ON),a          ; machine code may have switched it off behind our back
        halt
        out (NMI_OFF),a
        res PICTURE_ON,(iy+IY_CDFLAG)
        ret

; Shows the picture until one of the CDFLAG bits in B is set.
idle_until:
        call picture_on
        ld hl,CDFLAG
_idle:  halt
        ld a,(hl)
        and b
        jr z,_idle
        ret
