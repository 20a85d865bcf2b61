//! Drives another program that speaks USI or the XBoard protocol.
//!
//! A [`Client`] implements [`Search`](crate::Search), so it is used like any other engine:
//!
//! ```no_run
//! use std::process::Command;
//! use std::time::Duration;
//! use shogi_core::Game;
//! use shogi_engine::client::Client;
//! use shogi_engine::{Limits, Search};
//!
//! let mut engine = Client::spawn(Command::new("fairy-stockfish"))?;
//! engine.set_option("Threads", 2.into())?;
//! let analysis = engine.search(&Game::new(), Limits::time(Duration::from_secs(1)))?;
//! println!("{:?} scores {:?}", analysis.best_move, analysis.score());
//! # Ok::<(), shogi_engine::SearchError>(())
//! ```
//!
//! A [`Request`](crate::Request) adds MultiPV, clocks, pondering, and stopping from another thread.
//! The client itself does no I/O: it talks over a [`Link`], of which [`Process`] is one.
//!
//! # From async code
//!
//! The client blocks, and is `Send`. Run each search on a blocking thread, and keep its
//! [`Control`](crate::Control) to stop it:
//!
//! ```
//! # mod tokio { pub mod task {
//! #     pub async fn spawn_blocking<R: Send + 'static>(
//! #         work: impl FnOnce() -> R + Send + 'static,
//! #     ) -> std::io::Result<R> { Ok(work()) }
//! # } }
//! use std::sync::{Arc, Mutex};
//! use shogi_core::Game;
//! use shogi_engine::client::{Client, Process};
//! use shogi_engine::{Analysis, Control, Limits, Request, Search, SearchError};
//! use shogi_variants::AnyPosition;
//!
//! async fn analyse_until_stopped(
//!     engine: Arc<Mutex<Client<Process>>>,
//!     game: Game<AnyPosition>,
//!     control: Control,
//! ) -> Result<Analysis, SearchError> {
//!     let task = tokio::task::spawn_blocking(move || {
//!         let request = Request::new(&game, Limits::infinite()).with_control(control);
//!         engine.lock().map_err(SearchError::other)?.think(&request, &mut |_| {})
//!     });
//!     task.await.map_err(SearchError::other)?
//! }
//! ```

mod connection;
mod driver;
mod monitor;
#[cfg(not(target_family = "wasm"))]
mod process;
mod progress;
mod search;
mod settings;
mod usi;
mod xboard;

pub use self::connection::Client;
pub(crate) use self::driver::{Action, Turn};
pub(crate) use self::monitor::Monitor;
#[cfg(not(target_family = "wasm"))]
pub use self::process::Process;
pub use self::settings::{Protocol, Settings};
pub use super::{Heard, Link};
