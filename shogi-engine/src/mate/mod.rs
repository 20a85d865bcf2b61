//! The mate solver (tsume shogi).
//!
//! The side to move attacks and must give check with every move. It need not have a king.
//!
//! Find a mate as in a game, where every interposition counts:
//!
//! ```
//! use shogi_core::Position;
//! use shogi_engine::Limits;
//! use shogi_engine::mate::Solver;
//!
//! let position: Position = "3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1".parse()?;
//! let solution = Solver::new().solve(&position, Limits::nodes(100_000));
//! assert_eq!(solution.verdict.line().map(<[_]>::len), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Solve and audit a [`Problem`] by the composers' rules:
//!
//! ```
//! use shogi_core::Position;
//! use shogi_engine::mate::{Finding, Problem, Solver, Soundness};
//! use shogi_engine::{Control, Limits};
//!
//! let position: Position = "9/k8/9/9/9/1R7/9/9/9 b G 1".parse()?;
//! let audit = Solver::new().audit(&Problem::new(&position)?, Limits::nodes(100_000), &Control::new());
//! assert_eq!(audit.main_line.len(), 3);
//! assert_eq!(audit.soundness(), Soundness::Unsound);
//! assert!(audit.findings.iter().any(|finding| matches!(finding, Finding::Cook(_))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Solver::judge`] rates one move of a puzzle. [`Solver::threat`], [`Solver::brinkmate`] and
//! [`Solver::oversights`] look at the positions of a game.

mod audit;
mod board;
mod budget;
mod composed;
mod dfpn;
mod judge;
mod problem;
mod root;
mod solver;
mod status;
mod threat;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub mod tuning;

pub use self::audit::{Audit, Branch, Dual, Finding, SolutionFault, Soundness};
pub use self::judge::{Judgement, Rating};
pub use self::problem::{NoCheckRule, Problem};
pub(crate) use self::root::RootSolver;
pub use self::solver::{FirstMoves, Goal, Solution, Solver, Verdict};
pub use self::threat::{Brinkmate, Oversights};
