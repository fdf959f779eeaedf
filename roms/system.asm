; The machine as a program sees it: system variables, character codes and report codes.
; The variables keep the names and addresses of the ZX81 manual, chapter 28.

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
STKBOT  equ 401Ah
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
T_ADDR  equ 4030h
SEED    equ 4032h
FRAMES  equ 4034h
COORDS  equ 4036h
PR_CC   equ 4038h
S_POSN  equ 4039h               ; 33 less the column, then 24 less the row
CDFLAG  equ 403Bh
PRBUFF  equ 403Ch
MEMBOT  equ 405Dh               ; 30 bytes of scratch
PROGRAM equ 407Dh
