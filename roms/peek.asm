; PEEK and POKE. A program sees the system variables as they are on the original, even where we keep
; something else. Where the original has only what its own code left behind, the emulator is told.

FLAGS_AT_PEEK equ 0C0h          ; a program is running, and the last value was a number
HIGH_T_ADDR equ 0Ch
MEMBOT_END equ MEMBOT + 30
; How far the stacks leave things behind in spare memory.
ABOVE_STKEND equ 256
BELOW_ERR_SP equ 160

peek_function:
        ld (CH_ADD),de
        call to_integer
        push de
        call _byte
        pop de
        ld c,a
        jp byte_result
_byte:  ld d,b
        res 7,b
        ld a,b
        cp high SYSTEM
        jr c,tell_emulator
        ld hl,-PROGRAM
        add hl,bc
        jr nc,_system_variable
        ld hl,(E_LINE)
        sbc hl,bc
        jr c,_above_variables
_as_it_is:
        ld a,(bc)
        ret

_above_variables:
        ld hl,(ERR_SP)
        sbc hl,bc
        jr c,_as_it_is
        ld de,BELOW_ERR_SP
        sbc hl,de
        jr c,tell_emulator
        ld hl,(STKEND)
        ld de,ABOVE_STKEND
        add hl,de
        sbc hl,bc
        jr nc,tell_emulator
        call drop_cache
        ld a,(bc)
        bit NO_CACHE,(iy+IY_FLAGS)      ; the program may have put it there
        ret nz
        or a
        ret z
        jr tell_emulator

_system_variable:
        ld a,c
        cp low BERG
        ld a,d                  ; the calculator has just made a whole number of the address
        ret z
        ld a,c
        cp low MEMBOT_END
        jr nc,_as_it_is
        cp low MEMBOT
        jr nc,tell_emulator
        cp low FLAGS
        jr z,_flags
        cp low CDFLAG
        jr z,_cdflag
        sub low (T_ADDR + 1)
        jr z,_t_addr
        ld a,c
        and not 1
        cp low X_PTR
        jr z,tell_emulator
        cp low STKEND
        jr nz,_as_it_is
        push bc
        ld de,(STKBOT)
        ld c,HELD_AS_VALUES
        call add_held
        pop bc
        ld a,e
        rr c
        ret nc
        ld a,d
        ret
_flags: ld a,(bc)
        and 1 shl AFTER_SPACE or 1 shl UNSEEN
        or FLAGS_AT_PEEK
        ret
_cdflag:
        ld a,(bc)
        res TIME_UP,a
        ret
_t_addr:
        ld a,HIGH_T_ADDR
        ret

; Returns A = the byte at BC, read by code in the ROM's echo. An emulator takes such a read for the
; program's own, and one of RAM to mean that the original may differ there. Changes HL.
tell_emulator:
        jp _read + ECHO
_read:  ld h,b                  ; the ULA lets through only opcodes that have bit 6 set
        ld l,c
        ld a,(hl)
        ret

do_poke:
        call number_pair
        push bc
        call fp_to_bc
        jp c,error_range
        ld a,c
        jr z,_positive
        neg
_positive:
        inc b
        dec b
        jp nz,error_range
        pop hl
        push af
        call to_integer
        call forbid_cache
        pop de
        ld a,b
        and 7Fh
        cp high SYSTEM
        jr nz,_store
        ld a,c
        cp low CACHE_PAGE
        ret z
        cp low FLAGS
        jr z,_flags
        cp low CDFLAG
        jr z,_cdflag
        cp low FLAGX
        jr z,_flagx
        sub low MEM
        cp 2
        call c,tell_emulator    ; the original's arithmetic would move its scratch
_store: ld a,d
        ld (bc),a
        ret
_flagx: res IN_INPUT,d
        jr _store
_cdflag:
        ld e,1 shl EDITING or 1 shl TIME_UP
        ld a,d
        and e
        jr z,_store
        jr _in_part
_flags: ld e,not (1 shl AFTER_SPACE)
; The bits in E are put to uses of our own, and stay as they are.
_in_part:
        call tell_emulator
        xor d
        and e
        xor d
        ld (bc),a
        ret
