//! A game as the page stores it, and its replay into a checked `Game`.

use serde::Deserialize;
use shogi_core::{Color, Game, Language, Move, Rules, Setup, Strictness};
use shogi_notation::Record;
use shogi_variants::{AnyPosition, Variant};

use crate::wording::{Answer, Refusal, say};

#[derive(Deserialize)]
pub struct Line {
    variant: String,
    start: Setup,
    pub moves: Vec<Move>,
    call: Option<Call>,
}

/// An ending that is not a move.
#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Call {
    Resign { loser: Color },
    Time { loser: Color },
    Draw,
    Declare,
}

impl Line {
    pub fn start(&self) -> Answer<AnyPosition> {
        Ok(self.variant.parse::<Variant>()?.start().with_setup(&self.start, Strictness::Lenient)?)
    }

    /// The moves as a record, without an ending.
    pub fn record(&self) -> Answer<Record> {
        let mut record = Record::new(self.start()?);
        let mut editor = record.edit();
        for &mv in &self.moves {
            editor.play(mv)?;
        }
        Ok(record)
    }

    pub fn game(&self) -> Answer<Game<AnyPosition>> {
        let mut game = Game::from(self.start()?);
        for (number, &mv) in (1..).zip(&self.moves) {
            // Real records sometimes continue after a repetition, so start afresh from here.
            if game.outcome().is_some() {
                game = Game::from(game.position().clone());
            }
            game.play(mv).map_err(|why| {
                let japanese = format!("{number}手目 {mv}: {}", say(Language::Japanese, &why));
                Refusal::new(format!("move {number}, {mv}: {why}"), japanese)
            })?;
        }
        if let Some(call) = self.call {
            match call {
                Call::Resign { loser } => game.resign(loser),
                Call::Time { loser } => game.lose_on_time(loser),
                Call::Draw => game.agree_draw(),
                Call::Declare => game.declare(),
            }?;
        }
        Ok(game)
    }
}
