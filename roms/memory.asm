; Memory, from the bottom up: system variables, program, display file, variables, the line
; being typed (E_LINE), the workspace (up to STKEND), spare, machine stack, GOSUB stack.
;
; The workspace holds the numbers and strings that a statement works out. The next line
; empties it.

STACK_RESERVE equ 20            ; for the four operations, and the display on top of them
NESTING_RESERVE equ 4           ; on top of that, to reach the next test
POINTERS equ (STKEND - D_FILE) / 2 + 1

; Gives report 4 unless BC more bytes are free. A running program has passed the original's test
; before this one. Changes only AF.
need_room:
        push hl
        push de
        ld hl,(STKEND)
        add hl,bc
        jp c,error_memory
        ld a,(CACHE_PAGE)
        dec a
        dec a
        cp h
        call c,drop_cache
        ld de,STACK_RESERVE
        add hl,de
        jp c,error_memory
        sbc hl,sp
        jr nc,_full
        ld hl,-CACHE_CLEARANCE
        add hl,sp
        ld a,(CACHE_PAGE)
        cp h
        call nc,drop_cache
        pop de
        pop hl
        ret
_full:  bit EDITING,(iy+IY_CDFLAG)
        jp nz,error_memory
        jp out_of_room_early

; Guards a step deeper into the machine stack. Changes AF and HL.
need_stack:
        ld hl,-(CACHE_CLEARANCE + SYSTEM)
        add hl,sp
        ld a,(CACHE_PAGE)
        sub high SYSTEM         ; with no cache this wraps round, and the full test is made
        cp h
        ret c
        push bc
        ld bc,NESTING_RESERVE
        call need_room
        pop bc
        ret

; The same as reserve, for a string.
reserve_string:
        push hl
        ld hl,(STKBOT)
        add hl,bc
        ld (STKBOT),hl
        pop hl
; Takes BC bytes of workspace and returns DE -> them. Keeps BC and HL.
reserve:
        call need_room
        ld de,(STKEND)
        push hl
        ld h,d
        ld l,e
        add hl,bc
        ld (STKEND),hl
        pop hl
        ret

; HL -> a number. Returns HL -> a copy in the workspace. Changes AF, BC and DE.
copy_number:
        ld de,(STKEND)
        ld bc,NUMBER_SIZE
        ld a,(CACHE_PAGE)
        dec a
        dec a
        cp d
        call c,need_room
        push de
        rept NUMBER_SIZE
        ldi
        endm
        ld (STKEND),de
        pop hl
        ret

clear_variables:
        call forget_variables
        ld hl,(VARS)
        ld (hl),VARIABLES_END
        inc hl
        ld (E_LINE),hl
empty_workspace:
        ld hl,(E_LINE)
        ld (STKBOT),hl
        ld (STKEND),hl
        ret

; Opens a gap of BC bytes at HL by moving the rest up. Keeps BC and HL, and returns DE -> its last.
open_gap:
        call need_room
        push bc
        push hl
        ld de,(STKEND)
        push de
        call shift_pointers
        pop de
        ld a,e
        sub l
        ld c,a
        ld a,d
        sbc a,h
        ld b,a
        inc bc
        ex de,hl
        ld de,(STKEND)
        lddr
        pop hl
        pop bc
        ret

; Removes the bytes from HL up to DE. Keeps HL.
remove_up_to:
        wait COST_CLOSING
        push hl
        push de
        or a
        sbc hl,de
        ld b,h
        ld c,l
        add hl,de
        call shift_pointers
        ex de,hl
        ld hl,(STKEND)
        or a
        sbc hl,de
        ld b,h
        ld c,l
        inc bc
        pop hl
        ldir
        pop hl
        ret

; Adds BC to each system pointer that is above HL. Keeps BC and HL.
shift_pointers:
        ex de,hl
        ld hl,(E_LINE)
        dec hl
        scf
        sbc hl,de
        call nc,forget_variables        ; DE is below their end marker, so some will move
        ld hl,D_FILE
_pointer:
        ld a,e
        sub (hl)
        inc l
        ld a,d
        sbc a,(hl)
        jr nc,_next
        dec l
        ld a,(hl)
        add a,c
        ld (hl),a
        inc l
        ld a,(hl)
        adc a,b
        ld (hl),a
_next:  inc l
        ld a,l
        cp low (D_FILE + 2 * POINTERS)
        jr nz,_pointer
        ex de,hl
        ret

; Fills BC bytes from HL with zeros, which are also spaces. BC must not be 0.
; It works downwards, so that a display file has all its NEWLINEs at every moment.
fill_with_zeros:
        add hl,bc
        dec hl
        ld (hl),0
        dec bc
        ld a,b
        or c
        ret z
        ld d,h
        ld e,l
        dec de
        lddr
        ret
