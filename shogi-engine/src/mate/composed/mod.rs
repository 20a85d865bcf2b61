//! Solving by the composers' rules.

pub mod best_play;
pub mod length;
pub mod minimax;

use shogi_core::Move;
use shogi_variants::AnyRules;

use self::best_play::{BestPlay, Finish};
use self::minimax::Minimax;
use super::board::{MateBoard, on_board, unpacked};
use super::budget::{Budget, LINE_NODES, MIN_EFFORT, efforts};
use super::dfpn::line::{self, Defence};
use super::problem::{Problem, with_check_rule};
use super::solver::{Solution, Solver};
use crate::{Control, Limits};

impl Solver {
    /// Solves `problem` by the composers' rules. Of equally long defences, the line follows one
    /// that leaves the attacker nothing in hand. The problem's own solution is not used.
    ///
    /// ```
    /// use shogi_core::Position;
    /// use shogi_engine::mate::{Problem, Solver};
    /// use shogi_engine::{Control, Limits};
    ///
    /// // In a game, seven futile interpositions would make this a mate in 15.
    /// let position: Position = "8k/6G1p/9/9/9/9/9/9/R8 b - 1".parse()?;
    /// let problem = Problem::new(&position)?;
    /// let solution = Solver::new().solve_problem(&problem, Limits::nodes(10_000), &Control::new());
    /// assert_eq!(solution.verdict.line(), Some(&["9i9a+".parse()?][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_problem(&self, problem: &Problem, limits: Limits, control: &Control) -> Solution {
        let budget = Budget::new(&limits, control);
        on_board!(problem.position(), root => {
            self.solve_composed(&mut Minimax::new(root, self.table_bytes(), budget), root)
        })
    }

    /// The index of a move in `line` that the composers' rules would leave out as a futile
    /// interposition, if the limits allow one to be proved. The line starts from `position` with
    /// the attacker's move, and the defender gets no spare pieces.
    #[doc(alias = "mudaai")]
    pub fn futile_interposition(
        &self,
        position: &impl AnyRules,
        line: &[Move],
        limits: Limits,
        control: &Control,
    ) -> Option<usize> {
        let budget = Budget::new(&limits, control);
        on_board!(&with_check_rule(position).ok()?, root => {
            find_futile(&mut Minimax::new(root, self.table_bytes(), budget), line)
        })
    }

    /// Solves from `root`, in which either side may be to move.
    pub(super) fn solve_composed<B: MateBoard>(
        &self,
        minimax: &mut Minimax<B>,
        root: &B,
    ) -> Solution {
        let status = minimax.dfpn.search(root, minimax.dfpn.budget.max_plies());
        let best = status.proof().and_then(|proof| self.best_play(minimax, root, proof.plies));
        let line = best.map(|it| (unpacked(&it.moves), it.is_proved));
        minimax.dfpn.budget.allow(u64::MAX);
        Solution::new(status, line, &minimax.dfpn.budget)
    }

    /// The best line that the budget allows from `root`, which df-pn has proved in `plies`.
    fn best_play<B: MateBoard>(
        &self,
        minimax: &mut Minimax<B>,
        root: &B,
        plies: u16,
    ) -> Option<BestPlay<B::Move>> {
        minimax.dfpn.budget.allow(self.shortening_nodes());
        let best = best_play::search(minimax, root, Finish::Clean);
        if best.as_ref().is_some_and(|it| it.is_proved) {
            return best;
        }
        // The round that was cut short has left its shorter proofs in the table.
        minimax.dfpn.budget.guarantee(LINE_NODES);
        minimax.start_round(MIN_EFFORT);
        let best = best_play::read(minimax, root, Finish::Clean).ok().or(best);
        best.or_else(|| {
            minimax.board.clone_from(root);
            let max_plies = minimax.dfpn.budget.max_plies().into();
            if minimax.known_length().proved.least > max_plies {
                return None;
            }
            minimax.dfpn.budget.guarantee(LINE_NODES);
            let moves = line::read(&mut minimax.dfpn, root, plies, Defence::LongestKnown)?;
            Some(BestPlay { moves, is_proved: false })
        })
    }
}

/// The boards before each move of `line` and after its last, and its moves, as far as it is legal.
pub fn replay<B: MateBoard>(root: &B, line: &[Move]) -> (Vec<B>, Vec<B::Move>) {
    let (mut boards, mut moves) = (vec![root.clone()], Vec::new());
    for (ply, &mv) in line.iter().enumerate() {
        let Some(mv) = boards[ply].find(mv) else { break };
        boards.push(boards[ply].after(mv));
        moves.push(mv);
    }
    (boards, moves)
}

fn find_futile<B: MateBoard>(minimax: &mut Minimax<B>, line: &[Move]) -> Option<usize> {
    let (boards, moves) = replay(&minimax.board, line);
    // Late moves come first, since their positions are the easiest.
    let mut open: Vec<_> = (1..moves.len()).step_by(2).rev().collect();
    for effort in efforts() {
        minimax.start_round(effort);
        for ply in std::mem::take(&mut open) {
            match minimax.is_futile(&boards[ply], moves[ply]) {
                Some(true) => return Some(ply),
                Some(false) => {}
                None => open.push(ply),
            }
        }
        if open.is_empty() || minimax.dfpn.budget.is_spent() {
            break;
        }
    }
    None
}
