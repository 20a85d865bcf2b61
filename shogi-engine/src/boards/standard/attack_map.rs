//! The squares that each side's pieces attack.

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Board, Face, Square81, attacks};

/// The squares that one side attacks, not counting its king.
#[derive(Clone, Copy)]
pub struct AttackMap {
    pub by_pawns: Bitboard,
    /// By any piece but a bishop or a rook, promoted or not.
    pub by_minors: Bitboard,
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl AttackMap {
    /// Black's map and White's.
    #[inline(always)]
    pub fn of_both(board: &Board) -> [AttackMap; 2] {
        [AttackMap::of(board, Color::Black), AttackMap::of(board, Color::White)]
    }

    #[inline(always)]
    fn of(board: &Board, color: Color) -> AttackMap {
        let (like, occupied) = (|face| board.like(face) & board.side(color), board.occupied());
        let mut map = AttackMap::of_steppers(board, color);
        for from in like(Face::LANCE) {
            map.add(attacks::lance(color, from, occupied));
        }
        map.by_minors = map.once;
        let steps =
            |from| board.piece_at(from).map_or(Bitboard::EMPTY, |it| attacks::steps(it, from));
        for from in like(Face::BISHOP) | like(Face::HORSE) {
            map.add(attacks::bishop(from, occupied) | steps(from));
        }
        for from in like(Face::ROOK) | like(Face::DRAGON) {
            map.add(attacks::rook(from, occupied) | steps(from));
        }
        map
    }

    /// The attacks of pawns, knights, silvers and golds, by shifting whole sets.
    #[inline(always)]
    fn of_steppers(board: &Board, color: Color) -> AttackMap {
        let like = |face| board.like(face) & board.side(color);
        let (silvers, golds) = (like(Face::SILVER), like(Face::GOLD));
        let (by_pawns, ahead) = (like(Face::PAWN).forward(color), (silvers | golds).forward(color));
        let mut map =
            AttackMap { by_pawns, by_minors: by_pawns, once: by_pawns, twice: Bitboard::EMPTY };

        // The squares that have an attacked square on each side.
        let between = joined(joined([golds, Bitboard::EMPTY], ahead), silvers.forward(!color));
        let between = joined(between, like(Face::KNIGHT).forward(color).forward(color));
        let ([left, right], twice) = (beside(between[0]), beside(between[1]));

        map.twice = twice[0] | twice[1];
        for squares in [left, right, ahead, golds.forward(!color)] {
            map.add(squares);
        }
        map
    }

    /// With what the side's `king` attacks too.
    #[inline(always)]
    pub fn with_king(mut self, king: Square81) -> AttackMap {
        self.add(attacks::king(king));
        self
    }

    #[inline(always)]
    fn add(&mut self, squares: Bitboard) {
        [self.once, self.twice] = joined([self.once, self.twice], squares);
    }
}

/// The squares that are attacked at least once, and at least twice.
pub type Reach = [Bitboard; 2];

/// With one more attack on each of `squares`.
#[inline(always)]
pub fn joined([once, twice]: Reach, squares: Bitboard) -> Reach {
    [once | squares, twice | once & squares]
}

/// `squares` moved one file each way.
#[inline(always)]
pub fn beside(squares: Bitboard) -> [Bitboard; 2] {
    [Bitboard::from_bits(squares.bits() << 9), Bitboard::from_bits(squares.bits() >> 9)]
}

#[test]
fn a_map_agrees_with_the_attackers_of_each_square() {
    for super::StandardBoard { board, .. } in super::random_boards(7, 5) {
        let majors = [Face::BISHOP, Face::ROOK, Face::HORSE, Face::DRAGON];
        let majors = majors.into_iter().fold(Bitboard::EMPTY, |all, face| all | board.like(face));
        for (color, map) in Color::ALL.into_iter().zip(AttackMap::of_both(&board)) {
            for square in Bitboard::FULL {
                let by = board.attackers(square, color, board.occupied()) - board.like(Face::KING);
                let expected = [
                    by.meets(board.like(Face::PAWN)),
                    !(by - majors).is_empty(),
                    !by.is_empty(),
                    by.has_several(),
                ];
                let sets = [map.by_pawns, map.by_minors, map.once, map.twice];
                assert_eq!(sets.map(|it| it.contains(square)), expected, "{square} on {board:?}");
            }
        }
    }
}
