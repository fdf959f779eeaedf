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
        inc a
        jp nz,raise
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
        if_paced pace_text
        ld hl,next_line
        push hl
; Each do_ routine starts with DE just past its keyword, and need not keep it.
statement:
        ld a,(de)
        inc de
        sub FIRST_STATEMENT
        jr c,_no_keyword
        ld (CH_ADD),de
        add a,a
        add a,low statements
        ld l,a
        ld h,high statements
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

        if $ mod 256 > 256 - 62
        fill_to 256 * ($ / 256 + 1)
        endif
statements:
        defw do_lprint, do_llist, do_stop, do_slow, do_fast, do_new, do_scroll, do_cont
        defw do_dim, do_nothing, do_for, do_goto, do_gosub, do_input, do_load, do_list
        defw do_let, do_pause, do_next, do_poke, do_print, do_plot, do_run, do_save
        defw do_rand, do_if, do_cls, do_unplot, clear_variables, do_return, send_line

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
