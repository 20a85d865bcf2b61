//! The engine protocols, and what they share: options, the host, and the search thread.

pub mod csa;
mod host;
mod hosted;
mod options;
mod thought;
pub mod usi;
mod worker;
pub mod xboard;

pub(crate) use self::host::excerpt;
pub use self::host::{Host, MAX_LINE_BYTES};
pub(crate) use self::hosted::{HostedEngine, NAME, Purpose};
pub(crate) use self::options::{OPTIONS, OptionType, Setting};
pub use self::thought::Thought;
pub(crate) use self::worker::{Task, Worker};
