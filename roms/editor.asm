; The line being typed, for the prompt and for INPUT. It lies at E_LINE and ends in NEWLINE.

; Values of MODE. Whether a plain cursor is K or L depends on what comes before it.
MODE_PLAIN equ 0
MODE_FUNCTION equ 1
MODE_GRAPHICS equ 4

NO_ERROR equ 0FFFFh
ERROR_AT equ MEMBOT + 2         ; the offset at which to show the S marker

empty_line:
        call empty_workspace
        ld (hl),NEWLINE
        inc hl
        ld (STKBOT),hl
        ld (STKEND),hl
        ld hl,0
        ld (CURSOR),hl
        ret

; Returns HL -> the character after the cursor, and A = that character.
at_cursor:
        ld hl,(CURSOR)
        ld de,(E_LINE)
        add hl,de
        ld a,(hl)
        ret

; Lets the user change the line until NEWLINE is pressed.
edit_line:
        ld hl,NO_ERROR
; The same, with the S marker at offset HL to begin with.
edit_faulty_line:
        call show_edit_line
; The same, leaving the screen as it is until the first key.
edit_when_typed:
        call wait_for_key
        call key_meaning
        cp NEWLINE
        ret z
        call obey_key
        jr edit_line

; Takes a key as identify_key gives it. Returns A = what it means under the present cursor.
key_meaning:
        ld b,(iy+IY_MODE)
        ld (iy+IY_MODE),MODE_PLAIN
        jr nz,_shifted
        bit 2,b
        jr nz,_inverse
        dec b
        jr z,_function
        cp c.A
        ret c
        cp NEWLINE
        ret z
        push af
        call wants_keyword
        pop bc
        ld a,b
        ret nz
        add a,k.NEW - c.A
        ret
_function:
        ld de,function_keys - plain_keys
_look_up:
        add hl,de
        ld a,(hl)
        ret
_shifted:
        ld de,function_keys - shifted_keys
        bit 0,b
        jr nz,_look_up
        bit 2,b
        ret z
        ld a,l
        sub low shifted_a
        cp GRAPHICS_KEYS
        ld a,(hl)
        jr nc,_inverse
        ld de,graphics_keys - shifted_a
        add hl,de
        ld a,(hl)
        cp KEY_NOTHING
        ret z
        jr _stay
_inverse:
        cp NEWLINE
        ld b,a
        ld a,KEY_NOTHING
        ret z
        ld a,b
        or INVERSE
_stay:  ld (iy+IY_MODE),MODE_GRAPHICS
        ret

; Z if a statement is due at the cursor: the last code before it that is past Z, if any, is THEN.
wants_keyword:
        bit IN_INPUT,(iy+IY_FLAGX)
        ret nz
        call at_cursor
        ld bc,(CURSOR)
_back:  ld a,b
        or c
        ret z
        dec bc
        dec hl
        ld a,(hl)
        cp c.Z + 1
        jr c,_back
        cp k.THEN
        ret

obey_key:
        ld c,a
        sub KEY_UP
        cp KEY_FUNCTION + 1 - KEY_UP
        jr nc,insert_character
        ld hl,_editing_keys
        jp dispatch
_editing_keys:
        defw previous_line, following_line, cursor_left, cursor_right, _graphics, fetch_line
        defw do_nothing, _rub_out, do_nothing, _function
_graphics:
        ld (iy+IY_MODE),MODE_GRAPHICS
        ret
_function:
        ld (iy+IY_MODE),MODE_FUNCTION
        ret
_rub_out:
        call cursor_left
        ret z
        call at_cursor
        ld d,h
        ld e,l
        inc de
        jp remove_up_to

; Z if it cannot move.
cursor_left:
        ld hl,(CURSOR)
        ld a,h
        or l
        ret z
        dec hl
        ld (CURSOR),hl
        ret

; Types the character C.
insert_character:
        push bc
        call at_cursor
        ld bc,1
        call open_gap
        pop bc
        ld (hl),c
        jr step_cursor

cursor_right:
        call at_cursor
        cp NEWLINE
        ret z
step_cursor:
        ld hl,(CURSOR)
        inc hl
        ld (CURSOR),hl
        ret

; Draws the line in the lower screen, which grows upwards to hold it. HL = where the S goes.
show_edit_line:
        ld (ERROR_AT),hl
        call spare_the_stack
        set CLIPPED,(iy+IY_FLAGS)
        ld hl,2 * TEXT_COLUMNS - 1      ; rounds up, and adds the blank row above
        ld (UNSEEN_WIDTH),hl
        set UNSEEN,(iy+IY_FLAGS)
        call print_edit_line
        res UNSEEN,(iy+IY_FLAGS)
        ld hl,(UNSEEN_WIDTH)
        ld a,h
        cp TEXT_ROWS * TEXT_COLUMNS / 256
        ld a,TEXT_ROWS
        jr nc,_rows_known
        add hl,hl
        add hl,hl
        add hl,hl
        ld a,h
_rows_known:
        cp (iy+IY_DF_SZ)
        jr c,_clear
        ld (DF_SZ),a
