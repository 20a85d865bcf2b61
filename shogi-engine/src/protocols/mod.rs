//! What USI and XBoard share: the settings, the game so far, and the thread that searches.

mod history;
mod host;
mod options;
mod seat;
pub mod usi;
mod worker;
pub mod xboard;

pub(crate) use self::history::History;
pub(crate) use self::host::excerpt;
pub use self::host::{Host, MAX_LINE_BYTES};
pub(crate) use self::options::{Domain, OPTIONS, Setting};
pub(crate) use self::seat::{NAME, Purpose, Seat};
pub(crate) use self::worker::{Task, Worker};
