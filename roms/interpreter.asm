; Running lines. A line is its number (high byte first), its length, a statement and NEWLINE.
; Lines were checked as they were typed, so here only as much is checked as costs nothing.
; Like the original, we ignore whatever follows a complete statement.

BREAK_ROW equ 7Fh

; Runs the command at DE, then whatever line it leads to.
run_command:
        res EDITING,(iy+IY_CDFLAG)
        call statement
; NXTLIN is read afresh each time: it is all that a jump changes, or a program that is loaded.
next_line:
        ld a,(ERR_NR)           ; a program can raise a report by POKE
        or a
        jp p,raise_stored
        ld hl,(E_LINE)
        ld (STKBOT),hl
        ld (STKEND),hl
        ld hl,(NXTLIN)
        ld a,(hl)
        cp NOT_A_LINE
        jp nc,show_report
        ld d,a
        inc hl
        ld e,(hl)
        inc hl
        ld (PPC),de
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld d,h
        ld e,l
        add hl,bc
        ld (NXTLIN),hl
        ld a,BREAK_ROW
        in a,(KEYBOARD)
        rra
        jp nc,error_break
        ld (iy+DEBOUNCE-SYSTEM),0FFh
        if_paced pace_line
        ld hl,next_line
        push hl
; Each do_ routine starts with DE just past its keyword, and need not keep it.
statement:
        ld a,(de)
        inc de
        sub FIRST_STATEMENT
        jr c,_no_keyword
        ld (CH_ADD),de
        ld l,a
        add a,a
        add a,l
        add a,low statements
        ld l,a
        ld h,high statements
        ld a,(hl)
        ld (T_ADDR),a
        inc l
        ld a,(hl)
        inc l
        ld h,(hl)
        ld l,a
        jp (hl)
_no_keyword:
        add a,FIRST_STATEMENT
        jr z,statement
        cp NEWLINE
        jp nz,error_syntax
        ld (CH_ADD),de
do_nothing:
        ret

; A statement's routine, and T_ADDR's low byte while its first operand is worked out.
runs    macro routine, t_addr
        defb t_addr
        defw routine
        endm

        if $ mod 256 > 256 - 3 * (256 - FIRST_STATEMENT)
        fill_to 256 * ($ / 256 + 1)
        endif
statements:
        runs do_lprint, 0B5h
        runs do_llist, 0B8h
        runs do_stop, 0
        runs do_slow, 0
        runs do_fast, 0
        runs do_new, 0
        runs do_scroll, 0
        runs do_cont, 0
        runs do_dim, 72h
        runs do_nothing, 0
        runs do_for, 61h
        runs do_goto, 4Ch
        runs do_gosub, 55h
        runs do_input, AT_INPUT
        runs do_load, 8Ah
        runs do_list, 7Eh
        runs do_let, 49h
        runs do_pause, 0A8h
        runs do_next, 0
        runs do_poke, 81h
        runs do_print, 6Bh
        runs do_plot, 99h
        runs do_run, 7Bh
        runs do_save, 8Dh
        runs do_rand, 87h
        runs do_if, 50h
        runs do_cls, 0
        runs do_unplot, 9Fh
        runs clear_variables, 0
        runs do_return, 0
        runs send_line, 0

; Makes line BC, or the first after it, the next to run.
go_to_line:
        ld a,b
        cp 0F0h
        jp nc,error_range
        cp NOT_A_LINE
        jr nc,_search           ; such a number could pass for an empty entry
        ld a,c                  ; the hash spreads round numbers, and the ones just after them
        rrca
        rrca
        rrca
        xor c
        xor b
        add a,a
        add a,a
        or CACHED_LINES
        ld l,a
        ld a,(CACHE_PAGE)
        ld h,a
        ld a,(hl)
        inc l
        cp c
        jr nz,_miss
        ld a,(hl)
        cp b
        jr nz,_miss
        inc l
        ld e,(hl)
        inc l
        ld d,(hl)
        ld (NXTLIN),de
        ret
_miss:  push hl
        call offer_cache
        call _search
        ex de,hl
        pop hl
        dec l
        ld (hl),c
        inc l
        ld (hl),b
        inc l
        ld (hl),e
        inc l
        ld (hl),d
        ret
_search:
        call find_line
        ld (NXTLIN),hl
        if_paced pace_lines
        ret

; Returns HL -> line BC, with Z; or with NZ, the first line after it or the program's end.
; Keeps BC.
find_line:
        ld hl,PROGRAM
_line:  ld a,(hl)
        cp b
        jr nc,_near
        cp NOT_A_LINE
        jr nc,_end
        inc hl
_skip:  inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        add hl,de
        jp _line
_near:  ret nz
        cp NOT_A_LINE
        jr nc,_end
        inc hl
        ld a,(hl)
        cp c
        jr c,_skip
        dec hl
        ret
_end:   or a
        ret

; Moves HL from one line to the next. Keeps BC and DE.
skip_line:
        inc hl
; Moves HL from the byte before a length to just past what the length counts. Keeps BC and DE.
skip_counted:
        push de
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        add hl,de
        pop de
        ret

; HL -> a line. Returns BC = its number, or no carry at the end of the program.
line_number:
        ld b,(hl)
        inc hl
        ld c,(hl)
        dec hl
        ld a,b
        cp NOT_A_LINE
        ret
