//! Finding the moves that a text could mean, and choosing the legal one.

use std::fmt::Display;

use shogi_core::{Color, IllegalMove, Move, Piece, PieceKind, Rules, Square};
use smallvec::SmallVec;

use super::ResolveError;
use super::family::letter_of;
use super::japanese::name::is_standard_shogi;

pub(crate) type Origins = SmallVec<[Square; 8]>;

/// The squares of the mover's pieces of `kind` that can reach `to`, including pinned ones.
pub(crate) fn origins(position: &impl Rules, kind: PieceKind, to: Square) -> Origins {
    let piece = Piece::new(position.side_to_move(), kind);
    if !position.size().contains(to) {
        return Origins::new();
    }
    let attackers = position.attackers(to, piece.color);
    if is_standard_shogi(position) {
        let is_piece = |&from: &Square| position.piece_at(from) == Some(piece);
        return attackers.into_iter().filter(is_piece).collect();
    }
    // A piece need not move as it attacks: a cannon does not, nor does the pawn of chess.
    let reaches = |&from: &Square| match position.validate(by_way_of(from, None, to, false)) {
        Ok(()) => true,
        Err(IllegalMove::OwnPiece { .. } | IllegalMove::GameOver { .. }) => {
            attackers.contains(&from)
        }
        Err(why) => why.is_foul(),
    };
    position.pieces().filter(|&(_, it)| it == piece).map(|(from, _)| from).filter(reaches).collect()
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

/// The move of the mover's `kind` on `from`, not yet checked for legality.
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

/// The one legal move among `candidates`, or why there is not one. It is `None` if there are no
/// candidates.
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

/// A pass by a piece of one of `kinds`. Any will do, since all leave the same position.
pub(crate) fn any_pass(position: &impl Rules, kinds: &[PieceKind]) -> Result<Move, ResolveError> {
    let is_pass = |&mv: &Move| {
        mv.origin() == Some(mv.destination())
            && !mv.is_promotion()
            && !position.is_capture(mv)
            && position.piece_at(mv.destination()).is_some_and(|it| kinds.contains(&it.kind))
    };
    let pass = position.legal_moves().into_iter().find(is_pass);
    pass.ok_or(ResolveError::NoPass { color: position.side_to_move() })
}

/// A move in one leg, or in two if it has a `via`.
pub(crate) fn by_way_of(from: Square, via: Option<Square>, to: Square, promote: bool) -> Move {
    match via {
        Some(via) => Move::TwoLeg { from, via, to, promote },
        None => Move::Board { from, to, promote },
    }
}

/// `mv` as a promotion to the piece that is `written`, if one is. It is not checked for legality.
pub(crate) fn promoting_to(position: &impl Rules, mv: Move, written: Option<PieceKind>) -> Move {
    let (Some(from), Some(written)) = (mv.origin(), written) else { return mv };
    let (via, to) = (mv.via(), mv.destination());
    let Some(piece) = position.piece_at(from) else { return mv };
    let is_meant = |&kind: &PieceKind| kind == written || letter_of(position, kind) == written;
    let choices = position.promotion_choices(piece.kind);
    if choices.len() < 2 && position.turned(piece.kind).as_ref().is_some_and(is_meant) {
        return by_way_of(from, via, to, true);
    }
    let kind = choices.iter().copied().find(is_meant).unwrap_or(written);
    Move::Promotion { from, via, to, kind }
}
