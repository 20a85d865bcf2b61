//! Reading moves in whichever notation a person typed them.

use std::iter;

use shogi_core::{Move, Rules, Square};

use super::candidates::{checked, require_turn};
use super::csa::Csa;
use super::error::parse_whole;
use super::japanese::words::side_of;
use super::japanese::{Japanese, scan_any_square};
use super::play::PlayError;
use super::western::Typed;
use super::xboard::{Ranks, San};
use super::{Notation, ResolveError};
use crate::text::typed;

/// The legal move that `text` means in `position`, which the move `previous` led to.
///
/// The notation is told from the text, and an error is about that notation. Letter case and
/// character width do not matter.
///
/// | Notation | Examples |
/// |---|---|
/// | [`Japanese`] | `７六歩`, `76歩`, `▲同　銀`, `２二角成(88)` |
/// | [`Western`](crate::Western) | `P-7f`, `p76`, `bx2b+`, `G(69)-58`, `☗P-7f` |
/// | [`Csa`] | `+7776FU`, `7776fu` |
/// | USI, or two squares | `7g7f`, `P*5e`, `7g-7f`, `7776`, `88x22+` |
/// | In the chess family: SAN or UCI, with the ranks of a diagram | `Nf3`, `nf3`, `O-O`, `g1f3`, `e7e8q` |
///
/// ```
/// use shogi_core::Position;
///
/// for text in ["７六歩", "p76", "+7776FU", "7g7f"] {
///     assert_eq!(shogi_notation::read_move(text, &Position::new(), None)?.to_string(), "7g7f");
/// }
/// # Ok::<(), shogi_notation::western::PlayError>(())
/// ```
///
/// # Errors
///
/// Unless `text` means exactly one legal move.
pub fn read_move(
    text: &str,
    position: &impl Rules,
    previous: Option<Move>,
) -> Result<Move, PlayError> {
    let not_in = |notation| move |why| PlayError::NotAMove { notation, why };
    if typed::plain(text).contains(is_japanese) {
        let japanese: Japanese = text.parse().map_err(not_in(Notation::Japanese))?;
        return Ok(japanese.to_move_after(position, previous)?);
    }
    let mut text = text.trim_matches(typed::is_blank);
    if position.is_chess_family() && text.parse::<Move>().is_err() {
        return read_algebraic(text, position);
    }
    if let Some(rest) = text.strip_prefix(|mark| side_of(mark).is_some()) {
        require_turn(position, text.chars().next().and_then(side_of))?;
        text = rest.trim_start_matches(typed::is_blank);
    }
    let plain = typed::plain(text);
    match plain.as_bytes() {
        [b'+' | b'-', b'0'..=b'9', ..] => {}
        [a, b, c, d, letter, ..]
            if [a, b, c, d].into_iter().all(u8::is_ascii_digit) && letter.is_ascii_alphabetic() => {
        }
        [b'0'..=b'9', ..] => return Ok(checked(position, parse_squares(&plain)?)?),
        _ => return read_western(text, position, previous),
    }
    let csa: Csa = plain.to_ascii_uppercase().parse().map_err(not_in(Notation::Csa))?;
    Ok(csa.to_move(position)?)
}

/// The square that `text` names in any notation: `2h`, `28` or `２八`.
pub fn read_square(text: &str) -> Option<Square> {
    let japanese = || parse_whole(text, |it| scan_any_square(it).ok_or("a square")).ok();
    typed::plain(text.trim()).to_ascii_lowercase().parse().ok().or_else(japanese)
}

/// The case is changed only if the text is no move as it stands: `bxc3` is a pawn's, if one can.
fn read_algebraic(text: &str, position: &impl Rules) -> Result<Move, PlayError> {
    let read = |text: &str| -> Result<Move, PlayError> {
        let not_san = |why| PlayError::NotAMove { notation: Notation::Algebraic, why };
        Ok(text.parse::<San>().map_err(not_san)?.resolve(position, Ranks::Own)?)
    };
    read(text).or_else(|why| {
        let mut folded = typed::plain(text).trim().to_ascii_lowercase();
        let in_lower_case = read(&folded);
        folded.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        in_lower_case.or_else(|_| read(&folded)).map_err(|_| why)
    })
}

/// Kana or a kanji.
fn is_japanese(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{9fff}')
}

/// Reads USI, or two squares with a mark between them or with digits for the ranks.
fn parse_squares(text: &str) -> Result<Move, PlayError> {
    let text = text.to_ascii_lowercase();
    let loosely = || {
        let bare = text.replace(['-', 'x', '=', ' '], "");
        let square = |file: u8, rank: u8| Square::new(file.checked_sub(b'0')?, rank - b'0');
        match *bare.trim_end_matches('+').as_bytes() {
            [a, b @ b'1'..=b'9', c, d @ b'1'..=b'9'] => {
                let (from, to) = (square(a, b)?, square(c, d).filter(|_| c.is_ascii_digit())?);
                Some(Move::Board { from, to, promote: bare.ends_with('+') })
            }
            _ => bare.parse().ok(),
        }
    };
    text.parse().or_else(|why| loosely().ok_or(PlayError::Usi(why)))
}

fn read_western(
    text: &str,
    position: &impl Rules,
    previous: Option<Move>,
) -> Result<Move, PlayError> {
    // USI spells a drop in the same way, but in a variant it may have another letter for the piece.
    let usi_drop = || {
        let plain = typed::plain(text);
        let (kind, to) = plain.split_once('*')?;
        let kind = kind.to_ascii_uppercase().parse().ok()?;
        let to = to.to_ascii_lowercase().parse().ok()?;
        position.kinds().contains(&kind).then_some(Move::Drop { kind, to })
    };
    Ok(match Typed::parse(text)?.to_move_after(position, previous) {
        Err(why @ ResolveError::UnknownPiece { .. }) => checked(position, usi_drop().ok_or(why)?)?,
        resolved => resolved?,
    })
}

/// The text of each move in a line that a person typed, for [`read_move`].
///
/// White space, commas and side marks separate the moves. Move numbers such as `1.` are skipped.
///
/// ```
/// let moves: Vec<_> = shogi_notation::split_moves("1. P-7f, △３四歩▲２二角成△同　銀").collect();
/// assert_eq!(moves, ["P-7f", "△３四歩", "▲２二角成", "△同　銀"]);
/// ```
pub fn split_moves(mut text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |it| typed::is_blank(it) || matches!(it, ',' | '、' | '，');
    iter::from_fn(move || {
        text = text.trim_start_matches(is_separator);
        let after_number = text.trim_start_matches(char::is_numeric);
        if after_number.len() < text.len() && after_number.starts_with(['.', '．']) {
            text = after_number.trim_start_matches(|it| is_separator(it) || ".．".contains(it));
        }
        // A space after 同 or a side mark is part of the move.
        let mut is_incomplete = false;
        let end = text.char_indices().find(|&(offset, character)| {
            let is_mark = side_of(character).is_some();
            if is_incomplete && typed::is_blank(character) {
                return false;
            }
            is_incomplete = is_mark || matches!(character, '同' | '仝');
            is_separator(character) || (is_mark && offset > 0)
        });
        let word;
        (word, text) = text.split_at(end.map_or(text.len(), |(offset, _)| offset));
        (!word.is_empty()).then_some(word)
    })
}
