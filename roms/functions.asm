; The functions. Each binds more tightly than any operator, so it takes one operand.

; A = the keyword. Returns a value, as operand does.
function:
        ld b,a
        call need_stack
        ld a,b
        cp k.NOT
        jr z,_not
        jp nc,error_syntax
        cp k.CODE
        jr c,_no_operand
        cp k.USR
        jp z,usr_function
        push af
        call operand
        original_holds 0, 2
        ex (sp),hl
        ld a,h
        pop hl
        jr c,_of_string
        sub k.SIN
        jp c,error_syntax
        push hl
        ld hl,_of_number
        add a,a
        ld c,a
        ld b,0
        add hl,bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        pop hl
        cp 2 * (k.PEEK - k.SIN)
        jr c,apply
        push bc
        ret

_of_number:
        defw fp_sin, fp_cos, fp_tan, fp_asn, fp_acs, fp_atn, fp_ln, fp_exp, fp_int, fp_sqr
        defw fp_sgn, fp_abs, peek_function
        defw 0                  ; USR has gone its own way
        defw str_function, chr_function

_not:   ld b,BINDS_NOT
        call expression_within
        original_holds 0, 2
        jp c,error_syntax
        ld a,(hl)
        or a
        ld hl,zero
        ret nz
        ld hl,fp_one
        ret

_no_operand:
        cp k.INKEY
        jp z,inkey_function
        ld hl,zero
        ld bc,fp_rnd
        jr c,apply
        ld bc,fp_pi
        cp k.PI
        jr z,apply
        jp error_syntax

_of_string:
        cp k.VAL
        jp z,val_function
        cp k.LEN
        jr z,integer_result
        jp nc,error_syntax
        ld a,b                  ; CODE
        or c
        jr z,integer_result
        ld c,(hl)
byte_result:
        ld b,0
integer_result:
        needs 74
        push de
        push bc
        call copy_number
        pop bc
        call fp_from_bc
        pop de
        or a
        ret

; Applies the routine at BC to a copy of the number at HL.
apply:  push de
        call _on_copy
        pop de
        or a
        ret
_on_copy:
        push bc
        jp copy_number

; The code is entered with its own address in BC, and leaves its result there. Short programs
; also make use of what the original happens to leave in the other registers.
HL_AT_USR equ 1520h

; DE -> the operand. CH_ADD keeps our place, since the code may move the program.
usr_function:
        push de
        call operand
        original_holds 0, 2
        jp c,error_syntax
        ld (CH_ADD),de
        call to_integer
        call forbid_cache
        call _enter
        open_to_programs
        pop de
        ld iy,SYSTEM
        call have_no_cache      ; the code may have rewritten the system variables
        push bc
        wait COST_USR_RETURN
        if_paced pace_text
        pop bc
        ld de,(CH_ADD)
        jp integer_result
_enter: ld a,b
        cp high SYSTEM
        jr c,_in_rom
        push bc
        ld de,(STKEND)
        ld hl,HL_AT_USR
        xor a
        ld a,c
        ret
_in_rom:
        or c
        call z,picture_off      ; safer than what a reset does
        ld h,b
        ld l,c
        ld a,b
        cp high OUR_HALF
        ld a,c
        jp c,jump_to_hl + ECHO  ; so that an emulator takes the jump for the program's own
        call tell_emulator
        jp needs_original_rom

; The original prints the number into a string, and so forgets any space that came before.
str_function:
        res AFTER_SPACE,(iy+IY_FLAGS)
        push de
        call fp_sign
        jr z,_format
        needs 105               ; the original has made a string of the sign already
_format:
        call fp_format
        original_holds 0, 19
        needs_bc_and 68
        inc bc                  ; the original takes a byte more
        call copy_string
        dec bc
        pop de
        jp slices

chr_function:
        call to_byte
        push de
one_character:
        ld l,a
        ld de,(STKEND)
        ld bc,1
        ld a,(CACHE_PAGE)       ; as in copy_number
        dec a
        dec a
        cp d
        jr nc,_has_room
        needs_bc_and 68
        call need_room
_has_room:
        ld a,l
        ld (de),a
        ld hl,(STKBOT)
        inc hl
        ld (STKBOT),hl
        ld h,d
        ld l,e
        inc hl
        ld (STKEND),hl
; DE -> a string of length BC; the place in the text is on the stack.
string_result:
        ex de,hl
        pop de
        jp slices

inkey_function:
        push de
        call scan_keyboard
        call identify_key
        jr nc,one_character
        ld bc,0
        call room_for_string
        jr string_result

; The string is copied, and checked as a typed line is, which gives its literals their values.
val_function:
        push de
        inc bc
        needs_bc_and 67
        call copy_string
        push hl
        add hl,bc
        dec hl
        ld (hl),NEWLINE
        pop de
        push de
        call check_number
        original_holds 0, 14
        call expect_end
        pop de
        if_paced pace_text      ; the original reads it twice
        if_paced pace_text
        call number
        original_holds 0, 14
        pop de
        ret
