//! Tuning the search's parameters by simultaneous perturbation (SPSA).
//!
//! Each step moves every parameter a little up or down at random, plays that against the opposite
//! change, and shifts the parameters towards the winner.

use fastrand::Rng;
use rayon::prelude::*;
use shogi_engine::tuning::Parameters;
use shogi_variants::Variant;

use crate::player::{Evaluation, Nodes};
use crate::{Fallible, gate, numbers};

/// The steps that are played at once, for each thread.
const STEPS_PER_BATCH: usize = 4;

#[derive(clap::Args)]
#[group(skip)]
pub struct Settings {
    /// The number of steps. Each plays one opening with both colours.
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(1..))]
    steps: u32,
    /// The node limit for a move.
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// How far a step tries a parameter either way, as a share of its range.
    #[arg(long, default_value_t = 0.1, value_parser = numbers::fraction)]
    perturbation: f32,
    /// The share of that by which two wins move a parameter at first. It falls to a fifth.
    #[arg(long, default_value_t = 0.03, value_parser = numbers::positive)]
    rate: f32,
    /// Makes the run repeatable on the same number of threads.
    #[arg(long)]
    seed: Option<u64>,
}

/// Tunes from `start`, and calls `save` after each batch.
pub fn tune(
    start: Parameters,
    evaluation: &Evaluation,
    variant: &Variant,
    settings: &Settings,
    mut save: impl FnMut(Parameters) -> Fallible<()>,
) -> Fallible<()> {
    let points = |[plus, minus]: [Parameters; 2], seed| {
        let mut engines = [plus, minus].map(|it| evaluation.engine_with(it));
        let [first, second] =
            gate::play_pair(&mut engines, variant, Nodes::Exactly(settings.nodes), seed)?;
        Ok(first + second)
    };
    climb(start, settings, points, &mut save)
}

/// `points` plays two games, and gives the first player's points.
fn climb(
    mut start: Parameters,
    settings: &Settings,
    points: impl Fn([Parameters; 2], u64) -> Fallible<f32> + Sync,
    save: &mut impl FnMut(Parameters) -> Fallible<()>,
) -> Fallible<()> {
    // Each parameter as a share of its range.
    let mut shares: Vec<f32> = (start.each().iter())
        .map(|(_, range, value)| {
            (**value - range.start()) as f32 / (range.end() - range.start()) as f32
        })
        .collect();
    let mut rng = settings.seed.map_or_else(Rng::new, Rng::with_seed);
    let (steps, batch) = (settings.steps as usize, STEPS_PER_BATCH * rayon::current_num_threads());
    for done in (0..steps).step_by(batch) {
        let trials: Vec<_> = (0..batch.min(steps - done)).map(|_| rng.fork()).collect();
        let trials = trials.into_par_iter().map(|mut rng| {
            let offsets: Vec<_> = shares
                .iter()
                .map(|_| settings.perturbation * if rng.bool() { 1.0 } else { -1.0 })
                .collect();
            let side = |sign: f32| {
                at_shares(start, shares.iter().zip(&offsets).map(|(it, by)| it + sign * by))
            };
            Ok((points([side(1.0), side(-1.0)], rng.u64(..))? - 1.0, offsets))
        });
        let rate = settings.rate * (1.0 - 0.8 * done as f32 / steps as f32);
        for (lead, offsets) in trials.collect::<Fallible<Vec<_>>>()? {
            for (share, offset) in shares.iter_mut().zip(offsets) {
                *share = (*share + rate * lead * offset).clamp(0.0, 1.0);
            }
        }
        save(at_shares(start, shares.iter().copied()))?;
    }
    Ok(())
}

fn at_shares(mut parameters: Parameters, shares: impl Iterator<Item = f32>) -> Parameters {
    for ((_, range, value), share) in parameters.each().into_iter().zip(shares) {
        *value = range.start()
            + (share.clamp(0.0, 1.0) * (range.end() - range.start()) as f32).round() as i32;
    }
    parameters
}

#[test]
fn it_finds_the_value_that_wins() {
    let margin =
        |mut it: Parameters| *it.each().into_iter().find(|it| it.0 == "delta_margin").unwrap().2;
    let points = |players: [Parameters; 2], _| {
        let [first, second] = players.map(|it| (margin(it) - 400).abs());
        Ok(if first < second { 2.0 } else { 0.0 })
    };
    let settings =
        Settings { steps: 2_000, nodes: 1, perturbation: 0.1, rate: 0.03, seed: Some(1) };
    let start = Parameters::built_in(true);
    let mut last = start;
    let save = &mut |it| {
        last = it;
        Ok(())
    };
    climb(start, &settings, points, save).unwrap();
    assert!((370..430).contains(&margin(last)), "{last:?}");
}
