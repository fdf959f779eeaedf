//! Five-byte numbers, and a supply of them that leans towards the awkward ones.

use std::fmt;

use fastrand::Rng;

const SIGN: u32 = 1 << 31;
/// The exponent at which the mantissa's last bit is worth 1.
const WHOLE: i32 = 160;

/// A number as the ZX81 stores it. The mantissa's top bit holds the sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    pub(super) exponent: u8,
    mantissa: u32,
}

impl Number {
    /// An exponent out of range gives zero, or is held at the greatest.
    pub(super) fn new(exponent: i32, mantissa: u32) -> Self {
        Self {
            exponent: exponent.clamp(0, 255) as u8,
            mantissa: if exponent > 0 { mantissa } else { 0 },
        }
    }

    pub(super) fn from_bytes([exponent, mantissa @ ..]: [u8; 5]) -> Self {
        let mantissa = u32::from_be_bytes(mantissa);
        Self { exponent, mantissa }
    }

    pub(super) fn bytes(self) -> [u8; 5] {
        let [a, b, c, d] = self.mantissa.to_be_bytes();
        [self.exponent, a, b, c, d]
    }

    pub(super) fn from_hex(text: &str) -> Self {
        let [_, _, _, bytes @ ..] = u64::from_str_radix(text, 16).unwrap().to_be_bytes();
        Self::from_bytes(bytes)
    }

    /// `value`, cut short to 32 bits.
    pub(super) fn of(value: f64) -> Self {
        let bits = value.to_bits();
        let exponent = (bits >> 52 & 0x7FF) as i32 - 1023 + 129;
        let sign = if value < 0.0 { SIGN } else { 0 };
        Self::new(exponent, (bits >> 21) as u32 & !SIGN | sign)
    }

    pub(super) fn value(self) -> f64 {
        let size = f64::from(self.mantissa | SIGN) * 2f64.powi(i32::from(self.exponent) - WHOLE);
        match (self.exponent, self.mantissa & SIGN) {
            (0, _) => 0.0,
            (_, 0) => size,
            _ => -size,
        }
    }

    /// The number that is `steps` last bits further from zero.
    pub(super) fn nudged(self, steps: i64) -> Self {
        let rank = (i64::from(self.exponent) << 31 | i64::from(self.mantissa & !SIGN)) + steps;
        Self::new(
            (rank >> 31) as i32,
            rank as u32 & !SIGN | self.mantissa & SIGN,
        )
    }

    pub(super) fn with_any_sign(self, rng: &mut Rng) -> Self {
        Self::new(self.exponent.into(), self.mantissa ^ rng.u32(..) & SIGN)
    }

    /// A number of the given size whose bits tend to make carries, ties and fast paths.
    pub(super) fn with_exponent(exponent: i32, rng: &mut Rng) -> Self {
        let (bits, low) = (rng.u32(..), (1 << rng.u32(..31)) - 1);
        let mantissa = match rng.u8(..8) {
            0 => rng.u32(..3),
            1 => !rng.u32(..3),
            2 => bits & !low,
            3 => bits | low,
            4 => bits & 0xFF00_0000,
            _ => bits,
        };
        Self::new(exponent, mantissa).with_any_sign(rng)
    }

    pub(super) fn small_whole(rng: &mut Rng) -> Self {
        Self::of(f64::from(rng.i32(-300..300) >> rng.u8(..8)))
    }

    pub(super) fn any(rng: &mut Rng) -> Self {
        let exponent = match rng.u8(..6) {
            0 => return Self::small_whole(rng),
            1 => return Self::of(f64::from(rng.i32(-140_000..140_000)) / 2.0),
            2 => rng.choice([0, 1, 2, 3, 32, 33, 34, 254, 255]).unwrap(),
            3 => rng.i32(0..256),
            _ => rng.i32(120..165),
        };
        Self::with_exponent(exponent, rng)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02x}{:08x}", self.exponent, self.mantissa)
    }
}
