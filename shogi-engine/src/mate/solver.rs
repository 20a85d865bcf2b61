//! The solver, and its search for a mate in which every interposition counts.

use std::time::Duration;

use shogi_core::{Move, Position, Rules};
use shogi_variants::{AnyPosition, AnyRules};

use super::board::{MateBoard, on_board, unpacked};
use super::budget::{Budget, LINE_NODES};
use super::dfpn::Dfpn;
use super::dfpn::line::{self, Defence};
use super::problem::{NoCheckRule, with_check_rule};
use super::status::{Counting, Status};
use crate::{Control, Limits};

const DEFAULT_MEGABYTES: usize = 256;
/// The nodes that [`Goal::Short`] spends on shortening a mate.
const SHORTENING_NODES: u64 = 1_000_000;
/// The nodes that each first move gets in the first round. Each round doubles them.
const FIRST_ROUND_NODES: u64 = 1000;

/// Solves and audits mate problems, and finds threats of mate.
///
/// It obeys the `time`, `clock` and `nodes` of the [`Limits`], and takes `depth` as the longest mate
/// to look for, in plies. With only a node limit, the result is the same on every machine.
#[doc(alias = "tsume", alias = "dfpn")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solver {
    megabytes: usize,
    goal: Goal,
}

/// How long to go on once a mate is proved. The limits end the search in any case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Return the first mate found, which may be far from the shortest.
    Any,
    /// Spend up to a million more nodes on shortening it. For a short problem that is enough to
    /// prove the shortest.
    #[default]
    Short,
    /// Go on until the mate is proved to be the shortest.
    Shortest,
}

/// What [`Solver::solve`] or [`Solver::solve_problem`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether there is a mate.
    pub verdict: Verdict,
    /// Whether the line is proved to be best play: the quickest mate against the longest
    /// resistance. Futile interpositions count as resistance, except in a [`Problem`](super::Problem).
    pub is_shortest: bool,
    /// The positions searched.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// Whether there is a mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is a mate against every defence. This line ends in checkmate, although in a
    /// [`Problem`](super::Problem) futile interpositions may remain.
    Mate(Vec<Move>),
    /// There is no mate of any length.
    NoMate,
    /// A limit was reached first. With a depth limit, there may be a longer mate.
    Unknown,
}

impl Solution {
    /// The result of a search whose root has `status`. `line` says whether it is proved best play.
    pub(super) fn new(
        status: Status,
        line: Option<(Vec<Move>, bool)>,
        budget: &Budget,
    ) -> Solution {
        let (verdict, is_shortest) = match line {
            Some((line, is_shortest)) => (Verdict::Mate(line), is_shortest),
            None if status.has_mate() == Some(false) => (Verdict::NoMate, false),
            None => (Verdict::Unknown, false),
        };
        Solution { verdict, is_shortest, nodes: budget.nodes(), elapsed: budget.elapsed() }
    }
}

impl Verdict {
    /// The mating line, if there is one.
    pub fn line(&self) -> Option<&[Move]> {
        match self {
            Verdict::Mate(line) => Some(line),
            Verdict::NoMate | Verdict::Unknown => None,
        }
    }
}

/// What [`Solver::first_moves`] found. Any move in neither list is proved not to mate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FirstMoves {
    /// The checks that force mate.
    pub mating: Vec<Move>,
    /// The checks that were neither proved nor disproved within the limits.
    pub undecided: Vec<Move>,
}

impl Solver {
    /// A solver with a table of up to 256 MB.
    pub fn new() -> Solver {
        Solver::with_hash_megabytes(DEFAULT_MEGABYTES)
    }

    /// A solver with a table of up to `megabytes`, or 1 if that is 0. The table grows as a problem
    /// needs it, and is freed afterwards.
    pub fn with_hash_megabytes(megabytes: usize) -> Solver {
        Solver { megabytes: megabytes.max(1), goal: Goal::default() }
    }

