; The entries that put whole numbers on the original's calculator stack, and take them off or print
; them. Our workspace serves as that stack.

        serves 149Ah, clear_variables
        entry 151Dh
        ld c,a
        ld b,0
        serves 1520h, push_entry
        serves 158Ah, pop_entry
        serves 15CDh, pop_byte_entry
        serves 15DBh, print_number_entry
