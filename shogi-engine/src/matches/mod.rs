//! Refereeing games between engines, and estimating their strength from the results.
//!
//! The caller starts each engine and wraps its pipes in a [`Link`]. A [`Player`] speaks the
//! engine's protocol over the link, [`play`] referees one game, and a [`Tally`] turns many results
//! into an Elo difference, or into the decision of an [`Sprt`]:
//!
//! ```
//! use shogi_engine::matches::{Decision, Sprt, Tally};
//!
//! let tally = Tally { wins: 130, losses: 70, draws: 0 };
//! assert_eq!(tally.elo().to_string(), "+108 [+57,+158]");
//! assert_eq!(Sprt::new(0.0, 30.0)?.decision(tally), Some(Decision::Stronger));
//! # Ok::<(), shogi_engine::matches::InvalidSprt>(())
//! ```
//!
//! If each opening is played with both colours, a [`PairedTally`] gives better statistics. A
//! [`Crosstable`] rates more than two engines.

mod openings;
mod pairs;
mod played;
mod player;
mod ratings;
mod record;
mod referee;
mod statistics;

pub use self::openings::random_openings;
pub use self::pairs::PairedTally;
pub use self::played::{Played, Verdict};
pub use self::player::{Entrant, Player, StartError};
pub use self::ratings::Crosstable;
pub use self::referee::{Threshold, play};
pub use self::statistics::{Decision, Elo, InvalidSprt, Sprt, Tally};
pub use crate::Fault;
pub use crate::protocols::Thought;
pub use crate::protocols::client::{Heard, Link, Protocol};
