; PRINT, and the output routines under it.

UNSEEN_WIDTH equ MEMBOT         ; characters printed while UNSEEN is set
NO_PADDING equ 0FFh

; Printing may move a command's text, so CH_ADD holds the place meanwhile.
do_print:
        call peek
        cp NEWLINE
        jp z,new_line
_item:  cp SEMICOLON
        jr z,_separator
        cp COMMA
        jr z,_comma
        call print_item
        ld hl,(STKBOT)
        ld (STKEND),hl
        ld de,(CH_ADD)
        ld a,(de)
        cp SEMICOLON
        jr z,_separator
        cp COMMA
        jr z,_comma
        jp new_line
_comma: ld (CH_ADD),de
        call next_zone
        ld de,(CH_ADD)
_separator:
        call advance
        cp NEWLINE
        jr nz,_item
        ret

print_item:
        cp k.AT
        jr z,_at
        cp k.TAB
        jr z,_tab
        call expression
        original_holds 0, -2
        ld (CH_ADD),de
        jp c,print_string
        ld de,fp_operand
        call move_number
        ld hl,(STKBOT)
        ld (STKEND),hl
        ld hl,fp_operand
        call fp_sign
        ld a,MINUS
        call nz,print_glyph     ; first, since there may be no room for the rest
        call fp_abs
        call fp_format
        original_holds 0, -2
        jp print_string
_tab:   inc de
        call number
        ld (CH_ADD),de
        call to_byte
        and TEXT_COLUMNS - 1
        jr tab_to
_at:    inc de
        call number
        push hl
        ld c,COMMA
        call expect
        call number
        original_holds 1, 0
        ld (CH_ADD),de
        pop bc
        call coordinates
print_at:
        ld a,b
        cp TEXT_ROWS
        jp nc,error_range
        call check_row
        ld a,c
        cp TEXT_COLUMNS
        jp nc,error_range
        jr place_at
; Moves the print position to row B, column C, leaving a gap.
skip_to:
        set AFTER_SPACE,(iy+IY_FLAGS)
place_at:
        bit TO_PRINTER,(iy+IY_FLAGS)
        jp nz,printer_skip
        jp move_to

; Moves on to column A, in the next row if need be. What lies between is left as it is.
tab_to: ld e,a
        bit TO_PRINTER,(iy+IY_FLAGS)
        jp nz,printer_tab
        call position
        ld a,e
        cp c
        ld c,a
        jr nc,_in_row
        inc b
_in_row:
        call check_row
        jr skip_to

; A comma prints one space, and skips what is left of that half of the row.
next_zone:
        xor a
        call print_glyph
        bit TO_PRINTER,(iy+IY_FLAGS)
        jp nz,printer_zone
        call position
        ld a,TEXT_COLUMNS / 2
        cp c
        ld c,a
        jr c,_row_is_full
        call skip_to
        original_holds 0, 2
        ret
_row_is_full:
        set AFTER_SPACE,(iy+IY_FLAGS)
        ld (iy+IY_COLUMN),FULL_ROW - TEXT_COLUMNS      ; as if the row were full
        if_paced find_row       ; as the original does
        ld hl,(DF_CC)
        ld a,NEWLINE
        cpir
        dec hl
        ld (DF_CC),hl
        ret

; BC and HL -> two numbers. Returns their sizes in B and C; report B if either is over 255.
coordinates:
        push bc
        call _size
        pop hl
        push bc
        call _size
        ld a,c
        pop bc
        ld b,a
        ret
_size:  call fp_to_bc
        jp c,error_range
        inc b
        dec b
        ret z
        jp error_range

new_line:
        bit TO_PRINTER,(iy+IY_FLAGS)
        jp nz,printer_new_line
        set AFTER_SPACE,(iy+IY_FLAGS)
        bit UNSEEN,(iy+IY_FLAGS)
        ret nz
        call position
        call check_row
        ret nc
        inc b
        ld c,0
        jp move_to

; Returns carry if row B is in the upper screen. If it is not: report 5, or when output is
; CLIPPED, no carry and no more output.
check_row:
        ld a,b
        add a,(iy+IY_DF_SZ)
        ccf
        jr nc,_beyond
        cp TEXT_ROWS
        ret c
_beyond:
        bit CLIPPED,(iy+IY_FLAGS)
        jp z,error_screen_full
        set UNSEEN,(iy+IY_FLAGS)
        ret

; Prints BC characters from HL. The first of a run goes the long way, which sees to the row;
; the rest are copied, up to a keyword or the row's NEWLINE.
print_string:
        ld a,b
        or c
        ret z
        ld a,(hl)
        inc hl
        dec bc
        ld (SOURCE),hl
        cp QUOTE_IMAGE
        jr nz,_print
        ld a,QUOTE
