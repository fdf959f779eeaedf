; LET, INPUT and DIM. While the value is fetched, DEST -> the string that it is meant for, or the
; byte before the number, or the name in the text if there is no such variable yet. STRLEN is the
; string's length; for anything else it holds what the original leaves there.

; Values of T_ADDR.
AT_VALUE equ 4Bh
AT_INPUT equ 6Eh

do_input:
        bit 7,(iy+PPC+1-SYSTEM)
        jp nz,error_input
do_let: ld (iy+IY_FLAGX),0
        call peek
        push de
        call read_letter
        cp OPEN
        jr z,_element
        cp DOLLAR
        jp z,assign_string
        pop hl
        ld (DEST),hl
        call peek_name
        jr c,_long_name
        call letter_to_assign
_named: jr nc,_store
        call number_to_assign
        jp create_number
_long_name:
        ld a,c
        call name_in_strlen
        call find_named_number
        call found_to_assign
        jr _named
_element:
        pop hl
        call array_element
        original_holds 0, -4
        dec hl
        ld (DEST),hl
        rept NUMBER_SIZE
        sbc hl,bc
        endm
        ld (STRLEN),hl
_store: call number_to_assign
        ld de,(DEST)
        inc de
; Copies the number at HL to DE.
move_number:
        rept NUMBER_SIZE
        ldi
        endm
        ret

; A = a variable's first byte, less its top bit. Changes AF and HL.
name_in_strlen:
        ld l,a
        or LETTER_BITS
        add a,a
        ld h,a
        ld (STRLEN),hl
        ret

; Reads the letter after FOR or NEXT into C. Returns HL -> that variable, or carry.
counter_to_assign:
        ld (iy+IY_FLAGX),0
        call peek
        ld (DEST),de
        call read_letter
letter_to_assign:
        ld a,c
        or KIND_NUMBER
        ld l,a                  ; name_in_strlen, in line
        add a,a
        ld h,a
        ld (STRLEN),hl
        call find_number
found_to_assign:
        jr c,new_to_assign
        dec hl
        ld (DEST),hl
        ret
new_to_assign:
        set NEW_VARIABLE,(iy+IY_FLAGX)
        ret

number_to_assign:
        ld a,(T_ADDR)
        cp AT_INPUT
        jr z,_input
        call after_equals
        jp number
_input: set WANTS_NUMBER,(iy+IY_FLAGX)
        call ask_for_input
        jp number

string_to_assign:
        ld hl,string
        push hl
        ld a,(T_ADDR)
        cp AT_INPUT
        jp z,ask_for_input
after_equals:
        ld (iy+IY_T_ADDR),AT_VALUE
        ld c,EQUALS
        jp expect

; C = the letter, DE -> the dollar sign. The name's address is on the stack.
assign_string:
        push de
        call advance
        cp OPEN
        jr z,_fixed_length
        push bc
        call find_string
        ld a,c
        pop bc
        jr c,_new
        bit 7,(hl)
        jr nz,_array
        pop af
        pop af
        set WHOLE_STRING,(iy+IY_FLAGX)
        inc hl
        ld a,(hl)
        ld (STRLEN),a
        inc hl
        ld a,(hl)
        ld (STRLEN + 1),a
        inc hl
        ld (DEST),hl
        call _append
        ld hl,(DEST)
        rept 3
        dec hl
        endm
        jp delete_variable
_new:   call name_in_strlen
        call new_to_assign
        pop hl
        pop hl
        ld (DEST),hl
; Adds a string called C, with the value to be assigned, to the end of the variables.
_append:
        push bc
        call string_to_assign
        wait COST_STRING_ASSIGNMENT
        if_paced pace_assignment
        ld (SOURCE),hl
        pop hl
        ld a,l
        xor KIND_STRING xor LETTER_BITS
        push bc
        inc bc
        inc bc
        inc bc
        needs_bc_and 53
        bit WHOLE_STRING,(iy+IY_FLAGX)
        jr z,_has_room
        needs_bc_and 59
_has_room:
        call append_variable
        pop bc
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ex de,hl
        ld hl,(SOURCE)
        jp move_string

