; Reading the keyboard: eight half-rows of five keys.

SHIFT_UP equ 0                  ; the bit of LAST_K's high byte
KEYS    equ 39                  ; all but SHIFT
KEY_HELD equ 0Fh                ; DEBOUNCE halves each frame: four of quiet must follow a key,
EDITORS_KEY_HELD equ 3          ; or two in the editor

; Returns HL as LAST_K holds it: a zero in L for each half-row with a key down, and in H for
; SHIFT (bit 0) and each column (bits 1-5). Sets MARGIN. Keeps E, and takes the original's time.
scan_keyboard:
        ld bc,0FE00h + KEYBOARD
        in a,(c)
        ld h,0FFh
        or 1                    ; hides SHIFT, in the first half-row
_half_row:
        or 0E0h
        ld d,a
        add a,1                 ; carries if no key is down
        rr l
        ld a,d
        and h
        ld h,a
        jp $ + 3
        rlc b
        in a,(c)
        jr c,_half_row
        ret c                   ; never taken
        nop
        rra
        rl h
        add a,a
        add a,a
        add a,a
        sbc a,a                 ; all ones at 50 Hz
        and MARGIN_50HZ - MARGIN_60HZ
        add a,MARGIN_60HZ
        ld (MARGIN),a
        ret

; A key that is down already must not count as an answer to what comes next.
ignore_held_key:
        ld a,EDITORS_KEY_HELD
        ld (DEBOUNCE),a
        res NEW_KEY,(iy+IY_CDFLAG)
        ret

; Waits for a key. Returns as identify_key does.
wait_for_key:
        set EDITING,(iy+IY_CDFLAG)
        ld b,1 shl NEW_KEY
        call idle_until
        ld hl,(TYPED_KEY)
        res NEW_KEY,(iy+IY_CDFLAG)
        call restore_picture
        call identify_key
        jr c,wait_for_key
        ret

; HL = a scan. Returns carry unless just one key is down; else A = its code, plain or shifted,
; HL -> that code in plain_keys or shifted_keys, and NZ if it is shifted.
identify_key:
        ld a,l
        call _lone_zero
        ret c
        ld a,b
        add a,a
        add a,a
        add a,b
        ld c,a
        ld a,h
        or 1 shl SHIFT_UP
        call _lone_zero
        ret c
        ld a,c
        add a,b                 ; columns count from 1, and SHIFT has no entry
        add a,low (plain_keys - 2)
        bit SHIFT_UP,h
        jr nz,_look_up
        add a,KEYS
_look_up:
        ld l,a
        ld a,h
        cpl
        and 1 shl SHIFT_UP
        ld h,high plain_keys
        ld a,(hl)
        ret
; B = the number of A's only zero bit; carry if it has none or several.
_lone_zero:
        cpl
        cp 1
        ret c
        ld b,-1
_next_bit:
        inc b
        srl a
        jr nc,_next_bit
        add a,0FFh
        ret
