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

mod go;
mod info;
mod position;
mod server;
mod session;

pub(crate) use self::info::read_info;
pub(crate) use self::server::split_at_word;
pub use self::session::Session;
pub use crate::protocols::{Host, MAX_LINE_BYTES};
