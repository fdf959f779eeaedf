; Checking a typed line, or the string given to VAL. Nothing is evaluated, but each literal is
; given its five-byte value. A fault is report C, with DE at the place.

check_statement:
        call peek
        cp NEWLINE
        ret z
        inc de
        sub FIRST_STATEMENT
        jp c,bad_syntax
        ld hl,_forms
        jp dispatch

_forms: defw _print, _optional, expect_end, expect_end, expect_end, expect_end, expect_end
        defw expect_end, _dim, do_nothing, _for, check_last_number, check_last_number, _input
        defw check_last_string, _optional, _let, check_last_number, _next, _pair, _print, _pair
        defw _optional, check_last_string, _optional, _if, expect_end, _pair, expect_end
        defw expect_end, expect_end

_optional:
        call peek
        cp NEWLINE
        ret z
        jp check_last_number

_pair:  call check_pair
        jp expect_end

_if:    call check_number
        ld c,k.THEN
        call expect
        jr check_statement

_for:   call check_loop_name
        ld c,EQUALS
        call expect
        call check_number
        ld c,k.TO
        call expect
        call check_number
        ld a,(de)
        cp k.STEP
        jp nz,expect_end
        inc de
        jr check_last_number

_next:  call check_loop_name
        jp expect_end

_input: call check_variable
        jp expect_end

_let:   call check_variable
        push af
        ld c,EQUALS
        call expect
        pop af
        jr c,check_last_string
        jr check_last_number

_dim:   call read_letter
        call peek_name
        jr c,_long_name
        cp DOLLAR
        call z,advance
        ld c,OPEN
        call expect
        call check_subscripts
        jp expect_end

_long_name:
        call skip_name
        jr bad_syntax

_print: call peek
_item:  cp NEWLINE
        ret z
        call _is_separator
        jr z,_separator
        call check_print_item
        call peek
        call _is_separator
        jp nz,expect_end
_separator:
        call advance
        jr _item
_is_separator:
        cp COMMA
        ret z
        cp SEMICOLON
        ret

expect_end:
        call peek
        cp NEWLINE
        ret z
bad_syntax:
        jp error_syntax

check_last_number:
        call check_number
        jp expect_end

check_last_string:
        call check_expression
        jr nc,bad_syntax
        jp expect_end

check_print_item:
        cp k.TAB
        jr z,check_next_number
        cp k.AT
        jr nz,check_expression
        inc de
check_pair:
        call check_number
        ld c,COMMA
        call expect
        jr check_number

check_loop_name:
        call check_variable
        jr c,bad_syntax
        dec b
        ret z
        jr bad_syntax

; Numbers parted by commas, and a closing bracket.
check_subscripts:
        call check_number
        ld a,(de)
        inc de
        cp COMMA
        jr z,check_subscripts
        dec de
check_close:
        ld c,CLOSE
        jp expect

check_next_number:
        inc de
check_number:
        ld b,BINDS_NOTHING
check_number_within:
        call check_expression_within
        ret nc
        jr bad_syntax

; These mirror expression and operand: carry means a string.
check_expression:
        ld b,BINDS_NOTHING
check_expression_within:
        push bc
        call check_operand
        pop bc
        sbc a,a
_operator:
        ld c,a                  ; not zero if what we have is a string
        call peek
        ld l,a
        ld h,PRIORITY_PAGE
        ld a,(hl)
        cp b
        jr c,_binds
        rr c
        ret
_binds: push bc
        ld b,a
        inc c
        jr z,_after_string
        inc de
        call check_number_within
        original_holds 0, 2
        xor a
_next:  pop bc
        jr _operator
_after_string:
        ld a,l
        cp k.AND
        jr z,_and
        cp PLUS
        jr z,_two_strings
        ld a,b
        cp BINDS_COMPARISON
        jr nz,bad_syntax
_two_strings:
        inc de
        push bc
        call check_expression_within
        original_holds 0, 2
        jp nc,bad_syntax
        pop af
        cp BINDS_COMPARISON
        sbc a,a                 ; only + binds more tightly, and only it gives a string
        jr _next
