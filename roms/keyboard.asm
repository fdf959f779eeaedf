; Reading the keyboard: eight half-rows of five keys.

SHIFT_UP equ 0                  ; the bit of LAST_K's high byte
KEYS    equ 39                  ; all but SHIFT
KEY_HELD equ 3                  ; DEBOUNCE halves each frame: two of quiet must follow a key

; Returns HL as LAST_K holds it: a zero in L for each half-row with a key down, and in H for
; SHIFT (bit 0) and each column (bits 1-5). Bit 6 of A is set at 50 Hz. Takes a fixed time.
scan_keyboard:
        ld bc,0FE00h + KEYBOARD
        ld h,0FFh
        ld e,0E1h               ; hides SHIFT, in the first half-row
_half_row:
        in a,(c)
        or e
        ld e,0E0h
        ld d,a
        add a,1                 ; carries if no key is down
        rr l
        ld a,d
        and h
        ld h,a
        rlc b
        jr c,_half_row
        in a,(c)
        ld d,a
        rr d
        rl h
        ret

; Once a frame, with HL = LAST_K: sets NEW_KEY when a key goes down after a quiet spell.
; The key is kept, so that one pressed while the editor is busy is not lost.
debounce:
        ex de,hl
        ld hl,DEBOUNCE
        ld a,e
        inc a
        jr z,_quiet
        ld a,(hl)
        ld (hl),KEY_HELD
        or a
        ret nz
        ld (TYPED_KEY),de
        set NEW_KEY,(iy+IY_CDFLAG)
        ret
_quiet: srl (hl)
        ret

; A key that is down already must not count as an answer to what comes next.
ignore_held_key:
        ld a,KEY_HELD
        ld (DEBOUNCE),a
        res NEW_KEY,(iy+IY_CDFLAG)
        ret

; Waits for a key. Returns as identify_key does.
wait_for_key:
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
