; The prompt: a line with a number goes into the program, and any other is run at once.

LAST_LINE equ 9999

list_and_prompt:
        call empty_line
        ld (iy+IY_DF_SZ),2
        call show_listing
        ld hl,NO_ERROR
        call show_edit_line
        call restore_picture
        jr prompt

prompt_after_report:
        call empty_line
        call ignore_held_key
prompt: call drop_cache
        ld hl,_check_line
        call edit_until_sound
        ld de,(E_LINE)
        call read_line_number
        ld a,h
        or l
        jr nz,store_line
        ld a,(de)
        cp NEWLINE
        jr z,list_and_prompt

        ld (CH_ADD),de
        push af
        call reset_lower_screen
        pop af
        ld hl,(CURSOR)
        sub k.COPY              ; the one command that needs the screen as it is,
        jr nz,_clear
        or h                    ; though the original misses it behind the cursor
        or l
        jr nz,_cleared
_clear: call do_cls
_cleared:
        res AFTER_SPACE,(iy+IY_FLAGS)
        ld (iy+ERR_NR-SYSTEM),0FFh
        ld hl,DIRECT_LINE
        ld (PPC),hl
        ld hl,(D_FILE)
        ld (NXTLIN),hl
        ld de,(CH_ADD)
        jp run_command

_check_line:
        call read_line_number
        jp check_statement

; Returns HL = the number at DE, or 0 if there is none, and DE -> what follows.
read_line_number:
        ld hl,0
_digit: call peek
        sub c.0
        cp 10
        jr nc,_end
        inc de
        ld b,a
        ld a,h
        cp 1024 / 256         ; far too large already, and must not wrap round
        jr nc,_too_large
        ld a,b
        ld b,h
        ld c,l
        add hl,hl
        add hl,hl
        add hl,bc
        add hl,hl
        ld c,a
        ld b,0
        add hl,bc
        jr _digit
_too_large:
        ld h,LAST_LINE / 256 + 1
        jr _digit
_end:   ld a,low LAST_LINE
        sub l
        ld a,high LAST_LINE
        sbc a,h
        ret nc
        jp error_syntax

; Stores the text at DE as line HL, or deletes that line if there is no text.
store_line:
        ld (E_PPC),hl
        ld (SOURCE),de
        call picture_off        ; the display file is about to move
        ld bc,(E_PPC)
        call find_line
        push af
        ld de,(SOURCE)
        ld a,(de)
        cp NEWLINE
        call nz,insert_line
        pop af
        jp nz,list_and_prompt
        ld d,h
        ld e,l
        call skip_line
        ex de,hl
        call remove_up_to
        jp list_and_prompt

; Inserts the text from DE on as line E_PPC, at HL. Returns HL just past it.
insert_line:
        push hl
        ld hl,(STKBOT)
        or a
        sbc hl,de
        ex (sp),hl
        pop bc
        push bc
        rept 4
        inc bc
        endm
        dec hl                  ; so that D_FILE moves even if the line goes last
        call open_gap
        inc hl
        ld de,(E_PPC)
        ld (hl),d
        inc hl
        ld (hl),e
        inc hl
        pop bc
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ex de,hl
        ld hl,(SOURCE)
        ldir
        ex de,hl
        ret

; The up and down keys move the listing's cursor.
previous_line:
        bit IN_INPUT,(iy+IY_FLAGX)
        ret nz
        ld bc,(E_PPC)
        call line_before
        jr select_line

following_line:
        bit IN_INPUT,(iy+IY_FLAGX)
        ret nz
        ld bc,(E_PPC)
        inc bc
        call nearest_line
select_line:
        jr c,_select
        ld bc,0
_select:
        ld (E_PPC),bc
        jp show_listing

; Returns line BC, or else the first after it, or else the last; as line_number does.
nearest_line:
        push bc
        call find_line
        call line_number
        pop de
        ret c
        ld b,d
        ld c,e
        jp line_before

; The EDIT key: empties the line, and at the prompt fills it with line E_PPC.
fetch_line:
        call empty_line
        bit IN_INPUT,(iy+IY_FLAGX)
        jp nz,reset_lower_screen
        ld bc,(E_PPC)
        call nearest_line
        jp nc,reset_lower_screen
        push hl
        ld h,b
        ld l,c
        ld b,0                  ; until there has been a digit
        ld de,-1000
        call _digit
        ld de,-100
        call _digit
        ld de,-10
        call _digit
        ld a,l
        call _type_digit
        pop hl
        inc hl
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        dec bc                  ; the NEWLINE is there already
        push hl
        call at_cursor
        call open_gap
        ex de,hl
        pop hl
        call move_string
        jp strip_literals
_digit: ld a,-1
_count: inc a
        add hl,de
        jr c,_count
        sbc hl,de
        ld c,a
        or b
        jr z,_type              ; a leading zero is a space
        ld a,c
_type_digit:
        add a,c.0
        ld c,a
        ld b,a
_type:  push hl
        call insert_character
        pop hl
        ret
