//! The variants' weights as the search's evaluator.

use shogi_core::{Move, Piece, Rules};

use super::VariantWeights;
use crate::boards::SearchBoard;
use crate::boards::variant::{AttackMap, VariantBoard, mate_in_one, neighbour};
use crate::evaluation::{Evaluation, Evaluator, POLICY_UNIT, Scored};

impl Evaluator<VariantBoard<'_>> for &VariantWeights {
    const HAS_POLICY: bool = false;

    fn push(&mut self, _: &VariantBoard<'_>, _: Move) {}

    fn pop(&mut self) {}

    fn evaluate(&mut self, board: &mut VariantBoard<'_>) -> Evaluation<Move> {
        let (static_eval, candidates) = {
            let map = AttackMap::new(&board.position, board.values);
            (VariantWeights::evaluate(self, &map), mate_in_one::candidates(&map))
        };
        Evaluation { static_eval, mate: candidates.into_iter().find(|&mv| board.wins(mv)) }
    }

    /// Only prefers safe checks by a piece next to the royal.
    fn rank(
        &self,
        board: &VariantBoard<'_>,
        _: i32,
        moves: &mut [Scored<Move>],
        history: impl Fn(Move) -> i32,
    ) -> usize {
        moves.iter_mut().for_each(|it| it.score = history(it.mv));
        let (us, values) = (board.side_to_move(), board.values);
        let is_target = |it: Piece| it.color != us && values.of(it.kind).is_royal;
        let Some((royal, _)) = board.position.pieces().find(|&(_, it)| is_target(it)) else {
            return moves.len();
        };
        for Scored { mv, score } in &mut *moves {
            let checks = neighbour(royal, mv.destination()).is_some_and(|place| {
                values.of(board.moved_kind(*mv)).ring_checks[us.index()] >> place & 1 != 0
            });
            if checks && board.see_at_least(*mv, 0) {
                *score += POLICY_UNIT;
            }
        }
        moves.len()
    }
}
