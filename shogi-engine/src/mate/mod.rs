//! The mate solver (tsume shogi).
//!
//! The side to move attacks and must give check with every move. It need not have a king.
//!
//! ```
//! use shogi_core::Position;
//! use shogi_engine::Limits;
//! use shogi_engine::mate::Solver;
//!
//! let problem: Position = "3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1".parse()?;
//! let solution = Solver::new().solve(&problem, Limits::nodes(100_000));
//! assert_eq!(solution.verdict.line().map(<[_]>::len), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod children;
mod dfpn;
mod estimate;
mod hands;
mod leaf;
mod line;
mod net;
mod node;
mod path;
mod slots;
mod status;
mod table;

use std::time::Duration;

use shogi_core::raw::{Board, PackedMove};
use shogi_core::{Move, Position, Rules};

use self::budget::Budget;
use self::dfpn::Dfpn;
use self::line::Defence;
use self::status::{ANY_LENGTH, Status};
use crate::{Control, Limits};

const DEFAULT_MEGABYTES: usize = 256;
/// The longest mate that is looked for. The longest problem known has 1,525 plies.
const MAX_PLIES: u16 = 9999;
/// The nodes that extracting a line may take past the limits.
const LINE_NODES: u64 = 50_000;
/// The nodes that [`Goal::Short`] spends on shortening a mate.
const SHORTENING_NODES: u64 = 1_000_000;
/// The nodes that each first move gets in the first round. Each round doubles them.
const FIRST_ROUND_NODES: u64 = 1000;

/// Solves mate problems of standard shogi.
///
/// It obeys the `time` and `nodes` of the [`Limits`], and takes `depth` as the longest mate to look
/// for, in plies. With only a node limit, the result is the same on every machine.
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

/// What [`Solver::solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether there is a mate.
    pub verdict: Verdict,
    /// Whether the line is proved to be best play: the quickest mate against the longest
    /// resistance. Futile interpositions count as resistance.
    pub is_shortest: bool,
    /// The positions searched.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// Whether there is a mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is a mate against every defence. This line ends in checkmate.
    Mate(Vec<Move>),
    /// There is no mate of any length.
    NoMate,
    /// A limit was reached first. With a depth limit, there may be a longer mate.
    Unknown,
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

    /// Looks for a mate by the side to move.
    pub fn solve(&self, position: &Position, limits: Limits) -> Solution {
        self.solve_with(position, limits, &Control::new())
    }

    /// Like [`solve`](Solver::solve), but ends early if `control` is stopped.
    pub fn solve_with(&self, position: &Position, limits: Limits, control: &Control) -> Solution {
        let root = position.board();
        let mut dfpn = self.search(root, &limits, control);
        let (verdict, is_shortest) = match dfpn.search(root, max_plies(&limits)) {
            Status::Proven(mate) => self
                .best_line(&mut dfpn, root, mate.plies)
                .and_then(|(line, is_shortest)| Some((replayed(position, &line)?, is_shortest)))
                .unwrap_or((Verdict::Unknown, false)),
            Status::Disproven(disproof) if disproof.within == ANY_LENGTH => {
                (Verdict::NoMate, false)
            }
            Status::Disproven(_) | Status::Unknown(_) => (Verdict::Unknown, false),
        };
        let (nodes, elapsed) = (dfpn.budget.nodes(), dfpn.budget.elapsed());
        Solution { verdict, is_shortest, nodes, elapsed }
    }

    /// Finds every first move that forces mate, of any length that `limits` allows. A problem with
    /// more than one has a cook (yozume), unless the other move is a detour back to the main line.
    #[doc(alias = "yozume", alias = "cook")]
    pub fn first_moves(
        &self,
        position: &Position,
        limits: Limits,
        control: &Control,
    ) -> FirstMoves {
        let root = position.board();
        let mut dfpn = self.search(root, &limits, control);
        let mut found = FirstMoves::default();
        let Some(plies) = max_plies(&limits).checked_sub(1) else { return found };
        let mut open = line::checks(root);
        let mut nodes = FIRST_ROUND_NODES;
        // Taking turns keeps one hard move from using up the time of the others.
        while !open.is_empty() && !dfpn.budget.is_over() {
            open.retain(|&mv| {
                dfpn.budget.allow(nodes);
                match dfpn.resume(&line::after(root, mv), plies) {
                    Status::Proven(_) => found.mating.push(mv.into()),
                    Status::Disproven(_) => {}
                    Status::Unknown(_) => return true,
                }
                false
            });
            nodes = nodes.saturating_mul(2);
        }
        FirstMoves { undecided: open.into_iter().map(Move::from).collect(), ..found }
    }

    fn search(&self, root: &Board, limits: &Limits, control: &Control) -> Dfpn {
        Dfpn::new(root, self.megabytes.saturating_mul(1 << 20), Budget::new(limits, control))
    }

    /// The line of a mate in at most `plies`, and whether it is proved to be best play.
    fn best_line(
        &self,
        dfpn: &mut Dfpn,
        root: &Board,
        plies: u16,
    ) -> Option<(Vec<PackedMove>, bool)> {
        let shortening = match self.goal {
            Goal::Any => 0,
            Goal::Short => SHORTENING_NODES,
            Goal::Shortest => u64::MAX,
        };
        let end = dfpn.budget.nodes().saturating_add(shortening);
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

fn max_plies(limits: &Limits) -> u16 {
    limits.depth.map_or(MAX_PLIES, |depth| depth.min(MAX_PLIES.into()) as u16)
}

/// The verdict for `line`, if replaying it with full legality checks ends in mate.
fn replayed(start: &Position, line: &[PackedMove]) -> Option<Verdict> {
    let line: Vec<Move> = line.iter().map(|&mv| mv.into()).collect();
    let mut position = start.clone();
    let is_legal = line.iter().all(|&mv| position.play(mv).is_ok());
    let mates = is_legal && position.is_check() && position.legal_moves().is_empty();
    mates.then_some(Verdict::Mate(line))
}
