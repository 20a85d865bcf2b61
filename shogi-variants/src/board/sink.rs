//! The receivers of generated moves, which list them, count them, or stop at the first.

use std::ops::ControlFlow::{self, Break, Continue};

use shogi_core::{Move, PieceKind};

use super::view::Path;
use crate::tables::{Grid, Index, PromotionChoice, members};

/// Whether generation goes on.
pub type Flow = ControlFlow<()>;

/// Receives legal moves.
pub trait Sink {
    /// Whether it wants only the moves that capture.
    const CAPTURES_ONLY: bool = false;

    /// Takes the moves along `path`: the promotion, the non-promotion, or both.
    fn moves(&mut self, path: Path, choice: PromotionChoice) -> Flow;

    /// Takes the move along `path` that promotes to `kind` by choice.
    fn promotion(&mut self, path: Path, kind: PieceKind) -> Flow;

    /// A drop of `kind` for each bit of `targets`, whose lowest bit is the place `first`.
    fn drops(&mut self, kind: PieceKind, first: Index, targets: u64) -> Flow;
}

/// Hands each move to a function.
pub struct Visit<'a, F, const CAPTURES_ONLY: bool> {
    pub grid: &'a Grid,
    pub visit: F,
}

impl<F: FnMut(Move), const CAPTURES_ONLY: bool> Sink for Visit<'_, F, CAPTURES_ONLY> {
    const CAPTURES_ONLY: bool = CAPTURES_ONLY;

    #[inline(always)]
    fn moves(&mut self, path: Path, choice: PromotionChoice) -> Flow {
        let grid = self.grid;
        let (from, to) = (grid.square(path.from), grid.square(path.to));
        let mv = |promote| match path.has_two_legs() {
            true => Move::TwoLeg { from, via: grid.square(path.via), to, promote },
            false => Move::Board { from, to, promote },
        };
        if choice.allows(PromotionChoice::PROMOTE) {
            (self.visit)(mv(true));
        }
        if choice.allows(PromotionChoice::KEEP) {
            (self.visit)(mv(false));
        }
        Continue(())
    }

    fn promotion(&mut self, path: Path, kind: PieceKind) -> Flow {
        let [from, via, to] = [path.from, path.via, path.to].map(|index| self.grid.square(index));
        (self.visit)(Move::Promotion { from, via: path.has_two_legs().then_some(via), to, kind });
        Continue(())
    }

    #[inline(always)]
    fn drops(&mut self, kind: PieceKind, first: Index, targets: u64) -> Flow {
        for bit in members([targets].into_iter()) {
            (self.visit)(Move::Drop { kind, to: self.grid.square(first + bit) });
        }
        Continue(())
    }
}

/// Counts the moves.
pub struct Count(pub u64);

impl Sink for Count {
    #[inline(always)]
    fn moves(&mut self, _: Path, choice: PromotionChoice) -> Flow {
        self.0 += choice.moves();
        Continue(())
    }

    fn promotion(&mut self, _: Path, _: PieceKind) -> Flow {
        self.0 += 1;
        Continue(())
    }

    #[inline(always)]
    fn drops(&mut self, _: PieceKind, _: Index, targets: u64) -> Flow {
        self.0 += u64::from(targets.count_ones());
        Continue(())
    }
}

/// Stops at the first move.
pub struct First;

impl Sink for First {
    #[inline(always)]
    fn moves(&mut self, _: Path, _: PromotionChoice) -> Flow {
        Break(())
    }

    fn promotion(&mut self, _: Path, _: PieceKind) -> Flow {
        Break(())
    }

    #[inline(always)]
    fn drops(&mut self, _: PieceKind, _: Index, targets: u64) -> Flow {
        if targets == 0 { Continue(()) } else { Break(()) }
    }
}
