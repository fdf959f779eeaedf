//! How loud a recording is, from moment to moment, at the pitch of the ZX81's pulses, and when each
//! pulse begins.
//!
//! Loudness is blind to polarity and to the shape into which a recorder has bent each pulse.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};
use std::ops::RangeInclusive;

/// The pulses repeat at 3.3 kHz. This band leaves room for a wrong speed, and shuts out hum and hiss.
const BAND_HZ: (f32, f32) = (1_800.0, 4_600.0);
/// Samples a second.
pub(super) const RATES: RangeInclusive<usize> = 11_025..=384_000;
/// Readings a second, or a little more.
const READINGS: u32 = 11_025;
/// What is left of the pulses' own ripple lies above this.
const SMOOTHING_HZ: f32 = 900.0;
/// The smoothing makes loudness lag by this many seconds.
const LAG: f64 = 0.000_25;

#[derive(Clone)]
pub(super) struct Envelope {
    high_pass: Biquad,
    low_pass: Biquad,
    smoothing: Biquad,
    samples_a_reading: u32,
    until_reading: u32,
    last_tone: f32,
    /// When the tone rises through zero, by the clock of the readings.
    pub(super) pulses: Vec<f64>,
    /// Seconds between readings.
    pub(super) step: f64,
    /// 1.0 is full scale.
    pub(super) readings: Vec<f32>,
}

impl Envelope {
    pub(super) fn new(sample_rate: u32) -> Self {
        let samples_a_reading = (sample_rate / READINGS).max(1);
        let per_sample = |hertz| hertz / sample_rate as f32;
        Self {
            high_pass: Biquad::new(Pass::High, per_sample(BAND_HZ.0)),
            low_pass: Biquad::new(Pass::Low, per_sample(BAND_HZ.1)),
            smoothing: Biquad::new(Pass::Low, per_sample(SMOOTHING_HZ)),
            samples_a_reading,
            until_reading: samples_a_reading,
            last_tone: 0.0,
            pulses: Vec::new(),
            step: f64::from(samples_a_reading) / f64::from(sample_rate),
            readings: Vec::new(),
        }
    }

    pub(super) fn hear(&mut self, sample: f32) {
        // One wild floating-point sample would otherwise stay in the filters for good.
        let sample = if sample.abs() < 1e9 { sample } else { 0.0 };
        let tone = self.low_pass.filter(self.high_pass.filter(sample));
        let before = std::mem::replace(&mut self.last_tone, tone);
        if before < 0.0 && tone >= 0.0 {
            let early = f64::from(tone / (tone - before)) + f64::from(self.until_reading - 1);
            let reading = self.readings.len() as f64 - early / f64::from(self.samples_a_reading);
            self.pulses.push(reading * self.step + LAG);
        }
        let loudness = self.smoothing.filter(tone.abs());
        self.until_reading -= 1;
        if self.until_reading == 0 {
            self.until_reading = self.samples_a_reading;
            self.readings.push(loudness);
        }
    }
}

enum Pass {
    Low,
    High,
}

/// A second-order Butterworth filter.
#[derive(Clone)]
struct Biquad {
    forward: [f32; 3],
    back: [f32; 2],
    state: [f32; 2],
}

impl Biquad {
    /// `corner` is in cycles a sample.
    fn new(pass: Pass, corner: f32) -> Self {
        let (sin, cos) = (TAU * corner).sin_cos();
        let damping = sin * FRAC_1_SQRT_2;
        let (outer, middle) = match pass {
            Pass::Low => ((1.0 - cos) / 2.0, 1.0 - cos),
            Pass::High => ((1.0 + cos) / 2.0, -1.0 - cos),
        };
        let scaled = |it| it / (1.0 + damping);
        Self {
            forward: [outer, middle, outer].map(scaled),
            back: [-2.0 * cos, 1.0 - damping].map(scaled),
            state: [0.0; 2],
        }
    }

    fn filter(&mut self, input: f32) -> f32 {
        // In pure silence the state would decay into subnormal numbers, which are very slow.
        let output = self.forward[0] * input + self.state[0] + 1e-15;
        self.state = [
            self.forward[1] * input - self.back[0] * output + self.state[1],
            self.forward[2] * input - self.back[1] * output,
        ];
        output
    }
}
