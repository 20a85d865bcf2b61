//! The boards that have a network, as the trainer replays games on them.

use shogi_core::Move;
use shogi_core::raw::{Board, PackedMove};
use shogi_engine::tuning::mini::{self, MiniBoard, MiniMove};
use shogi_engine::tuning::network::{self, Input};
use shogi_variants::{AnyPosition, Variant};

use crate::Fallible;

pub trait TrainingBoard: Copy + Send + Sync {
    type Move: Copy + Eq + Send + Sync;

    /// The start of `variant`, if the board is for that.
    fn start(variant: &Variant) -> Fallible<Self>;
    fn pack(mv: Move) -> Option<Self::Move>;
    /// Makes `mv`, and says whether the position was quiet: there was no check, and `mv` was no capture.
    fn play(&mut self, mv: Self::Move) -> bool;
    /// Sets `both` to the inputs of the side to move and then those of the other, and says how many
    /// the first are.
    fn inputs(&self, both: &mut Vec<Input>) -> usize;
}

impl TrainingBoard for Board {
    type Move = PackedMove;

    fn start(variant: &Variant) -> Fallible<Board> {
        let board = variant.start().as_standard().map(|it| *it.board());
        Ok(board.ok_or("these are games of a variant: use `fit-variants`, or `--variant mini`")?)
    }

    fn pack(mv: Move) -> Option<PackedMove> {
        PackedMove::new(mv)
    }

    #[inline]
    fn play(&mut self, mv: PackedMove) -> bool {
        let in_check = !self.checkers().is_empty();
        self.make(mv).is_none() && !in_check
    }

    #[inline(always)]
    fn inputs(&self, both: &mut Vec<Input>) -> usize {
        network::inputs(self, both)
    }
}

impl TrainingBoard for MiniBoard {
    type Move = MiniMove;

    fn start(variant: &Variant) -> Fallible<MiniBoard> {
        let board = match variant.start() {
            AnyPosition::Variant(start) => MiniBoard::new(&start),
            _ => None,
        };
        Ok(board.ok_or("not a game of mini")?)
    }

    fn pack(mv: Move) -> Option<MiniMove> {
        MiniMove::import(mv)
    }

    #[inline]
    fn play(&mut self, mv: MiniMove) -> bool {
        mini::play(self, mv)
    }

    #[inline(always)]
    fn inputs(&self, both: &mut Vec<Input>) -> usize {
        mini::inputs(self, both)
    }
}
