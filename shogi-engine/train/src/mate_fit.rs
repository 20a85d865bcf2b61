//! Logistic regression of the mate solver's initial proof and disproof numbers.

use std::f64::consts::LOG2_E;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use fastrand::Rng;
use rayon::prelude::*;
use shogi_core::{Position, Rules};
use shogi_engine::mate::tuning::{self, FEATURES, OCTAVE, Sample};

use crate::Fallible;

/// A sample is up to this many random checks and replies away from its problem.
const MAX_WALK: usize = 8;
/// Passes of coordinate descent.
const SWEEPS: usize = 60;
/// The L2 penalty, which keeps a rare feature's weight finite.
const RIDGE: f64 = 1.0;

/// A number is `at_even_odds` times the odds against its result, raised to `power`.
struct Scale {
    result: bool,
    at_even_odds: f64,
    power: f64,
}

const PROOF: Scale = Scale { result: true, at_even_odds: 8.0, power: 0.36 };
const DISPROOF: Scale = Scale { result: false, at_even_odds: 10.0, power: 0.33 };

const SHARED_FEATURES: [&str; 17] = [
    "base",
    "pawn in hand",
    "lance in hand",
    "knight in hand",
    "silver in hand",
    "bishop in hand",
    "rook in hand",
    "gold in hand",
    "attacking rook on the board",
    "attacking bishop on the board",
    "attacking piece within two steps of the king",
    "square next to the king",
    "guarded square next to the king",
    "defender next to the king",
    "flight square",
    "open square two steps from the king",
    "rank that the king has advanced",
];
const ATTACK_FEATURES: [&str; 4] = ["check", "capturing check", "unused", "unused"];
const DEFENCE_FEATURES: [&str; 4] =
    ["capture by the king", "capture of the checker", "block", "rook or bishop given away"];

#[derive(clap::Args)]
pub struct Settings {
    /// Tables of problems, with a heading and an SFEN in the first column.
    #[arg(required = true)]
    tables: Vec<PathBuf>,
    /// How many positions to draw.
    #[arg(long, default_value_t = 30_000)]
    samples: u64,
    /// The nodes of the search that labels a position.
    #[arg(long, default_value_t = 200)]
    nodes: u64,
}

/// The text of `weights.rs`.
pub fn fit(settings: &Settings) -> Fallible<String> {
    let mut problems: Vec<Position> = Vec::new();
    for path in &settings.tables {
        let table = fs::read_to_string(path).map_err(|why| format!("{}: {why}", path.display()))?;
        for (row, number) in table.lines().zip(1..).skip(1) {
            let sfen = row.split('\t').next().unwrap_or_default();
            problems
                .push(sfen.parse().map_err(|why| format!("{}:{number}: {why}", path.display()))?);
        }
    }
    let seeds = (0..settings.samples).into_par_iter();
    let samples: Vec<_> = seeds.filter_map(|seed| draw(&problems, seed, settings.nodes)).collect();
    let (attack, defence): (Vec<_>, Vec<_>) =
        samples.into_iter().partition(|it| it.is_attackers_turn);
    if attack.is_empty() || defence.is_empty() {
        return Err("there are too few positions to learn from".into());
    }

    let mut text = "//! The weights of the initial proof and disproof numbers, written by \
        `shogi-train fit-mate`.\n\nuse super::estimate::Weights;\n\n#[rustfmt::skip]\n\
        pub const FITTED: Weights = Weights {\n"
        .to_owned();
    for (name, samples, own) in
        [("attacker", attack, ATTACK_FEATURES), ("defender", defence, DEFENCE_FEATURES)]
    {
        let [proof, disproof] = [PROOF, DISPROOF].map(|scale| weights(&samples, &scale));
        writeln!(text, "    {name}_to_move: [")?;
        for (index, feature) in SHARED_FEATURES.iter().chain(&own).enumerate() {
            writeln!(text, "        [{:4}, {:4}], // {feature}", proof[index], disproof[index])?;
        }
        writeln!(text, "    ],")?;
    }
    Ok(text + "};\n")
}

/// The position at the end of a random walk from a random problem.
fn draw(problems: &[Position], seed: u64, nodes: u64) -> Option<Sample> {
    let mut rng = Rng::with_seed(seed);
    let root = rng.choice(problems)?;
    let mut position = root.clone();
    for ply in 0..rng.usize(1..=MAX_WALK) {
        let moves = if ply % 2 == 0 { position.checks() } else { position.legal_moves() };
        position.play(*rng.choice(moves.iter())?).ok()?;
    }
    tuning::sample(root.board(), position.board(), nodes)
}

fn weights(samples: &[Sample], scale: &Scale) -> [i32; FEATURES] {
    let mut octaves = log_odds(samples, scale.result).map(|it| -it * LOG2_E * scale.power);
    octaves[0] += scale.at_even_odds.log2();
    octaves.map(|it| (it * f64::from(OCTAVE)).round() as i32)
}

/// What each feature adds to the log odds that the short search finds `result`.
fn log_odds(samples: &[Sample], result: bool) -> [f64; FEATURES] {
    let total = |index: usize| samples.iter().map(|it| f64::from(it.features[index])).sum::<f64>();
    // Centred features are nearly independent of the base, so the descent converges quickly.
    let mut means: [f64; FEATURES] = std::array::from_fn(|it| total(it) / samples.len() as f64);
    means[0] = 0.0;
    let (mut weights, mut sums) = ([0.0; FEATURES], vec![0.0_f64; samples.len()]);
    for index in (0..FEATURES).cycle().take(SWEEPS * FEATURES) {
        let value = |sample: &Sample| f64::from(sample.features[index]) - means[index];
        let (mut slope, mut curvature) = (-RIDGE * weights[index], RIDGE);
        for (sample, sum) in samples.iter().zip(&sums) {
            let chance = 1.0 / (1.0 + (-sum).exp());
            slope += (f64::from(sample.has_mate == Some(result)) - chance) * value(sample);
            curvature += chance * (1.0 - chance) * value(sample).powi(2);
        }
        let step = (slope / curvature).clamp(-1.0, 1.0);
        weights[index] += step;
        samples.iter().zip(&mut sums).for_each(|(sample, sum)| *sum += step * value(sample));
    }
    weights[0] -= weights.iter().zip(means).map(|(weight, mean)| weight * mean).sum::<f64>();
    weights
}

#[test]
fn a_feature_that_goes_with_mate_lowers_the_proof_number_and_raises_the_disproof_number() {
    let sample = |index: u32| {
        let mut features = [0; FEATURES];
        (features[0], features[1]) = (1, index % 2);
        // With the feature four in five are mates, and without it one in five.
        let has_mate = Some(index.is_multiple_of(5) == index.is_multiple_of(2));
        Sample { is_attackers_turn: true, features, has_mate }
    };
    let samples: Vec<_> = (0..1000).map(sample).collect();
    assert!((log_odds(&samples, true)[1] - 16_f64.ln()).abs() < 0.1);
    assert!(weights(&samples, &PROOF)[1] < 0 && weights(&samples, &DISPROOF)[1] > 0);
}
