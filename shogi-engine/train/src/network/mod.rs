//! Training a network by gradient descent, on all cores.

mod adam;
mod boards;
mod cpu;
mod linear_policy;
mod model;
mod optimiser;
mod quantise;
mod rankings;
mod reranker;
mod samples;
mod sharing;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use fastrand::Rng;
use rayon::prelude::*;
use shogi_engine::Network;
use shogi_engine::tuning::mini::{self, MiniNetwork};
use shogi_engine::tuning::network::Weights;
use shogi_engine::tuning::network::policy::{LINEAR_INPUTS, RERANKER_INPUTS, UNITS};

use self::boards::TrainingBoard;
use self::model::{Model, Pass};
use self::optimiser::Optimiser;
use self::samples::{PackedGame, Sample};
use self::sharing::Sharing;
use crate::{Fallible, files, numbers};

/// One game in this many is held out for validation, up to [`MAX_HELD_OUT_GAMES`].
const HOLD_OUT_ONE_IN: usize = 40;
const MAX_HELD_OUT_GAMES: usize = 2_000;
const TYPICAL_GAMES: usize = 1_000;
/// The learning rate warms up over this many steps, and decays linearly to zero.
const WARMUP_STEPS: f32 = 100.0;

#[derive(clap::Args)]
#[group(skip)]
pub struct Settings {
    /// The TD(λ) weight: how much of a label comes from the next position instead of the search.
    #[arg(long, default_value_t = 0.7, value_parser = numbers::fraction)]
    lambda: f32,
    /// Passes over the positions.
    #[arg(long, default_value_t = 2)]
    epochs: u32,
    /// The number of positions in a batch.
    #[arg(long, default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// The peak learning rate.
    #[arg(long, default_value_t = 5e-4, value_parser = numbers::positive)]
    rate: f32,
    /// The weight decay, which pulls each input's own weights back to their starting values.
    #[arg(long, default_value_t = 30.0, value_parser = numbers::non_negative)]
    decay: f32,
    /// How much of the starting weights to keep. The rest is learnt anew, which sheds their noise.
    /// Raise it if there are fewer than 20,000 games.
    #[arg(long, default_value_t = 0.6, value_parser = numbers::fraction)]
    keep: f32,
}

/// Trains on the games in `paths`, from `start` or else from random weights.
pub fn fit(start: Option<&Network>, paths: &[PathBuf], settings: &Settings) -> Fallible<Network> {
    let start = start.map(Network::weights);
    let (mut weights, games) = fit_evaluation(start, sharing::STANDARD, paths, settings)?;
    weights.policy = start.map_or_else(|| vec![0; LINEAR_INPUTS], |it| it.policy.clone());
    weights.reranker = start.map_or_else(Vec::new, |it| it.reranker.clone());
    weights.reranker.resize(RERANKER_INPUTS, [0; UNITS]);
    let rng = &mut Rng::with_seed(0);
    let linear = 100.0 * linear_policy::fit(&mut weights.policy, &games, rng);
    let both = 100.0
        * reranker::fit(&mut weights.reranker, &rankings::Standard(&weights.policy), &games, rng);
    eprintln!(
        "the policy predicted {both:.1}% of the moves that it ranks ({linear:.1}% before reranking)"
    );
    Ok(Network::from_weights(weights))
}

/// The same for mini.
pub fn fit_mini(
    start: Option<&MiniNetwork>,
    paths: &[PathBuf],
    settings: &Settings,
) -> Fallible<MiniNetwork> {
    let start = start.map(MiniNetwork::weights);
    let (mut weights, games) = fit_evaluation(start, sharing::MINI, paths, settings)?;
    weights.reranker = start.map_or_else(Vec::new, |it| it.reranker.clone());
    weights.reranker.resize(mini::POLICY_INPUTS * mini::POLICY_UNITS / UNITS, [0; UNITS]);
    let (rows, _) = weights.reranker.as_flattened_mut().as_chunks_mut::<{ mini::POLICY_UNITS }>();
    let share = 100.0 * reranker::fit(rows, &rankings::Mini, &games, &mut Rng::with_seed(0));
    eprintln!("the policy predicted {share:.1}% of the moves that it ranks");
    Ok(MiniNetwork::from_weights(weights))
}

/// Runs gradient descent. Returns weights without a policy, and the games that were not held out.
fn fit_evaluation<B: TrainingBoard>(
    start: Option<&Weights>,
    sharing: Sharing,
    paths: &[PathBuf],
    settings: &Settings,
) -> Fallible<(Weights, Vec<PackedGame<B>>)> {
    let mut games = files::read_games(paths, |game| PackedGame::new(&game, settings.lambda))?;
    let kept = games.len() - (games.len() / HOLD_OUT_ONE_IN).min(MAX_HELD_OUT_GAMES);
    let held_out = samples::all(&games.split_off(kept));
    let positions: usize = games.iter().map(PackedGame::count).sum();
    if positions == 0 {
        return Err("the games have no quiet positions to learn from".into());
    }
    eprintln!("{kept} games, {positions} positions");

    let mut rng = Rng::with_seed(0);
    let mut optimiser = match start {
        Some(weights) => {
            let mut model = quantise::restore(weights);
            model
                .shrink(settings.keep, &samples::all(&games[kept.saturating_sub(TYPICAL_GAMES)..]));
            Optimiser::from_model(model, sharing)
        }
        None => Optimiser::random(&mut rng, sharing),
    };
    let mut gradients = vec![Model::zero(); rayon::current_num_threads()];
    let total = positions as f32 * settings.epochs as f32;
    let (mut seen, mut steps) = (0_u64, 0.0);
    for number in 1..=settings.epochs {
        let mut error = 0.0;
        samples::epoch(&games, settings.batch as usize, &mut rng, |batch| {
            error += accumulate_gradients(optimiser.model(), batch, &mut gradients);
            (seen, steps) = (seen + batch.len() as u64, steps + 1.0);
            let rate =
                settings.rate * (1.0 - seen as f32 / total) * (steps / WARMUP_STEPS).min(1.0);
            optimiser.step(&mut gradients, rate, settings.decay);
        });
        eprint!("epoch {number}: error {:.5}", error / positions as f64);
        if !held_out.is_empty() {
            eprint!(", held out {:.5}", mean_error(optimiser.model(), &held_out));
        }
        eprintln!();
    }
    Ok((quantise::round(optimiser.model(), sharing.inputs())?, games))
}

/// Splits `batch` among the threads, each of which adds to its own item of `gradients`. Returns the
/// sum of squared errors.
fn accumulate_gradients(model: &Model, batch: &[Sample], gradients: &mut [Model]) -> f64 {
    let pass = Pass::new(model);
    let shares = batch.par_chunks(batch.len().div_ceil(gradients.len()));
    let errors = shares.zip(gradients).map(|(share, gradient)| {
        cpu::widest(
            #[inline(always)]
            || {
                let mut error = 0.0;
                for few in share.chunks(16) {
                    few.iter().for_each(Sample::prefetch);
                    for sample in few {
                        error += pass.backward(sample, 1.0 / batch.len() as f32, gradient).powi(2);
                    }
                }
                f64::from(error)
            },
        )
    });
    errors.sum()
}

fn mean_error(model: &Model, samples: &[Sample]) -> f64 {
    let pass = Pass::new(model);
    let errors = samples.par_iter().map(|sample| {
        let residual = cpu::widest(
            #[inline(always)]
            || pass.forward(sample).residual(sample),
        );
        f64::from(residual).powi(2)
    });
    errors.sum::<f64>() / samples.len() as f64
}
