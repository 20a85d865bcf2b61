//! The algebraic notation of Fairy-Stockfish, in which pychess writes its PGN.
//!
//! It is the notation of chess: `+` is check, and `=H` promotes. A piece goes by the letter of the
//! piece that it moves like, so a tokin is `G`.

use shogi_core::{Move, PieceKind, Rules};
use shogi_variants::AnyPosition;

use super::token::{self, Token};
use crate::formats::Cause;
use crate::moves::error::ResolveError;
use crate::moves::xboard::San;
use crate::text::scan::Scanner;

/// The letters of promoted pieces, by how their English names begin.
const LETTERS: [(&str, char); 7] = [
    ("tokin", 'G'),
    ("promoted", 'G'),
    ("dragon horse", 'H'),
    ("dragon king", 'D'),
    ("goose", 'G'),
    ("eagle", 'E'),
    ("prince", 'K'),
];

/// The most moves that are tried in one game to settle which piece an ambiguous drop means.
pub(super) const TRIAL_MOVES: usize = 100_000;

/// The most ambiguous drops that can wait for each other.
const MAX_TRIAL_DEPTH: usize = 64;

/// Whether `word` can only be a move in this notation: `Bxh8=H`, `B@g7+`.
pub(super) fn is_sure_sign(word: &str) -> bool {
    let word = word.trim_end_matches(['!', '?', '#']);
    let (body, promotion) = word.trim_end_matches('+').split_once('=').unwrap_or((word, ""));
    let is_marked =
        matches!(promotion.as_bytes(), [b'A'..=b'Z']) || word.contains('@') && word.ends_with('+');
    is_marked && body.trim_end_matches('+').parse::<San>().is_ok()
}

fn letter_of(position: &AnyPosition, kind: PieceKind) -> Option<char> {
    let names = position.names(kind)?;
    let listed = LETTERS.iter().find(|(name, _)| names.english.starts_with(name));
    (listed.map(|&(_, letter)| letter))
        .or_else(|| names.abbreviation.parse().ok())
        .or_else(|| kind.to_string().parse().ok())
}

/// The move that `word` means. The text `after` it settles a drop of `G` in kyoto, where that is
/// the letter of two pieces: only one of them lets the rest of the game be played.
pub(super) fn to_move(
    word: &str,
    position: &AnyPosition,
    after: Scanner<'_>,
    budget: &mut usize,
) -> Result<Move, Cause> {
    let found = candidates(word, position)?;
    let mut fitting = found.clone();
    if found.len() > 1 {
        fitting.retain(|&mv| can_follow(mv, position.clone(), after, budget, 0));
    }
    match fitting[..] {
        [mv] => Ok(mv),
        _ => {
            let spellings = found.iter().map(Move::to_string).collect();
            Err(ResolveError::Ambiguous { candidates: found, spellings }.into())
        }
    }
}

/// Whether the moves in `text` can be played after `mv`. When the budget runs out they may be.
fn can_follow(
    mut mv: Move,
    mut position: AnyPosition,
    mut text: Scanner<'_>,
    budget: &mut usize,
    depth: usize,
) -> bool {
    while position.play(mv).is_ok() {
        let next = loop {
            *budget = budget.saturating_sub(1);
            match token::next(&mut text) {
                _ if *budget == 0 || depth == MAX_TRIAL_DEPTH => return true,
                Ok(Some((Token::Word, word))) => break word,
                Ok(Some((Token::Open | Token::Close, _)) | None) | Err(_) => return true,
                Ok(Some(_)) => {}
            }
        };
        match candidates(next, &position).as_deref() {
            Ok(&[only]) => mv = only,
            Ok(several) => {
                let mut fits = |&mv| can_follow(mv, position.clone(), text, budget, depth + 1);
                return several.iter().any(&mut fits);
            }
            Err(_) => return false,
        }
    }
    false
}

/// The legal moves that fit `word`. There is at least one.
fn candidates(word: &str, position: &AnyPosition) -> Result<Vec<Move>, Cause> {
    let expected = |what: &str| Cause::Expected { what: what.to_owned() };
    let word = word.trim_end_matches(['!', '?', '#']);
    let (word, is_check) = word.strip_suffix('+').map_or((word, false), |word| (word, true));
    let (word, becomes) = word.split_once('=').map_or((word, None), |it| (it.0, Some(it.1)));
    let mut rest = word.chars();
    let letter = rest.next().filter(char::is_ascii_uppercase);
    let letter = letter.ok_or_else(|| expected("a piece in upper case"))?;

    let mut found = Vec::new();
    let mut error = ResolveError::UnknownPiece { abbreviation: letter.to_string() };
    for &kind in position.kinds().iter().filter(|&&it| letter_of(position, it) == Some(letter)) {
        let turned = position.turned(kind).and_then(|turned| letter_of(position, turned));
        let is_plain = matches!(error, ResolveError::UnknownPiece { .. });
        if becomes.is_some_and(|becomes| becomes.parse().ok() != turned || turned.is_none()) {
            continue;
        }
        let text = format!("{kind}{}{}", rest.as_str(), if becomes.is_some() { "+" } else { "" });
        match text.parse::<San>().map_err(|why| expected(why.expected()))?.to_move(position) {
            Ok(mv) => found.push(mv),
            Err(ResolveError::Ambiguous { candidates, .. }) => found.extend(candidates),
            Err(why) if is_plain || matches!(why, ResolveError::Foul { .. }) => error = why,
            Err(_) => {}
        }
    }
    match error {
        _ if is_check && !found.iter().all(|&mv| position.gives_check(mv)) => {
            Err(expected("a move that gives check, as `+` says in this file"))
        }
        _ if !found.is_empty() => Ok(found),
        ResolveError::UnknownPiece { .. } if becomes.is_some() => {
            Err(expected("the letter of the promoted piece after `=`"))
        }
        error => Err(error.into()),
    }
}
