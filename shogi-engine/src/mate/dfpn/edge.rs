//! The search graph: a board, and the edges that lead on from it.
//!
//! Under [relaxed](Counting::Relaxed) counting, an interposition leads to an extra OR node. There
//! the attacker either takes the piece for free and hands it back, or lets the interposition count.

use shogi_core::backend::scramble;
use shogi_core::{Color, Square};

use crate::mate::board::{MateBoard, Order};
use crate::mate::status::{Counting, Key, Role};

#[derive(Clone, Copy)]
pub enum Edge<M> {
    Play(M),
    /// A move into the gap, which leads to the extra node.
    Interpose(M),
    /// Leaves the extra node for the ordinary one with the same position. The piece is on this square.
    Count(Square),
    /// Takes the interposed piece with check, and returns it to the defender's hand.
    FreeCapture(M),
}

impl<M> Edge<M> {
    /// What the edge adds to the length of a mate.
    #[inline(always)]
    pub fn plies(&self) -> u16 {
        matches!(self, Edge::Play(_) | Edge::Count(_)).into()
    }

    /// What it adds to the length when every interposition counts.
    #[inline(always)]
    pub fn strict_plies(&self) -> u16 {
        (!matches!(self, Edge::Count(_))).into()
    }
}

/// The node that the search is at.
pub struct Cursor<B> {
    pub board: B,
    pub attacker: Color,
    /// At an extra node, the square of the piece that was just interposed.
    pub interposed: Option<Square>,
}

impl<B: MateBoard> Cursor<B> {
    #[inline(always)]
    pub fn role(&self) -> Role {
        Role::of(self.board.side_to_move(), self.attacker)
    }

    #[inline(always)]
    pub fn key(&self) -> Key {
        let key = self.board.table_key(self.attacker);
        Key { board: key.board ^ self.salt(), ..key }
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.board.hash() ^ self.salt()
    }

    /// What tells an extra node from the ordinary one.
    #[inline(always)]
    fn salt(&self) -> u64 {
        self.interposed.map_or(0, |it| scramble(u64::from(it.file()) << 8 | u64::from(it.rank())))
    }

    #[inline(always)]
    pub fn visit_edges(
        &mut self,
        counting: Counting,
        scratch: &mut B::Scratch,
        mut visit: impl FnMut(Edge<B::Move>, Order),
    ) {
        if let Some(square) = self.interposed {
            for mv in self.board.checking_captures(square) {
                visit(Edge::FreeCapture(mv), Order::Now);
            }
            return visit(Edge::Count(square), Order::Now);
        }
        let role = self.role();
        let is_relaxed = role == Role::Defender && counting == Counting::Relaxed;
        let gap = is_relaxed.then(|| self.board.gap());
        self.board.visit_moves(
            role,
            scratch,
            #[inline(always)]
            |mv, order| match &gap {
                Some(gap) if gap.contains(&mv.into().destination()) => {
                    visit(Edge::Interpose(mv), order)
                }
                _ => visit(Edge::Play(mv), order),
            },
        );
    }

    #[inline(always)]
    pub fn follow(&mut self, edge: Edge<B::Move>) -> Option<B::Undo> {
        self.interposed = match edge {
            Edge::Interpose(mv) => Some(mv.into().destination()),
            _ => None,
        };
        match edge {
            Edge::Play(mv) | Edge::Interpose(mv) => Some(self.board.make(mv)),
            Edge::FreeCapture(mv) => Some(self.board.make_returning(mv)),
            Edge::Count(_) => None,
        }
    }

    #[inline(always)]
    pub fn go_back(&mut self, edge: Edge<B::Move>, undo: Option<B::Undo>) {
        self.interposed = match edge {
            Edge::FreeCapture(mv) => Some(mv.into().destination()),
            Edge::Count(square) => Some(square),
            Edge::Play(_) | Edge::Interpose(_) => None,
        };
        match (edge, undo) {
            (Edge::Play(mv) | Edge::Interpose(mv), Some(undo)) => self.board.unmake(mv, undo),
            (Edge::FreeCapture(mv), Some(undo)) => self.board.unmake_returning(mv, undo),
            _ => {}
        }
    }
}
