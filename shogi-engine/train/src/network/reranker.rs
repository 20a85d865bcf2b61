//! Fits a policy's network: the reranker of standard shogi, or mini's whole policy.

use std::array::from_fn;
use std::mem;

use fastrand::Rng;
use rayon::prelude::*;
use shogi_core::raw::accelerated;
use shogi_engine::tuning::network::policy::RERANKER_ONE;

use super::adam::{AdamW, Moments};
use super::boards::TrainingBoard;
use super::rankings::{Ranker, Ranking};
use super::samples::{self, Choice, PackedGame};

/// A batch has some positions from each of this many games.
const REPLAYS_PER_BATCH: usize = 64;
/// Adam's peak learning rate, which warms up and then decays linearly to zero.
const RATE: f32 = 0.012;
const WARMUP_STEPS: f32 = 20.0;
const ADAM: AdamW = AdamW { betas: [0.8, 0.99], epsilon: 0.2 };
const DECAY: f32 = 0.01;
/// A move whose slope is below this is learnt from only now and then, with this slope.
const LEAST_SLOPE: f32 = 0.01;

/// Improves a network with `N` hidden units in one pass over `games`. Returns the fraction of moves
/// that the policy predicted in the last tenth of the pass.
pub fn fit<B: TrainingBoard, const N: usize>(
    reranker: &mut [[i8; N]],
    ranker: &impl Ranker<B>,
    games: &[PackedGame<B>],
    rng: &mut Rng,
) -> f32 {
    // The noise tells the units apart, and is too small to outlast rounding in an unused row.
    let mut restore = |byte| (f32::from(byte) + 0.9 * (rng.f32() - 0.5)) / RERANKER_ONE as f32;
    let mut weights: Vec<_> = reranker.iter().map(|row| row.map(&mut restore)).collect();
    let mut moments = vec![[[0.0; N]; 2]; weights.len()];
    let mut learners: Vec<_> = (0..rayon::current_num_threads())
        .map(|_| Learner::new(weights.len(), rng.fork()))
        .collect();

    let replays = samples::replays(games, rng);
    let steps = replays.len().div_ceil(REPLAYS_PER_BATCH);
    let (mut positions, mut predicted) = (0_u32, 0_u32);
    for (step, batch) in replays.chunks(REPLAYS_PER_BATCH).enumerate() {
        let shares = batch.par_chunks(batch.len().div_ceil(learners.len()));
        let outcomes = shares.zip(&mut learners).flat_map_iter(|(share, learner)| {
            let mut outcomes = Vec::new();
            for replay in share {
                replay.choices(|choice| {
                    outcomes.extend(accelerated(
                        #[inline(always)]
                        || learner.learn(&weights, ranker, choice),
                    ));
                });
            }
            outcomes
        });
        let outcomes: Vec<bool> = outcomes.collect();
        if step + steps / 10 + 1 >= steps {
            positions += outcomes.len() as u32;
            predicted += outcomes.iter().map(|&it| u32::from(it)).sum::<u32>();
        }
        let warmth = ((step + 1) as f32 / WARMUP_STEPS).min(1.0);
        let rate = RATE * warmth * (1.0 - step as f32 / steps as f32);
        accelerated(
            #[inline(always)]
            || descend(&mut weights, &mut moments, &mut learners, rate),
        );
    }
    for (bytes, row) in reranker.iter_mut().zip(weights) {
        *bytes = row.map(|weight| (weight * RERANKER_ONE as f32).round() as i8);
    }
    predicted as f32 / positions.max(1) as f32
}