_and:   inc de
        call check_number_within
        original_holds 0, 2
        ld a,0FFh
        jr _next

check_operand:
        call need_stack
        call peek
        cp POINT
        jr c,_symbol
        cp c.A
        jp c,check_literal
        cp k.RND
        jr c,_variable
        cp k.PI + 1
        jr c,_no_operand
        cp k.CODE
        jr c,_fault
        cp k.NOT + 1
        jr nc,_fault
        inc de
        ld b,BINDS_NOT
        cp k.NOT
        jr z,_prefixed
        push af
        call check_operand
        original_holds 0, 2
        pop bc
        ld a,b
        jr c,_of_string
        cp k.SIN
        jr c,_fault
        cp k.STR
        ccf
        ret
_of_string:
        cp k.SIN
        ccf
        ret nc
_fault: call peek
        jp error_syntax
_variable:
        call check_variable
        ret c
        inc b
        ret nz
        call peek
        xor OPEN
        ret nz
        call check_next_number  ; a long name has no subscript, but the fault is shown after it
        jr _fault
_no_operand:
        inc de
        xor k.INKEY
        ret nz
        jp check_slices
_symbol:
        inc de
        ld b,BINDS_NEGATION
        cp MINUS
        jr z,_prefixed
        cp QUOTE
        jr z,_string
        cp OPEN
        jr z,_brackets
        dec de
        jr _fault
_prefixed:
        call check_number_within
        original_holds 0, 2
        ret
_string:
        ld a,(de)
        cp NEWLINE
        jr z,_fault
        inc de
        cp QUOTE
        jr nz,_string
        jp check_slices
_brackets:
        call check_expression
        original_holds 0, 4
        push af
        call check_close
        pop af
        ret nc
        jp check_slices

; The value is read into the workspace, and moved from there to a gap after the digits.
check_literal:
        push de
        call _skip_digits
        ld (CH_ADD),de          ; where the S goes if it is too large
        ld bc,NUMBER_SIZE
        call reserve
        ex de,hl
        pop de
        call fp_read
        jr c,_malformed
        ld (SOURCE),hl
        ex de,hl
        ld bc,1 + NUMBER_SIZE
        ld de,(STKBOT)          ; VAL's text may lie on either side of it
        push de
        call open_gap
        ex (sp),hl
        add hl,bc
        ld (STKBOT),hl
        pop hl
        ld (hl),NUMBER_MARK
        inc hl
        ex de,hl
        ld hl,(SOURCE)
        ld (STKEND),hl
        call move_number
        or a
        ret
_malformed:
        jp error_syntax
_skip_digits:
        call skip_name
        cp POINT
        ret nz
        inc de
        jr _skip_digits

LONG_NAME equ -1

; Returns carry for a string. For a number, B = 1 for a lone letter, 0 for an element, or LONG_NAME.
check_variable:
        call read_letter
        cp DOLLAR
        jr z,_string
        cp OPEN
        jr z,_element
        call peek_name
        ld b,1
        ret nc
        call skip_name
        or a
        ld b,LONG_NAME
        ret
_element:
        inc de
        call check_subscripts
        original_holds 0, 20
        ld b,0
        ret
_string:
        call advance
        cp OPEN
        scf
        ret nz
_subscript:
        call advance
        cp CLOSE
        jr z,check_slice_end
        cp k.TO
        jr z,check_slice_end
        call check_number
        original_holds 0, 20
        ld a,(de)
        cp COMMA
        jr z,_subscript
        jr check_slice_end

check_slices:
        call peek
        cp OPEN
        scf
        ret nz
        call advance
        cp CLOSE
        jr z,check_slice_end
        cp k.TO
        call nz,check_number
        original_holds 0, 18
check_slice_end:
        ld a,(de)
        cp k.TO
        jr nz,_close
        call advance
        cp CLOSE
        call nz,check_number
        original_holds 0, 20
_close: call check_close
        jr check_slices
