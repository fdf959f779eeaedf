//! Finds the bits in a recording's bursts.
//!
//! A one is a burst of nine pulses and a zero of four. Level and speed are taken from the
//! recording itself, so only that ratio is assumed. Nothing is guessed: a burst or a gap that fits
//! neither, or bits that do not fill the time that they took, end the recording there.

use std::ops::Range;

use super::burst::{Burst, bursts};
use super::envelope::Envelope;
use super::signal::{PULSES_IN_ONE, PULSES_IN_ZERO};

/// Twice the usual gap between bits, on a slow tape.
const LONGEST_GAP: f64 = 0.003_2;
/// A run of fewer bits is noise: it could not even hold the system variables.
const FEWEST_BITS: usize = 400;
/// The pieces of a damaged recording lie closer together than the silence before a new one.
pub(super) const SHORTEST_LEADER: f64 = 0.25;
/// Just before a run, so few regular bursts are a start that a drop-out has cut off from it.
const FEWEST_LEADING_BITS: usize = 6;
/// The tape's speed at a bit is measured over this many on each side.
const NEIGHBOURS: usize = 6;
/// To turn one bit into the other, damage must move an edge by more than this share of the
/// difference between them.
const SLACK: f64 = 0.42;
/// An edge that has moved by less than this share is as it should be.
const CLEAR: f64 = 0.25;
/// So many of a run's last bursts may be no bits, and so out of step. The program's end shows that.
pub(super) const LAST_BITS: usize = 3;

pub(super) struct Bit {
    is_one: bool,
    /// Whether its length and its pulses are as usual on this tape.
    pub(super) is_clear: bool,
    even_pulses: usize,
}

/// Bursts that follow one another with no silence.
pub(super) struct Run {
    /// What could be read before the first doubtful bit.
    pub(super) bytes: Vec<u8>,
    pub(super) bits: Vec<Bit>,
    /// The first byte at which a bit may have been lost or gained.
    pub(super) slip: Option<usize>,
    /// Every bit that was heard, doubtful or not.
    pub(super) bursts: Vec<Burst>,
}

impl Run {
    /// When a byte begins or, for one that was not read, where the reading stopped.
    pub(super) fn time_of(&self, byte: usize) -> f64 {
        match byte < self.bytes.len() {
            true => self.bursts[8 * byte].start,
            false => self.bursts[self.bits.len().saturating_sub(1)].end,
        }
    }

    pub(super) fn start(&self) -> f64 {
        self.bursts[0].start
    }

    pub(super) fn end(&self) -> f64 {
        self.bursts[self.bursts.len() - 1].end
    }
}

pub(super) fn runs(envelope: &Envelope, threshold: f32) -> Vec<Run> {
    let bursts = bursts(envelope, threshold);
    let mut runs = Vec::new();
    // Where each stretch since the last run lies among the bursts. None was a run by itself.
    let mut scraps: Vec<Range<usize>> = Vec::new();
    let mut end = 0;
    for stretch in bursts.chunk_by(|a, b| b.start - a.end < LONGEST_GAP) {
        let mut start = end;
        end += stretch.len();
        let Some(lengths) = Lengths::of(stretch) else {
            scraps.push(start..end);
            continue;
        };
        for scrap in scraps.drain(..).rev() {
            let is_near = bursts[start].start - bursts[scrap.end - 1].end < SHORTEST_LEADER;
            if is_near && scrap.len() >= FEWEST_LEADING_BITS && lengths.fit(&bursts[scrap.clone()])
            {
                start = scrap.start;
            }
        }
        runs.push(lengths.decode(&bursts[start..end], envelope));
    }
    runs
}

/// The usual lengths in one run of bursts, in seconds.
struct Lengths {
    zero: f64,
    one: f64,
    gap: f64,
}

impl Lengths {
    /// `None` unless the bursts are of two lengths, as those of a tone, hiss or speech are not.
    fn of(run: &[Burst]) -> Option<Self> {
        if run.len() < FEWEST_BITS {
            return None;
        }
        let mut lengths: Vec<f64> = run.iter().map(Burst::length).collect();
        lengths.sort_by(f64::total_cmp);
        // However blank the program, the system variables hold more than twenty ones.
        let divide = (lengths[20] + lengths[lengths.len() - 20]) / 2.0;
        let (zeros, ones) = lengths.split_at(lengths.partition_point(|&it| it < divide));
        let mut gaps: Vec<f64> = run.windows(2).map(|it| it[1].start - it[0].end).collect();
        gaps.sort_by(f64::total_cmp);
        let median = |sorted: &[f64]| sorted.get(sorted.len() / 2).copied();
        let found = Self {
            zero: median(zeros)?,
            one: median(ones)?,
            gap: median(&gaps)?,
        };
        (found.fit(run) && (1.6..3.2).contains(&(found.one / found.zero))).then_some(found)
    }

    /// Whether nearly all the bursts are as long as a zero or a one.
    fn fit(&self, bursts: &[Burst]) -> bool {
        let near = |length: f64, usual: f64| (length - usual).abs() < (self.one - self.zero) / 4.0;
        let lengths = bursts.iter().map(Burst::length);
        let regular = lengths.filter(|&it| near(it, self.zero) || near(it, self.one));
        regular.count() * 10 > bursts.len() * 9
    }

    /// A burst's length, on a scale from 0 for a zero to 1 for a one.
    fn share(&self, burst: &Burst) -> f64 {
        (burst.length() - self.zero) / (self.one - self.zero)
    }

