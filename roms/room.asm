; Running out of memory where the original does.
;
; The original keeps waiting operands on its calculator stack, and waiting operators on the machine
; stack. Ours are laid out otherwise, so its use of memory is worked out when it matters:
;
; - STKBOT counts the strings that the line has made, as the original's does.
; - Each call that something waits for is followed by original_holds, so the return addresses on
;   our stack add up to what is on both of the original's.
; - Each step says, by needs, how much more the original must have free to take it.
;
; The figures were found by running statements on the original with less and less memory.

; With this much more free than a step needs, nothing is worked out.
ROOM_TO_SPARE equ 64

; The commonest steps, which need no test while there is a cache: a string operand, NEXT's addition,
; a loop's comparison, and a numeric operand.
room_for_string:
        needs 60
        ret
room_for_step:
        needs 63
        ret
room_for_limit:
        needs 70
        ret
room_for_operand:
        exx
        ld bc,0
        ld e,58
        jr check_room

; The needs macros' routines: the figure follows the call. They change only the other registers.
check_needs_and_bc:
        push bc
        exx
        pop bc
        jr read_needs
check_needs:
        exx
        ld bc,0
read_needs:
        pop hl
        ld e,(hl)
        inc hl
        push hl
check_room:
        push af
        ld a,e
        add a,ROOM_TO_SPARE
        ld e,a
        ld d,0
        ld hl,(STKEND)
        add hl,bc
        jr c,_full
        add hl,de
        jr c,_full
        sbc hl,sp
        jr nc,_closely
_fits:  pop af
        exx
        ret
_closely:
        bit EDITING,(iy+IY_CDFLAG)
        jr nz,_fits
        sub ROOM_TO_SPARE
        ld e,a
        srl e                   ; we need half as much, and have already pushed some of it
        rept 3
        dec e
        endm
        ld hl,(STKEND)
        add hl,bc
        add hl,de
        sbc hl,sp
        ld e,a
        sbc a,a                 ; Z if we have no room
        ld hl,(STKBOT)
        add hl,bc
        add hl,de
        ex de,hl
        ld c,HELD_IN_ALL
        jr z,_one_is_full
        call add_held
        ld hl,(ERR_SP)
        sbc hl,de
        jr nc,_fits
_full:  jp error_memory
_one_is_full:
        call add_held
        ld hl,(ERR_SP)
        sbc hl,de
        jr c,_full
; In a deeply nested expression our stack is the deeper, and may run out first.
out_of_room_early:
        ld sp,(ERR_SP)
        call warn_of_room
        jp error_memory

; As needs_bc_and, with the figure in A. It keeps the other registers too, for machine code that
; prints.
check_screen_room:
        exx
        push bc
        push de
        push hl
        exx
        push bc
        exx
        pop bc
        ld e,a
        call check_room
        exx
        pop hl
        pop de
        pop bc
        exx
        ret

; Adds to DE byte C of each original_holds that is waiting. Changes A, B and HL, and returns no
; carry. Any word on the stack may be taken for a return address, but few lead to the mark.
add_held:
        ld hl,0
        add hl,sp
_word:  ld a,l
        sub (iy+ERR_SP-SYSTEM)
        ld a,h
        sbc a,(iy+ERR_SP+1-SYSTEM)
        ret nc
        ld b,(hl)
        inc hl
        ld a,(hl)
        inc hl
        cp high SYSTEM
        jr nc,_word
        push hl
        ld h,a
        ld l,b
        ld a,(hl)
        inc hl
        xor low HOLDS_MARK
        ld b,a
        ld a,(hl)
        xor high HOLDS_MARK
        or b
        jr nz,_next
        add hl,bc               ; B is 0
        ld a,(hl)
        ld l,a
        add a,a
        sbc a,a
        ld h,a
        add hl,de
        ex de,hl
_next:  pop hl
        jr _word

; For a step that may not end as the original's does, if BC more bytes would leave memory nearly
; full. Changes AF.
mind_room:
        push hl
        ld hl,(STKEND)
        add hl,bc
        push bc
        ld bc,2 * ROOM_TO_SPARE
        add hl,bc
        sbc hl,sp
        call nc,warn_of_room
        pop bc
        pop hl
        ret

warn_of_room:
        ld bc,RAMTOP
        jp tell_emulator

; Frees the numbers that were worked out on the way to an operator's operands, as the original has,
; unless strings have been made too. HL -> the right operand, before and after. The left one's
; address is on the stack, above the frame of expression_within, and it can still be read.
free_operands:
        push af
        exx
        ld hl,6
        add hl,sp
        ld a,(STKEND)
        sub (hl)
        jr z,_kept
        ld e,a
        xor a
        ld d,a
        ld hl,(STKEND)
        sbc hl,de
        ld de,(STKBOT)
        sbc hl,de
        jr c,_kept
        add hl,de
        ld (STKEND),hl
        exx
        ld a,l
        sub (iy+STKEND-SYSTEM)
        ld a,h
        sbc a,(iy+STKEND+1-SYSTEM)
        jr c,_done
        push de
        ld de,fp_operand
        call move_number
        pop de
        ld hl,fp_operand
_done:  pop af
        ret
_kept:  exx
        pop af
        ret