; A slice or a row of an array keeps its length: the value is cut, or padded with spaces.
_array: pop de
        inc de
        call string_at
        original_holds 0, -2
        jr _place_known
_fixed_length:
        pop de
        call string_variable
        original_holds 0, -2
_place_known:
        pop af
        ld (DEST),hl
        ld (STRLEN),bc
        wait COST_FIXED_ASSIGNMENT
        call spend_on_bytes
        push bc
        call string_to_assign
        ex (sp),hl
        push bc
        ld b,h
        ld c,l
        needs_bc_and 56
        pop bc
        or a
        sbc hl,bc
        jr nc,_fits
        add hl,bc
        ld b,h
        ld c,l
        ld hl,0
_fits:  ex (sp),hl              ; the padding's length
        call copy_string        ; it may overlap its destination
        ld de,(DEST)
        call move_string
        pop bc
        ld a,b
        or c
        ret z
        ex de,hl
        jp fill_with_zeros

; HL -> the value, DEST -> the name.
create_number:
        wait COST_NEW_NUMBER
        ld (SOURCE),hl
        ld de,(DEST)
        ld a,(de)
        push af
        ld bc,NUMBER_SIZE
_count: inc bc
        inc de
        call peek_name
        jr c,_count
        pop af
        or KIND_NUMBER
        needs_bc_and 54
        call append_variable
        ld de,(DEST)
        inc de
        call peek_name
        jr nc,_value
        dec hl
        ld a,(hl)
        xor KIND_NUMBER xor KIND_LONG_NAME
        ld (hl),a
        ld a,(de)
_spell: inc hl
        ld (hl),a
        inc de
        call peek_name
        jr c,_spell
        set 7,(hl)
        inc hl
_value: ex de,hl
        ld hl,(SOURCE)
        jp move_number

DIMENSION_LIMIT equ 4000h

; An array is its name, its length, the number of dimensions, their sizes, and the elements.
; The old one goes before the sizes are worked out. They wait on the machine stack.
do_dim: call read_letter
        ld hl,NUMBER_SIZE
        ld b,KIND_ARRAY xor LETTER_BITS
        cp DOLLAR
        jr nz,_delete
        inc de
        ld l,1
        ld b,KIND_STRING_ARRAY xor LETTER_BITS
_delete:
        ld a,b
        xor c
        ld c,a
        ld b,0
        push bc                 ; the dimensions so far, and the name
        push hl                 ; the size so far
        ld (CH_ADD),de
        res 7,c
        call find_variable
        call nc,delete_variable
        ld de,(CH_ADD)
        ld c,OPEN
        call expect
_dimension:
        call subscript
        original_holds 0, 10
        ld a,b
        cp high DIMENSION_LIMIT
        jp nc,error_subscript
        or c
        jp z,error_subscript
        pop hl
        call multiply
        jp c,error_memory
        ex (sp),hl
        inc h
        jp z,error_memory
        pop af                  ; the size makes way for this dimension
        push bc
        ld bc,_size_is_held
        push bc
        push hl
        push af
        ld a,(de)
        inc de
        cp COMMA
        jr z,_dimension
        cp CLOSE
        jp nz,error_syntax

        pop hl
        pop de
        push de
        ld c,d
        ld b,0
        inc bc
        inc bc                  ; name, length and count take as much as two more sizes
        add hl,bc
        jp c,error_memory
        add hl,bc
        jp c,error_memory
        ld a,e
        ld de,(STKBOT)
        ld (STKEND),de
        ld b,h
        ld c,l
        needs_bc_and 49
        call append_variable
        dec bc
        push bc
        push hl
        call fill_with_zeros
        pop hl
        pop bc
        dec bc
        dec bc
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        pop bc
        ld (hl),b
        ld e,b
        ld d,0
        add hl,de
        add hl,de
_size:  pop af
        pop de
        ld (hl),d
        dec hl
        ld (hl),e
        dec hl
        djnz _size
        ret
_size_is_held:                  ; its address goes on the stack with each size, to be counted
        original_holds 0, 2
