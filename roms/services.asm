; What stands between the entry points and the interpreter's own routines: each takes the
; registers that programs pass to the original, and keeps or sets those that they expect back.

; RST 8. The byte after it is the report's code less one.
report_entry:
        pop hl
        ld a,(hl)
        ld (ERR_NR),a
        ld sp,(ERR_SP)
        jr display_mode_entry

slow_entry:
        set SLOW_MODE,(iy+IY_CDFLAG)
; Starts the picture if the mode is SLOW. Returns HL -> CDFLAG.
display_mode_entry:
        ld hl,CDFLAG
        bit SLOW_MODE,(hl)
        ret z
        bit PICTURE_ON,(hl)
        ret nz
        ld b,0
        jp picture_on

fast_entry:
        res SLOW_MODE,(iy+IY_CDFLAG)
        jp picture_off

; Shows the picture until a key is pressed, or FRAMES has counted down from HL.
pause_entry:
        ld b,h
        ld c,l
        dec bc
        jp pause_for

copy_entry:
        ld b,0
        jp send_line

; Returns carry unless BREAK is down.
break_entry:
        ld a,BREAK_ROW
        in a,(KEYBOARD)
        rra
debounce_entry:
        res NEW_KEY,(iy+IY_CDFLAG)
        ld a,0FFh
        ld (DEBOUNCE),a
        ret

; BC = a scan. Returns carry if just one key is down, HL -> its code, and A and DE = its number.
decode_key_entry:
        ld h,b
        ld l,c
        call identify_key
        ccf
        ret nc
        ld a,l
        sub low (plain_keys - 1)
        ld e,a
        ld d,0
        scf
        ret

; RST 10h. Prints A, or starts a new row for NEWLINE. Keeps A, BC, DE and HL.
character_entry:
        cp NEWLINE
        jp nz,print_glyph
        push hl
        push de
        push bc
        call new_line
        pop bc
        pop de
        pop hl
        ld a,NEWLINE
        ret

; Prints BC characters from DE, and returns DE past them. Keeps HL.
string_entry:
        push hl
        ex de,hl
        call print_string
        ex de,hl
        pop hl
        dec bc
        ret

; Prints BC, which is at most 9999. Keeps DE and HL.
line_number_entry:
        push hl
        push de
        ld h,b
        ld l,c
        ld e,NO_PADDING
        call print_line_number
        pop de
        pop hl
        ret

cls_entry:
        push de
        call do_cls
        jr moved
scroll_entry:
        push de
        call do_scroll
        jr moved
; Row B and column C, counted as in S_POSN.
position_entry:
        push de
        call flip_position
        call move_to
        jr moved
; Row B and column C. These four return HL = DF_CC and BC = 0.
print_at_entry:
        push de
        call print_at
moved:  pop de
        ld hl,(DF_CC)
        ld bc,0
        ld a,NEWLINE
        ret

; The original tells PLOT from UNPLOT by how far its interpreter has got through a table.
FIRST_UNPLOT equ 9Eh

; The pixel is at C across and B up. T_ADDR says whether to set it or clear it.
plot_entry:
        ld a,(T_ADDR)
        sub FIRST_UNPLOT
        add a,a
        sbc a,a
        push af
        jp change_pixel_at

; HL = a line number. Returns as find_line does.
line_address_entry:
        ld b,h
        ld c,l
        jp find_line

; Opens a gap of BC bytes at HL. Returns HL -> the byte before it, DE -> its last, and BC = 0.
; A picture that is drawn from a half-moved display file may be a row short, so it is given a
; spare NEWLINE, in the byte that moves first.
make_room_entry:
        ld de,(STKEND)
        push af
        ld a,NEWLINE
        ld (de),a
        call open_gap
        pop af
        dec hl
        ld bc,0
        ret

; HL = HL times DE, or report 4 if that is over 65535. Keeps BC and DE.
multiply_entry:
        push bc
        ld b,d
        ld c,e
        call multiply
        pop bc
        ret nc
        jp error_memory

push_entry:
        push bc
        ld hl,zero
        call copy_number
        pop bc
        jp fp_from_bc

; Takes the last number off the workspace, and returns HL -> it.
pop_number:
        ld hl,(STKEND)
        ld de,-NUMBER_SIZE
        add hl,de
        ld (STKEND),hl
        ret

; These return the number in BC and A; carry if it is too large, and NZ if it is negative.
pop_entry:
        call pop_number
        call fp_to_bc
        ld a,c
        ret
pop_byte_entry:
        call pop_entry
        ret c
        push af
        inc b
        djnz _too_large
        pop af
        ret
_too_large:
        pop af
        scf
        ret
; The same, with report B for either.
pop_integer_entry:
        call pop_number
        call to_integer
        ld a,c
        ret

print_number_entry:
        call pop_number
        call fp_format
        jp print_string
