//! Fits the policy's reranker, which corrects the linear model's logits for its shortlist.

use std::array::from_fn;
use std::mem;
use std::ops::Range;

use fastrand::Rng;
use rayon::prelude::*;
use shogi_core::raw::{PackedMove, accelerated};
use shogi_engine::tuning::network::policy::{self, Details, RERANKER_ONE, RerankerRow, UNITS};

use super::adam::{AdamW, Moments};
use super::samples::{self, Choice, PackedGame};

/// A batch has some positions from each of this many games.
const REPLAYS_PER_BATCH: usize = 64;
/// Adam's peak learning rate, which warms up and then decays linearly to zero.
const RATE: f32 = 0.012;
const WARMUP_STEPS: f32 = 20.0;
const ADAM: AdamW = AdamW { betas: [0.8, 0.99], epsilon: 0.2 };
const DECAY: f32 = 0.01;
/// How far below the best logit a shortlist ends. It varies, as it does in the search.
const SHORTLIST: Range<f32> = 3.5..6.0;
/// A move whose slope is below this is learnt from only now and then, with this slope.
const LEAST_SLOPE: f32 = 0.01;

type Row = [f32; UNITS];
const ZERO: Row = [0.0; UNITS];

/// Improves `reranker`, which may be empty, in one pass over `games`. Returns the fraction of moves
/// that it and the `linear` model predicted in the last tenth of the pass.
pub fn fit(
    reranker: &mut Vec<RerankerRow>,
    linear: &[i16],
    games: &[PackedGame],
    rng: &mut Rng,
) -> f32 {
    reranker.resize(policy::RERANKER_INPUTS, [0; UNITS]);
    // The noise tells the units apart, and is too small to outlast rounding in an unused row.
    let mut restore = |byte| (f32::from(byte) + 0.9 * (rng.f32() - 0.5)) / RERANKER_ONE as f32;
    let mut weights: Vec<Row> = reranker.iter().map(|row| row.map(&mut restore)).collect();
    let mut moments = vec![[ZERO; 2]; weights.len()];
    let mut learners: Vec<_> =
        (0..rayon::current_num_threads()).map(|_| Learner::new(rng.fork())).collect();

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
                        || learner.learn(&weights, linear, choice),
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
fn descend(
    weights: &mut [Row],
    moments: &mut [Moments<UNITS>],
    learners: &mut [Learner],
    rate: f32,
) {
    const LIMIT: f32 = i8::MAX as f32 / RERANKER_ONE as f32;
    for (index, (row, moments)) in weights.iter_mut().zip(moments).enumerate() {
        let mut gradient = ZERO;
        for learner in &mut *learners {
            add(&mut gradient, &mem::take(&mut learner.gradient[index]));
        }
        ADAM.step(row, moments, &gradient, rate, DECAY);
        *row = row.map(|weight| weight.clamp(-LIMIT, LIMIT));
    }
}

/// A move of the position that is being learnt.
struct Candidate {
    mv: PackedMove,
    logit: f32,
    /// Its inputs' run in the learner's list. It is empty for a move that is off the shortlist.
    inputs: Range<usize>,
    units: Row,
}

/// One thread's gradient, and its working space.
struct Learner {
    gradient: Vec<Row>,
    rng: Rng,
    inputs: Vec<usize>,
    candidates: Vec<Candidate>,
}

impl Learner {
    fn new(rng: Rng) -> Learner {
        let gradient = vec![ZERO; policy::RERANKER_INPUTS];
        Learner { gradient, rng, inputs: Vec::new(), candidates: Vec::new() }
    }

    /// Adds the gradient of the softmax loss, and returns whether the move played was the top
    /// choice. It is `None` for a move that the policy does not rank.
    #[inline(always)]
    fn learn(&mut self, weights: &[Row], linear: &[i16], choice: &Choice<'_>) -> Option<bool> {
        self.candidates.clear();
        policy::moves(choice.board, |mv| {
            self.candidates.push(Candidate { mv, logit: 0.0, inputs: 0..0, units: ZERO });
        });
        let played = self.candidates.iter().position(|it| it.mv == choice.played)?;
        let shared_inputs = self.score(weights, linear, choice);
        let Learner { gradient, rng, inputs, candidates } = self;
        let played = candidates[played].logit;
        let best = best_logit(candidates);
        let total: f32 = candidates.iter().map(|it| (it.logit - best).exp()).sum();

        let mut shared = ZERO;
        for candidate in candidates.iter().filter(|it| !it.inputs.is_empty()) {
            let mut slope =
                (candidate.logit - best).exp() / total - f32::from(candidate.mv == choice.played);
            if (0.0..LEAST_SLOPE).contains(&slope) {
                if rng.f32() * LEAST_SLOPE > slope {
                    continue;
                }
                slope = LEAST_SLOPE;
            }
            let slopes =
                from_fn(|unit| f32::from(candidate.units[unit] > 0.0) * sign(unit) * slope);
            add(&mut shared, &slopes);
            for &input in &inputs[candidate.inputs.clone()] {
                add(&mut gradient[input], &slopes);
            }
        }
        for &input in &inputs[..shared_inputs] {
            add(&mut gradient[input], &shared);
        }
        Some(played == best)
    }

    /// Gives each candidate its logit. Returns the number of inputs that they all share,
    /// which come first in the list of inputs.
    #[inline(always)]
    fn score(&mut self, weights: &[Row], linear: &[i16], choice: &Choice<'_>) -> usize {
        let Learner { rng, inputs, candidates, .. } = self;
        let basics = policy::inputs(choice.board);
        for candidate in candidates.iter_mut() {
            let mut logit = 0;
            basics.visit(candidate.mv, |index| logit += i32::from(linear[index]));
            candidate.logit = logit as f32 / policy::LINEAR_ONE as f32;
        }

        let details = Details::new(&basics, choice.arrivals);
        inputs.clear();
        details.visit_position(|input| inputs.push(input));
        let (shared_inputs, shared) = (inputs.len(), sum(ZERO, weights, inputs));
        let least = best_logit(candidates)
            - SHORTLIST.start
            - rng.f32() * (SHORTLIST.end - SHORTLIST.start);
        for candidate in candidates.iter_mut().filter(|it| it.logit >= least) {
            let start = inputs.len();
            details.visit(candidate.mv, |input| inputs.push(input));
            candidate.inputs = start..inputs.len();
            candidate.units = sum(shared, weights, &inputs[start..]);
            candidate.logit +=
                (0..UNITS).map(|unit| sign(unit) * candidate.units[unit].max(0.0)).sum::<f32>();
        }
        shared_inputs
    }
}

#[inline(always)]
fn best_logit(candidates: &[Candidate]) -> f32 {
    candidates.iter().fold(f32::MIN, |best, it| best.max(it.logit))
}

#[inline(always)]
fn sign(unit: usize) -> f32 {
    if unit.is_multiple_of(2) { 1.0 } else { -1.0 }
}

#[inline(always)]
fn sum(mut total: Row, weights: &[Row], inputs: &[usize]) -> Row {
    for &input in inputs {
        add(&mut total, &weights[input]);
    }
    total
}

#[inline(always)]
fn add(total: &mut Row, row: &Row) {
    for unit in 0..UNITS {
        total[unit] += row[unit];
    }
}
