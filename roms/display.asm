; The television frame: sync, top margin, 192 lines of text, bottom margin.
;
; There is one way to make a picture. FAST mode switches it off, and on again while waiting.

KEYBOARD equ 0FEh               ; reading it with the NMI off also starts the frame sync
NMI_ON  equ 0FEh
NMI_OFF equ 0FDh
SYNC_OFF equ 0FFh               ; as any OUT does

MARGIN_60HZ equ 31
MARGIN_50HZ equ 55
TEXT_ROWS equ 24
TEXT_COLUMNS equ 32

margin_over:
        ex af,af'
        push af
        push bc
        push de
        push hl
        ld hl,(D_FILE)
        set 7,h
        halt                    ; one more line, after which we know the time to the T-state
        cp (hl)                 ; for its seven T-states
        out (NMI_OFF),a
        jp (ix)                 ; draw_picture, end_frame, or a program's own routine

bottom_margin:
        ld ix,end_frame
        jr $ + 2                ; 34 T-states
        jr $ + 2
        jp $ + 3
        ld a,(iy+IY_MARGIN)
        jp start_margin

; Sends the frame sync, and meanwhile reads the keyboard and counts the frame. Programs that draw
; their own picture count on the time that this takes, so it has no branch that they can meet.
frame_sync:
        ld a,(CDFLAG)
        rla
        jp nc,_pause
        delay 62
        call scan_keyboard
        ld (LAST_K),hl
        ex de,hl

; A key is new when it goes down after a quiet spell.
        ld a,e
        sub 0FFh
        sbc a,a
        ld b,a                  ; all ones if a key is down
        ld hl,DEBOUNCE
        ld a,(hl)
        sub 1
        sbc a,a
        and b
        and 1 shl NEW_KEY
        ld c,a
        ld a,(hl)
        rra
        or b
        ld b,a
        ld a,(CDFLAG)
        and 1 shl EDITING
        sub 1
        sbc a,a
        and KEY_HELD
        or EDITORS_KEY_HELD
        and b
        ld (hl),a
; It stays new for one frame; but the editor's is kept, so that it is not lost while that is busy.
        ld l,low CDFLAG
        ld a,(hl)
        rrca                    ; EDITING, in NEW_KEY's place
        ld b,a
        and c
        jr z,_key_seen_to
        ld (TYPED_KEY),de
_key_seen_to:
        ld a,b
        or not (1 shl NEW_KEY)
        and (hl)
        or c
        ld c,a

; FRAMES counts down, and is 0 when its lower 15 bits are. If the top one was, a PAUSE is over.
        ld de,(FRAMES)
        dec de
        ld a,d
        add a,a
        or e
        sub 1
        sbc a,a
        and d
        xor d
        ld b,d
        ld d,a
        ld a,b
        or e
        sub 1
        sbc a,a
        and 1 shl TIME_UP
        or c
        ld (hl),a
        ld (FRAMES),de

        delay 159
        out (SYNC_OFF),a
        ld ix,draw_picture
        delay 62
        ld a,(iy+IY_MARGIN)
        jp start_margin
_pause: ld hl,(FRAMES)
        jp pause_entry

do_slow:
        set SLOW_MODE,(iy+IY_CDFLAG)
; Changes only F.
picture_on:
        bit PICTURE_ON,(iy+IY_CDFLAG)
        ret nz
        set PICTURE_ON,(iy+IY_CDFLAG)
        jp start_frame

do_fast:
        res SLOW_MODE,(iy+IY_CDFLAG)
; Shows the picture in SLOW mode and not in FAST. Changes only F.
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
        out (NMI_ON),a          ; as in picture_off
        ld hl,CDFLAG
_idle:  halt
        ld a,(hl)
        and b
        jr z,_idle
        ret
