; How much longer the original takes than we do, in hundreds of T-states. README.md has the method.
; The costs were fitted together, so one alone is not the time of anything.

; Arithmetic.
COST_SUM equ 6                  ; or a difference or comparison
COST_CANCELLING equ 23          ; on top of that, if it comes to 0
COST_NEGATIVE_INT equ 76
COST_PI equ 18
COST_RND equ 364

; Functions, which are built from each other as the original's were seen to be.
COST_ANGLE equ 842              ; SIN or COS; TAN is both
COST_ATN equ 1163               ; and ASN and ACS, which also take a root
COST_LN equ 1699                ; a root or a power is LN and EXP
COST_EXP equ 772
COST_TERM_AT_ZERO equ 49        ; each term of a polynomial

; Numbers as text.
COST_ZERO_TEXT equ 17           ; any number
COST_NUMBER_TEXT equ 2996       ; on top of that, unless it is 0
COST_SCALING equ 152            ; each step by a power of ten
COST_DIGIT equ 69
COST_FRACTION_DIGIT equ 107
COST_EXPONENT equ 206

; Variables.
COST_VARIABLE equ 4
COST_LONG_NAME equ 4
COST_ELEMENT equ 33
COST_NEW_NUMBER equ 18
COST_NEW_LOOP equ 48
COST_SKIPPED_LINE equ 2         ; in a loop that runs no times
COST_CLOSING equ 7              ; a gap in memory

; Strings.
COST_STRING_VARIABLE equ 5
COST_STRING_ROW equ 18
COST_SLICE equ 4
COST_STRING_OPERATOR equ 12
COST_STRING_ASSIGNMENT equ 7
COST_FIXED_ASSIGNMENT equ 8

; Machine code. The rest of USR's cost is spent before the code is entered.
COST_USR_RETURN equ 5

; The screen.
COST_CLS equ 2117
COST_MISSING_SPACE equ 10

; What each code in a line's text costs, if anything.
prices  macro code, cost
        defs table_start + code - $, 0
        defb cost
        endm

literal_cost:
        defb 5

symbol_costs:
table_start defl $
        prices QUOTE, 6
        prices DOLLAR, 2
        prices GREATER, 9
        prices LESS, 17
        prices EQUALS, 9
        prices TIMES, 5
        prices DIVIDE, 9
        prices SEMICOLON, 3
        prices COMMA, 7
        defs table_start + c.0 - $, 0

keyword_costs:
table_start defl $ - QUOTE_IMAGE
        prices k.AT, 6
        prices k.TAB, 6
        prices k.CODE, 6
        prices k.VAL, 21
        prices k.LEN, 13
        prices k.COS, 42
        prices k.TAN, 38
        prices k.ASN, 57
        prices k.ACS, 97
        prices k.INT, 15
        prices k.SQR, 37
        prices k.PEEK, 13
        prices k.USR, 5
        prices k.STR, 56
        prices k.CHR, 25
        prices k.NOT, 5
        prices POWER, 80
        prices k.OR, 4
        prices AT_MOST, 14
        prices AT_LEAST, 17
        prices UNEQUAL, 12
        prices k.THEN, 16
        prices k.TO, 5
        prices k.LPRINT, 1
        prices k.SLOW, 3
        prices k.FAST, 3
        prices k.DIM, 13
        prices k.REM, 5
        prices k.FOR, 110
        prices k.GOTO, 11
        prices k.GOSUB, 7
        prices k.NEXT, 101
        prices k.POKE, 11
        prices k.PRINT, 7
        prices k.PLOT, 16
        prices k.RAND, 9
        prices k.UNPLOT, 16
        prices k.CLEAR, 5
        prices k.RETURN, 1
        defs table_start + 256 - $, 0
