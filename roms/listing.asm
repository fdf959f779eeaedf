; LIST, and the listing that the editor keeps on the screen.

do_list:
        call optional_integer
        ld a,b
        and NOT_A_LINE - 1
        ld b,a
        ld (E_PPC),bc
        call find_line
_line:  call line_number
        ret nc
        call list_line
        jr _line

; Prints the line at HL and returns HL past its NEWLINE. As on the original, a NEWLINE inside
; a REM ends it early, and two end the listing: programs hide machine code that way.
list_line:
        call line_number
        push hl
        push bc
        ld h,b
        ld l,c
        ld e,SPACE
        call print_line_number
        pop bc
        ld hl,(E_PPC)
        xor a
        sbc hl,bc
        jr nz,_gutter
        ld a,GREATER + INVERSE
_gutter:
        call print_glyph
        set AFTER_SPACE,(iy+IY_FLAGS)
        pop hl
        ld bc,4
_skip:  add hl,bc
_character:
        ld a,(hl)
        inc hl
        cp NEWLINE
        jr z,_end
        ld c,NUMBER_SIZE
        cp NUMBER_MARK
        jr z,_skip
        cp CURSOR_MARK
        jr z,_cursor
        bit 6,a
        jr nz,_keyword
        call print_glyph
        jr _character
_keyword:
        call print_code
        original_holds 0, -2
        jr _character
_cursor:
        ld e,c.K
        call print_cursor
        jr _character
_end:   push hl
        call new_line
        pop hl
        ret

; Clears the screen and lists from S_TOP, which first moves if line E_PPC would not show: a line
; at a time if the line before E_PPC has come into view, or else straight to that line.
show_listing:
        call spare_the_stack
        set CLIPPED,(iy+IY_FLAGS)
        ld bc,(E_PPC)
        call _beyond_top
        jr c,_try
_new_top:
        ld (S_TOP),bc
_try:   call do_cls
        call _top_line
_line:  call line_number
        ret nc
        push bc
        call position
        call check_row
        push af                 ; carry if the line begins on the screen
        call list_line
        pop af
        pop bc
        bit UNSEEN,(iy+IY_FLAGS)
        jr z,_line

        res UNSEEN,(iy+IY_FLAGS)
        ld hl,0
        adc hl,bc
        push hl                 ; lines from this number on are out of view
        ld hl,(E_PPC)
        or a
        sbc hl,bc
        pop hl
        ret c
        push hl
        ld bc,(E_PPC)
        call line_before
        pop hl
        scf
        sbc hl,bc
        call c,_beyond_top
        jr c,_new_top
        call _top_line
        call skip_line
        call line_number
        call c,_beyond_top      ; lines that were poked out of order must not keep us here
        ret nc
        ld hl,(E_PPC)
        or a
        sbc hl,bc
        jr nc,_new_top
        ret
_beyond_top:
        ld hl,(S_TOP)
        or a
        sbc hl,bc
        ret
_top_line:
        ld bc,(S_TOP)
        inc bc

; Returns HL -> the last line before line BC, or the first line if none comes before it; and
; the rest as line_number does.
line_before:
        call find_line
        ex de,hl
        ld hl,PROGRAM
        call line_number
        ret nc
_line:  ld b,h
        ld c,l
        call skip_line
        ld a,l
        sub e
        ld a,h
        sbc a,d
        jr c,_line
        ld h,b
        ld l,c
        jp line_number
