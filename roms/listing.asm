; LIST, and the listing that the editor keeps on the screen.

do_llist:
        set UNSEEN,(iy+IY_FLAGS)
        call do_list
        res UNSEEN,(iy+IY_FLAGS)
        ret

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
        push hl
        call new_line
        pop hl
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
        ret z
        ld c,NUMBER_SIZE
        cp NUMBER_MARK
        jr z,_skip
        call print_code
        jr _character

; Clears the screen and lists from S_TOP, which first moves as little as will show line E_PPC.
show_listing:
        ld (iy+IY_DF_SZ),2
        call do_cls
        ld bc,(E_PPC)
        ld hl,(S_TOP)
        or a
        sbc hl,bc
        jr c,_measure
        ld (S_TOP),bc
_measure:
        call find_line
        push hl
        ld bc,(S_TOP)
        call find_line
        pop de
        call first_line_to_show
        call line_number
        ret nc
        push hl
        push bc
        ld bc,(S_TOP)
        call find_line
        pop bc
        pop de
        or a
        sbc hl,de
        jr z,_list
        ld (S_TOP),bc
_list:  ex de,hl
        set CLIPPED,(iy+IY_FLAGS)
_line:  call line_number
        jr nc,_done
        call list_line
        push hl
        call new_line
        pop hl
        bit UNSEEN,(iy+IY_FLAGS)
        jr z,_line
_done:  res UNSEEN,(iy+IY_FLAGS)
        ret

; Returns HL -> the first line, from the one at HL on, that leaves room for the one at DE.
first_line_to_show:
        push hl
        ld bc,0
_add:   call _rows
        add a,c
        ld c,a
        jr nc,_added
        inc b
_added: call _reached
        jr nc,_trim
        call skip_line
        jr _add
_trim:  pop hl
_too_many:
        call _reached
        ret nc
        ld a,c
        sub TEXT_ROWS - 1
        ld a,b
        sbc a,0
        ret c
        call _rows
        cpl
        scf
        adc a,c
        ld c,a
        jr c,_dropped
        dec b
_dropped:
        call skip_line
        jr _too_many
; Carry if HL has not yet reached DE.
_reached:
        ld a,l
        sub e
        ld a,h
        sbc a,d
        ret
; A = the rows that the line at HL takes.
_rows:  ld a,(hl)
        cp NOT_A_LINE
        ld a,0
        ret nc
        push hl
        push de
        push bc
        call start_measuring
        call list_line
        call rows_measured
        pop bc
        pop de
        pop hl
        ret

; Output is counted instead of shown until rows_measured. Keeps HL.
start_measuring:
        ld bc,TEXT_COLUMNS - 1
        ld (UNSEEN_WIDTH),bc
        set UNSEEN,(iy+IY_FLAGS)
        ret

; A = the rows that the output would have taken, up to 255.
rows_measured:
        res UNSEEN,(iy+IY_FLAGS)
        ld hl,(UNSEEN_WIDTH)
        ld b,3
_eighth:
        add hl,hl
        sbc a,a
        ret c
        djnz _eighth
        ld a,h
        ret
