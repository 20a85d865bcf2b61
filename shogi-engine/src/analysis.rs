//! What a search finds.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use shogi_core::{Glossary, Localize, Move};

/// The result of a search, or its progress so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play. There is one unless the game is over, or no move of
    /// [`Limits::only`](crate::Limits::only) is legal.
    pub best_move: Option<Move>,
    /// Whether an entering-king declaration wins at once, which is better than any move.
    pub declaration_wins: bool,
    /// The best lines, best first: as many as [`Options::multi_pv`](crate::Options::multi_pv).
    /// There are none for a book move.
    pub lines: Vec<Line>,
    /// The depth of the last completed iteration, in plies.
    pub depth: u32,
    /// The length of the longest line searched, in plies.
    pub selective_depth: u32,
    /// The number of positions searched, by all threads.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// How full the transposition table is, in thousandths.
    pub hash_full: u32,
}

impl Analysis {
    /// An analysis with `lines`, best first. Its best move is the first move of the first line.
    /// Set the other fields afterwards, as far as you know them.
    pub fn new(lines: impl IntoIterator<Item = Line>) -> Analysis {
        let lines: Vec<Line> = lines.into_iter().collect();
        let best_move = lines.first().and_then(|line| line.moves.first().copied());
        Analysis { best_move, lines, ..Analysis::default() }
    }

    /// The score of the best line.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }

    /// The reply that the engine expects to its move.
    pub fn ponder_move(&self) -> Option<Move> {
        let line = self.lines.iter().find(|line| line.moves.first() == self.best_move.as_ref())?;
        line.moves.get(1).copied()
    }
}

/// A principal variation: a move, the best continuation, and their score.
#[doc(alias = "pv")]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// The score for the side to move.
    pub score: Score,
    /// Legal moves from the position that was searched. There is at least one.
    pub moves: Vec<Move>,
}

impl Line {
    /// A line of `moves`, which should be legal and at least one.
    pub fn new(score: Score, moves: impl IntoIterator<Item = Move>) -> Line {
        Line { score, moves: moves.into_iter().collect() }
    }
}

/// An evaluation for the side to move. It displays as `+1.25`, `win in 5` or `loss in 4`.
///
/// With serde it is `{"centipawns": 125}`, `{"win-in": 5}` or `{"loss-in": 4}`. Another engine may
/// announce a mate without its length, which counts as 0 plies and displays as `win` or `loss`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Score {
    /// An evaluation in hundredths of a pawn. It stays within 20,000 either way, except that 25,000
    /// marks a repetition which the loser seems unable to leave.
    Centipawns(i32),
    /// A forced win in this many plies, by mate or another ending.
    WinIn(u32),
    /// A forced loss in this many plies.
    LossIn(u32),
}

impl Ord for Score {
    /// A score that is better for the side to move is greater.
    fn cmp(&self, other: &Score) -> Ordering {
        let rank = |score: &Score| match *score {
            Score::LossIn(plies) => (-1, i64::from(plies)),
            Score::Centipawns(centipawns) => (0, i64::from(centipawns)),
            Score::WinIn(plies) => (1, -i64::from(plies)),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for Score {
    type Output = Score;

    /// The same position as the other player sees it.
    fn neg(self) -> Score {
        match self {
            Score::Centipawns(centipawns) => Score::Centipawns(centipawns.saturating_neg()),
            Score::WinIn(plies) => Score::LossIn(plies),
            Score::LossIn(plies) => Score::WinIn(plies),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Score::WinIn(0) => "win".to_owned(),
            Score::LossIn(0) => "loss".to_owned(),
            Score::WinIn(plies) => format!("win in {plies}"),
            Score::LossIn(plies) => format!("loss in {plies}"),
        })
    }
}

impl Localize for Score {
    /// In centipawns, as Japanese programs give it: `+125`, `5手で勝ち`.
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        match *self {
            Score::Centipawns(centipawns) => write!(f, "{centipawns:+}"),
            Score::WinIn(0) => f.write_str("勝ち"),
            Score::LossIn(0) => f.write_str("負け"),
            Score::WinIn(plies) => write!(f, "{plies}手で勝ち"),
            Score::LossIn(plies) => write!(f, "{plies}手で負け"),
        }
    }
}
