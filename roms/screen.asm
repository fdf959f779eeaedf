; The display file: a NEWLINE, then 24 rows, each of up to 32 characters and a NEWLINE. A row
; that is short grows when something is printed beyond its end.
;
; The picture may be drawn between any two instructions, and a byte with bit 6 set would be
; executed. So every change here keeps at least 24 well-formed rows in place throughout.

FULL_ROW equ TEXT_COLUMNS + 1
FULL_DISPLAY equ 1 + TEXT_ROWS * FULL_ROW
AMPLE_RAMTOP equ 4Dh            ; with less memory than this, cleared rows are left empty
PLOT_ROWS equ 22

; Returns B = the print position's row and C = its column, which is 32 after a full row.
position:
        ld bc,(S_POSN)
; Converts between row and column and S_POSN's way of counting, in either direction.
flip_position:
        ld a,TEXT_ROWS
        sub b
        ld b,a
        ld a,FULL_ROW
        sub c
        ld c,a
        ret

; Returns HL -> row B. Keeps BC.
find_row:
        call keeps_pace
        jr nz,_slowly
        ld de,(D_FILE)
        ld hl,(VARS)
        sbc hl,de
        ld a,l
        xor low FULL_DISPLAY
        jr nz,_search
        ld a,h
        cp high FULL_DISPLAY
        jr nz,_search
        ld a,b
        add a,a
        add a,a
        add a,a
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,de
        ld e,b
        ld d,0
        add hl,de
        inc hl
        ret
_slowly:
        call pace_rows
; From the bottom up, since it is there that SCROLL leaves short rows, and the printing goes on.
_search:
        push bc
        ld a,TEXT_ROWS + 1
        sub b
        ld e,a
        ld hl,(VARS)
        dec hl
        ld a,NEWLINE
        ld b,a
_row:   cpdr
        dec e
        jr nz,_row
        inc hl
        inc hl
        pop bc
        ret

; Sets the print position to row B, column C.
move_to:
        push bc
        call find_row
        ld b,0
        inc c
        dec c
        jr z,_there
        ld a,NEWLINE
        cpir
        jr nz,_there
        dec hl
        inc c
        ld a,47
        call check_screen_room
        call lengthen_row
_there: ld (DF_CC),hl
        pop bc
        call flip_position
        ld (S_POSN),bc
        ret

; Puts BC spaces before the NEWLINE at HL, and returns HL -> that NEWLINE.
lengthen_row:
        call open_gap
        push hl
        add hl,bc
        ex (sp),hl
        call fill_with_zeros
        pop hl
        ret

do_cls: call keeps_pace
        call nz,pace_cls
        ld b,0
        call clear_from_row
        ld bc,0
        jr move_to

; Clears row B and all below it.
clear_from_row:
        call find_row
        ld a,TEXT_ROWS
        sub b
        ret z
        ld b,a
        ld c,0
        ld a,(RAMTOP + 1)
        cp AMPLE_RAMTOP
        jr c,_collapse
        push bc
        push hl
        ld de,FULL_ROW
_measure:
        add hl,de
        djnz _measure
        ld de,(VARS)
        or a
        sbc hl,de
        ld b,h
        ld c,l
        jr z,_wipe
        jr c,_wipe
        ex de,hl
        dec hl
        call mind_room          ; the original clears row by row, and may stop part of the way
        ld a,49
        call check_screen_room
        call lengthen_row       ; the last row takes up the slack for now
_wipe:  pop hl
        pop bc
        ld c,b
_newlines:
        ld de,TEXT_COLUMNS      ; the new ends first, then the old ones go
        add hl,de
        ld (hl),NEWLINE
        inc hl
        djnz _newlines
        xor a
_row:   dec hl
        ld b,TEXT_COLUMNS / 4
_spaces:
        rept 4
        dec hl
        ld (hl),a
        endm
        djnz _spaces
        dec c
        jr nz,_row
        ret
_collapse:
        ld (hl),NEWLINE
        inc hl
        djnz _collapse
        ld de,(VARS)
        jp remove_up_to

; The top row goes, and an empty one comes in at the bottom of the upper screen.
do_scroll:
        ld a,TEXT_ROWS
        sub (iy+IY_DF_SZ)
        jp c,error_screen_full
        jp z,error_screen_full
        ld b,a
        push bc
        call find_row
        dec hl
        ld bc,1
        ld a,43
        call check_screen_room
        call open_gap           ; leaves the NEWLINE there twice
        ld hl,(D_FILE)
        inc hl
        push hl
        ld a,NEWLINE
        ld b,a
        cpir
        ex de,hl
        pop hl
        call remove_up_to
        pop bc
        dec b
        ld c,0
        jp move_to

do_unplot:
        xor a
        jr change_pixel
do_plot:
        ld a,0Fh
; A character cell is four pixels: 1 and 2 above 4 and 8. Codes 0-7 are the cells without
; pixel 8, and the other eight are their inverses. A = what the chosen pixel is to become.
change_pixel:
        push af
        call number_pair
        call coordinates
        ld a,b
        ld b,c
        ld c,a
; The same for the pixel at C across and B up, with what it is to become on the stack.
change_pixel_at:
        ld (COORDS),bc
        ld a,c
        cp 2 * TEXT_COLUMNS
        jp nc,error_range
        ld a,2 * PLOT_ROWS - 1
        sub b
        jp c,error_range
        ld e,1
        srl a
        ld b,a
        jr nc,_across
        ld e,4
_across:
        srl c
        jr nc,_cell
        sla e
_cell:  push de
        call check_row
        call move_to
        pop de
        ld hl,(DF_CC)
        ld a,(hl)
        and 78h
        ld a,0
        jr nz,_pixels_known     ; anything but a block is wiped out
        or (hl)
        call m,_other_half
_pixels_known:
        pop bc
        ld c,a
        xor b
        and e
        xor c
        cp 8
        call nc,_other_half
        call print_glyph
        original_holds 0, -2
        ret
_other_half:
        xor INVERSE + 0Fh
        ret
