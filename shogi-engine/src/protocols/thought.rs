//! What an engine reports about one move.

use std::time::Duration;

use shogi_core::Move;

use crate::{Analysis, Score};

/// What an engine reported while it chose a move, and how long it took.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thought {
    /// The score for the player who moved. A mate of unknown length counts as 0 plies.
    pub score: Option<Score>,
    /// The depth of the search, in plies.
    pub depth: Option<u32>,
    /// The number of nodes searched.
    pub nodes: Option<u64>,
    /// The principal variation, starting with the engine's own move. The moves may be illegal.
    pub line: Vec<Move>,
    /// The time taken, as the referee measured it.
    pub time: Duration,
}

impl From<&Analysis> for Thought {
    /// The best line of `analysis`. A book move, which has no line, has no depth or nodes either.
    fn from(analysis: &Analysis) -> Thought {
        let best = analysis.lines.first();
        Thought {
            score: analysis.score(),
            depth: best.map(|_| analysis.depth),
            nodes: best.map(|_| analysis.nodes),
            line: best.map(|line| line.moves.clone()).unwrap_or_default(),
            time: analysis.elapsed,
        }
    }
}
