//! The five bytes that the editor hides behind each literal.
//!
//! The ROM builds them a digit at a time in its own arithmetic, so they are often a bit or two
//! from the nearest value. Every step here rounds as that arithmetic does.

use nom::Parser;
use nom::combinator::opt;
use nom::multi::many0;
use nom::sequence::preceded;

use super::charset::{LETTER_E, MINUS, PLUS, POINT, ZERO, is_digit};
use super::scan::{Parsed, next};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this number is too big: the ZX81 stops at about 1.7E38")]
pub(super) struct TooBig;

/// The parts of a literal, as digit values. Any may be empty: the editor takes `.` and `1E`.
pub(super) struct Literal {
    whole: Vec<u8>,
    fraction: Vec<u8>,
    /// The sign's code, if it has one, and the digits.
    exponent: Option<(Option<u8>, Vec<u8>)>,
}

impl Literal {
    /// Reads the literal that `codes` begins with, and returns what follows it.
    pub(super) fn parse(codes: &[u8]) -> Parsed<'_, Self> {
        let digits = || many0(next(is_digit).map(|digit| digit - ZERO));
        let fraction = preceded(next(|code| code == POINT), digits());
        let sign = next(|code| code == PLUS || code == MINUS);
        let exponent = preceded(next(|code| code == LETTER_E), (opt(sign), digits()));
        (digits(), opt(fraction), opt(exponent))
            .map(|(whole, fraction, exponent)| Self {
                whole,
                fraction: fraction.unwrap_or_default(),
                exponent,
            })
            .parse(codes)
    }

    pub(super) fn stored(&self) -> Result<[u8; 5], TooBig> {
        let ten = Float::from(10);
        let mut value = Float::ZERO;
        for &digit in &self.whole {
            value = value.times(ten)?.plus(Float::from(u32::from(digit)))?;
        }
        let mut place = Float::from(1);
        for &digit in &self.fraction {
            place = place.over(ten)?;
            value = value.plus(place.times(Float::from(u32::from(digit)))?)?;
        }
        if let Some((sign, digits)) = &self.exponent {
            let power = digits.iter().fold(0u16, |power, &digit| {
                power.saturating_mul(10).saturating_add(digit.into())
            });
            // By then every value has overflowed or vanished.
            let power = power.min(100);
            let scale = match *sign {
                Some(MINUS) => Float::over,
                _ => Float::times,
            };
            for _ in 0..power / 7 {
                value = scale(value, Float::from(10_000_000))?;
            }
            for _ in 0..power % 7 {
                value = scale(value, ten)?;
            }
        }
        Ok(value.bytes())
    }
}

/// The value of five stored bytes.
pub(crate) fn value([exponent, mantissa @ ..]: [u8; 5]) -> f64 {
    if exponent == 0 {
        return 0.0;
    }
    let bits = u32::from_be_bytes(mantissa);
    let size = f64::from(bits | TOP_BIT) * 2f64.powi(i32::from(exponent) - BIAS - 32);
    if bits & TOP_BIT == 0 { size } else { -size }
}

const TOP_BIT: u32 = 1 << 31;
const BIAS: i32 = 128;

/// Zero, or `mantissa / 2^32 * 2^(exponent - 128)` with the mantissa's top bit set.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Float {
    exponent: i32,
    mantissa: u32,
}

impl From<u32> for Float {
    fn from(whole: u32) -> Self {
        match whole.leading_zeros() {
            32 => Self::ZERO,
            zeros => Self {
                exponent: BIAS + 32 - zeros as i32,
                mantissa: whole << zeros,
            },
        }
    }
}

impl Float {
    const ZERO: Self = Self {
        exponent: 0,
        mantissa: 0,
    };

    fn plus(self, other: Self) -> Result<Self, TooBig> {
        let (large, small) = (self.max(other), self.min(other));
        // The smaller term is rounded as it is aligned, before the sum is.
        let doubled = u64::from(small.mantissa) << 1;
        let aligned = ((doubled >> (large.exponent - small.exponent).min(63)) + 1) >> 1;
        Self::rounded(large.exponent, u64::from(large.mantissa) + aligned)
    }

    fn times(self, other: Self) -> Result<Self, TooBig> {
        let product = u64::from(self.mantissa) * u64::from(other.mantissa);
        Self::rounded(self.exponent + other.exponent - BIAS - 32, product)
    }

    fn over(self, divisor: Self) -> Result<Self, TooBig> {
        // One bit short of what rounding needs whenever the quotient is below 1: hence 0.5's
        // famous 7F 7F FF FF FF.
        let quotient = (u64::from(self.mantissa) << 32) / u64::from(divisor.mantissa);
        Self::rounded(self.exponent - divisor.exponent + BIAS, quotient)
    }

    /// Normalises a mantissa of any width, rounding half up.
    fn rounded(exponent: i32, wide: u64) -> Result<Self, TooBig> {
        if wide == 0 {
            return Ok(Self::ZERO);
        }
        let zeros = wide.leading_zeros();
        let exponent = exponent + 32 - zeros as i32;
        let top = wide << zeros;
        let (exponent, mantissa) = match ((top >> 32) as u32).checked_add(top as u32 >> 31) {
            Some(mantissa) => (exponent, mantissa),
            None => (exponent + 1, TOP_BIT),
        };
        match exponent {
            ..0 => Ok(Self::ZERO),
            0 => Ok(Self {
                exponent: 1,
                mantissa: TOP_BIT,
            }),
            1..=255 => Ok(Self { exponent, mantissa }),
            _ => Err(TooBig),
        }
    }

    fn bytes(self) -> [u8; 5] {
        let [a, b, c, d] = (self.mantissa & !TOP_BIT).to_be_bytes();
        [self.exponent as u8, a, b, c, d]
    }
}
