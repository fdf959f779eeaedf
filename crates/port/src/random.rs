//! The ROM's RND.

/// A Lehmer generator, whose whole state is the system variable SEED.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Random {
    pub(crate) seed: u16,
}

impl Random {
    /// `INT (RND*limit)`.
    ///
    /// RND is SEED/65536, so the product fits the ZX81's 32-bit mantissa and integers are exact.
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        // 65537 is prime, so the remainder is never zero.
        self.seed = ((75 * (u32::from(self.seed) + 1)) % 65537 - 1) as u16;
        (usize::from(self.seed) * limit) >> 16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_comes_round_once() {
        let mut random = Random { seed: 0 };
        let period = (1..).find(|_| {
            assert!(random.below(49) < 49);
            random.seed == 0
        });
        assert_eq!(period, Some(65536));
    }
}
