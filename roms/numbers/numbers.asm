; Floating point.
;
; A number is five bytes: an exponent e, then a 32-bit mantissa m, high byte first, worth
; m * 2^(e-160). The mantissa's top bit is always 1, so its place holds the sign. Zero has e = 0.
;
; Programs can see every bit of a sum or a product, so everything here rounds as the original ROM
; does. Each file states its rule, and tests/numbers holds the evidence.
;
; Unless it says otherwise, an entry point replaces the number at HL with its result, and takes a
; second operand from DE without changing it. It keeps HL; may change AF, BC, DE, BC', DE' and HL';
; leaves AF', IX, IY, I and R to the display; and fails by jumping to error_overflow or
; error_argument. MEMBOT is scratch, so the interpreter must keep nothing else there.

FP_SIZE equ 5
FP_BIAS equ 128                 ; the exponent of numbers from 1/2 up to 1
FP_WHOLE equ FP_BIAS+32         ; the exponent at which the mantissa's last bit is worth 1

; Scratch numbers. A routine may use one of them if nothing that it calls does.
fp_inner equ MEMBOT             ; for routines that call only the four operations
fp_middle equ MEMBOT+FP_SIZE
fp_outer equ MEMBOT+2*FP_SIZE
fp_last_sum equ MEMBOT+3*FP_SIZE
fp_earlier_sum equ MEMBOT+4*FP_SIZE
fp_operand equ MEMBOT+5*FP_SIZE ; the interpreter's, while an operator is applied
fp_text equ fp_middle           ; a written number, of up to 14 characters
fp_digits equ fp_text+14        ; eleven decimal digits

; The characters of a written number.
FP_CHAR_PLUS equ 15h
FP_CHAR_MINUS equ 16h
FP_CHAR_POINT equ 1Bh
FP_CHAR_0 equ 1Ch
FP_CHAR_E equ 2Ah

        include "mantissa.asm"
        include "add.asm"
        include "multiply.asm"
        include "compare.asm"
        include "integer.asm"
        include "read.asm"
        include "format.asm"
        include "series.asm"
        include "powers.asm"
        include "trigonometry.asm"

fp_half:
        defb 80h,00h,00h,00h,00h
fp_one:
        defb 81h,00h,00h,00h,00h
