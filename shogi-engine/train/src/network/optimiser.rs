//! Adam with decoupled decay, over each input's own weights and those that it shares.

use std::mem;

use fastrand::Rng;
use rayon::prelude::*;
use shogi_engine::tuning::network::{HIDDEN, INPUTS, WIDTH};

use super::model::{BIASES, DENSE, Model, OUTPUTS, ROWS, Row};
use super::{cpu, sharing};

/// The rates of decay for the gradient and for its square.
const MEMORY: [f32; 2] = [0.9, 0.995];
/// Gradients far below this move a weight little, which holds back inputs that are seldom seen.
const EPSILON: f32 = 1e-7;
/// Shared and dense weights see many more positions than an input's own, and decay this much less.
const COMMON_DECAY: f32 = 0.1;
/// The rows that a thread takes at a time.
const CHUNK: usize = 512;

/// How far one row has moved from where it started.
#[derive(Clone, Copy)]
struct Change {
    value: Row,
    mean: Row,
    square: Row,
}

impl Change {
    const NONE: Change = Change { value: Row::ZERO, mean: Row::ZERO, square: Row::ZERO };

    #[inline(always)]
    fn step(&mut self, gradient: &Row, rate: f32, decay: f32) {
        for lane in 0..WIDTH {
            let (mean, square) = (&mut self.mean.0[lane], &mut self.square.0[lane]);
            // The tiny terms keep both away from subnormal numbers, which are slow.
            let slope = gradient.0[lane] + 1e-15;
            *mean += (1.0 - MEMORY[0]) * (slope - *mean);
            *square += (1.0 - MEMORY[1]) * (slope * slope - *square);
            let value = &mut self.value.0[lane];
            *value -= rate * (*mean / (square.sqrt() + EPSILON) + decay * *value);
        }
    }
}

pub struct Optimiser {
    start: Model,
    model: Model,
    own: Vec<Change>,
    shared: Vec<Change>,
    /// For each row its groups, and for each group its rows.
    groups: Vec<Vec<usize>>,
    members: Vec<Vec<usize>>,
}

impl Optimiser {
    pub fn from_model(start: Model) -> Optimiser {
        let (mut groups, count) = sharing::groups();
        groups.resize(ROWS, Vec::new());
        let mut members = vec![Vec::new(); count];
        for (row, groups) in groups.iter().enumerate() {
            groups.iter().for_each(|&group| members[group].push(row));
        }
        let (own, shared) = (vec![Change::NONE; ROWS], vec![Change::NONE; count]);
        Optimiser { model: start.clone(), start, own, shared, groups, members }
    }

    /// The randomness counts as a change from zero, so that decay wears it away.
    pub fn random(rng: &mut Rng) -> Optimiser {
        let mut start = Model::zero();
        start.0[0] = Row([0.5; WIDTH]);
        let mut optimiser = Optimiser::from_model(start);
        for (row, change) in optimiser.own.iter_mut().enumerate() {
            let spread = match row {
                ..DENSE => 0.02,
                BIASES => 0.0,
                OUTPUTS => (3.0 / HIDDEN as f32).sqrt(),
                _ => (3.0 / WIDTH as f32).sqrt(),
            };
            change.value.0.fill_with(|| spread * (2.0 * rng.f32() - 1.0));
        }
        optimiser.step(&mut [Model::zero()], 0.0, 0.0);
        optimiser
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Steps against the sum of `gradients`, and clears them.
    pub fn step(&mut self, gradients: &mut [Model], rate: f32, decay: f32) {
        let [Model(gradient), others @ ..] = gradients else { return };
        for Model(other) in others {
            each_pair(
                gradient,
                other,
                #[inline(always)]
                |_, sum, part| sum.add(&mem::replace(part, Row::ZERO)),
            );
        }
        each_pair(
            &mut self.shared,
            &mut self.members,
            #[inline(always)]
            |_, change, members| {
                let mut sum = Row::ZERO;
                for &row in members.iter() {
                    sum.add(&gradient[row]);
                }
                change.step(&sum, rate, COMMON_DECAY * decay);
            },
        );
        each_pair(
            &mut self.own,
            gradient,
            #[inline(always)]
            |row, change, gradient| {
                let decay = if row < INPUTS { decay } else { COMMON_DECAY * decay };
                change.step(&mem::replace(gradient, Row::ZERO), rate, decay);
            },
        );
        each_pair(
            &mut self.model.0,
            &mut self.own,
            #[inline(always)]
            |row, weights, change| {
                let mut sum = self.start.0[row];
                sum.add(&change.value);
                for &group in &self.groups[row] {
                    sum.add(&self.shared[group].value);
                }
                *weights = sum;
            },
        );
    }
}

/// Calls `visit` with each index and the two items there, on all cores.
fn each_pair<A: Send, B: Send>(
    a: &mut [A],
    b: &mut [B],
    visit: impl Fn(usize, &mut A, &mut B) + Sync,
) {
    a.par_chunks_mut(CHUNK).zip(b.par_chunks_mut(CHUNK)).enumerate().for_each(|(chunk, (a, b))| {
        cpu::widest(
            #[inline(always)]
            || {
                for (index, (a, b)) in a.iter_mut().zip(b).enumerate() {
                    visit(chunk * CHUNK + index, a, b);
                }
            },
        );
    });
}
