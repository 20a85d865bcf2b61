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

mod assess;
mod graph;
mod wording;

use std::fmt;

use shogi_core::{Color, Glossary, Language, Localize};
use shogi_notation::Record;
use shogi_variants::Variant;

use self::assess::Assessor;
use self::graph::Graph;
pub use self::wording::describe_line;
pub(crate) use self::wording::describe_score;
use crate::evaluation::network::weights::CENTIPAWNS;
use crate::mate::Oversights;
use crate::{Engine, Limits, Line, Purpose, Score, Search, SearchError};

/// The prefix of the comment lines that a review writes.
const COMMENT_MARK: &str = "*Review: ";

/// What the engine thinks of each move in the main line of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    variant: Variant,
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
    /// The mates that the move missed or allowed, as far as a short search proves them.
    pub oversights: Oversights,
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
    /// Reviews `record` with the built-in engine, as [`with_search`](Review::with_search) does.
    /// The engine works at full strength and without its book, whatever its options.
    pub fn new(
        engine: &mut Engine,
        record: &Record,
        limits: &Limits,
        progress: impl FnMut(&Assessment),
    ) -> Review {
        // Changing the level clears the engine's table, so it is changed once for all the moves.
        let options = engine.options().clone();
        engine.set_options(options.clone().for_purpose(Purpose::Analyse));
        let review = Review::with_search(engine, record, limits, progress);
        engine.set_options(options);
        review.expect("the built-in engine does not fail")
    }

    /// Reviews the main line of `record` with any engine, and calls `progress` after each move.
    ///
    /// Each position is searched within `limits`. An engine that
    /// [obeys `only`](Search::obeys_only) searches it a second time if the best move was not
    /// played. A move for which the engine gives no score, such as one from its book, is left out.
    ///
    /// # Errors
    ///
    /// The first error of the engine, or its first best move that is illegal.
    pub fn with_search(
        search: &mut impl Search,
        record: &Record,
        limits: &Limits,
        mut progress: impl FnMut(&Assessment),
    ) -> Result<Review, SearchError> {
        let mut assessor = Assessor::new(search, record.start().clone(), limits);
        let mut moves = Vec::new();
        for mv in record.moves() {
            moves.extend(assessor.play(mv)?.inspect(&mut progress));
        }
        Ok(Review { variant: record.start().variant().clone(), moves })
    }

    /// The moves in order.
    pub fn moves(&self) -> &[Assessment] {
        &self.moves
    }

    /// Adds a line to the comment on each move of `record`, with the score from Black's side and,
    /// after a mistake, the better play. A mate that was missed or allowed is given too.
    /// It replaces an earlier review and keeps all other text.
    /// It stops where `record` departs from the game that was reviewed.
    pub fn annotate(&self, record: &mut Record) {
        self.annotate_in(record, Language::English);
    }

    /// The same as [`annotate`](Review::annotate), with the words and moves of `language`.
    pub fn annotate_in(&self, record: &mut Record, language: Language) {
        let mut editor = record.edit();
        let mut assessments = self.moves.iter().peekable();
        for ply in 0..self.moves.last().map_or(0, |last| last.ply + 1) {
            let (before, previous) = (editor.position().clone(), editor.node().mv());
            editor.forward();
            let assessment = assessments.next_if(|it| it.ply == ply);
            if assessment.is_some_and(|it| editor.node().mv() != it.played.moves.first().copied()) {
                return;
            }
            let verdict = assessment.map(|it| wording::verdict(language, it, &before, previous));
            let verdict = verdict.map(|text| format!("{COMMENT_MARK}{text}"));
            let comment = editor.node().comment().unwrap_or_default().to_owned();
            let kept = comment.lines().filter(|line| !line.starts_with(COMMENT_MARK));
            editor.set_comment(&kept.chain(verdict.as_deref()).collect::<Vec<_>>().join("\n"));
        }
    }

    /// An SVG graph of Black's win probability after each move, with a dot on each mistake.
    pub fn to_svg(&self, language: Language) -> String {
        Graph { moves: &self.moves, language, like: &self.variant.start() }.to_string()
    }
}

fn win_probability(score: Score) -> f64 {
    match score {
        Score::Centipawns(lead) => 1.0 / (1.0 + (-f64::from(lead) / f64::from(CENTIPAWNS)).exp()),
        Score::WinIn(_) => 1.0,
        Score::LossIn(_) => 0.0,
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

impl Localize for Mistake {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        f.write_str(match self {
            Mistake::Inaccuracy => "疑問手",
            Mistake::Error => "悪手",
            Mistake::Blunder => "大悪手",
        })
    }
}
