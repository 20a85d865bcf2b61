//! Finding the one move that SAN means in a position.

use shogi_core::{IllegalMove, Move, PieceKind, Rules, Square};
use shogi_variants::Variant;

use super::{Body, Path, San, Wing};
use crate::moves::ResolveError;
use crate::moves::candidates::{
    Origins, by_way_of, checked, choose, no_such_piece, origins, promoting_to,
};
use crate::moves::family::{letter_of, own_letter};
use crate::moves::xboard::coordinates::completed;
use crate::moves::xboard::point::{Grid, Point, Ranks};

impl San {
    /// The legal move that this means in `position`.
    ///
    /// # Errors
    ///
    /// Unless exactly one legal move fits.
    pub fn to_move(&self, position: &impl Rules) -> Result<Move, ResolveError> {
        self.resolve(position, Ranks::Xboard)
    }

    pub(crate) fn resolve(
        &self,
        position: &impl Rules,
        ranks: Ranks,
    ) -> Result<Move, ResolveError> {
        match self.body {
            Body::Board(path) => self.board_move(path, position, ranks),
            Body::Castling(wing) => castling(wing, position),
            Body::Drop { piece, to } => {
                let to = to.on(Grid::new(position, ranks))?;
                checked(position, Move::Drop { kind: piece.unwrap_or(PieceKind::PAWN), to })
            }
        }
    }

    fn board_move(
        &self,
        path: Path,
        position: &impl Rules,
        ranks: Ranks,
    ) -> Result<Move, ResolveError> {
        let (grid, is_chess) = (Grid::new(position, ranks), position.is_chess_family());
        let letter = own_letter(position, path.piece.unwrap_or(PieceKind::PAWN));
        let (via, to) =
            (path.via.map(|it| it.point.on(grid)).transpose()?, path.to.point.on(grid)?);
        let is_passed = || position.to_setup().en_passant == Some(to);
        if path.to.captures && position.piece_at(to).is_none() && !is_passed() {
            return Err(ResolveError::NothingToCapture { on: to });
        }
        let promote = self.has_plus == Some(true) && !is_chess;
        let move_from = |from| {
            completed(
                position,
                promoting_to(position, by_way_of(from, via, to, promote), self.becomes),
            )
        };
        if path.origin.is_whole() {
            let from = path.origin.on(grid)?;
            let found = position.piece_at(from).map(|piece| letter_of(position, piece.kind));
            if path.piece.is_some() && found.is_some_and(|found| found != letter) {
                return Err(no_such_piece(position, letter, format!("on {from}")));
            }
            return checked(position, move_from(from));
        }
        let mut rivals = rivals(position, letter, via.unwrap_or(to));
        rivals.retain(|from| path.origin.allows(*from, grid));
        // A pawn that names no file keeps to its own, even where another could step sideways.
        let is_straight = |from: &Square| from.file() == to.file();
        if is_chess
            && (path.piece, path.origin) == (None, Point::default())
            && !path.to.captures
            && rivals.iter().any(is_straight)
        {
            rivals.retain(|from| is_straight(from));
        }
        let candidates = rivals.iter().map(|&from| move_from(from));
        choose(position, candidates, |mv| San::spell(position, mv, ranks)).unwrap_or_else(|| {
            let place = format!("that can go to {} as written", path.to.point);
            Err(no_such_piece(position, letter, place))
        })
    }
}

/// The squares of the mover's pieces that go by `letter` and can reach `to`, pinned or not.
pub(super) fn rivals(position: &impl Rules, letter: PieceKind, to: Square) -> Origins {
    let copy =
        Some(letter.promoted()).filter(|&it| it != letter && letter_of(position, it) == letter);
    [letter].into_iter().chain(copy).flat_map(|kind| origins(position, kind, to)).collect()
}

fn castling(wing: Wing, position: &impl Rules) -> Result<Move, ResolveError> {
    let variant = Variant::of(position);
    let (color, castling) = (position.side_to_move(), variant.definition().castling.as_ref());
    let king_move = || {
        let (from, steps) = (position.king(color)?, castling?.steps);
        let file = match wing {
            Wing::Kingside => from.file().checked_sub(steps)?,
            Wing::Queenside => from.file() + steps,
        };
        Some(Move::Board { from, to: Square::new(file, from.rank())?, promote: false })
    };
    let Some(mv) = king_move() else { return Err(ResolveError::NoCastling { color }) };
    match checked(position, mv) {
        Ok(mv) if position.castling_rook(mv).is_some() => Ok(mv),
        Ok(_)
        | Err(ResolveError::Illegal(
            IllegalMove::Unreachable { .. } | IllegalMove::OffBoard { .. },
        )) => Err(ResolveError::NoCastling { color }),
        refused => refused,
    }
}
