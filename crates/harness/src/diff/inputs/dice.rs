//! Random draws that come out the same on any computer.

use std::ops::{Range, RangeBounds};

use fastrand::Rng;

/// An [`Rng`] without its draws of `usize`, which differ between 32-bit and 64-bit targets.
#[derive(Clone, Debug)]
pub(crate) struct Dice(Rng);

impl Dice {
    pub(crate) fn with_seed(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub(crate) fn bool(&mut self) -> bool {
        self.0.bool()
    }

    pub(crate) fn u8(&mut self, range: impl RangeBounds<u8>) -> u8 {
        self.0.u8(range)
    }

    pub(crate) fn i8(&mut self, range: impl RangeBounds<i8>) -> i8 {
        self.0.i8(range)
    }

    pub(crate) fn u16(&mut self, range: impl RangeBounds<u16>) -> u16 {
        self.0.u16(range)
    }

    pub(crate) fn usize(&mut self, range: Range<usize>) -> usize {
        self.0.u64(range.start as u64..range.end as u64) as usize
    }

    pub(crate) fn choice<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.usize(0..items.len())])
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.usize(0..last + 1));
        }
    }
}
