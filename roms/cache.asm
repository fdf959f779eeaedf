; A page that remembers where variables and lines were found, which spares most searches.
;
; The memory map has no place for it, so it lies in spare memory, and is dropped as soon as
; the workspace or the stack comes near. A program that uses POKE or USR may keep anything
; anywhere, so from then until NEW there is no cache. Nor is there while pace is kept.
;
; An entry is empty if the top bit of its second byte is set. With no cache, CACHE_PAGE names a
; page of traps in ROM: every entry reads as empty and stays so, and no user has to test.
;
;   00-3F   numeric arrays, by letter: the address of the dimension count
;   40-7F   one-letter numbers, by letter: the address of the value
;   80-FF   lines, by a hash of the number: the number, then the address

CACHED_ARRAYS equ 00h
CACHED_NUMBERS equ 40h
CACHED_LINES equ 80h
CACHE_CLEARANCE equ 512         ; from the start of the cache to the stack

; Sets up an empty cache, if there is none and there is room. Keeps BC and DE.
offer_cache:
        ld a,(CACHE_PAGE)
        cp EMPTY_PAGE
        ret nz
        bit NO_CACHE,(iy+IY_FLAGS)
        ret nz
        ld a,(PACE)
        or a
        ret nz
        ld hl,-2 * CACHE_CLEARANCE
        add hl,sp
        ld a,(STKEND + 1)
        add a,4
        cp h
        ret nc
        ld (CACHE_PAGE),a
        ld l,0FFh
        jr forget_below

; Keeps BC and DE.
forget_variables:
        ld a,(CACHE_PAGE)
        cp EMPTY_PAGE
        ret z
        ld l,CACHED_LINES - 1
forget_below:
        ld h,a
        ld a,l
_entry: ld l,a
        ld (hl),0FFh
        sub 2
        jr nc,_entry
        ret

forbid_cache:
        set NO_CACHE,(iy+IY_FLAGS)
; Wipes the page, which a program may look at. Changes only AF.
drop_cache:
        ld a,(CACHE_PAGE)
        cp EMPTY_PAGE
        ret z
        push hl
        ld h,a
        xor a
        ld l,a
_byte:  ld (hl),a
        inc l
        jr nz,_byte
        pop hl
; For when CACHE_PAGE may hold anything. Changes no register.
have_no_cache:
        ld (iy+CACHE_PAGE-SYSTEM),EMPTY_PAGE
        ret
