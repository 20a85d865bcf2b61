//! Searching a collection of games: filters, duplicate detection and an opening explorer.
//!
//! Everything works on one [`Record`](crate::Record) at a time, so a collection of any size can be
//! streamed, and split among threads.
//!
//! ```
//! use std::collections::HashSet;
//!
//! use shogi_core::Position;
//! use shogi_notation::collection::{Explorer, Filter, Fingerprint};
//!
//! let file = "startpos moves 7g7f 3c3d\nstartpos moves 2g2f\n\
//!             startpos moves 7g7f 3c3d\nstartpos moves 7g7f 8c8d\n";
//! let filter = Filter::new().position(Position::new()).plies(2..);
//! let (mut seen, mut explorer) = (HashSet::new(), Explorer::new());
//! for record in shogi_notation::read(file.as_bytes()) {
//!     let record = record?;
//!     if let Some(found) = filter.find(&record)
//!         && seen.insert(Fingerprint::of(&record))
//!     {
//!         explorer.add(found.continuation());
//!     }
//! }
//! let (commonest, results) = explorer.moves()[0];
//! assert_eq!((commonest.to_string().as_str(), results.games), ("7g7f", 2));
//! # Ok::<(), shogi_notation::ReadError>(())
//! ```

mod explorer;
mod filter;
mod fingerprint;
mod result;
mod target;

pub use self::explorer::{Continuation, Explorer, Results};
pub use self::filter::{Filter, Side};
pub use self::fingerprint::Fingerprint;
pub use self::result::GameResult;
pub use self::target::Match;
