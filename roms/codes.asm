; The ZX81's character codes.

; Gives each name the next code in turn.
number_off macro name
        rept 16
        if nul name
        exitm
        endif
name    equ next_code
next_code defl next_code + 1
        .shift
        endm
        endm

SPACE   equ 00h

next_code defl 0Bh
        number_off QUOTE, POUND, DOLLAR, COLON, QUERY, OPEN, CLOSE, GREATER, LESS, EQUALS
        number_off PLUS, MINUS, TIMES, DIVIDE, SEMICOLON, COMMA, POINT
        number_off c.0, c.1, c.2, c.3, c.4, c.5, c.6, c.7, c.8, c.9
        number_off c.A, c.B, c.C, c.D, c.E, c.F, c.G, c.H, c.I, c.J, c.K, c.L, c.M
        number_off c.N, c.O, c.P, c.Q, c.R, c.S, c.T, c.U, c.V, c.W, c.X, c.Y, c.Z
        number_off k.RND, k.INKEY, k.PI

next_code defl 70h
        number_off KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT, KEY_GRAPHICS, KEY_EDIT, NEWLINE
        number_off KEY_RUBOUT, KEY_NOTHING, KEY_FUNCTION

NUMBER_MARK equ 7Eh             ; after a literal's digits; its five bytes follow
CURSOR_MARK equ 7Fh             ; the original's editor keeps its cursor in the line as this
INVERSE equ 80h

next_code defl 0C0h
        number_off QUOTE_IMAGE, k.AT, k.TAB, k.UNUSED, k.CODE, k.VAL, k.LEN
        number_off k.SIN, k.COS, k.TAN, k.ASN, k.ACS, k.ATN, k.LN, k.EXP, k.INT, k.SQR, k.SGN
        number_off k.ABS, k.PEEK, k.USR, k.STR, k.CHR, k.NOT
        number_off POWER, k.OR, k.AND, AT_MOST, AT_LEAST, UNEQUAL, k.THEN, k.TO, k.STEP
        number_off k.LPRINT, k.LLIST, k.STOP, k.SLOW, k.FAST, k.NEW, k.SCROLL, k.CONT, k.DIM
        number_off k.REM, k.FOR, k.GOTO, k.GOSUB, k.INPUT, k.LOAD, k.LIST, k.LET, k.PAUSE
        number_off k.NEXT, k.POKE, k.PRINT, k.PLOT, k.RUN, k.SAVE, k.RAND, k.IF, k.CLS
        number_off k.UNPLOT, k.CLEAR, k.RETURN, k.COPY

FIRST_STATEMENT equ k.LPRINT
NOT_A_GLYPH equ 40h             ; set in every code that cannot be put on the screen as it is

; Text, with its last character inverted to mark the end.
c._     equ SPACE
c.DOLLAR equ DOLLAR
spell   macro letter
        rept 32
        if nul letter
        exitm
        endif
spelt   defl c. ## letter
        defb spelt
        .shift
        endm
        org $ - 1
        defb spelt + INVERSE
        endm
