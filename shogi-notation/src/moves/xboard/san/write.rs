//! Writing a move in SAN.

use shogi_core::{Move, PieceKind, Rules, Square};

use super::resolve::rivals;
use super::{Body, Leg, Path, San, Wing};
use crate::moves::family::{letter_of, promotion_letter};
use crate::moves::xboard::point::{Grid, Point, Ranks};
use crate::moves::{SpellError, candidates};

impl San {
    /// The text of `mv`.
    ///
    /// # Errors
    ///
    /// If the piece cannot physically make the move.
    pub fn from_move(position: &impl Rules, mv: Move) -> Result<San, SpellError> {
        San::spell(position, mv, Ranks::Xboard)
    }

    pub(crate) fn spell(position: &impl Rules, mv: Move, ranks: Ranks) -> Result<San, SpellError> {
        let (kind, grid) = (candidates::moving_piece(position, mv)?, Grid::new(position, ranks));
        let to = mv.destination();
        let body = match mv.origin() {
            None => Body::Drop { piece: Some(kind), to: Point::of(to, grid) },
            Some(from) if position.castling_rook(mv).is_some() => {
                Body::Castling(if to.file() < from.file() {
                    Wing::Kingside
                } else {
                    Wing::Queenside
                })
            }
            Some(from) => Body::Board(path(position, mv, letter_of(position, kind), from, grid)),
        };
        let mut after = position.clone();
        let is_check = after.play(mv).is_ok() && after.is_check();
        let is_mate = is_check && after.legal_moves().is_empty();
        let becomes = promotion_letter(position, kind, mv);
        let has_plus = match mv.is_promotion() {
            _ if position.is_chess_family() => (is_check && !is_mate).then_some(true),
            true => becomes.is_none().then_some(true),
            false => candidates::declines(position, mv).then_some(false),
        };
        Ok(San { body, becomes, has_plus, is_mate: is_mate && has_plus.is_none() })
    }
}

fn path(position: &impl Rules, mv: Move, letter: PieceKind, from: Square, grid: Grid) -> Path {
    let leg = |square| Leg {
        captures: position.piece_at(square).is_some_and(|it| it.color != position.side_to_move()),
        point: Point::of(square, grid),
    };
    let (target, is_pawn) = (mv.destination(), letter == PieceKind::PAWN);
    let mut to = leg(target);
    to.captures |= position.en_passant_victim(mv).is_some();
    let mut rivals = rivals(position, letter, target);
    let mut names_file = is_pawn && to.captures;
    if position.is_chess_family() {
        names_file |= is_pawn && from.file() != target.file();
        rivals.retain(|rival| !is_pawn || names_file || rival.file() == target.file());
        // Chess counts only the rivals that can legally go there.
        if position.validate(mv).is_ok() {
            let can_go =
                |rival| position.moves_from(rival).iter().any(|it| it.destination() == target);
            rivals.retain(|rival| *rival == from || can_go(*rival));
        }
    }
    let whole = Point::of(from, grid);
    let parts = [Point::default(), Point { rank: None, ..whole }, Point { file: None, ..whole }];
    let is_clear = |part: &Point| rivals.iter().filter(|&&it| part.allows(it, grid)).eq([&from]);
    // The file x would look like a capture.
    let is_short = mv.via().is_none() && position.size().files() < b'x' - b'a' + 1;
    let origin = parts.into_iter().skip(names_file.into()).find(is_clear).filter(|_| is_short);
    Path {
        piece: (!is_pawn).then_some(letter),
        origin: origin.unwrap_or(whole),
        via: mv.via().map(leg),
        to,
    }
}
