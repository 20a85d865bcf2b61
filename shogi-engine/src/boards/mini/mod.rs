//! Mini shogi on a 5x5 bitboard, as the search sees it.

mod attack_map;
pub mod attacks;
mod board;
mod generate;
pub mod mate_in_one;
mod moves;
pub mod see;
pub mod squares;
#[cfg(test)]
mod tests;

use shogi_core::raw::Face;
use shogi_core::{Color, Move, Outcome, Reason};

pub use self::attack_map::{AttackMap, Cover, Force};
pub use self::board::{HELD, MiniBoard};
pub use self::moves::MiniMove;
use self::squares::Bitboard;
use super::{MoveFeatures, RepetitionKey, SearchBoard, Stage};

/// The moves that check the king of the side that is not to move.
pub struct Checks {
    /// The squares from which each face would attack it.
    squares: [Bitboard; 16],
    /// The pieces that uncover an attack on it by leaving their line.
    discoverers: Bitboard,
    king: usize,
}

impl SearchBoard for MiniBoard {
    type Move = MiniMove;
    type Undo = MiniBoard;
    type Checks = Checks;

    #[inline(always)]
    fn side_to_move(&self) -> Color {
        self.turn()
    }

    #[inline(always)]
    fn repetition_key(&self) -> RepetitionKey {
        RepetitionKey { board: self.keys().0, hand: self.hand(self.turn()) }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.keys().1
    }

    #[inline(always)]
    fn key_after(&self, mv: MiniMove) -> Option<u64> {
        Some(MiniBoard::key_after(self, mv))
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        self.checkers() != 0
    }

    /// A node that is pruned lists no moves, so the stalemate of a nearly bare king is seen here.
    #[inline(always)]
    fn ending(&self) -> Option<Outcome> {
        let us = self.turn();
        let is_bare = self.hand(us).is_empty() && self.side(us).count_ones() <= 2;
        (is_bare && !self.has_moves()).then_some(Outcome::win(!us, Reason::NoMoves))
    }

    #[inline(always)]
    fn can_declare(&self) -> bool {
        false
    }

    #[inline(always)]
    fn generate(&self, stage: Stage, visit: impl FnMut(MiniMove)) {
        let targets = match stage {
            Stage::Noisy => self.side(!self.turn()),
            Stage::Quiet => !self.occupied(),
        };
        self.visit_moves(targets, visit);
    }

    fn generate_refusals(&self, mut visit: impl FnMut(MiniMove)) {
        self.visit_moves(squares::ALL, |mv| {
            if mv.is_promotion() && matches!(self.face(mv.source()), Face::BISHOP | Face::ROOK) {
                visit(MiniMove::new(mv.source(), mv.destination(), false));
            }
        });
    }

    #[inline(always)]
    fn make(&mut self, mv: MiniMove) -> MiniBoard {
        let before = *self;
        self.play(mv);
        before
    }

    #[inline(always)]
    fn unmake(&mut self, _: MiniMove, before: MiniBoard) {
        *self = before;
    }

    fn pass(&mut self) -> MiniBoard {
        let before = *self;
        self.change_turn();
        before
    }

    fn unpass(&mut self, before: MiniBoard) {
        *self = before;
    }

    fn allows_null_move(&self) -> bool {
        true
    }

    #[inline(always)]
    fn checks(&self) -> Checks {
        let (them, occupied) = (!self.turn(), self.occupied());
        let king = self.king(them);
        let mut squares = attacks::steps_by_face(them, king);
        for (face, slides) in [
            (Face::BISHOP, attacks::bishop(king, occupied)),
            (Face::ROOK, attacks::rook(king, occupied)),
        ] {
            squares[face.index()] |= slides;
            squares[face.promoted().index()] |= slides;
        }
        Checks { squares, discoverers: self.blockers(them), king }
    }

    #[inline(always)]
    fn is_forcing(&self, checks: &Checks, mv: MiniMove) -> bool {
        let to = 1 << mv.destination();
        checks.squares[self.arriving(mv).index()] & to != 0
            || checks.discoverers & mv.origin() != 0
                && attacks::towards(checks.king, mv.source()) & to == 0
    }

    #[inline(always)]
    fn is_noisy(&self, mv: MiniMove) -> bool {
        self.victim(mv).is_some()
    }

    #[inline(always)]
    fn gain(&self, mv: MiniMove) -> i32 {
        see::gain(self, mv)
    }

    #[inline(always)]
    fn see_at_least(&self, mv: MiniMove, threshold: i32) -> bool {
        see::at_least(self, mv, threshold)
    }

    #[inline(always)]
    fn features(&self, mv: MiniMove) -> MoveFeatures {
        let (us, to) = (self.turn().index(), mv.destination());
        let piece = 32 * us + 16 * usize::from(mv.is_drop()) + self.arriving(mv).index();
        MoveFeatures {
            from_to: u32::from(mv.0) | (us as u32) << 11,
            piece_to: (25 * piece + to) as u32,
            square: to as u16,
            victim: self.victim(mv).map_or(0, |face| face.index() as u8),
        }
    }

    /// The hands, and where each side's pieces stand.
    #[inline(always)]
    fn correction_keys(&self) -> [u64; 3] {
        let [black, white] =
            Color::ALL.map(|it| u64::from(self.side(it)) << 5 | self.king(it) as u64);
        [self.keys().0 ^ self.keys().1, black, white]
    }

    #[inline(always)]
    fn tag(&self, mv: MiniMove) -> u32 {
        mv.0.into()
    }

    #[inline(always)]
    fn resolve(&self, tag: u32) -> Option<MiniMove> {
        Some(MiniMove(tag as u16)).filter(|&mv| (1..1 << 11).contains(&tag) && self.is_legal(mv))
    }

    fn import(mv: Move) -> Option<MiniMove> {
        MiniMove::import(mv)
    }

    fn export(mv: MiniMove) -> Move {
        mv.export()
    }
}
