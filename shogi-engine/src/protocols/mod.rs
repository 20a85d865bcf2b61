//! The engine protocols, from both sides, and what they share.

mod built_in;
pub mod client;
mod comment;
pub mod csa;
mod host;
mod hosted;
#[cfg(not(target_family = "wasm"))]
mod inbox;
mod link;
mod own_book;
mod settings;
#[cfg(not(target_family = "wasm"))]
mod stdio;
mod thought;
pub mod usi;
mod worker;
pub mod xboard;

pub use self::host::Host;
pub(crate) use self::link::lines;
pub use self::link::{Heard, Link, MAX_LINE_BYTES};
#[cfg(not(target_family = "wasm"))]
pub use self::stdio::Stdio;
pub use self::thought::Thought;