    /// Sets how long to go on once a mate is proved.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Solver {
        Solver { goal, ..self }
    }

    /// Looks for a mate by the side to move, as in a game: the defender holds only what the position
    /// says, and every interposition counts.
    pub fn solve(&self, position: &Position, limits: Limits) -> Solution {
        self.solve_with(position, limits, &Control::new())
    }

    /// Like [`solve`](Solver::solve), but ends early if `control` is stopped.
    pub fn solve_with(&self, position: &Position, limits: Limits, control: &Control) -> Solution {
        self.solve_on(position, position.board(), Budget::new(&limits, control))
    }

    /// Like [`solve_with`](Solver::solve_with), for a position of any variant.
    ///
    /// # Errors
    ///
    /// If the variant lets a player ignore a check.
    pub fn solve_any(
        &self,
        position: &impl AnyRules,
        limits: Limits,
        control: &Control,
    ) -> Result<Solution, NoCheckRule> {
        Ok(self.solve_position(&with_check_rule(position)?, Budget::new(&limits, control)))
    }

    /// Finds every first move that forces mate, of any length that `limits` allows. To tell a cook
    /// from a harmless dual, use [`audit`](Solver::audit).
    pub fn first_moves(
        &self,
        position: &Position,
        limits: Limits,
        control: &Control,
    ) -> FirstMoves {
        self.first_moves_on(position.board(), Budget::new(&limits, control))
    }

    /// Like [`first_moves`](Solver::first_moves), for a position of any variant.
    ///
    /// # Errors
    ///
    /// If the variant lets a player ignore a check.
    pub fn first_moves_any(
        &self,
        position: &impl AnyRules,
        limits: Limits,
        control: &Control,
    ) -> Result<FirstMoves, NoCheckRule> {
        let budget = Budget::new(&limits, control);
        Ok(on_board!(&with_check_rule(position)?, root => self.first_moves_on(root, budget)))
    }

    pub(super) fn table_bytes(&self) -> usize {
        self.megabytes.saturating_mul(1 << 20)
    }

    /// The nodes to spend on a mate once it is proved.
    pub(super) fn shortening_nodes(&self) -> u64 {
        match self.goal {
            Goal::Any => 0,
            Goal::Short => SHORTENING_NODES,
            Goal::Shortest => u64::MAX,
        }
    }

    pub(super) fn solve_position(&self, position: &AnyPosition, budget: Budget) -> Solution {
        on_board!(position, root => self.solve_on(position, root, budget))
    }

    fn solve_on<B: MateBoard>(&self, position: &impl Rules, root: &B, budget: Budget) -> Solution {
        let mut dfpn = Dfpn::new(root, Counting::Strict, self.table_bytes(), budget);
        let status = dfpn.search(root, dfpn.budget.max_plies());
        let line = status.proof().and_then(|proof| self.best_line(&mut dfpn, root, proof.plies));
        let line = line.map(|(line, is_shortest)| (unpacked(&line), is_shortest));
        Solution::new(status, line.filter(|(line, _)| wins(position, line)), &dfpn.budget)
    }

    fn first_moves_on<B: MateBoard>(&self, root: &B, budget: Budget) -> FirstMoves {
        let mut found = FirstMoves::default();
        let Some(plies) = budget.max_plies().checked_sub(1) else { return found };
        let mut dfpn = Dfpn::new(root, Counting::Strict, self.table_bytes(), budget);
        let mut open = root.checks();
        let mut nodes = FIRST_ROUND_NODES;
        // Taking turns keeps one hard move from using up the time of the others.
        while !open.is_empty() && !dfpn.budget.is_over() {
            open.retain(|&mv| {
                dfpn.budget.allow(nodes);
                match dfpn.resume(&root.after(mv), plies) {
                    Status::Proven(_) => found.mating.push(mv.into()),
                    Status::Disproven(_) => {}
                    Status::Unknown(_) => return true,
                }
                false
            });
            nodes = nodes.saturating_mul(2);
        }
        FirstMoves { undecided: unpacked(&open), ..found }
    }

    /// The line of a mate in at most `plies`, and whether it is proved to be best play.
    fn best_line<B: MateBoard>(
        &self,
        dfpn: &mut Dfpn<B>,
        root: &B,
        plies: u16,
    ) -> Option<(Vec<B::Move>, bool)> {
        let end = dfpn.budget.nodes().saturating_add(self.shortening_nodes());
        dfpn.budget.guarantee(LINE_NODES);
        let mut best = line::read(dfpn, root, plies, Defence::LongestKnown)?;
        loop {
            dfpn.budget.allow(end.saturating_sub(dfpn.budget.nodes()));
            let plies = best.len() as u16;
            let (plies, defence) = match dfpn.search(root, plies.saturating_sub(2)) {
                Status::Proven(shorter) => (shorter.plies, Defence::LongestKnown),
                Status::Disproven(_) => (plies, Defence::LongestProved),
                Status::Unknown(_) => return Some((best, false)),
            };
            match line::read(dfpn, root, plies, defence) {
                Some(line) if defence == Defence::LongestProved => return Some((line, true)),
                Some(line) if !dfpn.budget.is_over() => best = line,
                _ => return Some((best, false)),
            }
        }
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

/// Whether `line`, replayed with full legality checks, wins for the side to move in `start`.
fn wins(start: &impl Rules, line: &[Move]) -> bool {
    let mut position = start.clone();
    line.iter().all(|&mv| position.play(mv).is_ok())
        && position.outcome().is_some_and(|outcome| outcome.winner == Some(start.side_to_move()))
}
