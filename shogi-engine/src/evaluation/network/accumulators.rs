//! Each side's accumulator, updated incrementally along a line of moves.
//!
//! The updates are lazy: making a move only notes what changed, since many positions take their
//! evaluation from the transposition table.

use shogi_core::Color;
use shogi_core::raw::{Board, Face, PackedMove, PackedPiece};

use super::Network;
use super::inputs::pieces::{self, Location, Perspective};
use super::inputs::{Input, threats};
use super::kernels::Kernel;
use super::weights::{Row, Weights};
use crate::boards::standard::AttackMap;

/// A piece that went from one place to another.
#[derive(Clone, Copy)]
struct Change {
    from: Location,
    to: Location,
}

/// One position of the line.
#[derive(Clone, Copy)]
struct Frame {
    sums: [Row; 2],
    is_computed: [bool; 2],
    /// The piece that moved to reach this position, and the one that it captured.
    changes: [Option<Change>; 2],
    /// The side whose king moved. Its accumulator needs a full refresh.
    king_moved: Option<Color>,
}

const BLANK: Frame =
    Frame { sums: [Row::ZERO; 2], is_computed: [false; 2], changes: [None; 2], king_moved: None };

#[derive(Clone)]
pub struct Accumulators<'a> {
    weights: &'a Weights,
    kernel: Kernel,
    frames: Vec<Frame>,
    /// The frame of the present position.
    top: usize,
    scratch: Vec<Input>,
}

impl<'a> Accumulators<'a> {
    pub fn new(network: &'a Network) -> Accumulators<'a> {
        let (weights, kernel) = (&*network.0, Kernel::best());
        Accumulators { weights, kernel, frames: vec![BLANK], top: 0, scratch: Vec::new() }
    }

    /// Notes that `mv` is about to be made on `board`. A null move needs no note.
    #[inline(always)]
    pub fn push(&mut self, board: &Board, mv: PackedMove) {
        let (us, to) = (board.side_to_move(), mv.destination());
        let own = |face| PackedPiece::new(us, face);
        let held = |face| board.hand(us).count(face);
        let (face, from) = match mv.origin().and_then(|from| Some((board.piece_at(from)?, from))) {
            Some((piece, from)) => (piece.face(), Location::OnBoard(piece, from)),
            None => {
                let face = mv.dropped().unwrap_or(Face::PAWN);
                (face, Location::InHand(own(face), held(face).saturating_sub(1)))
            }
        };
        let arriving = own(if mv.is_promotion() { face.promoted() } else { face });
        let capture = board.piece_at(to).map(|victim| {
            let face = victim.face().unpromoted();
            Change {
                from: Location::OnBoard(victim, to),
                to: Location::InHand(own(face), held(face)),
            }
        });

        self.top += 1;
        if self.top == self.frames.len() {
            self.frames.push(BLANK);
        }
        let frame = &mut self.frames[self.top];
        frame.is_computed = [false; 2];
        frame.changes = [Some(Change { from, to: Location::OnBoard(arriving, to) }), capture];
        frame.king_moved = (face == Face::KING).then_some(us);
    }

    /// Notes that the last move was taken back.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// Centipawns for the side to move on `board`, which the noted moves have led to.
    #[inline(always)]
    pub fn evaluate(&mut self, board: &Board, attack_maps: &[AttackMap; 2]) -> i32 {
        let mut sums = [Row::ZERO; 2];
        for (sum, us) in sums.iter_mut().zip([board.side_to_move(), !board.side_to_move()]) {
            let view = Perspective::new(board, us);
            self.update(board, view);
            let pieces = &self.frames[self.top].sums[us.index()];
            let threats = threats::list(board, view, attack_maps);
            self.kernel.combine(&self.weights.rows, pieces, threats.as_slice(), &[], sum);
        }
        self.weights.output(&sums, &self.kernel.propagate(&sums, &self.weights.dense))
    }

    /// Brings one side's sum up to the present position.
    #[inline(always)]
    fn update(&mut self, board: &Board, view: Perspective) {
        let (side, rows, kernel) = (view.us.index(), &self.weights.rows, self.kernel);
        let frames = &mut self.frames[..=self.top];
        let is_start = |it: &Frame| it.is_computed[side] || it.king_moved == Some(view.us);
        let Some(start) =
            frames.iter().rposition(is_start).filter(|&it| frames[it].is_computed[side])
        else {
            let frame = &mut frames[self.top];
            self.scratch.clear();
            pieces::list(board, view, &mut self.scratch);
            kernel.combine(rows, &Row::ZERO, &self.scratch, &[], &mut frame.sums[side]);
            frame.is_computed[side] = true;
            return;
        };
        for index in start..self.top {
            let [before, frame, ..] = &mut frames[index..] else { break };
            let (mut added, mut removed, mut count) = ([[0; 2]; 2], [[0; 2]; 2], 0);
            for shift in frame.changes.iter().flatten() {
                (added[count], removed[count]) = (shift.to.inputs(view), shift.from.inputs(view));
                count += 1;
            }
            let (added, removed) = (added[..count].as_flattened(), removed[..count].as_flattened());
            kernel.combine(rows, &before.sums[side], added, removed, &mut frame.sums[side]);
            frame.is_computed[side] = true;
        }
    }
}

#[test]
fn sums_that_follow_a_search_equal_those_made_anew() {
    use shogi_core::raw::Bitboard;

    let (network, rng) = (Network::built_in(), &mut fastrand::Rng::with_seed(3));
    for _ in 0..30 {
        let mut board = *shogi_core::Position::new().board();
        let (mut accumulators, mut line) = (Accumulators::new(&network), Vec::new());
        for _ in 0..600 {
            let mut moves = Vec::new();
            board.generate(Bitboard::FULL, |set| set.for_each(|mv| moves.push(mv)));
            match (rng.u8(..10), rng.choice(moves)) {
                (0, _) if board.checkers().is_empty() => board.pass(),
                (4.., Some(mv)) => {
                    line.push(board);
                    accumulators.push(&board, mv);
                    board.make(mv);
                }
                _ => {
                    let Some(earlier) = line.pop() else { continue };
                    accumulators.pop();
                    board = earlier;
                }
            }
            if rng.u8(..3) == 0 {
                let (attack_maps, mut anew) =
                    (AttackMap::of_both(&board), Accumulators::new(&network));
                assert_eq!(
                    accumulators.evaluate(&board, &attack_maps),
                    anew.evaluate(&board, &attack_maps)
                );
                assert_eq!(accumulators.frames[accumulators.top].sums, anew.frames[0].sums);
            }
        }
    }
}
