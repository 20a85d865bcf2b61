//! Counting move sequences.

use core::hint::black_box;

use super::{Bitboard, Board, PackedMove, accelerated};
use crate::list::MOVE_CAPACITY;
use crate::{Leaves, List};

pub(crate) fn perft(board: &Board, depth: u8, leaves: Leaves) -> u64 {
    match (depth, leaves) {
        (0, _) => 1,
        (1, Leaves::Count) => count_moves(board),
        (1, Leaves::Make) => make_moves(board),
        _ => descend(board, depth, leaves),
    }
}

fn descend(board: &Board, depth: u8, leaves: Leaves) -> u64 {
    let mut moves = List::<PackedMove, MOVE_CAPACITY>::new();
    board.generate(
        Bitboard::FULL,
        #[inline(always)]
        |set| set.for_each(|mv| moves.push(mv)),
    );
    let mut board = *board;
    let mut nodes = 0;
    for &mv in &moves {
        let captured = board.make(mv);
        nodes += perft(&board, depth - 1, leaves);
        board.unmake(mv, captured);
    }
    nodes
}

fn count_moves(board: &Board) -> u64 {
    accelerated(
        #[inline(always)]
        || {
            let mut nodes = 0;
            board.generate_inline(
                Bitboard::FULL,
                #[inline(always)]
                |set| nodes += set.count(),
            );
            nodes.into()
        },
    )
}

fn make_moves(board: &Board) -> u64 {
    let mut scratch = *board;
    let mut nodes = 0;
    board.generate(
        Bitboard::FULL,
        #[inline(always)]
        |set| {
            set.for_each(
                #[inline(always)]
                |mv| {
                    let captured = scratch.make(mv);
                    // Otherwise the optimiser cancels the move against its undoing.
                    black_box(&mut scratch);
                    scratch.unmake(mv, captured);
                    nodes += 1;
                },
            );
        },
    );
    nodes
}
