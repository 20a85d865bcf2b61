//! The network in floating point: its output, and the gradient of its loss.

use std::array::from_fn;
use std::hint::black_box;

use shogi_engine::tuning::network::{HIDDEN, INPUTS, WIDTH};

use super::samples::Sample;
use crate::games::chance;

/// After the inputs' rows come two for each hidden unit: for the side to move, and for the other.
pub const DENSE: usize = INPUTS;
/// Then a row that starts with the hidden units' biases,
pub const BIASES: usize = DENSE + 2 * HIDDEN;
/// and one that starts with their weights in the output.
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
}

/// A model, made ready to run.
pub struct Pass<'a> {
    rows: &'a [Row],
    /// The dense weights by side and lane, so that the forward pass too only adds whole vectors.
    by_lane: [[[f32; HIDDEN]; WIDTH]; 2],
}

/// What the model makes of one position.
pub struct Activity {
    clipped: [Row; 2],
    squared: [Row; 2],
    hidden: [f32; HIDDEN],
    pub log_odds: f32,
}

impl Activity {
    /// How far the chance of winning is above the label.
    #[inline(always)]
    pub fn miss(&self, sample: &Sample) -> f32 {
        chance(self.log_odds) - sample.label
    }
}

impl<'a> Pass<'a> {
    pub fn new(Model(rows): &'a Model) -> Pass<'a> {
        let by_lane =
            from_fn(|side| from_fn(|lane| from_fn(|unit| rows[DENSE + 2 * unit + side].0[lane])));
        Pass { rows, by_lane }
    }

    #[inline(always)]
    pub fn forward(&self, sample: &Sample) -> Activity {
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
        // Without this the sum below, which must go in order, spoils the vectors above.
        let mut hidden = black_box(hidden);
        for (unit, weight) in hidden.iter_mut().zip(&self.rows[OUTPUTS].0) {
            *unit = unit.max(0.0);
            log_odds += *unit * weight;
        }
        Activity { clipped, squared, hidden, log_odds }
    }

    /// Adds `share` of the gradient of the sample's cross-entropy, and gives its miss.
    #[inline(always)]
    pub fn backward(&self, sample: &Sample, share: f32, Model(gradient): &mut Model) -> f32 {
        let activity = self.forward(sample);
        let miss = activity.miss(sample);
        let slope = share * miss;
        let mut lit = 0_u64;
        for (unit, &active) in activity.hidden.iter().enumerate() {
            gradient[OUTPUTS].0[unit] += slope * active;
            lit |= u64::from(active > 0.0) << unit;
        }
        let mut by_square = [Row::ZERO; 2];
        while lit != 0 {
            let unit = lit.trailing_zeros() as usize;
            let slope = slope * self.rows[OUTPUTS].0[unit];
            gradient[BIASES].0[unit] += slope;
            for (side, by_square) in by_square.iter_mut().enumerate() {
                gradient[DENSE + 2 * unit + side].add_times(&activity.squared[side], slope);
                by_square.add_times(&self.rows[DENSE + 2 * unit + side], slope);
            }
            lit &= lit - 1;
        }
        for (side, inputs) in sample.sides().into_iter().enumerate() {
            let mut by_sum = by_square[side];
            for (slope, &clipped) in by_sum.0.iter_mut().zip(&activity.clipped[side].0) {
                *slope *= if clipped < 1.0 { 2.0 * clipped } else { 0.0 };
            }
            by_sum.add_times(&DIRECT_LANE, slope * direct_weight(side));
            for &input in inputs {
                gradient[usize::from(input)].add(&by_sum);
            }
        }
        miss
    }
}

/// The lane of a sum that also goes straight to the output.
const DIRECT_LANE: Row = {
    let mut row = Row::ZERO;
    row.0[0] = 1.0;
    row
};

#[inline(always)]
fn direct_weight(side: usize) -> f32 {
    if side == 0 { 1.0 } else { -1.0 }
}
