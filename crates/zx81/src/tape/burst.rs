//! Finds the bursts of pulses in a recording's loudness, at whatever level it has.

use super::envelope::Envelope;

/// The level is measured anew this often, in seconds: about every four bits.
const BLOCK: f64 = 0.014;
/// Below this a block is silent: one step of a 16-bit sample.
const SILENCE: f32 = 3e-5;
/// A shorter burst is a click, and a shorter gap a flutter inside a burst.
const GLITCH: f64 = 0.000_45;
/// The least and the most that a frame lasts, at 60 or 50 Hz on a tape that runs fast or slow.
const FRAME: (f64, f64) = (0.013, 0.025);

/// Where a burst may be taken to begin, between the loudness of the gaps and of the bursts: the
/// usual place, a low one for a worn tape whose level sags, and a high one for a tape that crackles.
pub(super) const THRESHOLDS: [f32; 3] = [0.52, 0.2, 0.72];
/// A burst ends at this share of the threshold.
const HYSTERESIS: f32 = 0.7;

/// Seconds from the start of the file.
#[derive(Clone, Copy)]
pub(super) struct Burst {
    pub(super) start: f64,
    pub(super) end: f64,
}

impl Burst {
    pub(super) fn length(&self) -> f64 {
        self.end - self.start
    }

    pub(super) fn middle(&self) -> f64 {
        (self.start + self.end) / 2.0
    }

    /// Whether it comes again a television frame later, and again. The picture returns after a SAVE.
    pub(super) fn is_frame_sync(&self, envelope: &Envelope) -> bool {
        let loudest = |from: f64, to: f64| {
            let readings = envelope
                .readings
                .iter()
                .enumerate()
                .skip((from / envelope.step) as usize);
            let readings = readings.take(((to - from) / envelope.step) as usize);
            let peak = readings.max_by(|a, b| a.1.total_cmp(b.1));
            peak.map_or((from, 0.0), |(at, &level)| {
                (at as f64 * envelope.step, level)
            })
        };
        let (shortest, longest) = FRAME;
        let first = loudest(self.start, self.end);
        let second = loudest(first.0 + shortest, first.0 + longest);
        let third = loudest(second.0 + shortest, second.0 + longest);
        let unevenness = (third.0 - second.0) - (second.0 - first.0);
        second.1.min(third.1) > first.1 / 2.0 && unevenness.abs() < self.length()
    }

    /// How many of its pulses last one `period`, as those of a crackle or a frame sync seldom do.
    pub(super) fn even_pulses(&self, envelope: &Envelope, period: f64) -> usize {
        let first = envelope
            .pulses
            .partition_point(|&time| time < self.start - period / 2.0);
        let pulses = envelope.pulses[first..].windows(2);
        let lengths = pulses
            .take_while(|pulse| pulse[1] < self.end + period / 2.0)
            .map(|pulse| pulse[1] - pulse[0]);
        lengths
            .filter(|length| (length / period - 1.0).abs() < 0.15)
            .count()
    }
}

pub(super) fn bursts(envelope: &Envelope, threshold: f32) -> Vec<Burst> {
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
