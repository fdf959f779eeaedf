; Reports. Raising one abandons the machine stack and returns to the address at ERR_SP.

REPORT_STOP equ 9
REPORT_SYNTAX equ 0Ch
REPORT_BREAK equ 0Dh
REPORT_NAME equ 0Fh             ; SAVE ""
REPORT_ORIGINAL equ c.R - c.0   ; ours alone

raises  macro code
        ld a,code
        jr raise
        endm

error_next:             raises 1        ; NEXT of a variable that no FOR has set up
error_variable:         raises 2
error_subscript:        raises 3
error_memory:           raises 4
error_screen_full:      raises 5
error_overflow:         raises 6
error_return:           raises 7
error_input:            raises 8        ; INPUT as a command
do_stop:                raises REPORT_STOP
error_argument:         raises 0Ah
error_range:            raises 0Bh
error_syntax:           raises REPORT_SYNTAX
error_break:            raises REPORT_BREAK

; Reached from any trap, so perhaps from machine code that has taken over the display, the stack
; and the handling of reports. All are taken back.
needs_original_rom:
        ld ix,end_frame
        ld sp,(RAMTOP)
        call claim_hardware
        call have_no_cache
        call picture_off
        out (NMI_OFF),a
        call restore_picture
        ld hl,GOSUB_END
        push hl
        ld hl,abandoned
        push hl
        ld (ERR_SP),sp
        ld a,REPORT_ORIGINAL
raise:  dec a
        ld (ERR_NR),a
raise_stored:
        ld sp,(ERR_SP)
        ret

; Where the usual address at ERR_SP leads. Machine code also leaves this way with no report to
; give, and then the program goes on.
after_abandoning:
        ld hl,abandoned
        push hl
        ld a,(ERR_NR)
        or a
        jp m,next_line
; Writes code/line on the bottom row and goes to the prompt.
show_report:
        set EDITING,(iy+IY_CDFLAG)
        res IN_INPUT,(iy+IY_FLAGX)
        call back_to_screen
        bit BUFFER_UNUSED,(iy+IY_PR_CC)
        call z,send_line
        set CLIPPED,(iy+IY_FLAGS)
        call empty_workspace
        ld hl,(PPC)
        ld a,(ERR_NR)
        inc a
        bit 7,(iy+ERR_NR-SYSTEM)
        jr z,_raised
        xor a
        jr _show
_raised:
        cp REPORT_STOP
        jr nz,_continue_here
        inc hl
_continue_here:
        ld (OLDPPC),hl
_show:  push af
        ld (iy+IY_DF_SZ),0
        ld bc,256 * (TEXT_ROWS - 1)
        call move_to
        pop af
        push af
        add a,c.0
        call print_code
        ld a,DIVIDE
        call print_glyph
        ld hl,(PPC)
        bit 7,h
        jr z,_line
        ld hl,0
_line:  ld e,NO_PADDING
        call print_line_number
        pop af
        cp REPORT_ORIGINAL
        ld hl,_advice
        call z,print_spelling
        ld (iy+IY_DF_SZ),2
        jp prompt_after_report

_advice:
        spell _,N,E,E,D,S,_,T,H,E,_,O,R,I,G,I,N,A,L,_,R,O,M
