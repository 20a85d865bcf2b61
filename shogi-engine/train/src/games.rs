//! A scored game, and its line of text: the variant, Black's result, then `7g7f:35 3c3d ...`.

use std::fmt;
use std::str::FromStr;

use shogi_core::{Color, Move, Rules};
use shogi_engine::tuning::network::CENTIPAWNS;
use shogi_variants::Variant;

use crate::Failure;

/// A game from the variant's starting position.
#[derive(Debug, PartialEq)]
pub struct ScoredGame {
    pub variant: Variant,
    /// 1 if Black won, 0 if White did, and 0.5 for a draw.
    pub result: f32,
    /// Each move, with its score in centipawns for the mover. Book and random moves have none.
    pub plies: Vec<(Move, Option<i32>)>,
}

impl ScoredGame {
    /// For each ply that was searched, the probability that its mover wins.
    ///
    /// This is a TD(λ) target: the next ply's label has the weight `lambda`, and the ply's own
    /// score has the rest. After the last ply, the game's result stands in for the next label.
    pub fn labels(&self, lambda: f32) -> Vec<Option<f32>> {
        let black_starts = self.variant.start().side_to_move() == Color::Black;
        let black_is_next = black_starts == self.plies.len().is_multiple_of(2);
        let mut next = Some(if black_is_next { self.result } else { 1.0 - self.result });
        let mut labels = vec![None; self.plies.len()];
        for (label, (_, score)) in labels.iter_mut().zip(&self.plies).rev() {
            // A random move breaks the chain: later scores say nothing about earlier positions.
            *label = score.map(|score| {
                let own = sigmoid(score as f32 / CENTIPAWNS as f32);
                next.map_or(own, |next| own + lambda * (1.0 - next - own))
            });
            next = *label;
        }
        labels
    }
}

/// Converts log odds to a probability.
#[inline(always)]
pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl fmt::Display for ScoredGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.variant.name(), self.result)?;
        self.plies.iter().try_for_each(|(mv, score)| match score {
            Some(score) => write!(f, " {mv}:{score}"),
            None => write!(f, " {mv}"),
        })
    }
}

impl FromStr for ScoredGame {
    type Err = Failure;

    fn from_str(line: &str) -> Result<ScoredGame, Self::Err> {
        let mut words = line.split_ascii_whitespace();
        let variant: Variant = words.next().ok_or("an empty line")?.parse()?;
        let result = words.next().filter(|word| ["0", "0.5", "1"].contains(word));
        let result = result.ok_or("the result is not 0, 0.5 or 1")?.parse()?;
        let plies = words.map(|word| match word.split_once(':') {
            Some((mv, score)) => Ok((mv.parse()?, Some(score.parse()?))),
            None => Ok((word.parse()?, None)),
        });
        let plies: Vec<_> = plies.collect::<Result<_, Self::Err>>()?;
        let mut position = variant.start();
        plies.iter().try_for_each(|&(mv, _)| position.play(mv).map(drop))?;
        Ok(ScoredGame { variant, result, plies })
    }
}

#[test]
fn a_scored_game_survives_its_text() {
    let line = "shogi 0.5 7g7f 3c3d:-12 8h2b+:40";
    assert_eq!(line.parse::<ScoredGame>().unwrap().to_string(), line);
}

#[test]
fn a_label_looks_ahead_to_the_result_but_not_past_a_random_move() {
    let game: ScoredGame = "shogi 1 7g7f:0 3c3d 2g2f:0 8c8d:0".parse().unwrap();
    assert_eq!(game.labels(0.5), [Some(0.5), None, Some(0.625), Some(0.25)]);
}
