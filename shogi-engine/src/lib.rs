//! A shogi engine: search, mate solver, opening book and protocols.
//!
//! Ask for a move:
//!
//! ```
//! use std::time::Duration;
//! use shogi_core::Game;
//! use shogi_engine::{Engine, Limits};
//!
//! let mut game = Game::new();
//! let best = Engine::new().search(&game, Limits::time(Duration::from_millis(50))).best_move;
//! game.play(best.expect("the game is not over"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Play a variant, as a beginner would:
//!
//! ```
//! use shogi_core::Game;
//! use shogi_engine::{Engine, Level, Limits, Options};
//! use shogi_variants::Variant;
//!
//! let mut options = Options::default();
//! options.level = Level::Beginner;
//! let mut engine = Engine::with_options(options);
//!
//! let mut game = Game::from(Variant::mini());
//! while let Some(mv) = engine.search(&game, Limits::infinite()).best_move {
//!     game.play(mv)?;
//! }
//! assert!(game.outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Watch a search, and stop it from any thread:
//!
//! ```
//! use shogi_core::Game;
//! use shogi_engine::{Control, Engine, Limits};
//!
//! let control = Control::new();
//! let analysis = Engine::new().search_with(&Game::new(), Limits::infinite(), &control, |so_far| {
//!     println!("{} {:?}", so_far.lines[0].score, so_far.lines[0].moves);
//!     if so_far.depth == 5 {
//!         control.stop();
//!     }
//! });
//! assert!(analysis.depth >= 5);
//! ```
//!
//! A small built-in [`Network`] evaluates standard shogi. In a variant, the value of each piece is
//! derived from how it moves.
//!
//! The [`Search`] trait joins this engine, your own, and other programs behind a [`client`].
//! Sessions and reviews take any of them.
//!
//! [`mate`] solves mate problems, and [`book`] holds openings. [`usi`] and [`xboard`] talk to a
//! GUI, [`matches`](mod@matches) referees games between engines, and [`review`] finds the mistakes
//! in a game. All are logic over lines and games. I/O is left to small adapters, such as
//! `client::Process` and `usi::Stdio`, which WebAssembly builds lack.

mod analysis;
mod boards;
pub mod book;
mod control;
mod engine;
mod engine_search;
mod evaluation;
mod level;
mod limits;
pub mod matches;
pub mod mate;
mod options;
mod protocols;
mod random;
pub mod review;
mod search;
mod searcher;
mod transcript;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub mod tuning;

pub use crate::analysis::{Analysis, Line, Score};
pub use crate::control::Control;
pub use crate::engine::Engine;
pub use crate::evaluation::{Network, NetworkError};
pub use crate::level::{Level, UnknownLevel};
pub use crate::limits::Limits;
pub use crate::options::Options;
pub use crate::protocols::{client, csa, usi, xboard};
pub use crate::searcher::{Fault, Purpose, Request, Search, SearchError};
