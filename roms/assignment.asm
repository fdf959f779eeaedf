; LET, INPUT and DIM. While the value is fetched, DEST holds the place that it is meant for,
; or the name in the text if there is no such variable yet.

do_input:
        bit 7,(iy+PPC+1-SYSTEM)
        jp nz,error_input
        set IN_INPUT,(iy+IY_FLAGX)
        set EDITING,(iy+IY_CDFLAG)
        jr assign
do_let: res IN_INPUT,(iy+IY_FLAGX)      ; machine code may have kept its own data there
assign: call peek
        ld (DEST),de
        call read_letter
        cp OPEN
        jr z,_element
        cp DOLLAR
        jr z,assign_string
        call find_named_number
        jr nc,_store
        call number_to_assign
        jp create_number
_element:
        call array_element
_store: ld (DEST),hl
        call number_to_assign
        ld de,(DEST)
; Copies the number at HL to DE.
move_number:
        rept NUMBER_SIZE
        ldi
        endm
        ret

number_to_assign:
        set WANTS_NUMBER,(iy+IY_FLAGX)
        call start_of_value
        jp number

string_to_assign:
        res WANTS_NUMBER,(iy+IY_FLAGX)
        call start_of_value
        jp string

; Returns DE -> the expression: after LET's equals sign, or as typed for INPUT.
start_of_value:
        bit IN_INPUT,(iy+IY_FLAGX)
        jp nz,ask_for_input
        ld c,EQUALS
        jp expect

; C = the letter, DE -> the dollar sign.
assign_string:
        push de
        call advance
        cp OPEN
        jr z,_fixed_length
        push bc
        call find_string
        pop bc
        jr c,_new
        bit 7,(hl)
        jr nz,_array
        pop af
        ld (DEST),hl
        call _append
        ld hl,(DEST)
        jp delete_variable
_new:   pop af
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
        jr _place_known
_fixed_length:
        pop de
        call string_variable
_place_known:
        ld (DEST),hl
        wait COST_FIXED_ASSIGNMENT
        call spend_on_bytes
        push bc
        call string_to_assign
        call copy_string        ; it may overlap its destination
        ex de,hl
        pop hl
        push hl
        or a
        sbc hl,bc
        jr nc,_fits
        pop bc
        push bc
        ld hl,0
_fits:  ex (sp),hl              ; the padding's length
        ld hl,(DEST)
        ex de,hl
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
        ld b,h
        ld c,l
        ld a,e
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
_size:  pop de
        ld (hl),d
        dec hl
        ld (hl),e
        dec hl
        djnz _size
        ret
