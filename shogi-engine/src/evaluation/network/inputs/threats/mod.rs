//! The inputs that say who attacks and defends what.

mod king;
mod space;
mod tactics;
#[cfg(test)]
mod tests;

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Board, Square81};

use super::Inputs;
use super::pieces::Perspective;
use super::squares::count;
use crate::boards::standard::{AttackMap, Contests};

/// What both sides' inputs are read from.
pub struct Survey<'a> {
    board: &'a Board,
    views: [Perspective; 2],
    without_kings: &'a [AttackMap; 2],
    with_kings: [AttackMap; 2],
    contests: Contests,
}

impl<'a> Survey<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, maps: &'a [AttackMap; 2]) -> Survey<'a> {
        let views = [Perspective::new(board, Color::Black), Perspective::new(board, Color::White)];
        let with_kings = [maps[0].with_king(views[0].king), maps[1].with_king(views[1].king)];
        let contests = Contests::new([&with_kings[0], &with_kings[1]]);
        Survey { board, views, without_kings: maps, with_kings, contests }
    }

    /// Gives `inputs` those of the side `us`.
    #[inline(always)]
    pub fn list(&self, us: Color, inputs: &mut impl Inputs) {
        let (board, [own, other]) = (self.board, [us.index(), (!us).index()]);
        let side = Side {
            board,
            view: self.views[own],
            their_king: self.views[other].king,
            turn: usize::from(us != board.side_to_move()),
            own: board.side(us),
            ours: &self.without_kings[own],
            theirs: &self.without_kings[other],
            all_ours: &self.with_kings[own],
            all_theirs: &self.with_kings[other],
            contests: &self.contests,
        };
        side.king_safety(inputs);
        side.tactics(inputs);
        side.space(inputs);
    }
}

/// The attacks on and by one player's pieces.
struct Side<'a> {
    board: &'a Board,
    view: Perspective,
    their_king: Square81,
    turn: usize,
    own: Bitboard,
    /// These two leave the kings' attacks out, and the other three count them.
    ours: &'a AttackMap,
    theirs: &'a AttackMap,
    all_ours: &'a AttackMap,
    all_theirs: &'a AttackMap,
    contests: &'a Contests,
}
