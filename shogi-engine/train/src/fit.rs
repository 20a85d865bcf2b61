//! Logistic regression of the weights on what the searches later in each game foresaw.

use fastrand::Rng;
use shogi_core::{Color, IllegalMove, Rules};
use shogi_engine::Evaluator;

use crate::games::ScoredGame;

/// The centipawns that multiply the odds of winning by e.
const SCALE: f32 = 600.0;
const BATCH: usize = 2048;
/// One game in this many is kept out of the fit, to measure it by.
const HELD_OUT: usize = 20;
/// Adam's rates of decay for the gradient and for its square.
const MEMORY: [f32; 2] = [0.9, 0.995];

#[derive(clap::Args)]
pub struct Settings {
    /// How much of a position's label comes from the next one's, and not from its own search.
    #[arg(long, default_value_t = 0.8)]
    lambda: f32,
    /// Passes over the positions.
    #[arg(long, default_value_t = 6)]
    epochs: u32,
    /// The first step size in centipawns. It falls to nothing by the last pass.
    #[arg(long, default_value_t = 2.0)]
    rate: f32,
    /// How firmly a weight is held to where it started, against the loss summed over all positions.
    #[arg(long, default_value_t = 2e-4)]
    anchor: f32,
    /// How firmly the change of a weight is held to that of its neighbours in its table.
    #[arg(long, default_value_t = 2e-4)]
    smoothing: f32,
}

struct Sample {
    /// The place of each weight that counts, and how many times.
    features: Vec<(u16, f32)>,
    /// The chance that the side to move wins.
    label: f32,
}

pub fn fit(
    mut evaluator: Evaluator,
    games: &[ScoredGame],
    settings: &Settings,
) -> Result<Evaluator, IllegalMove> {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (index, game) in games.iter().enumerate() {
        let samples = if index % HELD_OUT == 0 { &mut held_out } else { &mut training };
        add_samples(game, settings.lambda, samples)?;
    }
    let start: Vec<f32> = evaluator.weights().iter().copied().map(f32::from).collect();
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
            let change = |place: usize| weights[place] - start[place];
            for (place, slope) in gradient.iter_mut().enumerate() {
                *slope += share * settings.anchor * change(place);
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
                *mean += (1.0 - MEMORY[0]) * (slope - *mean);
                *square += (1.0 - MEMORY[1]) * (slope * slope - *square);
                *weight -= rate * *mean / (square.sqrt() + 1e-4);
            }
            step += 1;
        }
        eprintln!("held-out error {:.5}", error(&weights, &held_out));
    }
    for (stored, weight) in evaluator.weights_mut().iter_mut().zip(weights) {
        *stored = weight.round() as i16;
    }
    Ok(evaluator)
}

/// Labels the calm positions of `game`, working back from its result.
fn add_samples(
    game: &ScoredGame,
    lambda: f32,
    samples: &mut Vec<Sample>,
) -> Result<(), IllegalMove> {
    let features = Evaluator::features(&game.variant);
    let mut position = game.variant.start();
    let mut plies = Vec::new();
    for &(mv, score) in &game.plies {
        let is_calm = !position.is_check() && !position.is_capture(mv);
        plies.push((position.side_to_move(), score, is_calm.then(|| features(&position))));
        position.play(mv)?;
    }
    // Black's chances. What follows a random move says nothing of the position before it.
    let mut future = Some(game.result);
    for (mover, score, features) in plies.into_iter().rev() {
        let seen_by_mover = |chance| if mover == Color::Black { chance } else { 1.0 - chance };
        future = score.map(|score| {
            let own = seen_by_mover(chance(score as f32));
            own + lambda * (future.unwrap_or(own) - own)
        });
        if let Some((label, features)) = future.zip(features) {
            samples.push(Sample { features, label: seen_by_mover(label) });
        }
    }
    Ok(())
}

/// The pairs of places that are next to each other in a table whose indexes are quantities.
fn neighbours() -> Vec<(usize, usize)> {
    let is_graded = |name: &str| {
        name != "KING_RING"
            && ["PLACE", "NEAR_", "KING_", "ANY_ROYAL_"].iter().any(|it| name.starts_with(it))
    };
    let mut pairs = Vec::new();
    for (_, start, [planes, rows, columns]) in Evaluator::tables().filter(|it| is_graded(it.0)) {
        for offset in 0..planes * rows * columns {
            if offset % columns > 0 {
                pairs.push((start + offset, start + offset - 1));
            }
            if offset / columns % rows > 0 {
                pairs.push((start + offset, start + offset - columns));
            }
        }
    }
    pairs
}

fn chance(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SCALE).exp())
}

fn miss(weights: &[f32], sample: &Sample) -> f32 {
    let terms = sample.features.iter().map(|&(place, times)| weights[usize::from(place)] * times);
    chance(terms.sum()) - sample.label
}

/// The gradient of the cross-entropy, summed over `batch`.
fn loss_gradient(weights: &[f32], batch: &[Sample]) -> Vec<f32> {
    let mut gradient = vec![0.0; weights.len()];
    for sample in batch {
        let slope = miss(weights, sample) / SCALE;
        for &(place, times) in &sample.features {
            gradient[usize::from(place)] += slope * times;
        }
    }
    gradient
}

fn error(weights: &[f32], samples: &[Sample]) -> f32 {
    samples.iter().map(|sample| miss(weights, sample).powi(2)).sum::<f32>() / samples.len() as f32
}

#[test]
fn fitting_moves_the_estimate_towards_the_labels() {
    let games: Vec<_> =
        (0..40).map(|_| "shogi 1 7g7f:900 3c3d:-900 2g2f:900".parse().unwrap()).collect();
    let settings = Settings { lambda: 0.5, epochs: 100, rate: 4.0, anchor: 0.0, smoothing: 0.0 };
    let mut samples = Vec::new();
    add_samples(&games[0], settings.lambda, &mut samples).unwrap();
    let error_of = |it: &Evaluator| {
        error(&it.weights().iter().map(|&w| f32::from(w)).collect::<Vec<_>>(), &samples)
    };

    let before = Evaluator::builtin();
    let after = fit(before.clone(), &games, &settings).unwrap();
    assert!(error_of(&after) < error_of(&before) / 4.0);
}