_print: call print_code
        ld hl,(SOURCE)
        ld a,b
        or c
        ret z
        ld a,(FLAGS)
        and 1 shl UNSEEN or 1 shl AFTER_SPACE
        jr nz,print_string
        ld de,(DF_CC)
        ld a,(de)
        or (hl)
        and NOT_A_GLYPH
        jr nz,print_string
_run:   ldi
        jp po,_run_over
        ld a,(de)
        or (hl)
        and NOT_A_GLYPH
        jp z,_run
_run_over:
        ld a,(DF_CC)
        sub e
        add a,(iy+IY_COLUMN)
        ld (S_POSN),a
        if_paced pace_run
        ld (DF_CC),de
        jr print_string

; Prints any character code, spelling out a keyword. Keeps BC, DE and HL.
print_code:
        bit 6,a
        jr z,print_glyph
        push hl
        push bc
        ld c,a
        sub QUOTE_IMAGE - 1
        jr nc,_keyword
        ld a,c
        inc a                   ; 40h to 42h follow the 64 others
        cp k.PI + 2
        jr c,_keyword
        xor a
_keyword:
        ld hl,keywords
        ld b,a
        inc b
        jr _count
_skip:  bit 7,(hl)
        inc hl
        jr z,_skip
_count: djnz _skip
        ld a,(hl)
        and 3Fh
        cp c.A
        jr c,_bare              ; a symbol
        bit 7,c
        jr z,_bare              ; RND, INKEY$ or PI
        ld a,c
        cp k.OR
        jr c,_word              ; a function
        xor a
        bit AFTER_SPACE,(iy+IY_FLAGS)
        call z,print_glyph
_word:  call print_spelling
        original_holds 0, 6
        xor a
        call print_glyph
        set AFTER_SPACE,(iy+IY_FLAGS)
        jr _done
_bare:  call print_spelling
        original_holds 0, 6
_done:  pop bc
        pop hl
        ret

; Prints the text at HL, whose last character is inverted.
print_spelling:
        ld a,(hl)
        and 3Fh
        call print_glyph
        bit 7,(hl)
        inc hl
        jr z,print_spelling
        ret

; Prints a character that has a glyph. Keeps A, BC, DE and HL. Like the original, it goes by DF_CC,
; which programs move by POKE, and looks at the row only when it begins one.
print_glyph:
        push hl
        push af
        ld hl,FLAGS
        or a
        jr z,_flag_kept         ; only a keyword's own space counts
        res AFTER_SPACE,(hl)
_flag_kept:
        bit UNSEEN,(hl)
        jr nz,_with_care
        ld a,(S_POSN)
        cp FULL_ROW
        jr z,_with_care
        ld hl,(DF_CC)
        ld a,(hl)
        cp NEWLINE
        jr z,_with_care
_place: pop af
        ld (hl),a
        inc hl
        ld (DF_CC),hl
        dec (iy+IY_COLUMN)
        pop hl
        ret
_with_care:
        push de
        push bc
        bit UNSEEN,(iy+IY_FLAGS)
        jr nz,_unseen
        call position
        ld a,c
        cp TEXT_COLUMNS
        jr nz,_in_row
        inc b
        call check_row
        jr nc,_unseen
        ld c,0
        call flip_position
        ld (S_POSN),bc
        ld hl,(DF_CC)
        ld a,NEWLINE
        cpir
        ld (DF_CC),hl
        jr _room
_in_row:
        or a
        scf
        call z,check_row
        jr nc,_unseen
_room:  ld hl,(DF_CC)
        ld a,(hl)
        cp NEWLINE
        jr nz,_has_room
        ld bc,1
        ld a,51
        call check_screen_room
        call open_gap
_has_room:
        pop bc
        pop de
        jr _place
_unseen:
        ld hl,(UNSEEN_WIDTH)
        inc hl
        ld (UNSEEN_WIDTH),hl
        pop bc
        pop de
        pop af
        push af
        bit TO_PRINTER,(iy+IY_FLAGS)
        call nz,printer_glyph
        pop af
        pop hl
        ret

; Prints HL in up to four digits, with the character E or NO_PADDING for each leading zero.
print_line_number:
        ld bc,-1000
        call _digit
        ld bc,-100
        call _digit
        ld bc,-10
        call _digit
        ld a,l
        jr _print
_digit: ld a,-1
_count: inc a
        add hl,bc
        jr c,_count
        sbc hl,bc
        or a
        jr nz,_print
        or e
        ret m
        jp print_glyph
_print: ld e,c.0
        add a,e
        jp print_code
