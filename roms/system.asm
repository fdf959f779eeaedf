; The system variables, under the names and at the addresses that the ZX81 manual gives them.

SYSTEM  equ 4000h               ; IY always holds this
ERR_NR  equ 4000h               ; the report code less one
FLAGS   equ 4001h
ERR_SP  equ 4002h               ; the machine stack's base; the GOSUB stack lies above it
RAMTOP  equ 4004h
MODE    equ 4006h               ; which cursor the editor shows
PPC     equ 4007h               ; the line being run
VERSN   equ 4009h
E_PPC   equ 400Ah               ; the line that has the listing's cursor
D_FILE  equ 400Ch
DF_CC   equ 400Eh               ; the print position, as an address
VARS    equ 4010h
DEST    equ 4012h               ; the variable being assigned
E_LINE  equ 4014h
CH_ADD  equ 4016h               ; the next character to interpret
X_PTR   equ 4018h               ; where a syntax error was found
STKBOT  equ 401Ah               ; where the original's calculator stack would begin
STKEND  equ 401Ch
BERG    equ 401Eh
MEM     equ 401Fh
DF_SZ   equ 4022h               ; rows in the lower screen, the blank one included
S_TOP   equ 4023h               ; the first line of the automatic listing
LAST_K  equ 4025h
DEBOUNCE equ 4027h
MARGIN  equ 4028h               ; blank scan lines above and below the picture
NXTLIN  equ 4029h
OLDPPC  equ 402Bh               ; where CONT goes
FLAGX   equ 402Dh
STRLEN  equ 402Eh               ; the length of the string being assigned to
T_ADDR  equ 4030h               ; where the original has got to in its table of statements
SEED    equ 4032h
FRAMES  equ 4034h
COORDS  equ 4036h
PR_CC   equ 4038h
S_POSN  equ 4039h               ; 33 less the column, then 24 less the row
CDFLAG  equ 403Bh
PRBUFF  equ 403Ch
MEMBOT  equ 405Dh               ; 30 bytes of scratch
PROGRAM equ 407Dh

; Our uses for variables that only ever held an interpreter's private state.
CACHE_PAGE equ BERG             ; see cache.asm
TYPED_KEY equ MEMBOT + 28       ; LAST_K as it was when NEW_KEY was set, while EDITING
CURSOR  equ STRLEN              ; the editor's cursor, as an offset into the line
SOURCE  equ X_PTR               ; text being copied or printed; follows it when memory moves

; Offsets from IY.
IY_FLAGS equ FLAGS - SYSTEM
IY_MODE equ MODE - SYSTEM
IY_DF_SZ equ DF_SZ - SYSTEM
IY_FLAGX equ FLAGX - SYSTEM
IY_T_ADDR equ T_ADDR - SYSTEM
IY_PR_CC equ PR_CC - SYSTEM
IY_COLUMN equ S_POSN - SYSTEM
IY_ROW  equ S_POSN + 1 - SYSTEM
IY_MARGIN equ MARGIN - SYSTEM
IY_CDFLAG equ CDFLAG - SYSTEM

; Bits of FLAGS.
AFTER_SPACE equ 0               ; a keyword or a move has left a gap: the next keyword needs none
UNSEEN  equ 1                   ; output is counted, not shown
TO_PRINTER equ 2                ; and goes to the printer's buffer
CLIPPED equ 3                   ; a full screen sets UNSEEN instead of giving report 5
NO_CACHE equ 4                  ; spare memory may hold the program's own data

; Bits of FLAGX.
WHOLE_STRING equ 0              ; the assignment is to all of a string that exists
NEW_VARIABLE equ 1
IN_INPUT equ 5
WANTS_NUMBER equ 6

; Bits of CDFLAG.
NEW_KEY equ 0
EDITING equ 1                   ; the editor has the machine, and no program is running
TIME_UP equ 2
SLOW_MODE equ 6
PICTURE_ON equ 7

NUMBER_SIZE equ 5
DIRECT_LINE equ 0FFFEh          ; PPC while a command runs
NOT_A_LINE equ 40h              ; no line number's high byte reaches this
