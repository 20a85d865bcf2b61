//! Scores one move of a game, for the graph and for the marks in the move list.

use serde::{Deserialize, Serialize};
use shogi_core::{Language, Move, Rules};
use shogi_engine::review::Review;
use shogi_engine::{Engine, Limits, Options};
use shogi_notation::Record;

use crate::line::Line;
use crate::spelling::SpeltMove;
use crate::think::lead;
use crate::wording::{Answer, Refusal, say};

const NODES: u64 = 10_000;

/// The move `usi`, played at the end of `line`.
#[derive(Deserialize)]
pub struct PlayedMove {
    line: Line,
    usi: Move,
}

#[derive(Serialize)]
pub struct Assessment {
    /// The graph's height before the move, and after it.
    leads: [f64; 2],
    mistake: Option<Mistake>,
}

#[derive(Serialize)]
struct Mistake {
    mark: &'static str,
    name: String,
    better: SpeltMove,
}

impl PlayedMove {
    pub fn assess(&self, engine: &mut Engine, language: Language) -> Answer<Assessment> {
        let position = self.line.game()?.position().clone();
        // Records go on past a draw by the move count or for lack of material.
        if position.outcome().is_some_and(|it| it.winner.is_none()) {
            return Ok(Assessment { leads: [0.0; 2], mistake: None });
        }
        let mut record = Record::new(position.clone());
        record.edit().play(self.usi)?;
        engine.set_options(Options::default());
        let review = Review::new(engine, &record, &Limits::nodes(NODES), |_| {});
        let unscored = || Refusal::new("the move has no score", "この手には評価値がありません");
        let found = review.moves().first().ok_or_else(unscored)?;
        let mistake = found.mistake.zip(found.best.moves.first()).map(|(mistake, &better)| {
            let better =
                SpeltMove::new(&position, better, self.line.moves.last().copied(), language)?;
            Answer::Ok(Mistake { mark: mistake.mark(), name: say(language, &mistake), better })
        });
        Ok(Assessment {
            leads: [&found.best, &found.played].map(|line| lead(line.score, found.mover)),
            mistake: mistake.transpose()?,
        })
    }
}
