//! Reviews a game with an engine: scores every move and marks the mistakes.
//!
//! ```
//! use shogi_engine::review::{Mistake, Review};
//! use shogi_engine::{Engine, Limits};
//! use shogi_notation::Record;
//!
//! let mut record: Record = "position startpos moves 7g7f 3c3d 8h4d 2b4d".parse()?;
//! let review = Review::new(&mut Engine::new(), &record, &Limits::depth(4), |_| {});
//! assert_eq!(review.moves()[2].mistake, Some(Mistake::Blunder));
//! review.annotate(&mut record);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod wording;

use std::fmt;

use shogi_core::{Color, Move, Regulations, Rules};
use shogi_notation::Record;

pub use self::wording::describe_line;
pub(crate) use self::wording::describe_score;
use crate::evaluation::network::weights::CENTIPAWNS;
use crate::transcript::Transcript;
use crate::{Engine, Level, Limits, Line, Options, Score};

/// The drop in win probability at which each kind of mistake begins, worst first.
const MISTAKE_THRESHOLDS: [(f64, Mistake); 3] =
    [(0.2, Mistake::Blunder), (0.1, Mistake::Error), (0.05, Mistake::Inaccuracy)];
/// The prefix of the comment lines that a review writes.
const COMMENT_MARK: &str = "*Review: ";

/// What the engine thinks of each move in the main line of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    moves: Vec<Assessment>,
}

/// What the engine thinks of one move. Both scores are from the mover's point of view.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// How many moves were played before it.
    pub ply: usize,
    /// Who played it.
    pub mover: Color,
    /// The move that was played, followed by the best continuation.
    pub played: Line,
    /// The best move, followed by the best continuation.
    pub best: Line,
    /// How bad the move is, if it is bad.
    pub mistake: Option<Mistake>,
}

/// How bad a move is, by how far it lowers the win probability. It displays as a word: `blunder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mistake {
    /// At least 5 percentage points (gimonshu).
    Inaccuracy,
    /// At least 10 percentage points (akushu).
    Error,
    /// At least 20 percentage points.
    Blunder,
}

impl Review {
    /// Searches each position within `limits`, and once more if another move than the best was
    /// played. The engine works at full strength and without its book, whatever its options.
    /// `progress` is called after each move.
    pub fn new(
        engine: &mut Engine,
        record: &Record,
        limits: &Limits,
        mut progress: impl FnMut(&Assessment),
    ) -> Review {
        let options = engine.options().clone();
        engine.set_options(Options {
            level: Level::Master,
            book: None,
            multi_pv: 1,
            ..options.clone()
        });
        let mut transcript = Transcript::new(record.start().clone());
        let mut moves = Vec::new();
        for mv in record.moves() {
            moves.extend(assess(engine, &transcript, mv, limits).inspect(&mut progress));
            transcript.play(mv).expect("a record's moves are legal");
        }
        engine.set_options(options);
        Review { moves }
    }

    /// The moves in order.
    pub fn moves(&self) -> &[Assessment] {
        &self.moves
    }

    /// Adds a line to the comment on each move of `record`, with the score from Black's side and,
    /// after a mistake, the better play. It replaces an earlier review and keeps all other text.
    /// It stops where `record` departs from the game that was reviewed.
    pub fn annotate(&self, record: &mut Record) {
        let mut editor = record.edit();
        for assessment in &self.moves {
            let before = editor.position().clone();
            editor.forward();
            if editor.node().mv() != assessment.played.moves.first().copied() {
                return;
            }
            let comment = editor.node().comment().unwrap_or_default().to_owned();
            let verdict = format!("{COMMENT_MARK}{}", assessment.describe(&before));
            let kept = comment.lines().filter(|line| !line.starts_with(COMMENT_MARK));
            editor.set_comment(&kept.chain([verdict.as_str()]).collect::<Vec<_>>().join("\n"));
        }
    }
}

fn assess(
    engine: &mut Engine,
    transcript: &Transcript,
    mv: Move,
    limits: &Limits,
) -> Option<Assessment> {
    let game = transcript.to_game(Regulations::default());
    let mut best_of = |only| engine.search(&game, Limits { only, ..limits.clone() }).lines.pop();
    let mut best = best_of(Vec::new())?;
    // Searching the same position again, and not the next, gives both scores the same horizon.
    let played = if best.moves.first() == Some(&mv) { best.clone() } else { best_of(vec![mv])? };
    let loss = win_probability(best.score) - win_probability(played.score);
    if loss < 0.0 {
        best.clone_from(&played);
    }
    let mistake =
        MISTAKE_THRESHOLDS.iter().find(|(least, _)| loss >= *least).map(|&(_, mistake)| mistake);
    let mover = game.position().side_to_move();
    Some(Assessment { ply: transcript.plies(), mover, played, best, mistake })
}

fn win_probability(score: Score) -> f64 {
    match score {
        Score::Centipawns(lead) => 1.0 / (1.0 + (-f64::from(lead) / f64::from(CENTIPAWNS)).exp()),
        Score::WinIn(_) => 1.0,
        Score::LossIn(_) => 0.0,
    }
}

impl Assessment {
    fn describe(&self, before: &impl Rules) -> String {
        let score = describe_score(self.played.score, self.mover);
        let Some(mistake) = self.mistake else { return score };
        let line = describe_line(before, &self.best.moves);
        let best_score = describe_score(self.best.score, self.mover);
        format!("{score}, {mistake} {}. Best was {line}, {best_score}", mistake.mark())
    }
}

impl Mistake {
    /// The annotation symbol: `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        match self {
            Mistake::Inaccuracy => "?!",
            Mistake::Error => "?",
            Mistake::Blunder => "??",
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Mistake::Inaccuracy => "inaccuracy",
            Mistake::Error => "mistake",
            Mistake::Blunder => "blunder",
        })
    }
}
