//! A scored game, and its line of text: the variant, Black's result, then `7g7f:35 3c3d ...`.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use shogi_core::{Move, Rules};
use shogi_variants::Variant;

/// A game from the even start.
#[derive(Debug, PartialEq)]
pub struct ScoredGame {
    pub variant: Variant,
    /// 1 if Black won, 0 if White did, and 0.5 for a draw.
    pub result: f32,
    /// Each move, with the search's centipawns for the mover unless it was not searched for.
    pub plies: Vec<(Move, Option<i32>)>,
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
    type Err = Box<dyn Error>;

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
