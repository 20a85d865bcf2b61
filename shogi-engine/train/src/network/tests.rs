//! Compares the float model with the engine's network, and its gradient with finite differences.

use shogi_core::raw::Board;
use shogi_core::{Position, Rules};
use shogi_engine::tuning::network::CENTIPAWNS;

use super::model::{BIASES, DENSE, OUTPUTS};
use super::*;
use crate::games::{ScoredGame, sigmoid};

const GAME: &str = "shogi 1 7g7f:90 3c3d:-90 8h2b+ 3a2b B*4e:90 B*8e:-90 5i4h:90 5a6b:-90 4g4f:90";

fn games() -> [PackedGame<Board>; 1] {
    [PackedGame::new(&GAME.parse().unwrap(), 0.9).unwrap()]
}

fn built_in() -> Model {
    quantise::restore(Network::built_in().weights())
}

#[test]
fn the_model_evaluates_as_the_engine_does_to_within_rounding() {
    let (model, samples) = (built_in(), samples::all(&games()));
    let (mut position, mut samples) = (Position::new(), samples.iter());
    for (mv, score) in GAME.parse::<ScoredGame>().unwrap().plies {
        if score.is_some() {
            let float = Pass::new(&model).forward(samples.next().unwrap()).log_odds;
            let integer = Network::built_in().evaluate(&position);
            assert!((float * CENTIPAWNS as f32 - integer as f32).abs() < 10.0, "{position}");
        }
        position.play(mv).unwrap();
    }
}

#[test]
fn weights_survive_floating_point() {
    let mut weights = quantise::round(&built_in(), DENSE).unwrap();
    weights.policy.clone_from(&Network::built_in().weights().policy);
    weights.reranker.clone_from(&Network::built_in().weights().reranker);
    assert_eq!(Network::from_weights(weights), Network::built_in());
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const STEP: f32 = 0.001;
    let (mut model, sample) = (built_in(), &samples::all(&games())[3]);
    let mut gradient = Model::zero();
    let residual = Pass::new(&model).backward(sample, 1.0, &mut gradient);
    assert!(residual.abs() > 0.1);
    let [mover, other] = sample.sides().map(|inputs| usize::from(inputs[5]));
    for row in [0, mover, other, DENSE, DENSE + 1, DENSE + 14, BIASES, OUTPUTS] {
        for lane in 0..16 {
            let mut loss_after = |change: f32| {
                model.0[row].0[lane] += change;
                let probability = sigmoid(Pass::new(&model).forward(sample).log_odds);
                -sample.label * probability.ln() - (1.0 - sample.label) * (1.0 - probability).ln()
            };
            let slope = (loss_after(STEP) - loss_after(-2.0 * STEP)) / (2.0 * STEP);
            loss_after(STEP);
            assert!((slope - gradient.0[row].0[lane]).abs() < 0.005, "row {row}, lane {lane}");
        }
    }
}

#[test]
fn shrinking_brings_each_accumulator_towards_their_mean() {
    let (samples, mut model) = (samples::all(&games()), built_in());
    let lane = |model: &Model, lane: usize| -> Vec<f32> {
        let sides = samples.iter().flat_map(Sample::sides);
        sides.map(|it| it.iter().map(|&input| model.0[usize::from(input)].0[lane]).sum()).collect()
    };
    let (direct, before) = (lane(&model, 0), lane(&model, 9));
    let mean = before.iter().sum::<f32>() / before.len() as f32;
    model.shrink(0.25, &samples);
    assert_eq!(lane(&model, 0), direct);
    for (after, before) in lane(&model, 9).into_iter().zip(before) {
        assert!((after - mean - (before - mean) / 4.0).abs() < 1e-4);
    }
}

#[test]
fn steps_from_random_weights_learn_the_labels() {
    let (samples, mut gradients) = (samples::all(&games()), vec![Model::zero(); 2]);
    let mut optimiser = Optimiser::random(&mut Rng::with_seed(1), sharing::STANDARD);
    let before = mean_error(optimiser.model(), &samples);
    for _ in 0..30 {
        accumulate_gradients(optimiser.model(), &samples, &mut gradients);
        optimiser.step(&mut gradients, 2e-4, 1.0);
    }
    assert!(mean_error(optimiser.model(), &samples) < before / 4.0);
}

#[test]
fn the_policy_learns_the_moves_that_were_played() {
    let (mut weights, rng) =
        (vec![0; Network::built_in().weights().policy.len()], &mut Rng::with_seed(1));
    let shares: Vec<_> = (0..40).map(|_| linear_policy::fit(&mut weights, &games(), rng)).collect();
    assert!(shares[0] < 0.3 && shares[39] > 0.7, "{shares:?}");
}

#[test]
fn the_reranker_learns_what_the_linear_model_does_not_know() {
    let (linear, rng) = (vec![0; LINEAR_INPUTS], &mut Rng::with_seed(1));
    let games = Vec::from_iter((0..200).flat_map(|_| games()));
    let (mut rows, linear) = (vec![[0; UNITS]; RERANKER_INPUTS], rankings::Standard(&linear));
    assert!(reranker::fit(&mut rows, &linear, &games[..1], rng) < 0.5);
    assert!(reranker::fit(&mut rows, &linear, &games, rng) > 0.9);
    let unused = rows.iter().filter(|row| row.iter().all(|&weight| weight == 0)).count();
    assert!(unused > rows.len() * 3 / 4, "{unused}");
}
