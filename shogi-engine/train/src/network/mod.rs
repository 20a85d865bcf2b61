//! Training the network by gradient descent, on all cores.

mod cpu;
mod model;
mod optimiser;
mod policy;
mod quantise;
mod samples;
mod sharing;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use fastrand::Rng;
use rayon::prelude::*;
use shogi_engine::Network;

use self::model::{Model, Pass};
use self::optimiser::Optimiser;
use self::samples::{Sample, Trail};
use crate::{Fallible, files, numbers};

/// One game in this many is kept out of training, to measure it by, up to [`MOST_HELD_OUT`].
const HELD_OUT: usize = 40;
const MOST_HELD_OUT: usize = 2_000;
/// The step size rises over this many steps, and then falls to nothing.
const WARM_UP: f32 = 100.0;

#[derive(clap::Args)]
#[group(skip)]
pub struct Settings {
    /// How much of a position's label comes from the next one's, and not from its own search.
    #[arg(long, default_value_t = 0.7, value_parser = numbers::share)]
    lambda: f32,
    /// Passes over the positions.
    #[arg(long, default_value_t = 4)]
    epochs: u32,
    /// The positions in each step.
    #[arg(long, default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// The largest step size.
    #[arg(long, default_value_t = 1e-3, value_parser = numbers::positive)]
    rate: f32,
    /// How firmly an input's own weights are pulled back to where they started.
    #[arg(long, default_value_t = 5.0, value_parser = numbers::amount)]
    decay: f32,
}

/// Trains on the games in `paths`, from `start` or else from random weights.
pub fn fit(start: Option<&Network>, paths: &[PathBuf], settings: &Settings) -> Fallible<Network> {
    let mut trails = files::read_games(paths, |game| Trail::new(&game, settings.lambda))?;
    let mut rng = Rng::with_seed(0);
    let held_out = trails.split_off(trails.len() - (trails.len() / HELD_OUT).min(MOST_HELD_OUT));
    let held_out = samples::all(&held_out);
    let positions: usize = trails.iter().map(Trail::count).sum();
    if positions == 0 {
        return Err("the games have no calm positions to learn from".into());
    }
    eprintln!("{} games, {positions} positions", trails.len());

    let mut optimiser = match start {
        Some(network) => Optimiser::from_model(quantise::restore(network.weights())),
        None => Optimiser::random(&mut rng),
    };
    let mut gradients = vec![Model::zero(); rayon::current_num_threads()];
    let total = positions as f32 * settings.epochs as f32;
    let (mut seen, mut steps) = (0_u64, 0.0);
    for epoch in 1..=settings.epochs {
        let mut error = 0.0;
        samples::epoch(&trails, settings.batch as usize, &mut rng, |batch| {
            error += descend(optimiser.model(), batch, &mut gradients);
            (seen, steps) = (seen + batch.len() as u64, steps + 1.0);
            let rate = settings.rate * (1.0 - seen as f32 / total) * (steps / WARM_UP).min(1.0);
            optimiser.step(&mut gradients, rate, settings.decay);
        });
        eprint!("epoch {epoch}: error {:.5}", error / positions as f64);
        if !held_out.is_empty() {
            eprint!(", held out {:.5}", mean_error(optimiser.model(), &held_out));
        }
        eprintln!();
    }
    let mut weights = quantise::round(optimiser.model())?;
    if let Some(start) = start {
        weights.policy.clone_from(&start.weights().policy);
    }
    let foretold = policy::fit(&mut weights.policy, &trails, &mut rng);
    eprintln!("the policy foretold {:.1}% of the quiet moves", 100.0 * foretold);
    Ok(Network::from_weights(weights))
}

/// Adds a share of the batch's gradient to each of `gradients`, and gives its squared error.
fn descend(model: &Model, batch: &[Sample], gradients: &mut [Model]) -> f64 {
    let pass = Pass::new(model);
    let shares = batch.par_chunks(batch.len().div_ceil(gradients.len()));
    let errors = shares.zip(gradients).map(|(share, gradient)| {
        cpu::widest(
            #[inline(always)]
            || {
                let mut error = 0.0;
                for few in share.chunks(16) {
                    few.iter().for_each(Sample::touch);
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
        let miss = cpu::widest(
            #[inline(always)]
            || pass.forward(sample).miss(sample),
        );
        f64::from(miss).powi(2)
    });
    errors.sum::<f64>() / samples.len() as f64
}
