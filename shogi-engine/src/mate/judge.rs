//! Rating one move of a puzzle.

use shogi_core::{IllegalMove, Move, Rules};

use super::board::{MateBoard, on_board};
use super::budget::{Budget, efforts};
use super::composed::length::Window;
use super::composed::minimax::Minimax;
use super::dfpn::Dfpn;
use super::problem::Problem;
use super::solver::{Solver, Verdict};
use crate::{Control, Limits};

/// The percentage of the limits that the line after the move may use. The rest compares it.
const LINE_SHARE: u32 = 75;

/// What [`Solver::judge`] thinks of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// How good the move is.
    pub rating: Rating,
    /// What follows the move. If it forces mate, this is best play to the end, and is empty if the
    /// move is mate itself. If it is wrong, this is the reply that refutes it.
    pub line: Vec<Move>,
}

/// How good a move is as an answer to a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rating {
    /// It mates as quickly as any move does.
    Right,
    /// It forces mate, but another move is quicker.
    Slower,
    /// It forces mate. The limits left open whether another move is quicker.
    Mates,
    /// It gives check, but the defender escapes.
    Wrong,
    /// It does not give check.
    NotCheck,
    /// The limits left open whether it forces mate.
    Unknown,
}

impl Judgement {
    /// The defender's best reply: the refutation, or else the longest defence.
    pub fn reply(&self) -> Option<Move> {
        self.line.first().copied()
    }
}

impl Solver {
    /// Rates `mv` as the next move of `problem`, by the composers' rules. For the move after that,
    /// make a new problem from the position after the reply.
    ///
    /// ```
    /// use shogi_core::Position;
    /// use shogi_engine::mate::{Problem, Rating, Solver};
    /// use shogi_engine::{Control, Limits};
    ///
    /// let position: Position = "3sks3/9/4+P4/9/9/8B/9/9/9 b S 1".parse()?;
    /// let (problem, mv) = (Problem::new(&position)?, "1f5b+".parse()?);
    /// let judgement = Solver::new().judge(&problem, mv, Limits::nodes(10_000), &Control::new())?;
    /// assert_eq!(judgement.rating, Rating::Right);
    /// assert!(judgement.reply().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The rule that `mv` breaks, such as pawn-drop mate.
    pub fn judge(
        &self,
        problem: &Problem,
        mv: Move,
        limits: Limits,
        control: &Control,
    ) -> Result<Judgement, IllegalMove> {
        problem.position().validate(mv)?;
        let budget = Budget::new(&limits, control);
        Ok(on_board!(problem.position(), root => self.judge_on(root, mv, budget)))
    }

    fn judge_on<B: MateBoard>(&self, root: &B, mv: Move, budget: Budget) -> Judgement {
        let Some(next) = root.find(mv).map(|mv| root.after(mv)).filter(B::is_check) else {
            return Judgement { rating: Rating::NotCheck, line: Vec::new() };
        };
        let mut minimax = Minimax::new(root, self.table_bytes(), budget);
        minimax.dfpn.budget.start_stage(LINE_SHARE);
        let verdict = self.solve_composed(&mut minimax, &next).verdict;
        minimax.dfpn.budget.start_stage(100);
        let (rating, line) = match verdict {
            Verdict::Mate(line) => {
                minimax.dfpn.budget.allow(self.shortening_nodes());
                (compare(&mut minimax, root, &next, line.len() as i32), line)
            }
            Verdict::NoMate => {
                (Rating::Wrong, Vec::from_iter(refutation(&mut minimax.dfpn, &next)))
            }
            Verdict::Unknown => (Rating::Unknown, Vec::new()),
        };
        Judgement { rating, line }
    }
}

/// Rates the check from `root` to `next`, after which the best line found has `plies`.
fn compare<B: MateBoard>(minimax: &mut Minimax<B>, root: &B, next: &B, plies: i32) -> Rating {
    for effort in efforts() {
        minimax.start_round(effort);
        let rest = minimax.bounds(next, Window::up_to(plies));
        let quickest = minimax.bounds(root, Window::within(rest.most.min(plies) - 1));
        if quickest.least > rest.most {
            return Rating::Right;
        } else if quickest.most < rest.least {
            return Rating::Slower;
        } else if minimax.dfpn.budget.is_spent() {
            break;
        }
    }
    Rating::Mates
}

/// A reply on `board` after which there is no mate. King moves and captures are tried first.
fn refutation<B: MateBoard>(dfpn: &mut Dfpn<B>, board: &B) -> Option<Move> {
    let (mut replies, gap) = (board.legal_moves(), board.gap());
    replies.sort_by_key(|&mv| gap.contains(&mv.into().destination()));
    for effort in efforts() {
        let escapes = |mv: &&B::Move| dfpn.has_mate(&board.after(**mv), effort) == Some(false);
        let found = replies.iter().find(escapes);
        if found.is_some() || dfpn.budget.is_spent() {
            return found.map(|&mv| mv.into());
        }
    }
    None
}
