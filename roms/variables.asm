; Finding variables. Each starts with a byte that has its kind in the top three bits and its
; first letter in the rest. Kinds that share a name differ only in the top bit.

KIND_STRING equ 40h
KIND_NUMBER equ 60h
KIND_ARRAY equ 80h
KIND_LONG_NAME equ 0A0h         ; the other letters follow, the last one inverted
KIND_STRING_ARRAY equ 0C0h
KIND_LOOP equ 0E0h
LETTER_BITS equ 20h             ; what a letter's own code has in the kind's place
VARIABLES_END equ 80h

; Returns HL -> the variable whose first byte, less its top bit, is C; or carry.
; Keeps BC and DE, as do the next three.
find_variable:
        ld hl,(VARS)
find_variable_from:
        ld a,(hl)
        and 7Fh
        cp c
        ret z
        cp 1
        ret c
        call skip_variable
        if_paced pace_variable
        jp find_variable_from

skip_variable:
        ld a,(hl)
        bit 5,a
        jp z,skip_counted
        add a,a
        jp p,_long_name
        ld a,1 + NUMBER_SIZE
        jr nc,_skip
        ld a,1 + NUMBER_SIZE + LOOP_EXTRA
_skip:  add a,l
        ld l,a
        ret nc
        inc h
        ret
_long_name:
        inc hl
        bit 7,(hl)
        jr z,_long_name
        ld a,1 + NUMBER_SIZE
        jr _skip

; C = a letter. Returns HL -> the value of the number of that name, or carry.
find_number:
        ld a,c
        add a,a                 ; CACHED_NUMBERS, by the letter's own bits
        ld l,a
        ld a,(CACHE_PAGE)
        ld h,a
        ld a,(hl)
        inc l
        bit 7,(hl)
        jr nz,search_for_number
        ld h,(hl)
        ld l,a
        ret

; HL -> the second byte of the cache entry.
search_for_number:
        wait COST_VARIABLE
        push de
        ex de,hl
        set 6,c
        call find_variable
        res 6,c
        jr c,found_nothing
; Enters the byte after HL in the cache entry that ends at DE, and pops DE.
remember:
        inc hl
        ex de,hl
        ld (hl),d
        dec l
        ld (hl),e
        ex de,hl
found_nothing:
        pop de
        ret

; C = a name's first letter, DE -> the rest. Steps over it, and returns as find_number does.
find_named_number:
        call peek_name
        jr nc,find_number
        wait COST_LONG_NAME
        ld hl,(VARS)
_candidate:
        call find_variable_from
        jr c,_missing
        push de
        push hl
_letter:
        inc hl
        call peek_name
        jr nc,_different
        inc de
        xor (hl)
        jr z,_letter
        cp INVERSE
        jr nz,_different
        call peek_name
        jr c,_different
        inc hl
        pop bc
        pop bc
        ret
_different:
        pop hl
        pop de
        call skip_variable
        jr _candidate
_missing:
        call skip_name
        scf
        ret

; C = a letter. Returns HL -> the string or string array of that name, or carry.
find_string:
        wait COST_STRING_VARIABLE
        ld a,c
        xor KIND_STRING xor LETTER_BITS
        ld c,a
        jp find_variable

; C = a letter, DE -> the bracket after it. Returns HL -> the element, BC = its index, and no carry.
array_element:
        inc de
        res 5,c
        ld a,c
        add a,a                 ; CACHED_ARRAYS
        ld l,a
        ld a,(CACHE_PAGE)
        ld h,a
        ld a,(hl)
        inc l
        bit 7,(hl)
        jr nz,_search
        ld h,(hl)
        ld l,a
_found: ld a,(hl)
        inc hl
        dec a
        jr nz,_several
        call next_index
        original_holds 0, 20
        inc hl
_index: ld a,(de)
        cp CLOSE
        jp nz,error_subscript
        inc de
        add hl,bc
        add hl,bc
        add hl,bc
        add hl,bc
        add hl,bc
        ret
_several:
        inc a
        call fold_indices
        original_holds 0, 20
        jr _index
_search:
        call _find_array
        jr _found
_find_array:
        wait COST_ELEMENT
        push de
        ex de,hl
        call find_variable
        jp c,error_variable
        inc hl
        inc hl
        jp remember

; HL -> a dimension's size. Reads a subscript and returns BC = that less one, and HL -> the
; size's high byte.
next_index:
        push hl
        ld a,(de)
        ld c,a
        sub c.A
        cp c.Z + 1 - c.A
        jr nc,_expression
        inc de
        ld a,(de)
        cp CLOSE
        jr nz,_not_alone
        ld a,c                  ; a lone letter is the commonest subscript: find_number, in line
        add a,a
        ld l,a
        ld a,(CACHE_PAGE)
        ld h,a
        ld b,(hl)
        inc l
        ld h,(hl)
        ld l,b
        bit 7,h
        jr z,_number
        dec de
        call operand
        jr _number
_not_alone:
        dec de
_expression:
        call need_stack         ; subscript, in line
        ld b,BINDS_NOTHING
        call expression_within
        jp c,error_syntax
_number:
        call fp_to_bc
        jp c,error_range
        jp nz,error_range
        pop hl
        dec bc
        ld a,c
        sub (hl)
        inc hl
        ld a,b
        sbc a,(hl)
        ret c
        jp error_subscript

; HL -> the sizes of A dimensions. Reads as many subscripts, and returns BC = the index that
; they make, counted from 0, and HL past those sizes.
fold_indices:
        push af
        call next_index
        inc hl
_more:  pop af
        dec a
        ret z
        push af
        ld a,(de)
        cp COMMA
        jp nz,error_subscript
        inc de
        push hl
        call scale_by_size
        ex (sp),hl
        call next_index
        inc hl
        ex (sp),hl
        add hl,bc
        ld b,h
        ld c,l
        pop hl
        jr _more

; HL = BC times the word at HL.
scale_by_size:
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
; HL = HL times BC, with carry if that overflows. Keeps BC and DE.
multiply:
        push de
        ex de,hl
        ld hl,0
        ld a,16
        inc d
        dec d
        jr nz,_bit
        ld d,e
        ld a,8
_bit:   add hl,hl
        jr c,_done
        sla e
        rl d
        jr nc,_next
        add hl,bc
        jr c,_done
_next:  dec a
        jr nz,_bit
_done:  pop de
        ret

; Adds a variable of BC bytes whose first is A. Returns HL -> its second. Keeps BC.
append_variable:
        push af
        ld hl,(E_LINE)
        dec hl
        call open_gap
        pop af
        ld (hl),a
        inc hl
        ret

delete_variable:
        ld d,h
        ld e,l
        call skip_variable
        or a
        sbc hl,de
        push bc
        ld b,h
        ld c,l
        call spend_on_bytes
        pop bc
        add hl,de
        ex de,hl
        jp remove_up_to