_clear: call clear_lower_screen
        ld a,(DF_SZ)
        push af
        ld (iy+IY_DF_SZ),0
        ld b,a
        ld a,TEXT_ROWS + 1
        sub b
        ld b,a
        ld c,0
        call move_to
        call print_edit_line
        pop af
        ld (DF_SZ),a
        res UNSEEN,(iy+IY_FLAGS)
        res CLIPPED,(iy+IY_FLAGS)
        ret

; So that a command can be typed when memory is full, the picture then waits while the screen is
; rewritten: the stack has no room for both. Changes AF and HL.
spare_the_stack:
        ld hl,(STKEND)
        push de
        ld de,ROOM_TO_SPARE
        add hl,de
        pop de
        sbc hl,sp
        ret c
        jp picture_off

reset_lower_screen:
        call clear_lower_screen
        ld (iy+IY_DF_SZ),2
        ret

clear_lower_screen:
        ld a,TEXT_ROWS
        sub (iy+IY_DF_SZ)
        jr nc,_clear
        ld (iy+IY_DF_SZ),TEXT_ROWS
        xor a
_clear: ld b,a
        jp clear_from_row

; The line moves when a row grows, so BC walks it by offset.
print_edit_line:
        set AFTER_SPACE,(iy+IY_FLAGS)
        ld bc,0
_character:
        ld hl,(CURSOR)
        or a
        sbc hl,bc
        call z,_cursor
        ld hl,(ERROR_AT)
        or a
        sbc hl,bc
        ld a,c.S
        call z,print_marker
        ld hl,(E_LINE)
        add hl,bc
        ld a,(hl)
        cp NEWLINE
        ret z
        call print_code
        inc bc
        jr _character
_cursor:
        push bc
        call wants_keyword
        pop bc
        ld e,c.K
        jr z,print_cursor
        ld e,c.L
; Shows the letter E, or F or G in those modes. It has no bearing on the spaces round a keyword.
print_cursor:
        bit AFTER_SPACE,(iy+IY_FLAGS)
        jr z,_by_mode
        call _by_mode
        set AFTER_SPACE,(iy+IY_FLAGS)
        ret
_by_mode:
        ld a,(MODE)
        cp MODE_FUNCTION
        ld a,e
        jr c,print_marker
        ld a,c.F
        jr z,print_marker
        ld a,c.G
print_marker:
        or INVERSE
        jp print_glyph

; Edits the line until the routine at HL, given DE -> the line, finds no fault in it.
; Its literals then have their values after them.
edit_until_sound:
        push hl
        call edit_when_typed
_check: pop hl
        push hl
        call try_check
        jr nc,_sound
        push hl
        bit IN_INPUT,(iy+IY_FLAGX)
        call z,show_listing
        pop hl
        call edit_faulty_line
        jr _check
_sound: pop hl
        ret

; Returns carry and HL = the offset of the fault, if the routine at HL raises a report.
try_check:
        ld de,(ERR_SP)
        push de
        ld de,_faulty
        push de
        ld (ERR_SP),sp
        ld de,(E_LINE)
        ld (CH_ADD),de
        call jump_to_hl
        pop hl
        pop hl
        ld (ERR_SP),hl
        or a
        ret
_faulty:
        pop hl
        ld (ERR_SP),hl
        ld (iy+ERR_NR-SYSTEM),0FFh
        cp REPORT_SYNTAX - 1
        jr nz,_place_known      ; a literal too large, or no room for it
        ld (CH_ADD),de
_place_known:
        call strip_literals
        ld hl,(CH_ADD)
        ld de,(E_LINE)
        or a
        sbc hl,de
        scf
        ret

; Takes the five-byte values out of the line.
strip_literals:
        ld hl,(E_LINE)
_character:
        ld a,(hl)
        cp NEWLINE
        ret z
        cp NUMBER_MARK
        inc hl
        jr nz,_character
        ex de,hl
        ld hl,NUMBER_SIZE
        add hl,de
        ex de,hl
        dec hl
        call remove_up_to
        jr _character

; Returns DE -> the expression typed in answer to INPUT.
ask_for_input:
        set IN_INPUT,(iy+IY_FLAGX)
        set EDITING,(iy+IY_CDFLAG)
        ld hl,(S_POSN)
        push hl
        ld hl,(STRLEN)
        push hl
        call ignore_held_key
        call empty_line
        ld bc,0
        call mind_room          ; the editor is not held to the original's needs
        bit WANTS_NUMBER,(iy+IY_FLAGX)
        jr nz,_ask
        ld c,QUOTE
        call insert_character
        call insert_character
        call cursor_left
_ask:   ld hl,NO_ERROR
        call show_edit_line
        ld hl,_check_answer
        call edit_until_sound
        res IN_INPUT,(iy+IY_FLAGX)
        ld hl,(NXTLIN)          ; an emulator that types for the user takes this write to mean
        ld (NXTLIN),hl          ; that the program has moved on
        call reset_lower_screen
        pop hl
        ld (STRLEN),hl
        pop bc
        call flip_position
        call move_to
        res EDITING,(iy+IY_CDFLAG)
        ld de,(E_LINE)
        call peek
        cp k.STOP
        ret nz
        jp error_break
_check_answer:
        call peek
        cp k.STOP
        ret z
        bit WANTS_NUMBER,(iy+IY_FLAGX)
        jp z,check_last_string
        jp check_last_number
