; The statements that choose what runs next.

; A FOR variable is its name, value, limit, step, and the line to loop back to.
LOOP_EXTRA equ 2 * NUMBER_SIZE + 2
AT_LIMIT equ 63h                ; T_ADDR

do_if:  call expression
        jp c,error_syntax
        ld a,(de)
        cp k.THEN
        jp nz,error_syntax
        inc de
        ld a,(hl)
        or a
        ret z
        if_paced pace_text
        jp statement

do_goto:
        call integer
        jp go_to_line

do_cont:
        ld bc,(OLDPPC)
        jp go_to_line

do_run: call optional_integer
        call go_to_line
        jp clear_variables

; The GOSUB stack lies above ERR_SP, so the two words below it move down to make room.
do_gosub:
        call do_goto
        ld bc,2
        call need_room
        ld hl,(PPC)
        inc hl
        pop de
        ex (sp),hl
        push hl
        ld (ERR_SP),sp
        ex de,hl
        jp (hl)

do_return:
        ld hl,(ERR_SP)
        inc hl
        inc hl
        inc hl
        ld a,(hl)
        cp high GOSUB_END
        jp z,error_return
        pop de
        pop hl
        pop bc
        push hl
        ld (ERR_SP),sp
        push de
        jp go_to_line

do_for: call counter_to_assign
        push bc
        ld c,EQUALS
        call expect
        call number
        push hl
        ld c,k.TO
        call expect
        ld (iy+IY_T_ADDR),AT_LIMIT
        call number
        original_holds 1, 0
        push hl
        ld a,(de)
        cp k.STEP
        jr z,_step
        needs 74
        wait COST_NO_STEP
        ld hl,fp_one
        jr _gather
_step:  inc de
        inc (iy+IY_T_ADDR)
        call number
        original_holds 2, 0
        needs 73
; The three may lie among the variables, which are about to change.
_gather:
        ld de,MEMBOT + 2 * NUMBER_SIZE
        call move_number
        pop hl
        ld e,low (MEMBOT + NUMBER_SIZE)
        call move_number
        pop hl
        ld e,low MEMBOT
        call move_number
        ld hl,(STKBOT)
        ld (STKEND),hl
        pop bc
        push bc
        call loop_variable
        push hl
        ex de,hl
        ld hl,MEMBOT
        ld bc,3 * NUMBER_SIZE
        ldir
        ld hl,(PPC)
        inc hl
        ex de,hl
        ld (hl),e
        inc hl
        ld (hl),d
        pop hl
        call loop_is_over
        pop bc
        ret nc
; The loop runs no times: go on after a line that starts with its NEXT.
        ld hl,(NXTLIN)
_line:  ld a,(hl)
        cp NOT_A_LINE
        jr nc,_resume
        wait COST_SKIPPED_LINE
        ld d,h
        ld e,l
        call skip_line
        inc de
        inc de
        inc de
        call advance
        cp k.NEXT
        jr nz,_line
        call advance
        cp c
        jr nz,_line
_resume:
        ld (NXTLIN),hl
        ret

; Makes variable C, at DEST, a FOR variable, creating or enlarging it. Returns HL -> its value.
loop_variable:
        bit NEW_VARIABLE,(iy+IY_FLAGX)
        jr nz,_create
        ld hl,(DEST)
        bit 7,(hl)
        jr nz,_found
        push hl
        ld bc,1 + NUMBER_SIZE
        add hl,bc
        ld c,LOOP_EXTRA
        call open_gap
        pop hl
        set 7,(hl)
_found: inc hl
        ret
_create:
        wait COST_NEW_LOOP
        ld a,c
        or KIND_LOOP
        ld bc,1 + NUMBER_SIZE + LOOP_EXTRA
        jp append_variable

do_next:
        call counter_to_assign
        jp c,error_variable
        bit 7,(hl)
        jp z,error_next
        if_uncached room_for_step
        inc hl
        ex de,hl
        ld hl,2 * NUMBER_SIZE
        add hl,de
        ex de,hl
        call fp_add
        push hl
        call loop_is_over
        pop hl
        ret c
        ld de,3 * NUMBER_SIZE
        add hl,de
        ld c,(hl)
        inc hl
        ld b,(hl)
        jp go_to_line

; HL -> a FOR variable's value. Returns carry if it has passed the limit.
loop_is_over:
        if_uncached room_for_limit
        ex de,hl
        ld hl,2 * NUMBER_SIZE + 1
        add hl,de
        bit 7,(hl)              ; the step's sign
        ld hl,NUMBER_SIZE
        add hl,de
        jr nz,_compare
        ex de,hl
_compare:
        call fp_compare
        ccf
        ret nz
        or a
        ret
