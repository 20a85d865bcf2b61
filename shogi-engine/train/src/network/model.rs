//! The network in floating point: its output, and the gradient of its loss.

use std::array::from_fn;
use std::hint::black_box;

use shogi_engine::tuning::network::{HIDDEN, INPUTS, WIDTH};

use super::samples::Sample;
use crate::games::sigmoid;

/// The input that every position has.
pub const BIAS_INPUT: usize = 0;
/// The first row of the dense layer, after room for the inputs of the largest network. Each hidden
/// unit has two rows: one for the side to move, and one for the other side.
pub const DENSE: usize = INPUTS;
/// The row that starts with the hidden units' biases.
pub const BIASES: usize = DENSE + 2 * HIDDEN;
/// The row that starts with the output layer's weights.
pub const OUTPUTS: usize = BIASES + 1;
pub const ROWS: usize = OUTPUTS + 1;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Row {
    pub const ZERO: Row = Row([0.0; WIDTH]);

    #[inline(always)]
    pub fn add(&mut self, other: &Row) {
        self.add_times(other, 1.0);
    }

    #[inline(always)]
    fn add_times(&mut self, other: &Row, times: f32) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own += times * other;
        }
    }
}

/// Every weight, or a gradient for each, in rows of one size.
#[derive(Clone)]
pub struct Model(pub Vec<Row>);

impl Model {
    pub fn zero() -> Model {
        Model(vec![Row::ZERO; ROWS])
    }

    /// Multiplies the inputs' weights by `factor`, and moves the bias so that the mean accumulator
    /// of the `typical` positions stays the same. The lane that goes straight to the output is left alone.
    pub fn shrink(&mut self, factor: f32, typical: &[Sample]) {
        let mut mean = Row::ZERO;
        for inputs in typical.iter().flat_map(Sample::sides) {
            let mut sum = Row::ZERO;
            inputs.iter().for_each(|&input| sum.add(&self.0[usize::from(input)]));
            mean.add_times(&sum, 0.5 / typical.len() as f32);
        }
        for row in &mut self.0[..DENSE] {
            row.0[1..].iter_mut().for_each(|weight| *weight *= factor);
        }
        mean.0[0] = 0.0;
        self.0[BIAS_INPUT].add_times(&mean, 1.0 - factor);
    }
}

/// A model laid out for forward and backward passes.
pub struct Pass<'a> {
    rows: &'a [Row],
    /// The dense weights transposed, so that the forward pass only has to add whole vectors.
    by_lane: [[[f32; HIDDEN]; WIDTH]; 2],
}

/// The output of each layer for one position.
pub struct Activations {
    clipped: [Row; 2],
    squared: [Row; 2],
    hidden: [f32; HIDDEN],
    pub log_odds: f32,
}

impl Activations {
    /// The predicted win probability minus the label.
    #[inline(always)]
    pub fn residual(&self, sample: &Sample) -> f32 {
        sigmoid(self.log_odds) - sample.label
    }
}

impl<'a> Pass<'a> {
    pub fn new(Model(rows): &'a Model) -> Pass<'a> {
        let by_lane =
            from_fn(|side| from_fn(|lane| from_fn(|unit| rows[DENSE + 2 * unit + side].0[lane])));
        Pass { rows, by_lane }
    }

    #[inline(always)]
    pub fn forward(&self, sample: &Sample) -> Activations {
        let (mut clipped, mut squared) = ([Row::ZERO; 2], [Row::ZERO; 2]);
        let mut hidden: [f32; HIDDEN] = from_fn(|unit| self.rows[BIASES].0[unit]);
        let mut log_odds = 0.0;
        for (side, inputs) in sample.sides().into_iter().enumerate() {
            let mut sum = Row::ZERO;
            for &input in inputs {
                sum.add(&self.rows[usize::from(input)]);
            }
            for lane in 0..WIDTH {
                clipped[side].0[lane] = sum.0[lane].clamp(0.0, 1.0);
                squared[side].0[lane] = clipped[side].0[lane].powi(2);
            }
            log_odds += direct_weight(side) * sum.0[0];
        }
        for (squared, by_lane) in squared.iter().zip(&self.by_lane) {
            for (active, weights) in squared.0.iter().zip(by_lane) {
                for (unit, weight) in hidden.iter_mut().zip(weights) {
                    *unit += active * weight;
                }
            }
        }
        // Without this barrier, the ordered sum below stops the loops above from being vectorised.
        let mut hidden = black_box(hidden);
        for (unit, weight) in hidden.iter_mut().zip(&self.rows[OUTPUTS].0) {
            *unit = unit.max(0.0);
            log_odds += *unit * weight;
        }
        Activations { clipped, squared, hidden, log_odds }
    }

    /// Adds `share` times the gradient of the sample's cross-entropy, and returns its residual.
    #[inline(always)]
    pub fn backward(&self, sample: &Sample, share: f32, Model(gradient): &mut Model) -> f32 {
        let activations = self.forward(sample);
        let residual = activations.residual(sample);
        let slope = share * residual;
        let mut active_units = 0_u64;
        for (unit, &active) in activations.hidden.iter().enumerate() {
            gradient[OUTPUTS].0[unit] += slope * active;
            active_units |= u64::from(active > 0.0) << unit;
        }
        let mut squared_gradient = [Row::ZERO; 2];
        while active_units != 0 {
            let unit = active_units.trailing_zeros() as usize;
            let slope = slope * self.rows[OUTPUTS].0[unit];
            gradient[BIASES].0[unit] += slope;
            for (side, squared_gradient) in squared_gradient.iter_mut().enumerate() {
                gradient[DENSE + 2 * unit + side].add_times(&activations.squared[side], slope);
                squared_gradient.add_times(&self.rows[DENSE + 2 * unit + side], slope);
            }
            active_units &= active_units - 1;
        }
        for (side, inputs) in sample.sides().into_iter().enumerate() {
            let mut sum_gradient = squared_gradient[side];
            for (slope, &clipped) in sum_gradient.0.iter_mut().zip(&activations.clipped[side].0) {
                *slope *= if clipped < 1.0 { 2.0 * clipped } else { 0.0 };
            }
            sum_gradient.add_times(&DIRECT_LANE, slope * direct_weight(side));
            for &input in inputs {
                gradient[usize::from(input)].add(&sum_gradient);
            }
        }
        residual
    }
}

/// Selects the accumulator lane that has a skip connection to the output.
const DIRECT_LANE: Row = {
    let mut row = Row::ZERO;
    row.0[0] = 1.0;
    row
};

#[inline(always)]
fn direct_weight(side: usize) -> f32 {
    if side == 0 { 1.0 } else { -1.0 }
}
