//! Writing any ending in the few words that other programs know, without losing it.
//!
//! A writer picks the nearest word with the same result, and adds a remark that other programs
//! skip: `Result: Sente wins: try`. Our readers take the exact ending from the remark.

use shogi_core::Reason;

use super::{Loss, Losses};
use crate::record::{Ending, Turn, ending_words};
use crate::text::scan::trim;

pub(crate) const PREFIX: &str = "Result: ";

/// The common ending that has the result of `ending`. No format lets the side to move win by
/// resignation, so such a win is put down to `otherwise`.
pub(crate) fn nearest(ending: &Ending, turn: Turn, otherwise: Reason) -> Ending {
    use Reason::{Checkmate, Declaration, FalseDeclaration, Foul, PerpetualCheck, Resignation};
    let Some(winner) = ending.winner() else {
        return if ending.is_draw() { Ending::draw(Reason::Impasse) } else { Ending::Interrupted };
    };
    let reason = match (winner == turn.to_move, ending.reason()) {
        (true, _) if turn.follows_foul => Foul,
        (false, _) if turn.follows_foul => Resignation,
        (_, Some(Foul | PerpetualCheck | FalseDeclaration)) => Foul,
        (true, Some(Reason::Try | Reason::Impasse)) => Declaration,
        (true, _) => otherwise,
        (false, Some(Reason::NoMoves)) => Checkmate,
        (false, _) => Resignation,
    };
    Ending::win(winner, reason)
}

/// Whether a word that means `said` needs a remark to stand for `ending`. A win with no reason is
/// usually a resignation, and needs none to be written as one.
pub(crate) fn is_needed(ending: &Ending, said: &Ending) -> bool {
    let is_bare_win =
        matches!(ending, Ending::Win(_)) && said.reason() == Some(Reason::Resignation);
    ending != said && !is_bare_win
}

/// The remark for `ending`. Words that do not fit on one line are a loss.
pub(crate) fn write(ending: &Ending, turn: Turn, losses: &mut Losses) -> Option<String> {
    let remark = format!("{PREFIX}{}", ending_words::words_for(ending, turn));
    if remark.contains(['\n', '\r']) || read(&remark, turn).as_ref() != Some(ending) {
        losses.add(Loss::Ending(ending.clone()));
        return None;
    }
    Some(remark)
}

pub(crate) fn read(remark: &str, turn: Turn) -> Option<Ending> {
    ending_words::of_words(trim(remark.strip_prefix(PREFIX)?), turn)
}
