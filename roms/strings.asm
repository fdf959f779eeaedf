; Strings: literals, variables, slices and operators. A string is HL -> BC characters.

; DE is just past the opening quote.
string_literal:
        ld h,d
        ld l,e
        ld bc,-1
        if_uncached room_for_string
_character:
        ld a,(de)
        inc de
        inc bc
        cp QUOTE
        jr z,slices
        cp NEWLINE
        jp nz,_character
        dec de
        jp error_syntax

; C = the letter, DE -> the dollar sign.
string_variable:
        inc de
        call find_string
        jp c,error_variable
; The same for the variable at HL, with DE past the dollar sign.
string_at:
        bit 7,(hl)
        inc hl
        jr z,_whole
        inc hl
        inc hl
        ld a,(hl)
        inc hl
        dec a
        jr nz,_row
_whole: ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        if_uncached room_for_string
        jr slices
; The last dimension is the length of each row; the others choose a row.
_row:   wait COST_STRING_ROW
        ld b,a
        call peek
        cp OPEN
        jp nz,error_subscript
        inc de
        ld a,b
        call fold_indices
        original_holds 0, 18
        push hl
        call scale_by_size
        ex (sp),hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ex de,hl
        ex (sp),hl
        add hl,de
        pop de
        ld a,(de)
        inc de
        cp COMMA
        jr z,slice
        cp CLOSE
        jp nz,error_subscript

; Applies any slices that follow the string, and returns it with carry.
slices: ld a,(de)
        or a
        call z,advance
        cp OPEN
        scf
        ret nz
        inc de
slice:
        wait COST_SLICE
        call peek
        cp CLOSE
        jr z,_close
        push hl
        push bc
        ld bc,1
        cp k.TO
        call nz,subscript
        original_holds 0, 18
        pop hl
        push hl                 ; the length
        push bc                 ; the first character wanted; BC becomes the last
        ld a,(de)
        cp k.TO
        jr nz,_last_known
        ld b,h
        ld c,l
        call advance
        cp CLOSE
        call nz,subscript
        original_holds 0, 18
_last_known:
        ld a,(de)
        cp CLOSE
        jp nz,error_syntax
        pop hl
        ex (sp),hl
        sbc hl,bc
        sbc a,a                 ; all ones if the last is past the end
        ld h,b
        ld l,c
        pop bc
        or a
        sbc hl,bc
        jr c,_empty
        or a
        jp nz,error_subscript
        or b
        or c
        jp z,error_subscript
        inc hl
        ex (sp),hl
        add hl,bc
        dec hl
        pop bc
_close: inc de
        jr slices
_empty: pop hl                  ; a slice that runs backwards is empty, wherever it lies
        add hl,bc
        dec hl
        ld bc,0
        jr _close

; The counterpart of after_number: the limit on binding is on the stack. Two strings need more
; registers than one set has, so the right-hand one waits in the other.
after_string:
        ld a,(de)
        or a
        call z,advance
        exx
        ld l,a
        ld h,PRIORITY_PAGE
        ld a,(hl)
        pop bc
        cp b
        jr c,_operator
        exx
        scf
        ret
_operator:
        wait COST_STRING_OPERATOR
        push bc
        exx
        push hl
        push bc
        ld b,a
        ld a,(de)
        inc de
        cp k.AND
        jr z,_and
        ld c,a
        push bc
        call expression_within
        original_holds 1, 2
        jp nc,error_syntax
        push de
        exx
        pop hl
        pop de                  ; the priority and the operator
        pop bc
        ex (sp),hl              ; the left string, with the place in the text on the stack
        ld a,d
        cp BINDS_COMPARISON
        jr z,_compare
        ld a,e
        cp PLUS
        jp nz,error_syntax
        exx
        push hl
        push bc
        exx
        pop de
        push de
        push bc
        ex de,hl
        add hl,bc
        ld b,h
        ld c,l
        ex de,hl
        needs_bc_and 76
        call reserve_string
        push de
        push bc
        exx
        pop bc
        pop hl                  ; the result, which waits here
        exx
        pop bc
        call move_string
        pop bc
        pop hl
        call move_string
        exx
        pop de
        jp after_string

_and:   call number_within
        original_holds 1, 2
        ld a,(hl)
        pop bc
        pop hl
        or a
        jr nz,after_string
        ld b,a
        ld c,a
        jr after_string

_compare:
        call compare_strings
        needs 74
        ld a,e
        ld hl,_if_equal
        jr z,_look_up
        ld hl,_if_less
        jr c,_look_up
        ld hl,_if_greater
_look_up:
        ld bc,3
        cpir
        jp z,answer_true
        jp answer_false
_if_equal:      defb EQUALS, AT_MOST, AT_LEAST
_if_less:       defb LESS, AT_MOST, UNEQUAL
_if_greater:    defb GREATER, AT_LEAST, UNEQUAL

; Compares the string with that in the other registers: Z if equal, carry if it comes first.
; Keeps DE.
compare_strings:
        exx
        ld a,b
        or c
        ld a,(hl)
        inc hl
        dec bc
        exx
        jr z,_other_ended
        push af
        ld a,b
        or c
        jr z,_ended
        pop af
        cp (hl)
        ccf
        ret nz
        inc hl
        dec bc
        jr compare_strings
_other_ended:
        ld a,b
        or c
        ret
_ended: pop af
        scf
        ret

; Returns the string as a copy in the workspace. Changes DE.
copy_string:
        call reserve_string
        push de
        push bc
        call move_string
        pop bc
        pop hl
        ret

; LDIR, but for a length of 0.
move_string:
        ld a,b
        or c
        ret z
        ldir
        ret
