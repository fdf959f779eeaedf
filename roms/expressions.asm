; Evaluating expressions, by precedence climbing.
;
; A value is never copied unless it must be changed: it is handed about as HL -> a number, with
; no carry, or as HL -> a string of length BC, with carry. It may lie in the program, among the
; variables, in the workspace or in ROM. DE ends on the first character that is not a space.

zero:   defs NUMBER_SIZE, 0

; Two numbers with a comma between. Returns BC -> one, HL -> the other.
number_pair:
        call number
        push hl
        ld c,COMMA
        call expect
        inc (iy+IY_T_ADDR)
        inc (iy+IY_T_ADDR)
        call number
        original_holds 1, 0
        pop bc
        ret

string: call expression
        ret c
        jp error_syntax

number: ld b,BINDS_NOTHING
; A number made with operators that bind more tightly than B.
number_within:
        call expression_within
        ret nc
        jp error_syntax

; BC = a whole number, or 0 if the line ends here.
optional_integer:
        call peek
        cp NEWLINE
        jr z,_none
        call integer
        original_holds 0, 2
        ret
_none:  needs 62
        ld bc,0
        ret

; BC = a whole number inside brackets, where the nesting may go on for ever.
subscript:
        call need_stack
integer:
        ld b,BINDS_NOTHING
        call expression_within
        jp c,error_syntax
; BC = the number at HL, rounded; report B unless it is from 0 to 65535. Keeps DE.
to_integer:
        call fp_to_bc
        jp c,error_range
        ret z
        jp error_range

; A = the number at HL, likewise from 0 to 255.
to_byte:
        call to_integer
        ld a,b
        or a
        ld a,c
        ret z
        jp error_range

expression:
        ld b,BINDS_NOTHING
expression_within:
        ld a,(STKEND)
        ld c,a
        push bc
        call operand
        jp c,after_string
; HL -> the number so far. The limit on binding is on the stack, and with it the low byte of
; STKEND as the expression began.
after_number:
        ld a,(de)
        ld c,a
        ld b,PRIORITY_PAGE
        ld a,(bc)
        pop bc
        cp b
        ret nc
        push bc
        ld b,a
        ld a,(de)
        inc de
        or a
        jr z,after_number
        push hl
        push af
        call expression_within
        original_holds 1, 2
        jp c,error_syntax
        ld a,(CACHE_PAGE)
        and high SYSTEM
        jp z,_uncached
        pop af                  ; HL -> the right operand; the left one's address is stacked
        cp k.OR
        jr z,_or
        cp k.AND
        jr z,_and
_both:  ex de,hl
        ex (sp),hl
        cp EQUALS
        jr z,_equal
        jr c,_order
        cp AT_MOST
        jr c,_arithmetic
        jp z,_at_most
        cp AT_LEAST
        jr z,_at_least
        call fp_compare
        jp nz,answer_true
        jr answer_false

_uncached:
        if_paced pace_operator
        pop af
        cp k.OR
        jr z,_or
        cp k.AND
        jr z,_and
        call free_operands
        jr _both

_or:    ld a,(hl)
        or a
        pop hl
        jp z,after_number
        ld hl,fp_one
        jp after_number
_and:   ld a,(hl)
        or a
        pop hl
        jp nz,after_number
        ld hl,zero
        jp after_number

_arithmetic:
        push de
        cp MINUS
        jr z,_subtract
        jr nc,_product
        call copy_number
        pop de
        call fp_add
        pop de
        jp after_number
_subtract:
        call copy_number
        pop de
        call fp_subtract
        pop de
        jp after_number
_product:
        push af
        call copy_number
        pop af
        pop de
        call _operate
        pop de
        jp after_number
_operate:
        cp DIVIDE
        jp c,fp_multiply
        jp z,fp_divide
        jp fp_power

; Subtraction is not quite symmetric, so it matters which way round each test is made.
_equal: call fp_compare
        jr z,answer_true
        jr answer_false
_order: cp GREATER
        jr z,_greater
        ex de,hl
_greater:
        call fp_compare
        jr z,answer_false
        jr c,answer_false
        jr answer_true
_at_least:
        ex de,hl
_at_most:
        call fp_compare
        jr z,answer_true
        jr c,answer_true
answer_false:
        pop de
        ld hl,zero
        jp after_number
answer_true:
        pop de
        ld hl,fp_one
        jp after_number

; A literal, a variable, or anything in brackets or after a function or prefix.
operand:
        ld a,(de)
        inc de
        cp c.A
        jr c,_not_a_letter
        cp c.Z + 1
        jp nc,function
        ld c,a
        ld a,(de)
_after_letter:
        cp OPEN
        jp z,array_element
        jr c,_space_or_dollar
        sub c.0
        cp c.Z + 1 - c.0
        jr c,_any_name
        ld a,c                  ; find_number, in line
        add a,a
        ld l,a
        ld a,(CACHE_PAGE)
        ld h,a
        ld b,(hl)
        inc l
        ld a,(hl)
        ld h,a
        ld l,b
        or a
        ret p
        jr _any_name
_space_or_dollar:
        cp DOLLAR
        jr z,_string
        or a
        jr nz,_any_name
        call advance
        jr _after_letter
_any_name:
        call find_named_number
        jp c,error_variable
        jp _number
_string:
        call string_variable
        original_holds 0, 2
        ret

_not_a_letter:
        cp POINT
        jr c,_symbol
        ex de,hl                ; a literal: its value follows its digits
        ld a,NUMBER_MARK
        ld b,a
        cpir
        ex de,hl
        ld hl,NUMBER_SIZE
        add hl,de
        ex de,hl
_number:
        ld a,(CACHE_PAGE)
        and high SYSTEM
        ret nz
        jp room_for_operand
_symbol:
        cp QUOTE
        jp z,string_literal
        or a
        jr z,operand
        ld b,a
        call need_stack
        ld a,b
        cp OPEN
        jr z,_brackets
        cp MINUS
        jp nz,error_syntax
        ld b,BINDS_NEGATION
        call expression_within
        original_holds 0, 2
        jp c,error_syntax
        ld bc,fp_negate
        jp apply
_brackets:
        call expression
        original_holds 0, 4
        ld a,(de)
        inc de
        jr c,_bracketed_string
        cp CLOSE
        ret z
        jp error_syntax
_bracketed_string:
        cp CLOSE
        jp z,slices
        jp error_syntax
