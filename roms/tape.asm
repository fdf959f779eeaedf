; SAVE and LOAD. A tape holds a name, whose last character is inverted, and then memory from
; VERSN up to E_LINE. Each bit, from the top of a byte down, is a burst of pulses and a gap.
;
; The signal is the frame sync: reading the keyboard takes it low, and any OUT takes it high.

PULSES_IN_ZERO equ 4
PULSES_IN_ONE equ 9

; Turns of a loop of 13 T-states.
HIGH_TURNS equ 35               ; each half of a pulse is 150 microseconds
LOW_TURNS equ 34
GAP_TURNS equ 255               ; with a NOP in each
LEAD_IN equ 4810                ; five seconds, in 256 turns and a look at BREAK

; Turns of the loop that listens.
BURST_IS_OVER equ 13
TAPE_IS_SILENT equ 150

NAMELESS equ 7                  ; the bit of D that is set if any program will do

; Stops the picture and returns DE -> the name, which is marked in place as the tape has it.
tape_name:
        call string
        call drop_cache
        call picture_off
        ld d,h
        ld e,l
        set NAMELESS,d
        ld a,b
        or c
        ret z
        ld d,h
        add hl,bc
        dec hl
        set 7,(hl)
        ret

do_save:
        call tape_name
        ex de,hl
        bit NAMELESS,h
        ld a,REPORT_NAME
        jr nz,tape_failed
        ld de,LEAD_IN
_lead_in:
        call mind_break
_wait:  djnz _wait
        dec de
        ld a,d
        or e
        jr nz,_lead_in
_name:  call send_byte
        bit 7,(hl)
        inc hl
        jr z,_name
        ld hl,VERSN
_memory:
        call send_byte
        call next_on_tape
        jr nz,_memory
        jp restore_picture

; Steps HL on, and returns Z at E_LINE. That is read afresh, since LOAD replaces it on the way.
next_on_tape:
        inc hl
        ld bc,(E_LINE)
        or a
        sbc hl,bc
        add hl,bc
        ret

; Sends the byte at HL.
send_byte:
        ld e,(hl)
        ld d,8
_bit:   ld c,PULSES_IN_ZERO
        rl e
        jr nc,_pulse
        ld c,PULSES_IN_ONE
_pulse: out (SYNC_OFF),a
        ld b,HIGH_TURNS
_high:  djnz _high
        call mind_break
        ld b,LOW_TURNS
_low:   djnz _low
        dec c
        jr nz,_pulse
        ld b,GAP_TURNS
_gap:   nop
        djnz _gap
        dec d
        jr nz,_bit
        ret

; Reads the port, and gives report D for BREAK.
mind_break:
        ld a,BREAK_ROW
        in a,(KEYBOARD)
        rra
        ret c
tape_broken:
        ld a,REPORT_BREAK
tape_failed:
        push af
        call restore_picture
        pop af
        jp raise

; While this waits for a program, DE -> the name, as on the original: a cassette deck can look.
do_load:
        call tape_name
_program:
        ld h,d
        ld l,e
_name:  call receive_byte
        jr nc,_character
        jr z,tape_broken
        jr _program
_character:
        bit NAMELESS,d
        jr nz,_matches
        ld a,c
        cp (hl)
        inc hl
        jr nz,_pass_over
_matches:
        bit 7,c
        jr z,_name

        ld hl,VERSN
_memory:
        call receive_byte
        jp c,do_new             ; half a program is of no use
        ld (hl),c
        call next_on_tape
        jr nz,_memory
        call have_no_cache
        ld a,(CDFLAG)           ; a tape made from a running machine's memory claims a picture
        and 1 shl SLOW_MODE or 1 shl PICTURE_ON
        ld (iy+IY_CDFLAG),0
        ret z
        jp do_slow

_pass_over:
        call receive_byte
        jr nc,_pass_over
        jr z,tape_broken
        jr _program

; Returns C = the next byte; or carry, with Z for BREAK and NZ for silence. Keeps DE and HL.
; Pulses are counted, in B', and not timed, so the tape's speed hardly matters.
receive_byte:
        ld c,1                  ; falls out after eight bits
_bit:   ld b,TAPE_IS_SILENT
_gap:   call _listen
        out (SYNC_OFF),a        ; only between bursts, which gives the television its stripes
        ret z
        jp m,_burst
        djnz _gap
        scf
        ret
_burst: exx
        ld b,0
        exx
_pulse: exx
        inc b
        exx
_high:  call _listen
        ret z
        jp m,_high
        ld b,BURST_IS_OVER
_low:   call _listen
        ret z
        jp m,_pulse
        djnz _low
        exx
        ld a,b
        exx
        cp PULSES_IN_ZERO - 1
        jr c,_bit               ; a click
        add a,256 - (PULSES_IN_ZERO + PULSES_IN_ONE + 1) / 2
        rl c
        jr nc,_bit
        or a
        ret
; Returns carry and Z for BREAK, or else M for a high level.
_listen:
        ld a,BREAK_ROW
        in a,(KEYBOARD)
        bit 0,a
        scf
        ret z
        or a
        ret
