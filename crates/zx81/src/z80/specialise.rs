//! Turns a byte that is known at run time into one that is known at compile time.

/// Expands to a `match` that evaluates `$body` with `$byte` a constant in each of its 256 arms.
macro_rules! for_each_value {
    ($byte:ident => $body:expr) => {
        // Unoptimised, the copies fold into nothing smaller, and take minutes to compile.
        if cfg!(not(optimised)) {
            $body
        } else {
            for_each_value!($byte => $body; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
        }
    };
    ($byte:ident => $body:expr; $($high:literal)*) => {
        for_each_value!($byte => $body; $($high: [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15])*)
    };
    ($byte:ident => $body:expr; $($high:literal: [$($low:literal)*])*) => {
        match $byte {
            $($($crate::z80::specialise::Byte::<$high, $low>::VALUE => {
                let $byte = $crate::z80::specialise::Byte::<$high, $low>::VALUE;
                $body
            })*)*
        }
    };
}

/// A byte from its two digits, in a form that a pattern may use.
pub(super) struct Byte<const HIGH: u8, const LOW: u8>;

impl<const HIGH: u8, const LOW: u8> Byte<HIGH, LOW> {
    pub(super) const VALUE: u8 = HIGH << 4 | LOW;
}
