//! The transposition table: what the search has already learnt about a position.

use super::score::{self, PROVEN};
use crate::position::Position;

/// Identifies a position, for the table and for noticing repetitions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key(u64);

impl Key {
    #[inline]
    pub(super) fn of(position: &Position) -> Self {
        let mix = |value: u64| {
            let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let own = mix(position.own | (position.turn as u64) << 40);
        Self(mix(mix(own ^ position.other) ^ position.kings))
    }
}

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    AtLeast = 1,
    AtMost,
    Exact,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) score: i16,
    pub(super) depth: u8,
    pub(super) bound: Bound,
    /// The best move's place in the order of generation.
    pub(super) best: Option<u8>,
}

impl Entry {
    /// The score, with a win counted from a root that is `ply` moves above.
    pub(super) fn score_at(&self, ply: i32) -> i32 {
        score::rebased(self.score.into(), -ply)
    }

    /// Whether it settles who wins, which then holds at any depth.
    pub(super) fn is_proof(&self) -> bool {
        let too_weak = if self.score > 0 {
            Bound::AtMost
        } else {
            Bound::AtLeast
        };
        i32::from(self.score).abs() > PROVEN && self.bound != too_weak
    }

    /// This proof, unless a deeper search has found a quicker way to the same end.
    ///
    /// A long win is pieced together from many searches, and a new one may well not find it again.
    pub(super) fn or_quicker(self, deeper: Self) -> Self {
        let same_end = deeper.is_proof() && deeper.score.signum() == self.score.signum();
        if same_end && deeper.score.abs() >= self.score.abs() {
            return deeper;
        }
        Self {
            depth: deeper.depth,
            ..self
        }
    }
}

/// Pairs of slots: the first keeps the deepest entry of this search, the second the newest.
///
/// A slot is a bare word, so that the system can hand over zeroed pages as they are first used.
/// From its low end it holds score (16 bits), depth (8), best move (6), bound (2), age (4) and key.
pub(super) struct Table {
    pairs: Vec<[u64; 2]>,
    age: u64,
}

const NO_MOVE: u8 = 63;
const KEY_SHIFT: u32 = 36;

impl Table {
    pub(super) fn new(bytes: usize) -> Self {
        let pairs = (bytes / size_of::<[u64; 2]>()).max(1);
        Self {
            pairs: vec![[0; 2]; 1 << pairs.ilog2()],
            age: 0,
        }
    }

    /// Lets the entries so far be replaced, however deep they are, unless they are proofs.
    pub(super) fn age(&mut self) {
        self.age = (self.age + 1) % 16;
    }

    fn place(&self, key: Key) -> usize {
        key.0 as usize & (self.pairs.len() - 1)
    }

    #[inline]
    pub(super) fn get(&self, key: Key) -> Option<Entry> {
        let slot = self.pairs[self.place(key)]
            .into_iter()
            .find(|&slot| holds(slot, key))?;
        Some(Entry {
            score: slot as i16,
            depth: (slot >> 16) as u8,
            best: Some((slot >> 24) as u8 & NO_MOVE).filter(|&best| best != NO_MOVE),
            bound: match slot >> 30 & 3 {
                1 => Bound::AtLeast,
                2 => Bound::AtMost,
                3 => Bound::Exact,
                _ => return None,
            },
        })
    }

    #[inline]
    pub(super) fn put(&mut self, key: Key, entry: Entry) {
        let slot = u64::from(entry.score as u16)
            | u64::from(entry.depth) << 16
            | u64::from(entry.best.map_or(NO_MOVE, |best| best.min(NO_MOVE))) << 24
            | (entry.bound as u64) << 30
            | self.age << 32
            | key.0 >> KEY_SHIFT << KEY_SHIFT;
        let place = self.place(key);
        let [deepest, newest] = &mut self.pairs[place];
        let stale = *deepest >> 32 & 15 != self.age && i32::from(*deepest as i16).abs() <= PROVEN;
        if entry.depth >= (*deepest >> 16) as u8 || stale {
            if !holds(*deepest, key) {
                *newest = *deepest;
            }
            *deepest = slot;
        } else if !holds(*deepest, key) {
            *newest = slot;
        } else if entry.is_proof() {
            *deepest = slot;
        }
    }
}

fn holds(slot: u64, key: Key) -> bool {
    (slot ^ key.0) >> KEY_SHIFT == 0
}
