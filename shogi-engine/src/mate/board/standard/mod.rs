//! The mate search on the 9x9 bitboards.

pub mod estimate;
mod hands;
mod leaf;
mod moves;
pub mod net;
mod weights;

use shogi_core::raw::{Bitboard, Board, Face, Hand, MoveSet, PackedMove, PackedPiece, Square81};
use shogi_core::{Color, Position, Square};
use shogi_variants::AnyPosition;

use self::estimate::Weights;
use super::{Gap, MateBoard, Order};
use crate::mate::status::{Counting, Key, Role, Status};

pub struct Scratch {
    sets: Vec<MoveSet>,
    pub weights: &'static Weights,
}

impl Default for Scratch {
    fn default() -> Scratch {
        Scratch { sets: Vec::new(), weights: &weights::FITTED }
    }
}

impl MateBoard for Board {
    type Move = PackedMove;
    type Undo = Option<PackedPiece>;
    type Scratch = Scratch;

    fn of(position: &AnyPosition) -> Option<&Board> {
        position.as_standard().map(Position::board)
    }

    #[inline(always)]
    fn side_to_move(&self) -> Color {
        self.side_to_move()
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        self.key()
    }

    fn hand_size(&self, color: Color) -> usize {
        Face::IN_HAND.into_iter().map(|face| usize::from(self.hand(color).count(face))).sum()
    }

    fn is_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    #[inline]
    fn is_checker(&self, square: Square) -> bool {
        Square81::new(square).is_some_and(|square| self.checkers().contains(square))
    }

    #[inline]
    fn gap(&self) -> Gap {
        let Some(king) = self.king(self.side_to_move()) else { return Gap::new() };
        let squares = moves::nearest_first(king, hands::gap(king, self.checkers()));
        squares.into_iter().map(Square::from).collect()
    }

    fn legal_moves(&self) -> Vec<PackedMove> {
        self.legal_moves(Bitboard::FULL).to_vec()
    }

    fn checks(&self) -> Vec<PackedMove> {
        let mut moves = Vec::new();
        self.generate_checks(|set| set.for_each(|mv| moves.push(mv)));
        moves
    }

    #[inline(always)]
    fn make(&mut self, mv: PackedMove) -> Option<PackedPiece> {
        self.make(mv)
    }

    #[inline(always)]
    fn unmake(&mut self, mv: PackedMove, captured: Option<PackedPiece>) {
        self.unmake(mv, captured);
    }

    #[inline]
    fn hand_over(&mut self, captured: Option<PackedPiece>, to: Color) {
        let Some(piece) = captured else { return };
        self.set_hand(!to, self.hand(!to).minus(piece.face()));
        self.set_hand(to, self.hand(to).plus(piece.face()));
    }

    fn pass(&mut self) {
        self.pass();
    }

    #[inline(always)]
    fn visit_moves(&self, role: Role, scratch: &mut Scratch, visit: impl FnMut(PackedMove, Order)) {
        moves::visit_in_order(self, role, &mut scratch.sets, visit);
    }

    #[inline(always)]
    fn evaluate(
        &mut self,
        role: Role,
        remaining: u16,
        counting: Counting,
        scratch: &mut Scratch,
    ) -> Status {
        match role {
            Role::Attacker => leaf::attack(self, remaining, counting, scratch),
            Role::Defender => leaf::defence(self, remaining, counting, scratch.weights),
        }
    }

    #[inline(always)]
    fn table_key(&self, attacker: Color) -> Key {
        Key { board: self.key_without_hands(), hand: self.hand(attacker) }
    }

    #[inline(always)]
    fn both_hands(&self) -> Hand {
        self.both_hands()
    }

    #[inline]
    fn hand_before(&self, mv: PackedMove, after: Hand) -> Hand {
        hands::before_attack(after, mv, self.piece_at(mv.destination()))
    }

    #[inline]
    fn without_new_drops(&self, role: Role, hand: Hand) -> Hand {
        match role {
            Role::Attacker => hand.intersection(hands::allowing_no_new_drops(self)),
            Role::Defender => hand.union(hands::denying_new_drops(self)),
        }
    }
}
