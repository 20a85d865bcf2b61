//! The evaluator of standard shogi: either kind of network, with our move policy.

use shogi_core::raw::{Board, PackedMove, accelerated};
use shogi_core::{Color, Move};

use super::network::policy::Policy;
use super::network::policy::details::Arrivals;
use super::{Evaluation, Evaluator, Scored};
use crate::boards::standard::{AttackMap, StandardBoard, mate_in_one};

/// A network with its accumulators.
pub trait Inference: Clone + Send {
    /// Notes that `mv` is about to be made on `board`.
    fn push(&mut self, board: &Board, mv: PackedMove);
    /// Notes that the last move was taken back.
    fn pop(&mut self);
    /// The static evaluation for the side to move.
    fn centipawns(&mut self, board: &Board, attack_maps: &[AttackMap; 2]) -> i32;
}

/// Where the last two of the moves `played` ended, if `us` is to move after them.
pub fn arrivals(played: &[Move], us: Color) -> Arrivals {
    let mut arrivals = [None; 2];
    for (color, &mv) in [!us, us].into_iter().zip(played.iter().rev()) {
        arrivals[color.index()] = PackedMove::new(mv).map(PackedMove::destination);
    }
    arrivals
}

/// What the policy needs to know of one position of the line.
#[derive(Clone, Default)]
struct Frame {
    /// The attack maps that the evaluation last made at this ply, with the key of their position.
    maps: Option<(u64, [AttackMap; 2])>,
    /// A null move leaves them as they were.
    arrivals: Arrivals,
}

#[derive(Clone)]
pub struct StandardEvaluator<'a, I> {
    inference: I,
    policy: Policy<'a>,
    frames: Vec<Frame>,
    ply: usize,
}

impl<'a, I> StandardEvaluator<'a, I> {
    /// `arrivals` are those of the game's last moves.
    pub fn new(inference: I, policy: Policy<'a>, arrivals: Arrivals) -> StandardEvaluator<'a, I> {
        StandardEvaluator {
            inference,
            policy,
            frames: vec![Frame { maps: None, arrivals }],
            ply: 0,
        }
    }
}

impl<I: Inference> Evaluator<StandardBoard> for StandardEvaluator<'_, I> {
    const HAS_POLICY: bool = true;

    #[inline]
    fn push(&mut self, board: &StandardBoard, mv: PackedMove) {
        self.inference.push(&board.board, mv);
        let mut arrivals = self.frames[self.ply].arrivals;
        arrivals[board.board.side_to_move().index()] = Some(mv.destination());
        self.ply += 1;
        if self.ply == self.frames.len() {
            self.frames.push(Frame::default());
        }
        self.frames[self.ply].arrivals = arrivals;
    }

    #[inline]
    fn pop(&mut self) {
        self.inference.pop();
        self.ply -= 1;
    }

    fn evaluate(
        &mut self,
        StandardBoard { board, .. }: &mut StandardBoard,
    ) -> Evaluation<PackedMove> {
        accelerated(
            #[inline(always)]
            || {
                let (_, maps) =
                    self.frames[self.ply].maps.insert((board.key(), AttackMap::of_both(board)));
                let mate = mate_in_one::find(board, maps);
                Evaluation { static_eval: self.inference.centipawns(board, maps), mate }
            },
        )
    }

    fn rank(
        &self,
        StandardBoard { board, .. }: &StandardBoard,
        margin: i32,
        moves: &mut [Scored<PackedMove>],
        history: impl Fn(PackedMove) -> i32,
    ) -> usize {
        accelerated(
            #[inline(always)]
            || {
                let Frame { maps, arrivals } = &self.frames[self.ply];
                let maps = match maps {
                    Some((key, maps)) if *key == board.key() => *maps,
                    _ => AttackMap::of_both(board),
                };
                self.policy.rank(board, &maps, *arrivals, margin, moves, history)
            },
        )
    }
}

#[test]
fn each_colour_has_the_square_where_its_last_move_ended() {
    let played = ["7g7f", "3c3d", "2g2f"].map(|usi| usi.parse::<Move>().unwrap());
    let end = |index: usize| Some(PackedMove::new(played[index]).unwrap().destination());
    assert_eq!(arrivals(&played, Color::White), [end(2), end(1)]);
    assert_eq!(arrivals(&played[..1], Color::White), [end(0), None]);
    assert_eq!(arrivals(&[], Color::Black), [None, None]);
}
