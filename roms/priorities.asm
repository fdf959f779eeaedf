; A page that gives, for each character code, how loosely it binds as a binary operator.
; The values are opcodes that do no harm, so a stray jump into the page still meets a trap.

next_code defl 40h
        number_off BINDS_SPACE, BINDS_POWER, BINDS_NEGATION, BINDS_PRODUCT, BINDS_SUM
        number_off BINDS_COMPARISON, BINDS_NOT, BINDS_AND, BINDS_OR
BINDS_NOTHING equ TRAP

binds   macro operator, priority
        fill_to PRIORITY_PAGE * 256 + operator
        defb priority
        endm

        binds SPACE, BINDS_SPACE        ; so that only an operator's path has to test for one
        binds GREATER, BINDS_COMPARISON
        binds LESS, BINDS_COMPARISON
        binds EQUALS, BINDS_COMPARISON
        binds PLUS, BINDS_SUM
        binds MINUS, BINDS_SUM
        binds TIMES, BINDS_PRODUCT
        binds DIVIDE, BINDS_PRODUCT
        binds POWER, BINDS_POWER
        binds k.OR, BINDS_OR
        binds k.AND, BINDS_AND
        binds AT_MOST, BINDS_COMPARISON
        binds AT_LEAST, BINDS_COMPARISON
        binds UNEQUAL, BINDS_COMPARISON
