//! The engine's side of USI, the protocol that shogi GUIs speak.
//!
//! A [`Session`] is fed the GUI's lines, and gives its own to a [`Host`], such as a closure:
//!
//! ```
//! use std::sync::mpsc;
//! use shogi_engine::usi::Session;
//!
//! let (sender, replies) = mpsc::channel();
//! let mut session = Session::new(move |line: &str| drop(sender.send(line.to_owned())))?;
//! for line in ["position sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1", "go depth 3"] {
//!     let _ = session.handle(line);
//! }
//! session.finish();
//! assert_eq!(replies.iter().last().as_deref(), Some("bestmove G*5b"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! This is a complete program, which can run any [`Search`](crate::Search) in place of `Engine`:
//!
//! ```no_run
//! use shogi_engine::Engine;
//! use shogi_engine::usi::{Session, Stdio};
//!
//! Session::with_search(Stdio, Engine::new())?.run(std::io::stdin().lock());
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! For the GUI's side see [`client`](crate::client), and for the lines as typed values
//! [`shogi_notation::usi`].

mod complaint;
mod go;
mod info;
mod server;
mod session;

#[doc(no_inline)]
pub use shogi_notation::usi::{Checkmate, EngineOption, GameResult, OptionKind, OptionValue};

pub use self::session::Session;
#[cfg(not(target_family = "wasm"))]
pub use super::Stdio;
pub use super::built_in::built_in_engine;
pub use super::{Host, MAX_LINE_BYTES};
