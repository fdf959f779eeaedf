//! The network in floating point, fitted by gradient descent with AdamW.

use fastrand::Rng;

use crate::search::network::{
    FIRST, FIRST_UNIT, INPUTS, Inputs, LATER_UNIT, SCORE_UNIT, SECOND, worth,
};

/// Where each group of weights starts, in the order that `Network::from_bytes` reads them.
const FIRST_BIAS: usize = INPUTS * FIRST;
const SECOND_WEIGHTS: usize = FIRST_BIAS + FIRST;
const SECOND_BIAS: usize = SECOND_WEIGHTS + SECOND * FIRST;
const OUTPUT: usize = SECOND_BIAS + SECOND;
const WEIGHTS: usize = OUTPUT + SECOND;

/// Keeps the first layer's sums within 16 bits on a full board.
const LARGEST_WEIGHT: f32 = 3.8;
const BATCH: usize = 512;
const DECAY: f32 = 0.02;

/// A position, and the share of a point that the side to move can expect from it.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) inputs: Inputs,
    pub(super) expectation: f32,
}

/// The share of a point that a score, in the network's units, stands for.
pub(super) fn expectation(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
}

pub(super) struct Learner {
    weights: Vec<f32>,
    /// Running means of each weight's gradient, and of its square.
    momentum: Vec<f32>,
    variance: Vec<f32>,
}

/// What each layer made of a position.
struct Activity {
    first: [f32; FIRST],
    second: [f32; SECOND],
    expectation: f32,
}

impl Learner {
    pub(super) fn new(random: &mut Rng) -> Self {
        let initial = |index| match index {
            FIRST_BIAS..SECOND_WEIGHTS | SECOND_BIAS..OUTPUT => 0.2,
            _ => (random.f32() - 0.5) * 0.2,
        };
        Self {
            weights: (0..WEIGHTS).map(initial).collect(),
            momentum: vec![0.0; WEIGHTS],
            variance: vec![1.0; WEIGHTS],
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let stored = |(index, weight): (usize, &f32)| {
            let unit = if index < SECOND_WEIGHTS {
                FIRST_UNIT
            } else {
                LATER_UNIT
            };
            ((weight * unit).round() as i16).to_le_bytes()
        };
        self.weights.iter().enumerate().flat_map(stored).collect()
    }

    pub(super) fn error(&self, samples: &[Sample]) -> f32 {
        let squared = |sample: &Sample| (self.run(sample).expectation - sample.expectation).powi(2);
        samples.iter().map(squared).sum::<f32>() / samples.len() as f32
    }

    pub(super) fn learn(&mut self, lessons: impl Iterator<Item = Sample>, rate: f32) {
        let mut gradient = vec![0.0; WEIGHTS];
        for (seen, sample) in (1..).zip(lessons) {
            self.add_gradient(&sample, &mut gradient);
            if seen % BATCH == 0 {
                self.descend(&gradient, rate);
                gradient.fill(0.0);
            }
        }
    }

    fn run(&self, sample: &Sample) -> Activity {
        let mut first = [0.0; FIRST];
        first.copy_from_slice(&self.weights[FIRST_BIAS..SECOND_WEIGHTS]);
        for input in sample.inputs.indices() {
            add_scaled(&mut first, &self.weights[input * FIRST..], 1.0);
        }
        let first = first.map(|sum| sum.clamp(0.0, 1.0));
        let second: [f32; SECOND] = std::array::from_fn(|neuron| {
            let sum = dot(&first, &self.weights[SECOND_WEIGHTS + neuron * FIRST..]);
            (sum + self.weights[SECOND_BIAS + neuron]).max(0.0)
        });
        let material: i32 = sample.inputs.indices().map(worth).sum();
        let output = dot(&second, &self.weights[OUTPUT..]) + material as f32 / SCORE_UNIT;
        Activity {
            first,
            second,
            expectation: expectation(output),
        }
    }

    /// Back-propagates the cross-entropy of one sample.
    fn add_gradient(&self, sample: &Sample, gradient: &mut [f32]) {
        let activity = self.run(sample);
        let error = activity.expectation - sample.expectation;
        let mut first_errors = [0.0; FIRST];
        for neuron in (0..SECOND).filter(|&it| activity.second[it] > 0.0) {
            let row = SECOND_WEIGHTS + neuron * FIRST;
            let neuron_error = error * self.weights[OUTPUT + neuron];
            gradient[OUTPUT + neuron] += error * activity.second[neuron];
            gradient[SECOND_BIAS + neuron] += neuron_error;
            add_scaled(&mut gradient[row..], &activity.first, neuron_error);
            add_scaled(&mut first_errors, &self.weights[row..], neuron_error);
        }
        for (error, value) in first_errors.iter_mut().zip(activity.first) {
            *error = if value > 0.0 && value < 1.0 {
                *error
            } else {
                0.0
            };
        }
        for row in sample
            .inputs
            .indices()
            .map(|input| input * FIRST)
            .chain([FIRST_BIAS])
        {
            add_scaled(&mut gradient[row..], &first_errors, 1.0);
        }
    }

    fn descend(&mut self, gradient: &[f32], rate: f32) {
        let means = self.momentum.iter_mut().zip(&mut self.variance);
        for ((weight, &slope), (momentum, variance)) in
            self.weights.iter_mut().zip(gradient).zip(means)
        {
            // The small terms keep an idle weight's means from sinking into slow subnormal numbers.
            *momentum = 0.9 * *momentum + 0.1 * slope + 1e-20;
            *variance = 0.998 * *variance + 0.002 * slope * slope + 1e-10;
            let step = *momentum / variance.sqrt() + DECAY * *weight;
            *weight = (*weight - rate * step).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
        }
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], row: &[f32], scale: f32) {
    for (sum, value) in sums[..FIRST].iter_mut().zip(&row[..FIRST]) {
        *sum += scale * value;
    }
}

/// Adds up in sixteen columns, since the compiler may not reorder one running sum to vectorise it.
#[inline(always)]
fn dot(values: &[f32], weights: &[f32]) -> f32 {
    let mut columns = [0.0; 16];
    for (values, weights) in values
        .as_chunks::<16>()
        .0
        .iter()
        .zip(weights.as_chunks::<16>().0)
    {
        columns = std::array::from_fn(|it| columns[it] + values[it] * weights[it]);
    }
    columns.iter().sum()
}
