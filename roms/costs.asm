; How much longer the original takes than we do, in hundreds of T-states. README.md has the method.
; The costs were fitted together, so one alone is not the time of anything.

; Arithmetic.
COST_SUM equ 2                  ; or a difference or comparison
COST_CANCELLING equ 23          ; on top of that, if it comes to 0
COST_NEGATIVE_INT equ 76
COST_PI equ 18
COST_RND equ 364

; Functions.
COST_ANGLE equ 708              ; SIN or COS; TAN is both
COST_ZERO_ANGLE equ 70          ; on top of that, for 0
COST_ATN equ 1030               ; and ASN and ACS, which also take a root
COST_ASN_OF_ONE equ 120
COST_LN equ 1212                ; a root or a power is LN and EXP
COST_LN_OF_ONE equ 55           ; or of any power of two
COST_EXP equ 718

; Numbers as text.
COST_ZERO_TEXT equ 17           ; any number
COST_NUMBER_TEXT equ 3020       ; on top of that, unless it is 0
COST_SCALING equ 152            ; each step by a power of ten
COST_DIGIT equ 69
COST_FRACTION_DIGIT equ 107
COST_EXPONENT equ 206

; Variables.
COST_VARIABLE equ 3
COST_LONG_NAME equ 6
COST_ELEMENT equ 36
COST_NEW_NUMBER equ 18
COST_NEW_LOOP equ 48
COST_NO_STEP equ 30
COST_SKIPPED_LINE equ 2         ; in a loop that runs no times
COST_CLOSING equ 7              ; a gap in memory

; Strings.
COST_STRING_VARIABLE equ 5
COST_STRING_ROW equ 18
COST_SLICE equ 8
COST_STRING_OPERATOR equ 4
COST_STRING_ASSIGNMENT equ 1
COST_FIXED_ASSIGNMENT equ 2

; Machine code. The rest of USR's cost is spent before the code is entered.
COST_USR_RETURN equ 8

; The screen.
COST_CLS equ 2117
COST_MISSING_SPACE equ 10

; What each code in a line's text costs, if anything.
prices  macro code, cost
        defs table_start + code - $, 0
        defb cost
        endm

literal_cost:
        defb 2

symbol_costs:
table_start defl $
        prices QUOTE, 6
        prices DOLLAR, 2
        prices GREATER, 12
        prices LESS, 20
        prices EQUALS, 10
        prices TIMES, 4
        prices DIVIDE, 3
        prices SEMICOLON, 3
        prices COMMA, 7
        defs table_start + c.0 - $, 0

keyword_costs:
table_start defl $ - QUOTE_IMAGE
        prices k.AT, 6
        prices k.TAB, 6
        prices k.CODE, 9
        prices k.VAL, 17
        prices k.LEN, 12
        prices k.COS, 42
        prices k.TAN, 38
        prices k.ASN, 57
        prices k.ACS, 97
        prices k.INT, 15
        prices k.SQR, 37
        prices k.PEEK, 12
        prices k.USR, 2
        prices k.STR, 50
        prices k.CHR, 26
        prices k.NOT, 7
        prices POWER, 80
        prices k.OR, 6
        prices k.AND, 4
        prices AT_MOST, 17
        prices AT_LEAST, 20
        prices UNEQUAL, 15
        prices k.THEN, 17
        prices k.TO, 5
        prices k.LPRINT, 1
        prices k.SLOW, 3
        prices k.FAST, 3
        prices k.DIM, 11
        prices k.REM, 5
        prices k.FOR, 108
        prices k.GOTO, 11
        prices k.GOSUB, 7
        prices k.NEXT, 91
        prices k.POKE, 12
        prices k.PRINT, 7
        prices k.PLOT, 19
        prices k.RAND, 9
        prices k.UNPLOT, 19
        prices k.CLEAR, 5
        prices k.RETURN, 1
        defs table_start + 256 - $, 0
