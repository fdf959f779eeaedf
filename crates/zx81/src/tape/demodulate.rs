//! Finds the bits in a recording's loudness.
//!
//! A one is a burst of nine pulses and a zero of four. Level and speed are taken from the
//! recording itself, so only that ratio is assumed. Nothing is guessed: a burst or a gap that fits
//! neither ends the recording there.

use std::ops::Range;

use super::envelope::Envelope;

/// The level is measured anew this often, in seconds: about every four bits.
const BLOCK: f64 = 0.014;
/// Below this a block is silent: one step of a 16-bit sample.
const SILENCE: f32 = 3e-5;
/// A shorter burst is a click, and a shorter gap a flutter inside a burst.
const GLITCH: f64 = 0.000_45;
/// Twice the usual gap between bits, on a slow tape.
const LONGEST_GAP: f64 = 0.003_2;
/// A run of fewer bits is noise: it could not even hold the system variables.
const FEWEST_BITS: usize = 400;
/// The pieces of a damaged recording lie closer together than the silence before a new one.
pub(super) const SHORTEST_LEADER: f64 = 0.25;
/// Just before a run, so few regular bursts are a start that a drop-out has cut off from it.
const FEWEST_LEADING_BITS: usize = 6;

/// Where a burst may be taken to begin, between the loudness of the gaps and of the bursts: the
/// usual place, a low one for a worn tape whose level sags, and a high one for a tape that crackles.
pub(super) const THRESHOLDS: [f32; 3] = [0.52, 0.2, 0.72];
/// A burst ends at this share of the threshold.
const HYSTERESIS: f32 = 0.7;

/// Seconds from the start of the file.
#[derive(Clone, Copy)]
struct Burst {
    start: f64,
    end: f64,
}

impl Burst {
    fn length(&self) -> f64 {
        self.end - self.start
    }
}

/// Bursts that follow one another with no silence.
pub(super) struct Run {
    /// What could be read before the first doubtful bit.
    pub(super) bytes: Vec<u8>,
    /// Whether some bits were left over after the last whole byte.
    pub(super) has_spare_bits: bool,
    /// How many bits were heard, doubtful or not.
    pub(super) bits: usize,
    /// When each byte begins, and then when the last ends.
    times: Vec<f64>,
}

impl Run {
    pub(super) fn time_of(&self, byte: usize) -> f64 {
        self.times[byte.min(self.bytes.len())]
    }

    pub(super) fn start(&self) -> f64 {
        self.times[0]
    }

    pub(super) fn end(&self) -> f64 {
        self.times[self.times.len() - 1]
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
        runs.push(lengths.decode(&bursts[start..end]));
    }
    runs
}

fn bursts(envelope: &Envelope, threshold: f32) -> Vec<Burst> {
    let block = (BLOCK / envelope.step) as usize;
    let levels: Vec<_> = envelope
        .readings
        .chunks(block)
        .map(floor_and_peak)
        .collect();
    let mut bursts: Vec<Burst> = Vec::new();
    let mut is_loud = false;
    for (index, readings) in envelope.readings.chunks(block).enumerate() {
        // The neighbours count, so that the hiss just before the first bit is not turned up.
        let nearby = &levels[index.saturating_sub(1)..levels.len().min(index + 2)];
        let peak = nearby.iter().map(|it| it.1).fold(SILENCE, f32::max);
        let floor = nearby.iter().map(|it| it.0).sum::<f32>() / nearby.len() as f32;
        for (at, &reading) in (index * block..).zip(readings) {
            let now = at as f64 * envelope.step;
            let share = threshold * if is_loud { HYSTERESIS } else { 1.0 };
            let was_loud =
                std::mem::replace(&mut is_loud, reading > floor + share * (peak - floor));
            match bursts.last_mut() {
                _ if !is_loud => {}
                Some(burst) if was_loud || now - burst.end < GLITCH / 2.0 => burst.end = now,
                _ => bursts.push(Burst {
                    start: now,
                    end: now,
                }),
            }
        }
    }
    bursts.retain(|burst| burst.length() > GLITCH);
    bursts.dedup_by(|next, burst| {
        let is_flutter = next.start - burst.end < GLITCH;
        if is_flutter {
            burst.end = next.end;
        }
        is_flutter
    });
    bursts
}

/// The usual loudness of a block's gaps and of its bursts, which a click does not move.
fn floor_and_peak(readings: &[f32]) -> (f32, f32) {
    let mut readings = readings.to_vec();
    let mut percentile = |percent: usize| {
        let rank = readings.len() * percent / 100;
        *readings.select_nth_unstable_by(rank, f32::total_cmp).1
    };
    (percentile(15), percentile(78))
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

    fn bit(&self, burst: &Burst) -> Option<u8> {
        let share = (burst.length() - self.zero) / (self.one - self.zero);
        match share {
            ..0.42 => Some(0),
            0.58..1.7 => Some(1),
            _ => None,
        }
    }

    fn decode(&self, run: &[Burst]) -> Run {
        // To turn one bit into the other, damage must move an edge of its burst by more than this.
        let slack = 0.42 * (self.one - self.zero);
        let gaps = self.gap - slack..self.gap + slack;
        let unbroken = run
            .chunk_by(|a, b| gaps.contains(&(b.start - a.end)))
            .next();
        let bits: Vec<u8> = unbroken
            .unwrap_or(run)
            .iter()
            .map_while(|it| self.bit(it))
            .collect();
        let bytes: Vec<u8> = bits
            .chunks_exact(8)
            .map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit))
            .collect();
        let starts = run.iter().step_by(8).map(|burst| burst.start);
        Run {
            bits: run.len(),
            times: starts.chain([run[run.len() - 1].end]).collect(),
            has_spare_bits: !bits.len().is_multiple_of(8),
            bytes,
        }
    }
}
