//! Which moves give check, found without making them.

use super::face::MOVE_CLASSES;
use super::{Bitboard, Board, Face, MoveSet, PackedMove, PackedPiece, Square81, attacks};

/// Where the side to move would give check. Get it once from [`Board::check_squares`], then ask
/// about any number of that board's moves.
#[derive(Clone, Copy, Debug)]
pub struct CheckSquares {
    king: Option<Square81>,
    direct: [Bitboard; MOVE_CLASSES],
    /// The mover's pieces that give a discovered check by leaving their line to the king.
    discoverers: Bitboard,
}

impl CheckSquares {
    /// The squares from which `face` attacks the enemy king.
    #[inline(always)]
    pub fn of(&self, face: Face) -> Bitboard {
        self.direct[face.move_class()]
    }

    /// Whether `mv`, a legal move on `board`, gives check.
    #[inline]
    pub fn gives_check(&self, board: &Board, mv: PackedMove) -> bool {
        let checking = match mv.origin().zip(mv.origin().and_then(|from| board.piece_at(from))) {
            Some((from, piece)) => {
                let face = if mv.is_promotion() { piece.face().promoted() } else { piece.face() };
                self.of(face) | self.discovering(from)
            }
            None => self.of(mv.face_of_drop()),
        };
        checking.contains(mv.destination())
    }

    /// Those of `moves` that give check.
    #[inline(always)]
    pub fn filter(&self, moves: MoveSet) -> MoveSet {
        match moves {
            MoveSet::Piece { like, from, plain, promoting } => {
                let discovering = self.discovering(from);
                let plain = plain & (self.of(like) | discovering);
                let promoting = promoting & (self.of(like.promoted()) | discovering);
                MoveSet::Piece { like, from, plain, promoting }
            }
            MoveSet::Pawns { color, plain, promoting } => {
                let kings_file = self.king.map_or(Bitboard::EMPTY, Bitboard::from).files();
                let discovering = (self.discoverers - kings_file).forward(color);
                let plain = plain & (self.of(Face::PAWN) | discovering);
                let promoting = promoting & (self.of(Face::TOKIN) | discovering);
                MoveSet::Pawns { color, plain, promoting }
            }
            MoveSet::Drops { face, to } => MoveSet::Drops { face, to: to & self.of(face) },
        }
    }

    /// Where the piece on `from` can go to give a discovered check.
    #[inline(always)]
    fn discovering(&self, from: Square81) -> Bitboard {
        match self.king {
            Some(king) if self.discoverers.contains(from) => !attacks::ray(king, from),
            _ => Bitboard::EMPTY,
        }
    }
}

impl Board {
    /// Where the side to move would give check.
    #[inline]
    pub fn check_squares(&self) -> CheckSquares {
        let them = !self.side_to_move();
        let mut direct = [Bitboard::EMPTY; MOVE_CLASSES];
        let Some(king) = self.king(them) else {
            return CheckSquares { king: None, direct, discoverers: Bitboard::EMPTY };
        };
        for face in [Face::PAWN, Face::KNIGHT, Face::SILVER, Face::GOLD] {
            direct[face.move_class()] = attacks::steps(PackedPiece::new(them, face), king);
        }
        let diagonal = attacks::bishop(king, self.occupied());
        let straight = attacks::rook(king, self.occupied());
        direct[Face::LANCE.move_class()] = straight & attacks::ahead(them, king);
        direct[Face::BISHOP.move_class()] = diagonal;
        direct[Face::ROOK.move_class()] = straight;
        direct[Face::HORSE.move_class()] = diagonal | attacks::king(king);
        direct[Face::DRAGON.move_class()] = straight | attacks::king(king);
        let discoverers = self.slider_threats(king, !them).blockers & self.side(!them);
        CheckSquares { king: Some(king), direct, discoverers }
    }

    /// Calls `visit` with the legal moves that give check.
    #[inline]
    pub fn generate_checks(&self, mut visit: impl FnMut(MoveSet)) {
        let squares = self.check_squares();
        self.generate(
            Bitboard::FULL,
            #[inline(always)]
            |moves| visit(squares.filter(moves)),
        );
    }
}
