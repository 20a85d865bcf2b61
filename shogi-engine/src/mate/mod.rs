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
mod estimate;
mod finding;
mod frontier;
mod hands;
mod line;
mod net;
mod node;
mod path;
mod search;
mod slots;
mod stock;
mod table;

use std::time::Duration;

use shogi_core::raw::{Board, PackedMove};
use shogi_core::{Move, Position, Rules};

use self::budget::Budget;
use self::finding::{FOREVER, Finding};
use self::line::Defence;
use self::search::Search;
use crate::{Control, Limits};

const DEFAULT_MEGABYTES: usize = 256;
/// The longest mate that is looked for. The longest problem known has 1,525 plies.
const MAX_PLIES: u16 = 9999;
/// The nodes that reading out a line may take past the limits.
const LINE_NODES: u64 = 50_000;
/// The nodes that [`Goal::Short`] spends on shortening a mate.
const SHORTENING_NODES: u64 = 1_000_000;
/// The nodes that each first move gets in the first round. Each round doubles them.
const FIRST_ROUND_NODES: u64 = 1000;

/// Solves mate problems of standard shogi.
///
/// Of the [`Limits`] it heeds `time`, `nodes`, and `depth` as the most plies that the mate may
/// take. Under a limit of nodes alone the result is the same on every machine.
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
    /// Return the first mate found, which may take a long way round.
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
    /// resistance. Useless interpositions count as resistance.
    pub is_shortest: bool,
    /// The positions searched.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// Whether there is a mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is one against every defence. This line ends in checkmate.
    Mate(Vec<Move>),
    /// There is none, of any length.
    NoMate,
    /// A limit was reached first. Under a limit of depth, there may be a longer mate.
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
    /// The checks that were not settled within the limits.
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

    /// Does as [`solve`](Solver::solve), and ends early if `control` is stopped.
    pub fn solve_with(&self, position: &Position, limits: Limits, control: &Control) -> Solution {
        let root = position.board();
        let mut search = self.search(root, &limits, control);
        let (verdict, is_shortest) = match search.settle(root, max_plies(&limits)) {
            Finding::Mate(mate) => self
                .best_line(&mut search, root, mate.plies)
                .and_then(|(line, is_shortest)| Some((replayed(position, &line)?, is_shortest)))
                .unwrap_or((Verdict::Unknown, false)),
            Finding::Escape(escape) if escape.within == FOREVER => (Verdict::NoMate, false),
            Finding::Escape(_) | Finding::Open(_) => (Verdict::Unknown, false),
        };
        let (nodes, elapsed) = (search.budget.nodes(), search.budget.elapsed());
        Solution { verdict, is_shortest, nodes, elapsed }
    }

    /// Finds every first move that forces mate, of any length that `limits` allows. A problem with
    /// more than one has a second solution (yozume), unless the other only leads back to the first.
    #[doc(alias = "yozume", alias = "cook")]
    pub fn first_moves(
        &self,
        position: &Position,
        limits: Limits,
        control: &Control,
    ) -> FirstMoves {
        let root = position.board();
        let mut search = self.search(root, &limits, control);
        let mut found = FirstMoves::default();
        let Some(plies) = max_plies(&limits).checked_sub(1) else { return found };
        let mut open = line::checks(root);
        let mut nodes = FIRST_ROUND_NODES;
        // Taking turns keeps one hard move from using up the time of the others.
        while !open.is_empty() && !search.budget.is_over() {
            open.retain(|&mv| {
                search.budget.allow(nodes);
                match search.resume(&line::after(root, mv), plies) {
                    Finding::Mate(_) => found.mating.push(mv.into()),
                    Finding::Escape(_) => {}
                    Finding::Open(_) => return true,
                }
                false
            });
            nodes = nodes.saturating_mul(2);
        }
        FirstMoves { undecided: open.into_iter().map(Move::from).collect(), ..found }
    }

    fn search(&self, root: &Board, limits: &Limits, control: &Control) -> Search {
        Search::new(root, self.megabytes.saturating_mul(1 << 20), Budget::new(limits, control))
    }

    /// The line of a mate in at most `plies`, and whether it is proved to be best play.
    fn best_line(
        &self,
        search: &mut Search,
        root: &Board,
        plies: u16,
    ) -> Option<(Vec<PackedMove>, bool)> {
        let shortening = match self.goal {
            Goal::Any => 0,
            Goal::Short => SHORTENING_NODES,
            Goal::Shortest => u64::MAX,
        };
        let end = search.budget.nodes().saturating_add(shortening);
        search.budget.guarantee(LINE_NODES);
        let mut best = line::read(search, root, plies, Defence::Plausible)?;
        loop {
            search.budget.allow(end.saturating_sub(search.budget.nodes()));
            let plies = best.len() as u16;
            let (plies, defence) = match search.settle(root, plies.saturating_sub(2)) {
                Finding::Mate(shorter) => (shorter.plies, Defence::Plausible),
                Finding::Escape(_) => (plies, Defence::Best),
                Finding::Open(_) => return Some((best, false)),
            };
            match line::read(search, root, plies, defence) {
                Some(line) if defence == Defence::Best => return Some((line, true)),
                Some(line) if !search.budget.is_over() => best = line,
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

/// The verdict for `line`, if the checked rules agree that it mates.
fn replayed(start: &Position, line: &[PackedMove]) -> Option<Verdict> {
    let line: Vec<Move> = line.iter().map(|&mv| mv.into()).collect();
    let mut position = start.clone();
    let is_legal = line.iter().all(|&mv| position.play(mv).is_ok());
    let mates = is_legal && position.is_check() && position.legal_moves().is_empty();
    mates.then_some(Verdict::Mate(line))
}
