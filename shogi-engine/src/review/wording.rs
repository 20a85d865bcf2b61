//! Scores and variations as text for the comments of a record.

use shogi_core::{Color, Move, Rules};
use shogi_notation::western::{Style, Western};

use crate::Score;

/// `moves` from `position` in Western notation, as far as they are legal: `P-7f P-3d`.
pub fn describe_line(position: &impl Rules, moves: &[Move]) -> String {
    let mut position = position.clone();
    let written = moves.iter().map_while(|&mv| {
        let text = Western::from_move(&position, mv, Style::Hodges).ok()?;
        position.play(mv).ok().map(|_| text.to_string())
    });
    written.collect::<Vec<_>>().join(" ")
}

/// `mover`'s score from Black's side, as is usual in records: `score -1.25`, `White wins in 5`.
pub(crate) fn describe_score(score: Score, mover: Color) -> String {
    match (score, mover) {
        (Score::Centipawns(_), Color::Black) => format!("score {score}"),
        (Score::Centipawns(lead), _) => {
            format!("score {}", Score::Centipawns(lead.saturating_neg()))
        }
        (Score::WinIn(0), _) => format!("{mover} wins"),
        (Score::LossIn(0), _) => format!("{} wins", !mover),
        (Score::WinIn(plies), _) => format!("{mover} wins in {plies}"),
        (Score::LossIn(plies), _) => format!("{} wins in {plies}", !mover),
    }
}
