//! The forty keys, in eight half-rows of five. Three keys do not make a ghost of a fourth.

/// A key of the ZX81, declared in the order of the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Key {
    Shift, Z, X, C, V,
    A, S, D, F, G,
    Q, W, E, R, T,
    Digit1, Digit2, Digit3, Digit4, Digit5,
    Digit0, Digit9, Digit8, Digit7, Digit6,
    P, O, I, U, Y,
    Newline, L, K, J, H,
    Space, Period, M, N, B,
}

impl Key {
    /// The keys as they lie on the case, from the top left.
    #[rustfmt::skip]
    pub const LAYOUT: [[Key; 10]; 4] = {
        use Key::*;
        [
            [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0],
            [Q, W, E, R, T, Y, U, I, O, P],
            [A, S, D, F, G, H, J, K, L, Newline],
            [Shift, Z, X, C, V, B, N, M, Period, Space],
        ]
    };
}

/// The keys that are down: a bit for each, in the order of [`Key`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keyboard(u64);

impl Keyboard {
    pub(crate) fn holding(keys: &[Key]) -> Self {
        Self(keys.iter().fold(0, |down, &key| down | 1 << key as u8))
    }

    /// The five column lines, active low, when the half-rows whose bit is 0 are selected.
    pub(crate) fn columns(self, half_rows: u8) -> u8 {
        if self.0 == 0 {
            return 0x1F;
        }
        let down = (0..8)
            .filter(|half_row| half_rows >> half_row & 1 == 0)
            .fold(0, |down, half_row| down | self.0 >> (5 * half_row));
        !down as u8 & 0x1F
    }
}
