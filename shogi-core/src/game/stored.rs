//! A game's serde form. Reading replays it, so stored data cannot make an impossible game.

use alloc::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Game, Regulations};
use crate::{Move, Outcome, Reason, Rules};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
struct Stored<'a, P> {
    start: P,
    moves: Cow<'a, [Move]>,
    #[serde(default)]
    regulations: Regulations,
    #[serde(default)]
    foul: Option<Move>,
    #[serde(default)]
    outcome: Option<Outcome>,
}

impl<P: Rules + Serialize> Serialize for Game<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            start: self.start(),
            moves: Cow::Borrowed(self.moves()),
            regulations: self.regulations,
            foul: self.foul(),
            outcome: self.outcome(),
        };
        stored.serialize(serializer)
    }
}

impl<'de, P: Rules + Deserialize<'de>> Deserialize<'de> for Game<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Game<P>, D::Error> {
        let stored = Stored::<P>::deserialize(deserializer)?;
        let mut game = Game::with_regulations(stored.start, stored.regulations);
        for (ply, &mv) in (1_usize..).zip(stored.moves.iter()) {
            game.play(mv).map_err(|why| Error::custom(format_args!("move {ply}, {mv}: {why}")))?;
        }
        if let Some(mv) = stored.foul {
            game.play_or_foul(mv).map_err(|why| Error::custom(format_args!("foul {mv}: {why}")))?;
            if game.foul().is_none() {
                return Err(Error::custom(format_args!("{mv} is not a foul")));
            }
        }
        match stored.outcome {
            Some(outcome) if end_as_stated(&mut game, outcome) != Some(outcome) => {
                Err(Error::custom(format_args!("the game does not end as stated: {outcome}")))
            }
            _ => Ok(game),
        }
    }
}

/// Tries to end an unfinished game with the `stated` outcome, and returns the outcome that it then
/// has.
fn end_as_stated<P: Rules>(game: &mut Game<P>, stated: Outcome) -> Option<Outcome> {
    game.outcome().or_else(|| match (stated.reason, stated.winner) {
        (Reason::Resignation, Some(winner)) => game.resign(!winner).ok(),
        (Reason::Time, Some(winner)) => game.lose_on_time(!winner).ok(),
        (Reason::Foul, Some(winner)) => game.lose_by_foul(!winner).ok(),
        (Reason::Agreement, _) => game.agree_draw().ok(),
        (Reason::Impasse, _) => game.agree_impasse().ok(),
        (Reason::Declaration | Reason::FalseDeclaration, _) => game.declare().ok(),
        _ => None,
    })
}
