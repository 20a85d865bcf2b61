//! Logistic regression of the weights that the variants share.

use fastrand::Rng;
use shogi_core::Rules;
use shogi_engine::tuning::network::CENTIPAWNS;
use shogi_engine::tuning::variant::{self, TABLES, VariantWeights};
use shogi_variants::AnyPosition;

use crate::games::{ScoredGame, sigmoid};
use crate::{Fallible, numbers};

const SCALE: f32 = CENTIPAWNS as f32;
const BATCH: usize = 2048;
/// One game in this many is held out for validation.
const HOLD_OUT_ONE_IN: usize = 20;
/// Adam's decay rates for the first and second moments of the gradient.
const ADAM_BETAS: [f32; 2] = [0.9, 0.995];

#[derive(clap::Args)]
pub struct Settings {
    /// The TD(λ) weight: how much of a label comes from the next position instead of the search.
    #[arg(long, default_value_t = 0.8, value_parser = numbers::fraction)]
    lambda: f32,
    /// Passes over the positions.
    #[arg(long, default_value_t = 6)]
    epochs: u32,
    /// The initial learning rate, in centipawns. It decays linearly to zero.
    #[arg(long, default_value_t = 2.0, value_parser = numbers::positive)]
    rate: f32,
    /// The L2 penalty on a weight's change, relative to the loss summed over all positions.
    #[arg(long, default_value_t = 2e-4, value_parser = numbers::non_negative)]
    anchor: f32,
    /// The L2 penalty on the difference between the changes of neighbouring weights in a table.
    #[arg(long, default_value_t = 2e-4, value_parser = numbers::non_negative)]
    smoothing: f32,
}

struct Sample {
    /// The index of each active weight, and its coefficient.
    features: Vec<(u16, f32)>,
    /// The probability that the side to move wins.
    label: f32,
}

pub fn fit(
    mut fitted: VariantWeights,
    games: &[ScoredGame],
    settings: &Settings,
) -> Fallible<VariantWeights> {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (index, game) in games.iter().enumerate() {
        let samples = if index % HOLD_OUT_ONE_IN == 0 { &mut held_out } else { &mut training };
        add_samples(game, settings.lambda, samples)?;
    }
    if training.is_empty() {
        return Err("there are too few games to learn from".into());
    }
    let start: Vec<f32> = fitted.as_mut_slice().iter().copied().map(f32::from).collect();
    let neighbours = neighbours();
    let mut weights = start.clone();
    let mut moments = vec![[0.0_f32; 2]; weights.len()];
    let steps = settings.epochs as usize * training.len().div_ceil(BATCH);
    let (mut step, mut rng) = (0, Rng::with_seed(0));
    eprintln!("{} positions; held-out error {:.5}", training.len(), error(&weights, &held_out));
    for _ in 0..settings.epochs {
        rng.shuffle(&mut training);
        for batch in training.chunks(BATCH) {
            let mut gradient = loss_gradient(&weights, batch);
            let share = batch.len() as f32 / training.len() as f32;
            let change = |index: usize| weights[index] - start[index];
            for (index, slope) in gradient.iter_mut().enumerate() {
                *slope += share * settings.anchor * change(index);
            }
            for &(a, b) in &neighbours {
                let pull = share * settings.smoothing * (change(a) - change(b));
                gradient[a] += pull;
                gradient[b] -= pull;
            }
            let rate = settings.rate * (1.0 - step as f32 / steps as f32);
            for ((weight, [mean, square]), slope) in
                weights.iter_mut().zip(&mut moments).zip(gradient)
            {
                *mean += (1.0 - ADAM_BETAS[0]) * (slope - *mean);
                *square += (1.0 - ADAM_BETAS[1]) * (slope * slope - *square);
                *weight -= rate * *mean / (square.sqrt() + 1e-4);
            }
            step += 1;
        }
        eprintln!("held-out error {:.5}", error(&weights, &held_out));
    }
    if !weights.iter().all(|weight| weight.abs() <= i16::MAX.into()) {
        return Err("training diverged: try a lower --rate".into());
    }
    for (stored, weight) in fitted.as_mut_slice().iter_mut().zip(weights) {
        *stored = weight.round() as i16;
    }
    Ok(fitted)
}

/// Adds the quiet positions of `game`: those with no check, where the move played is no capture.
fn add_samples(game: &ScoredGame, lambda: f32, samples: &mut Vec<Sample>) -> Fallible<()> {
    let features = variant::features(&game.variant);
    let AnyPosition::Variant(mut position) = game.variant.start() else {
        return Err("games of standard shogi train the network: use `fit`".into());
    };
    for (&(mv, _), label) in game.plies.iter().zip(game.labels(lambda)) {
        if let Some(label) = label.filter(|_| !position.is_check() && !position.is_capture(mv)) {
            samples.push(Sample { features: features(&position), label });
        }
        position.play(mv)?;
    }
    Ok(())
}

/// The index pairs of adjacent weights, in the tables whose neighbouring entries should be alike.
fn neighbours() -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for table in TABLES.iter().filter(|table| table.name.starts_with("ROYAL_")) {
        let [.., rows, columns] = *table.shape else { continue };
        for (offset, index) in table.places().enumerate() {
            if offset % columns > 0 {
                pairs.push((index, index - 1));
            }
            if offset / columns % rows > 0 {
                pairs.push((index, index - columns));
            }
        }
    }
    pairs
}

fn residual(weights: &[f32], sample: &Sample) -> f32 {
    let terms = sample.features.iter().map(|&(index, times)| weights[usize::from(index)] * times);
    sigmoid(terms.sum::<f32>() / SCALE) - sample.label
}

/// The gradient of the cross-entropy, summed over `batch`.
fn loss_gradient(weights: &[f32], batch: &[Sample]) -> Vec<f32> {
    let mut gradient = vec![0.0; weights.len()];
    for sample in batch {
        let slope = residual(weights, sample) / SCALE;
        for &(index, times) in &sample.features {
            gradient[usize::from(index)] += slope * times;
        }
    }
    gradient
}

fn error(weights: &[f32], samples: &[Sample]) -> f32 {
    samples.iter().map(|sample| residual(weights, sample).powi(2)).sum::<f32>()
        / samples.len() as f32
}

#[test]
fn fitting_moves_the_evaluation_towards_the_labels() {
    let games: Vec<_> =
        (0..40).map(|_| "mini 1 2e3d:900 4a3b:-900 3e4d:900".parse().unwrap()).collect();
    let settings = Settings { lambda: 0.5, epochs: 100, rate: 4.0, anchor: 0.0, smoothing: 0.0 };
    let mut samples = Vec::new();
    add_samples(&games[0], settings.lambda, &mut samples).unwrap();
    let error_of = |mut it: VariantWeights| {
        error(&it.as_mut_slice().iter().map(|&w| f32::from(w)).collect::<Vec<_>>(), &samples)
    };

    let before = VariantWeights::built_in();
    let after = fit(before.clone(), &games, &settings).unwrap();
    assert!(error_of(after) < error_of(before) / 4.0);
}

#[test]
fn diverged_weights_are_not_kept() {
    let games: Vec<_> = (0..2).map(|_| "mini 1 2e3d:900".parse().unwrap()).collect();
    let settings = Settings { lambda: 0.5, epochs: 1, rate: 1e30, anchor: 0.0, smoothing: 0.0 };
    let why = fit(VariantWeights::built_in(), &games, &settings).unwrap_err();
    assert!(why.to_string().contains("diverged"), "{why}");
}
