//! Converts between the model's floating-point weights and the engine's quantised ones.

use shogi_engine::tuning::network::{ACTIVE_ONE, CENTIPAWNS, DENSE_ONE, ONE, WIDTH, Weights};

use super::model::{BIASES, DENSE, Model, OUTPUTS};
use crate::Fallible;

const BIAS_ONE: f32 = (ACTIVE_ONE * DENSE_ONE) as f32;
/// The inputs' weights are multiples of this, so that the file compresses well for the browser page.
/// Their first lane is exact, since it goes straight to the output.
const ROW_STEP: f32 = 4.0;

/// The weights of a network with a number of `inputs`, and no policy.
pub fn round(Model(rows): &Model, inputs: usize) -> Fallible<Weights> {
    let (mut weights, mut fits) = (Weights::zero(inputs, 0), true);
    each_i16(&mut weights, |short, row, lane, one| {
        let step = if row < DENSE && lane > 0 { ROW_STEP } else { 1.0 };
        let scaled = (rows[row].0[lane] * one / step).round() * step;
        fits &= scaled.abs() <= i16::MAX.into();
        *short = scaled as i16;
    });
    for (bias, float) in weights.biases.iter_mut().zip(rows[BIASES].0) {
        let scaled = (float * BIAS_ONE).round();
        fits &= scaled.abs() <= i32::MAX as f32;
        *bias = scaled as i32;
    }
    if fits { Ok(weights) } else { Err("training diverged: try a lower --rate".into()) }
}

pub fn restore(weights: &Weights) -> Model {
    let Model(mut rows) = Model::zero();
    each_i16(&mut weights.clone(), |short, row, lane, one| {
        rows[row].0[lane] = f32::from(*short) / one;
    });
    for (float, bias) in rows[BIASES].0.iter_mut().zip(weights.biases) {
        *float = bias as f32 / BIAS_ONE;
    }
    Model(rows)
}

/// Calls `visit` with each 16-bit weight, its row and lane in a model, and its quantisation scale.
fn each_i16(weights: &mut Weights, mut visit: impl FnMut(&mut i16, usize, usize, f32)) {
    for (row, shorts) in weights.rows.iter_mut().enumerate() {
        for (lane, short) in shorts.0.iter_mut().enumerate() {
            visit(short, row, lane, ONE.into());
        }
    }
    for (pair, shorts) in weights.dense.iter_mut().enumerate() {
        for (index, short) in shorts.0.iter_mut().enumerate() {
            let (unit, source) = (index / 2, 2 * pair + index % 2);
            visit(short, DENSE + 2 * unit + source / WIDTH, source % WIDTH, DENSE_ONE as f32);
        }
    }
    for (unit, short) in weights.outputs.iter_mut().enumerate() {
        visit(short, OUTPUTS, unit, CENTIPAWNS as f32);
    }
}