    /// How far a gap is from the usual, on the same scale.
    fn gap_error(&self, before: &Burst, after: &Burst) -> f64 {
        (after.start - before.end - self.gap).abs() / (self.one - self.zero)
    }

    fn decode(&self, run: &[Burst], envelope: &Envelope) -> Run {
        let mut bits = self.bits(run, envelope);
        let slips = self.slips(run, &bits);
        // Two zeros as a one, or one bit as the other. A smaller slip may be only the tape's flutter.
        let is_misread = |&&(at, size): &&(usize, f64)| {
            size > 0.75 || run[at - 2..=at].iter().any(|burst| self.share(burst) > 1.3)
        };
        let misread = slips.iter().find(is_misread).map(|slip| slip.0);
        let doubts = [misread, self.first_swapped(run, &bits)];
        bits.truncate(doubts.into_iter().flatten().min().unwrap_or(usize::MAX));
        if let Some(last) = bits.get_mut(run.len() - 1) {
            last.is_clear &= !run[run.len() - 1].is_frame_sync(envelope);
        }
        let byte = |bits: &[Bit]| {
            bits.iter()
                .fold(0, |byte, bit| byte << 1 | u8::from(bit.is_one))
        };
        Run {
            bytes: bits.chunks_exact(8).map(byte).collect(),
            bits,
            slip: slips.first().map(|slip| slip.0 / 8),
            bursts: run.into(),
        }
    }

    /// The bits up to the first burst or gap that has neither length.
    fn bits(&self, run: &[Burst], envelope: &Envelope) -> Vec<Bit> {
        let period = (self.one - self.zero) / (PULSES_IN_ONE - PULSES_IN_ZERO) as f64;
        let bit = |burst| {
            let is_one = self.share(burst) > 0.5;
            let error = self.share(burst) - f64::from(is_one);
            let allowed = if is_one { -SLACK..0.7 } else { -1.0..SLACK };
            allowed.contains(&error).then(|| Bit {
                is_one,
                is_clear: error.abs() < CLEAR,
                even_pulses: burst.even_pulses(envelope, period),
            })
        };
        let unbroken = run.chunk_by(|a, b| self.gap_error(a, b) < SLACK).next();
        let mut bits = Vec::from_iter(unbroken.unwrap_or(run).iter().map_while(bit));
        // Hiss and a low sample rate make pulses uneven, so each tape sets its own standard.
        let fewest = [false, true].map(|is_one| {
            let alike = bits.iter().filter(|bit| bit.is_one == is_one);
            let mut counts = Vec::from_iter(alike.map(|bit| bit.even_pulses));
            counts.sort_unstable();
            counts.get(counts.len() / 100).copied().unwrap_or(0)
        });
        for bit in &mut bits {
            bit.is_clear &= bit.even_pulses >= fewest[usize::from(bit.is_one)];
        }
        bits
    }

    /// Noise cannot change how long the tape takes to pass. A crackle can make two zeros look like
    /// a one, and a drop-out the reverse, but the bits after them then come too late or too soon.
    /// Gives each such bit, and by what share of the difference between a zero and a one.
    fn slips(&self, run: &[Burst], bits: &[Bit]) -> Vec<(usize, f64)> {
        let mut clock = 0.0;
        let due = Vec::from_iter(bits.iter().take(run.len() - LAST_BITS).map(|bit| {
            let period = self.gap + if bit.is_one { self.one } else { self.zero };
            clock += period;
            clock - period / 2.0
        }));
        let took = |from: usize, to: usize| run[to].middle() - run[from].middle();
        let two_zeros_less_a_one = 2.0 * self.zero + self.gap - self.one;
        let slack = (0.6 * two_zeros_less_a_one).max(CLEAR * (self.one - self.zero));
        let is_marred =
            |at: usize| !bits[at].is_clear || self.gap_error(&run[at - 1], &run[at]) > CLEAR;
        // Three steps reach from the bit before the damage to the bit after it.
        let slip = |at: usize| {
            let from = (at - 3).saturating_sub(NEIGHBOURS);
            let to = (at + NEIGHBOURS).min(due.len() - 1);
            let (step, due_step) = (took(at - 3, at), due[at] - due[at - 3]);
            let slowness = (took(from, to) - step) / (due[to] - due[from] - due_step);
            let size = (step / slowness - due_step).abs();
            (size > slack).then_some((at, size / (self.one - self.zero)))
        };
        (3..due.len())
            .filter(|&at| (at - 2..=at).any(is_marred))
            .filter_map(slip)
            .collect()
    }

    /// A zero and a one take the same time in either order. Noise that moves the gap between them
    /// leaves a one that has the pulses of a zero, beside a zero that is too long.
    fn first_swapped(&self, run: &[Burst], bits: &[Bit]) -> Option<usize> {
        let is_false_one =
            |bit: &Bit| bit.is_one && !bit.is_clear && bit.even_pulses <= PULSES_IN_ZERO + 1;
        let is_long_zero = |at: usize| !bits[at].is_one && self.share(&run[at]) > CLEAR / 2.0;
        (1..bits.len().min(run.len() - LAST_BITS)).find(|&at| {
            (is_false_one(&bits[at - 1]) && is_long_zero(at))
                || (is_long_zero(at - 1) && is_false_one(&bits[at]))
        })
    }
}
