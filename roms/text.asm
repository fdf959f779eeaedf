; Reading BASIC text at DE. Spaces count for nothing outside strings, even within a name.

; A = the next character, with DE -> it. Changes only AF and DE.
advance:
        inc de
peek:   ld a,(de)
        or a
        ret nz
        jr advance

; Steps over the character C, which must come next.
expect: ld a,(de)
        inc de
        cp c
        ret z
        or a
        jr z,expect
        dec de
        jp error_syntax

; As peek, with carry if the character is a letter or a digit.
peek_name:
        ld a,(de)
        or a
        call z,advance
        cp c.0
        ccf
        ret nc
        cp c.Z + 1
        ret

; Steps over a letter. Returns C = that letter and A = the next character.
read_letter:
        ld a,(de)
        ld c,a
        sub c.A
        cp c.Z + 1 - c.A
        jr c,advance
        ld a,c
        or a
        jp nz,error_syntax
        inc de
        jr read_letter

; Steps over any letters and digits.
skip_name:
        call peek_name
        ret nc
        inc de
        jr skip_name

; Jumps to entry A of the table of addresses at HL. Changes BC.
dispatch:
        ld c,a
        ld b,0
        add hl,bc
        add hl,bc
jump_through:
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
jump_to_hl:
        jp (hl)
