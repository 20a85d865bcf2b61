//! Converting between game records and training data.

use shogi_core::{Color, Rules};

use super::{Loss, MATE, Ply, ScoredGame};
use crate::record::evaluation::{EvaluationScore, EvaluationSource};
use crate::record::{EditError, Ending, Node, Record};

/// The length given to a mate that has none: the longest that YaneuraOu's search can find.
const UNKNOWN_MATE_PLIES: u32 = 246;
/// A longer mate scores the same, so that every mate stays above ordinary scores.
const MAX_MATE_PLIES: u32 = 2000;

impl ScoredGame {
    /// The main line of `record` without a final foul, or `None` if it is not standard shogi.
    ///
    /// A move's score is its player's [evaluation](Node::evaluation), or else the analysis of the
    /// position before it. A mate in `n` plies becomes `32000 - n`, as in YaneuraOu, and a score
    /// that does not fit in 16 bits becomes ±32000.
    pub fn from_record(record: &Record) -> Option<ScoredGame> {
        let mut game = ScoredGame::new(record.start().as_standard()?.clone());
        for (before, node) in record.root().line().zip(record.main_line()) {
            let Some(mv) = node.mv().filter(|_| !node.is_foul()) else { break };
            let evaluation = (node.evaluation_by(EvaluationSource::Player))
                .or_else(|| before.evaluation_by(EvaluationSource::Analysis));
            let mover = game.position().side_to_move();
            let score = evaluation.map(|evaluation| score_for(mover, evaluation.score));
            game.play(mv, score, None).expect("a record's moves are legal");
        }
        game.ending = record.outcome().map(Ending::from).or_else(|| record.ending().cloned());
        Some(game)
    }

    /// The game as a record. Each score becomes a comment in floodgate's form, from Black's side.
    /// The candidates and the opponent are left out.
    ///
    /// # Errors
    ///
    /// If the game is a sample whose move no piece can make. A mere foul is kept.
    pub fn to_record(&self) -> Result<Record, EditError> {
        let mut record = Record::new(self.start().clone());
        let mut editor = record.edit();
        for Ply { choice, score, .. } in self.plies().iter().chain(self.unplayable_ply()) {
            let mover = editor.position().side_to_move();
            let score = score.map(|score| sign(mover) * i32::from(score));
            let comment = match choice.mv() {
                Some(mv) => {
                    editor.play_or_foul(mv)?;
                    score.map(|score| format!("* {score}"))
                }
                // With no move to carry it, the score is an analysis of the position.
                None => score.map(|score| match editor.node().comment() {
                    Some(earlier) => format!("{earlier}\n#評価値={score}"),
                    None => format!("#評価値={score}"),
                }),
            };
            if let Some(comment) = comment {
                editor.set_comment(&comment);
            }
        }
        if let Some(ending) = &self.ending {
            editor.end(ending.clone())?;
        }
        Ok(record)
    }
}

/// What [`ScoredGame::from_record`] leaves out of `record`.
pub fn losses(record: &Record) -> impl Iterator<Item = Loss> {
    let has_notes = |node: Node<'_>| {
        node.time().is_some() || node.comment().is_some() || node.bookmarks().next().is_some()
    };
    let losses = [
        (Loss::UnplayablePly, record.main_line().any(Node::is_foul)),
        (Loss::Variations, record.root().line().any(|node| node.children().nth(1).is_some())),
        (Loss::Notes, record.headers().next().is_some() || record.root().line().any(has_notes)),
    ];
    losses.into_iter().filter_map(|(loss, is_lost)| is_lost.then_some(loss))
}

fn score_for(mover: Color, score: EvaluationScore) -> i16 {
    let for_black = match score {
        EvaluationScore::Centipawns(lead) => lead,
        EvaluationScore::Mate { winner, plies } => {
            let plies = plies.unwrap_or(UNKNOWN_MATE_PLIES).min(MAX_MATE_PLIES);
            sign(winner) * (i32::from(MATE) - plies as i32)
        }
    };
    let for_mover = for_black.saturating_mul(sign(mover));
    i16::try_from(for_mover).unwrap_or(if for_mover > 0 { MATE } else { -MATE })
}

fn sign(color: Color) -> i32 {
    if color == Color::Black { 1 } else { -1 }
}
