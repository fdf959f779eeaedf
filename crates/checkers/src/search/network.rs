//! The evaluation: a count of material, corrected by a small neural network.
//!
//! The network sees the board from the side to move, as 128 inputs: four kinds of piece on 32
//! squares. Two hidden layers lead to one output. `examples/train` makes the weights by self-play.

use std::array;

use wide::{f32x8, i16x16, i32x8};

use crate::position::Position;
use crate::square::{Side, packed};

pub(crate) const INPUTS: usize = 128;
pub(crate) const FIRST: usize = 192;
pub(crate) const SECOND: usize = 16;

/// What 1.0 is stored as, in the first layer and in the later ones.
pub(crate) const FIRST_UNIT: f32 = 256.0;
pub(crate) const LATER_UNIT: f32 = 1024.0;

/// The score that an output of 1.0 adds. It multiplies the odds of winning by e.
pub(crate) const SCORE_UNIT: f32 = 50.0;

const MAN: i32 = 100;
const CROWN: i32 = 30;

const LANES: usize = 16;

/// One value for each neuron of the first layer.
type Row = [i16x16; FIRST / LANES];

struct Network {
    first: Vec<Row>,
    first_bias: Row,
    second: [Row; SECOND],
    second_bias: [f32x8; SECOND / 8],
    output: [f32x8; SECOND / 8],
}

impl Network {
    /// Reads little-endian 16-bit weights, in the order of the fields.
    fn from_bytes(bytes: &[u8]) -> Self {
        let mut pairs = bytes.as_chunks().0.iter();
        let mut next = || i16::from_le_bytes(*pairs.next().expect("every connection has a weight"));
        let mut row = || array::from_fn(|_| i16x16::new(array::from_fn(|_| next())));
        let first = (0..INPUTS).map(|_| row()).collect();
        let first_bias = row();
        let second = array::from_fn(|_| row());
        let mut floats = |_| f32x8::new(array::from_fn(|_| f32::from(next()) / LATER_UNIT));
        Self {
            first,
            first_bias,
            second,
            second_bias: array::from_fn(&mut floats),
            output: array::from_fn(&mut floats),
        }
    }

    fn output(&self, sums: &Row) -> f32 {
        let active = sums.map(|sum| sum.max(i16x16::ZERO).min(i16x16::splat(FIRST_UNIT as i16)));
        let mut second = [0; SECOND];
        for (sum, weights) in second.iter_mut().zip(&self.second) {
            let products = active
                .iter()
                .zip(weights)
                .map(|(active, &weight)| active.dot(weight));
            *sum = products
                .fold(i32x8::ZERO, |sum, product| sum + product)
                .reduce_add();
        }
        let mut output = f32x8::ZERO;
        for (half, &sums) in second.as_chunks().0.iter().enumerate() {
            let value = i32x8::new(sums).round_float() * (1.0 / (FIRST_UNIT * LATER_UNIT));
            output += (value + self.second_bias[half]).fast_max(f32x8::ZERO) * self.output[half];
        }
        output.reduce_add()
    }
}

/// The inputs that are on: the mover's men and kings, then the other side's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Inputs(u128);

impl Inputs {
    #[inline]
    pub(crate) fn of(position: &Position) -> Self {
        let planes = [position.own, position.other, position.kings].map(packed);
        // Turning the board round for White lets one set of weights serve both sides.
        let [own, other, kings] = match position.turn {
            Side::Black => planes,
            Side::White => planes.map(u32::reverse_bits),
        };
        let side = |pieces: u32| u128::from(pieces & !kings) | u128::from(pieces & kings) << 32;
        Self(side(own) | side(other) << 64)
    }

    #[inline]
    pub(crate) fn indices(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let index = (self.0 != 0).then(|| self.0.trailing_zeros())?;
            self.0 &= self.0 - 1;
            Some(index as usize)
        })
    }

    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// What the piece behind an input adds to the count of material.
pub(crate) fn worth(input: usize) -> i32 {
    [MAN, MAN + CROWN, -MAN, -MAN - CROWN][input / 32 % 4]
}

/// The first layer's sums for the position last scored. The next differs by a few pieces only.
#[derive(Clone)]
struct Recent {
    inputs: Inputs,
    sums: Row,
    material: i32,
}

pub(crate) struct Evaluator {
    network: Box<Network>,
    /// One for each side to move.
    recent: [Recent; 2],
}

impl Evaluator {
    pub(crate) fn new(weights: &[u8]) -> Self {
        let network = Box::new(Network::from_bytes(weights));
        let empty = Recent {
            inputs: Inputs::default(),
            sums: network.first_bias,
            material: 0,
        };
        Self {
            network,
            recent: [empty.clone(), empty],
        }
    }

    /// The worth of a position with no capture due, to the side to move. A man is about 100.
    pub(crate) fn score(&mut self, position: &Position) -> i32 {
        let recent = &mut self.recent[position.turn as usize];
        let inputs = Inputs::of(position);
        let mut sums = recent.sums;
        for gone in recent.inputs.without(inputs).indices() {
            sums.iter_mut()
                .zip(&self.network.first[gone])
                .for_each(|(sum, &weight)| *sum -= weight);
            recent.material -= worth(gone);
        }
        for new in inputs.without(recent.inputs).indices() {
            sums.iter_mut()
                .zip(&self.network.first[new])
                .for_each(|(sum, &weight)| *sum += weight);
            recent.material += worth(new);
        }
        (recent.inputs, recent.sums) = (inputs, sums);
        recent.material + (self.network.output(&sums) * SCORE_UNIT) as i32
    }
}
