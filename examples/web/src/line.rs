//! A game as the page stores it, and its replay into a checked `Game`.

use serde::Deserialize;
use shogi_core::{Color, Game, Language, Move, Rules, Strictness};
use shogi_notation::Record;
use shogi_variants::{AnyPosition, Variant};

use crate::wording::{Answer, Refusal, say_in};

#[derive(Deserialize)]
pub struct Line {
    variant: String,
    /// SFEN, or FEN in the chess family.
    start: String,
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
        let variant: Variant = self.variant.parse()?;
        let (like, setup) = (variant.start(), variant.setup(&self.start)?);
        like.with_setup(&setup, Strictness::Lenient).map_err(|why| Refusal::within(&why, &like))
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
            let played = if game.outcome().is_none() {
                game.play(mv).map(drop)
            } else {
                // Real records sometimes go on past a draw by rule, so start afresh after the move.
                let mut position = game.position().clone();
                position.play(mv).map(|_| game = Game::from(position))
            };
            played.map_err(|why| {
                let text = |language| {
                    let position = game.position();
                    format!(
                        "{}: {}",
                        say_in(language, &mv, position),
                        say_in(language, &why, position)
                    )
                };
                Refusal::new(
                    format!("move {number}, {}", text(Language::English)),
                    format!("{number}手目 {}", text(Language::Japanese)),
                )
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
