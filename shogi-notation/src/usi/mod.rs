//! The lines of USI, the protocol between shogi GUIs and engines, as typed values.
//!
//! A GUI sends [`Command`]s and an engine sends [`Reply`]s. Both parse with `FromStr` and print
//! with `Display`, as one line without its line end.
//!
//! ```
//! use std::time::Duration;
//! use shogi_notation::usi::{Command, Go, Reply, Score};
//!
//! let mut go = Go::default();
//! go.byoyomi = Some(Duration::from_secs(3));
//! assert_eq!(Command::Go(go).to_string(), "go byoyomi 3000");
//!
//! let Reply::Info(info) = "info depth 9 score mate -4 pv 5a4a G*4b".parse()? else { panic!() };
//! assert_eq!((info.score, info.pv.len()), (Some(Score::Loss(Some(4))), 2));
//! # Ok::<(), shogi_notation::usi::ParseUsiError>(())
//! ```
//!
//! As the protocol requires, the parsers accept any spacing and skip words that they do not know.
//! They do not check that moves are legal. [`Spelling`] converts lines to and from the piece
//! letters that Fairy-Stockfish uses in some variants.

mod command;
mod error;
mod go;
mod info;
mod option;
mod reply;
mod spelling;
mod words;

pub use self::command::{Command, GameResult};
pub use self::error::ParseUsiError;
pub use self::go::{Go, MateLimit};
pub use self::info::{Bound, Info, Score};
pub use self::option::{EngineOption, OptionKind, OptionValue};
pub use self::reply::{BestMove, Checkmate, Reply, Status};
pub use self::spelling::Spelling;
