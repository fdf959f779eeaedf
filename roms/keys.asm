; What each key means, by half-rows, outermost key first. Programs that scan the keyboard
; themselves look keys up here, so the tables are where the original has them.

plain_keys:
        defb      c.Z, c.X, c.C, c.V
        defb c.A, c.S, c.D, c.F, c.G
        defb c.Q, c.W, c.E, c.R, c.T
        defb c.1, c.2, c.3, c.4, c.5
        defb c.0, c.9, c.8, c.7, c.6
        defb c.P, c.O, c.I, c.U, c.Y
        defb NEWLINE, c.L, c.K, c.J, c.H
        defb SPACE, POINT, c.M, c.N, c.B

shifted_keys:
        defb COLON, SEMICOLON, QUERY, DIVIDE
shifted_a:
        defb k.STOP, k.LPRINT, k.SLOW, k.FAST, k.LLIST
        defb QUOTE_IMAGE, k.OR, k.STEP, AT_MOST, UNEQUAL
        defb KEY_EDIT, k.AND, k.THEN, k.TO, KEY_LEFT
        defb KEY_RUBOUT, KEY_GRAPHICS, KEY_RIGHT, KEY_UP, KEY_DOWN
        defb QUOTE, CLOSE, OPEN, DOLLAR, AT_LEAST
        defb KEY_FUNCTION, EQUALS, PLUS, MINUS, POWER
        defb POUND, COMMA, GREATER, LESS, TIMES

function_keys:
        defb k.LN, k.EXP, k.AT, KEY_NOTHING
        defb k.ASN, k.ACS, k.ATN, k.SGN, k.ABS
        defb k.SIN, k.COS, k.TAN, k.INT, k.RND
        defs 10, KEY_NOTHING
        defb k.TAB, k.PEEK, k.CODE, k.CHR, k.STR
        defb KEY_NOTHING, k.USR, k.LEN, k.VAL, k.SQR
        defb KEY_NOTHING, KEY_NOTHING, k.PI, k.NOT, k.INKEY

; Shifted keys in graphics mode, from A to H. The others give their usual symbol inverted.
graphics_keys:
        defb 08h, 0Ah, 09h, 8Ah, 89h
        defb 81h, 82h, 07h, 84h, 06h
        defb 01h, 02h, 87h, 04h, 05h
        defb KEY_RUBOUT, KEY_NOTHING, 85h, 03h, 83h
        defb QUOTE + INVERSE, CLOSE + INVERSE, OPEN + INVERSE, DOLLAR + INVERSE, 86h
graphics_l equ $ + 1            ; the one byte here that is not the original's
        defb KEY_NOTHING, EQUALS + INVERSE, PLUS + INVERSE, MINUS + INVERSE, 88h
GRAPHICS_KEYS equ $ - graphics_keys
