//! Western moves as people type them: `p76`, `BX2B+`, `G(69)-58`, `S * 5e`.

use shogi_core::{Move, Rules};

use super::resolve::Case;
use super::{Western, conditions};
use crate::moves::{ParseMoveError, ResolveError};
use crate::text::typed;

/// A Western move in any letter case, perhaps with spaces and a bracketed origin.
#[derive(Clone, Debug)]
pub(crate) struct Typed {
    /// The text, if it is a move as it stands. Its case tells `Gb5h` from chu's `GB5h`.
    exact: Option<Western>,
    /// The text without spaces and brackets, in lower case after the piece's first letter.
    folded: Western,
}

impl Typed {
    pub fn parse(text: &str) -> Result<Typed, ParseMoveError> {
        let exact = text.parse::<Western>();
        let is_filler = |it| typed::is_blank(it) || it == '(' || it == ')';
        let folded = capitalized(typed::plain(text).replace(is_filler, ""));
        match (exact, folded.parse()) {
            (exact, Ok(folded)) => Ok(Typed { exact: exact.ok(), folded }),
            (Ok(exact), Err(_)) => Ok(Typed { folded: exact.clone(), exact: Some(exact) }),
            // The case is no fault here, so the place of the error is the one after it.
            (Err(why), Err(_)) if text.contains(|it: char| it.is_ascii_digit()) => {
                Err(capitalized(text.to_owned()).parse::<Western>().err().unwrap_or(why))
            }
            (Err(why), Err(_)) => Err(why),
        }
    }

    /// The legal move that this means in `position`, which the move `previous` led to.
    pub fn to_move_after(
        &self,
        position: &impl Rules,
        previous: Option<Move>,
    ) -> Result<Move, ResolveError> {
        let loosely = || self.folded.resolve(position, previous, Case::Any);
        let is_unread = |why: &ResolveError| {
            matches!(why, ResolveError::UnknownPiece { .. } | ResolveError::OtherBoard { .. })
        };
        match self.exact.as_ref().map(|exact| exact.to_move_after(position, previous)) {
            Some(Err(first)) if is_unread(&first) => {
                loosely().map_err(|second| if is_unread(&second) { first } else { second })
            }
            Some(resolved) => resolved,
            None => loosely(),
        }
    }
}

/// `text` in lower case, except for the first letter of the piece.
fn capitalized(mut text: String) -> String {
    text.make_ascii_lowercase();
    let (_, first) = conditions::piece_offsets(&text);
    if let Some(letter) = text.get_mut(first..=first) {
        letter.make_ascii_uppercase();
    }
    text
}
