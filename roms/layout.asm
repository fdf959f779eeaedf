; Where things go in the image, and the map by which an emulator can tell what a program may use.

; Programs call the original ROM's routines at fixed addresses below 2000h. Whatever we do not
; need of that half is filled with this opcode, so that a call to one that we lack is report R.
TRAP    equ 0EFh                ; RST 28h

EMPTY_PAGE equ 04h              ; nothing but traps: see cache.asm
PRIORITY_PAGE equ 12h
ROM_MAP equ 1310h
ROM_MAP_END equ ROM_MAP + 144
GLYPHS  equ 1E00h
OUR_HALF equ 2000h              ; where the original only repeats
MAP_TAG equ 3FF9h
PACE    equ 3FFFh               ; an emulator makes this byte 0 to switch the waiting off
ECHO    equ 8000h               ; memory repeats here

; Pads with traps up to a fixed address, and fails if the code has already passed it.
fill_to macro address
        if $ > address
        .error The code before this point has overrun its space
        endif
        defs address - $, TRAP
        endm

; Enters the present address in the map, as one that programs may jump to.
map_end defl ROM_MAP
open_to_programs macro
resume_at defl $
        org map_end
        defw resume_at
map_end defl $
        org resume_at
        endm

entry   macro address
        fill_to address
        open_to_programs
        endm

; Spends so many T-states, from 15 up. Changes B.
delay   macro t_states
padding defl (t_states - 2) * 10 mod 13         ; NOPs, since 10 times 4 is 1 modulo 13
        if t_states - 4 * padding < 15 or t_states < 4 * padding
        .error No loop and NOPs take this time
        endif
        ld b,(t_states - 2 - 4 * padding) / 13
        djnz $
        defs padding, 0
        endm

; Spends a cost from costs.asm, if pace is being kept. Changes no register.
wait    macro cost
        call wait_for_cost
        defw cost
        endm

; The same, if the number at HL is 0, with which we are quicker than the original. Changes AF.
wait_if_zero macro cost
        ld a,(hl)
        or a
        jr nz,$ + 7
        wait cost
        endm

; Calls a routine of pace.asm unless the waiting is switched off, which costs little. Changes AF.
if_paced macro routine
        ld a,(PACE)
        or a
        call nz,routine
        endm

; Calls a routine unless there is a cache, and so memory to spare and no pace to keep. Changes AF.
if_uncached macro routine
        ld a,(CACHE_PAGE)
        and high SYSTEM
        call z,routine
        endm

; Gives report 4 if the original would, for want of so many bytes: see room.asm.
needs   macro bytes
        call check_needs
        defb bytes
        endm

needs_bc_and macro bytes
        call check_needs_and_bc
        defb bytes
        endm

; Follows a call. Meanwhile the original has so many more values on its calculator stack, and so
; many more bytes on its machine stack. Changes no register.
original_holds macro values, bytes
        defw HOLDS_MARK
        defb values * NUMBER_SIZE, low (values * NUMBER_SIZE + (bytes))
        endm
HOLDS_MARK equ 0218h            ; JR $+4
HELD_AS_VALUES equ 1            ; where the two figures lie, from the mark's last byte
HELD_IN_ALL equ 2
