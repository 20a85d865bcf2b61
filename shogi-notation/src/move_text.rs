//! What the notations for moves share: their errors, and choosing among candidates.

use std::fmt::Display;

use shogi_core::{Color, IllegalMove, Move, Piece, PieceKind, Rules, Square};
use smallvec::SmallVec;

use crate::ResolveError;
use crate::reader::Fault;
use crate::scan::{Scanner, is_blank, offset_in, trim};

/// Text that is not a move in the notation, whatever the position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected} at character {column}")]
pub struct ParseMoveError {
    offset: usize,
    column: usize,
    expected: &'static str,
}

impl ParseMoveError {
    pub(crate) fn at(text: &str, offset: usize, expected: Expected) -> ParseMoveError {
        ParseMoveError { offset, column: text[..offset].chars().count() + 1, expected }
    }

    /// The byte offset of the fault in the text.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// What should have stood there, in words.
    pub fn expected(&self) -> &str {
        self.expected
    }
}

/// Why a move has no text in a notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpellError {
    /// The piece cannot physically make the move. A [foul](IllegalMove::is_foul) can be written.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The notation knows only the pieces and squares of standard shogi.
    #[error("the notation has no way to write this move")]
    Unspellable,
}

/// What a scanner should have found where it stands.
pub(crate) type Expected = &'static str;

/// Runs `scan` over all of `text` but the spaces around it.
pub(crate) fn parse_whole<T>(
    text: &str,
    scan: impl FnOnce(&mut Scanner<'_>) -> Result<T, Expected>,
) -> Result<T, ParseMoveError> {
    let mut scanner = Scanner::new(trim(text));
    let expected = match scan(&mut scanner) {
        Ok(value) if scanner.rest.is_empty() => return Ok(value),
        Ok(_) => "the end of the move",
        Err(expected) => expected,
    };
    Err(ParseMoveError::at(text, offset_in(text, scanner.rest), expected))
}

/// A fault at the word on which `scanner` stands.
#[cold]
pub(crate) fn fault_at<'t>(scanner: Scanner<'t>, expected: &str) -> Fault<'t> {
    Fault::expected(scanner.rest.split(is_blank).next().unwrap_or(scanner.rest), expected)
}

pub(crate) type Origins = SmallVec<[Square; 8]>;

/// Where the mover's pieces of `kind` stand that reach `to`, pinned or not.
pub(crate) fn origins(position: &impl Rules, kind: PieceKind, to: Square) -> Origins {
    let piece = Piece::new(position.side_to_move(), kind);
    if !position.size().contains(to) {
        return Origins::new();
    }
    let attackers = position.attackers(to, piece.color).into_iter();
    attackers.filter(|&from| position.piece_at(from) == Some(piece)).collect()
}

/// The piece that makes `mv`, if it can physically do so.
pub(crate) fn moving_piece(position: &impl Rules, mv: Move) -> Result<PieceKind, IllegalMove> {
    position.validate(mv).or_else(|why| if why.is_foul() { Ok(()) } else { Err(why) })?;
    match (mv, mv.origin().and_then(|from| position.piece_at(from))) {
        (Move::Drop { kind, .. }, _) | (_, Some(Piece { kind, .. })) => Ok(kind),
        _ => unreachable!("a possible move starts on a piece"),
    }
}

/// Whether `mv` could have promoted, and did not.
pub(crate) fn declines(position: &impl Rules, mv: Move) -> bool {
    let Move::Board { from, to, promote: false } = mv else { return false };
    match position.validate(Move::Board { from, to, promote: true }) {
        Ok(()) => true,
        Err(why) => why.is_foul() && why != IllegalMove::CannotPromote,
    }
}

#[inline]
pub(crate) fn require_turn(position: &impl Rules, side: Option<Color>) -> Result<(), ResolveError> {
    let to_move = position.side_to_move();
    if side == Some(!to_move) { Err(ResolveError::OutOfTurn { to_move }) } else { Ok(()) }
}

#[cold]
pub(crate) fn no_such_piece(position: &impl Rules, kind: PieceKind, place: String) -> ResolveError {
    match position.names(kind) {
        Some(names) => {
            let (color, piece) = (position.side_to_move(), names.english.to_owned());
            ResolveError::NoSuchPiece { color, piece, place }
        }
        None => ResolveError::UnknownPiece { abbreviation: kind.to_string() },
    }
}

/// The move of the mover's `kind` on `from`, which is yet to be validated.
#[inline]
pub(crate) fn board_move(
    position: &impl Rules,
    kind: PieceKind,
    (from, to): (Square, Square),
    promote: bool,
) -> Result<Move, ResolveError> {
    if position.piece_at(from).is_some_and(|piece| piece.kind != kind) {
        return Err(no_such_piece(position, kind, format!("on {from}")));
    }
    Ok(Move::Board { from, to, promote })
}

pub(crate) fn checked(position: &impl Rules, mv: Move) -> Result<Move, ResolveError> {
    match position.validate(mv) {
        Ok(()) => Ok(mv),
        Err(reason) if reason.is_foul() => Err(ResolveError::Foul { mv, reason }),
        Err(reason) => Err(reason.into()),
    }
}

/// The one legal move among `candidates`, or why there is not one. `None` if they are none.
pub(crate) fn choose<T: Display, E>(
    position: &impl Rules,
    candidates: impl Iterator<Item = Move> + Clone,
    spell: impl Fn(Move) -> Result<T, E>,
) -> Option<Result<Move, ResolveError>> {
    let legal: SmallVec<[Move; 2]> =
        candidates.clone().filter(|&mv| position.validate(mv).is_ok()).collect();
    match legal[..] {
        [mv] => Some(Ok(mv)),
        [] => {
            let mut refusals = candidates.map(|mv| checked(position, mv));
            Some(match (refusals.next()?, refusals.next()) {
                (Err(ResolveError::Foul { reason, .. }), Some(_)) => Err(reason.into()),
                (first, _) => first,
            })
        }
        _ => {
            let spellings = legal.iter().filter_map(|&mv| Some(spell(mv).ok()?.to_string()));
            let spellings = spellings.collect();
            Some(Err(ResolveError::Ambiguous { candidates: legal.into_vec(), spellings }))
        }
    }
}

/// A move in one leg, or in two if it has a `via`.
pub(crate) fn by_way_of(from: Square, via: Option<Square>, to: Square, promote: bool) -> Move {
    match via {
        Some(via) => Move::TwoLeg { from, via, to, promote },
        None => Move::Board { from, to, promote },
    }
}
