//! A pattern compiled to bitboards, for fast matching in standard shogi.

use shogi_core::raw::{Bitboard, Board, Face, PackedPiece, Square81};
use shogi_core::{Color, Piece, Position};
use smallvec::SmallVec;

use super::pattern::{self, Area, Pattern};

#[derive(Clone, Debug, Default)]
pub(crate) struct Shape {
    conditions: Vec<SmallVec<[Term; 1]>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub test: Test,
    pub is_negated: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Test {
    OnBoard(PackedPiece, Bitboard),
    Empty(Bitboard),
    InHand(PackedPiece, u8),
}

impl Shape {
    /// Compiles `pattern` with `owner` in the place of Black. It is `None` if the pattern does not
    /// fit standard shogi.
    pub fn new(pattern: &Pattern, owner: Color) -> Option<Shape> {
        let packed = |piece: Piece| {
            let color = if piece.color == Color::Black { owner } else { !owner };
            Some(PackedPiece::new(color, Face::new(piece.kind)?))
        };
        let squares = |area: Area| {
            let squares = area.squares().filter_map(Square81::new);
            squares.fold(Bitboard::EMPTY, |all, square| all | square.seen_by(owner).into())
        };
        let compile = |term: &pattern::Term| {
            let test = match term.test {
                pattern::Test::OnBoard(piece, area) => Test::OnBoard(packed(piece)?, squares(area)),
                pattern::Test::Empty(area) => Test::Empty(squares(area)),
                pattern::Test::InHand(piece, count) => Test::InHand(packed(piece)?, count),
            };
            Some(Term { test, is_negated: term.is_negated })
        };
        let conditions = pattern.conditions.iter().map(|terms| terms.iter().map(compile).collect());
        let conditions = conditions.collect::<Option<_>>()?;
        pattern.fits(&Position::new()).then_some(Shape { conditions })
    }

    #[inline]
    pub fn matches(&self, board: &Board) -> bool {
        self.conditions.iter().all(|terms| terms.iter().any(|term| term.holds(board)))
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.conditions.iter().flatten()
    }
}

impl Term {
    #[inline]
    fn holds(&self, board: &Board) -> bool {
        let passes = match self.test {
            Test::OnBoard(piece, area) => {
                // `like` lumps golds together with the promoted pieces that move as they do.
                let similar = board.like(piece.face()) & board.side(piece.color()) & area;
                similar.into_iter().any(|square| board.piece_at(square) == Some(piece))
            }
            Test::Empty(area) => !board.occupied().meets(area),
            Test::InHand(piece, count) => board.hand(piece.color()).count(piece.face()) >= count,
        };
        passes != self.is_negated
    }
}