/// Takes one step of AdamW with the sum of the learners' gradients, and clears them.
#[inline(always)]
fn descend<B: TrainingBoard, const N: usize>(
    weights: &mut [[f32; N]],
    moments: &mut [Moments<N>],
    learners: &mut [Learner<B, N>],
    rate: f32,
) {
    const LIMIT: f32 = i8::MAX as f32 / RERANKER_ONE as f32;
    for (index, (row, moments)) in weights.iter_mut().zip(moments).enumerate() {
        let mut gradient = [0.0; N];
        for learner in &mut *learners {
            add(&mut gradient, &mem::replace(&mut learner.gradient[index], [0.0; N]));
        }
        ADAM.step(row, moments, &gradient, rate, DECAY);
        *row = row.map(|weight| weight.clamp(-LIMIT, LIMIT));
    }
}

/// One thread's gradient, and its working space.
struct Learner<B: TrainingBoard, const N: usize> {
    gradient: Vec<[f32; N]>,
    rng: Rng,
    ranking: Ranking<B::Move>,
    /// The hidden units of each candidate on the shortlist.
    units: Vec<[f32; N]>,
}

impl<B: TrainingBoard, const N: usize> Learner<B, N> {
    fn new(inputs: usize, rng: Rng) -> Self {
        Learner {
            gradient: vec![[0.0; N]; inputs],
            rng,
            ranking: Ranking::new(),
            units: Vec::new(),
        }
    }

    /// Adds the gradient of the softmax loss, and returns whether the move played was the top
    /// choice. It is `None` for a move that the policy does not rank.
    #[inline(always)]
    fn learn(
        &mut self,
        weights: &[[f32; N]],
        ranker: &impl Ranker<B>,
        choice: &Choice<'_, B>,
    ) -> Option<bool> {
        self.ranking.candidates.clear();
        self.ranking.inputs.clear();
        let played = ranker.rank(choice, &mut self.ranking, &mut self.rng)?;
        self.score(weights);
        let Learner { gradient, rng, ranking, units } = self;
        let (best, Ranking { candidates, inputs, .. }) = (ranking.best_logit(), &*ranking);
        let total: f32 = candidates.iter().map(|it| (it.logit - best).exp()).sum();

        let mut shared = [0.0; N];
        for (candidate, units) in candidates.iter().filter(|it| !it.inputs.is_empty()).zip(units) {
            let mut slope =
                (candidate.logit - best).exp() / total - f32::from(candidate.mv == choice.played);
            if (0.0..LEAST_SLOPE).contains(&slope) {
                if rng.f32() * LEAST_SLOPE > slope {
                    continue;
                }
                slope = LEAST_SLOPE;
            }
            let slopes = from_fn(|unit| f32::from(units[unit] > 0.0) * sign(unit) * slope);
            add(&mut shared, &slopes);
            for &input in &inputs[candidate.inputs.clone()] {
                add(&mut gradient[input], &slopes);
            }
        }
        for &input in &inputs[..ranking.shared] {
            add(&mut gradient[input], &shared);
        }
        Some(candidates[played].logit == best)
    }

    /// Adds the network's output to the logit of each candidate on the shortlist.
    #[inline(always)]
    fn score(&mut self, weights: &[[f32; N]]) {
        let Ranking { candidates, inputs, shared } = &mut self.ranking;
        let shared = sum([0.0; N], weights, &inputs[..*shared]);
        self.units.clear();
        for candidate in candidates.iter_mut().filter(|it| !it.inputs.is_empty()) {
            let units = sum(shared, weights, &inputs[candidate.inputs.clone()]);
            candidate.logit += (0..N).map(|unit| sign(unit) * units[unit].max(0.0)).sum::<f32>();
            self.units.push(units);
        }
    }
}

#[inline(always)]
fn sign(unit: usize) -> f32 {
    if unit.is_multiple_of(2) { 1.0 } else { -1.0 }
}

#[inline(always)]
fn sum<const N: usize>(mut total: [f32; N], weights: &[[f32; N]], inputs: &[usize]) -> [f32; N] {
    for &input in inputs {
        add(&mut total, &weights[input]);
    }
    total
}

#[inline(always)]
fn add<const N: usize>(total: &mut [f32; N], row: &[f32; N]) {
    for unit in 0..N {
        total[unit] += row[unit];
    }
}
