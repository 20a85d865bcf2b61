//! AdamW, applied to each input's own weights and to the factorised weights that inputs share.

use std::mem;

use fastrand::Rng;
use rayon::prelude::*;
use shogi_engine::tuning::network::{HIDDEN, WIDTH};

use super::adam::{AdamW, Moments};
use super::cpu;
use super::model::{BIAS_INPUT, BIASES, DENSE, Model, OUTPUTS, ROWS, Row};
use super::sharing::Sharing;

const ADAM: AdamW = AdamW { betas: [0.9, 0.995], epsilon: 2e-5 };
/// Scales the decay of shared and dense weights, which see many more positions than an input's own.
const SHARED_DECAY_FACTOR: f32 = 0.02;
/// Scale the learning rate. An input has several groups, whose steps add up.
const SHARED_RATE_FACTOR: f32 = 0.3;
const DENSE_RATE_FACTOR: f32 = 5.0;
/// The rows that a thread takes at a time.
const CHUNK: usize = 512;

/// One row's change from its starting weights, with Adam's moments for it.
#[derive(Clone, Copy)]
struct AdamRow {
    value: Row,
    moments: Moments<WIDTH>,
}

impl AdamRow {
    const NONE: AdamRow = AdamRow { value: Row::ZERO, moments: [[0.0; WIDTH]; 2] };

    #[inline(always)]
    fn step(&mut self, gradient: &Row, rate: f32, decay: f32) {
        ADAM.step(&mut self.value.0, &mut self.moments, &gradient.0, rate, decay);
    }
}

pub struct Optimiser {
    start: Model,
    model: Model,
    own: Vec<AdamRow>,
    shared: Vec<AdamRow>,
    /// The groups that each row belongs to. `members` is the inverse: the rows of each group.
    groups: Vec<Vec<usize>>,
    members: Vec<Vec<usize>>,
}

impl Optimiser {
    pub fn from_model(start: Model, sharing: Sharing) -> Optimiser {
        let (mut groups, count) = sharing.groups();
        groups.resize(ROWS, Vec::new());
        let mut members = vec![Vec::new(); count];
        for (row, groups) in groups.iter().enumerate() {
            groups.iter().for_each(|&group| members[group].push(row));
        }
        let (own, shared) = (vec![AdamRow::NONE; ROWS], vec![AdamRow::NONE; count]);
        Optimiser { model: start.clone(), start, own, shared, groups, members }
    }

    /// Starts from random weights. They count as a change from zero, so weight decay shrinks them.
    pub fn random(rng: &mut Rng, sharing: Sharing) -> Optimiser {
        let mut start = Model::zero();
        start.0[BIAS_INPUT] = Row([0.5; WIDTH]);
        let mut optimiser = Optimiser::from_model(start, sharing);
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

    /// Takes one descent step with the sum of `gradients`, and clears them.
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
                change.step(&sum, SHARED_RATE_FACTOR * rate, SHARED_DECAY_FACTOR * decay);
            },
        );
        each_pair(
            &mut self.own,
            gradient,
            #[inline(always)]
            |row, change, gradient| {
                let (rate, decay) = match row {
                    ..DENSE => (rate, decay),
                    _ => (DENSE_RATE_FACTOR * rate, SHARED_DECAY_FACTOR * decay),
                };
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
