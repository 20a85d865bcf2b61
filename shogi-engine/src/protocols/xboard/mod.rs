//! The engine's side of the XBoard protocol, version 2.
//!
//! Use it like the [`usi`](crate::usi) module. XBoard calls the first player White.
//!
//! ```
//! use std::sync::mpsc;
//! use shogi_engine::xboard::Session;
//!
//! let (sender, replies) = mpsc::channel();
//! let mut session = Session::new(move |line: &str| drop(sender.send(line.to_owned())))?;
//! for line in ["new", "variant shogi", "setboard 4k4/9/4P4/9/9/9/9/9/9[G] w 0 1", "sd 3", "go"] {
//!     let _ = session.handle(line);
//! }
//! session.finish();
//! assert_eq!(replies.iter().collect::<Vec<_>>(), ["move G@e8", "1-0 {checkmate}"]);
//! # Ok::<(), std::io::Error>(())
//! ```

mod clock;
mod features;
mod highlight;
mod server;
mod session;
mod text;
mod variants;

pub use self::session::Session;
pub(crate) use self::text::{read_move, read_thinking, write_move, write_points, write_result};
pub(crate) use self::variants::variant_named;
#[doc(no_inline)]
pub use crate::protocols::Host;
#[cfg(not(target_family = "wasm"))]
#[doc(no_inline)]
pub use crate::protocols::Stdio;
