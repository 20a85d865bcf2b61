//! The formats of game records, one folder each, and what their readers and writers share.

pub(crate) mod csa;
pub(crate) mod forum;
pub(crate) mod jkf;
pub(crate) mod kif;
pub(crate) mod psn;
pub(crate) mod usi;

mod builder;
mod draft;
mod error;
mod format;
mod handicap;
mod japanese;
mod loss;
mod order;
mod phrases;
mod remark;
mod splitter;
pub(crate) mod start;
mod write_error;

pub(crate) use self::builder::Builder;
pub(crate) use self::draft::Draft;
pub use self::error::{Cause, Place, ReadError};
pub(crate) use self::error::{Fault, Parsed, fault_at};
pub use self::format::{Format, UnknownFormat};
pub use self::loss::Loss;
pub(crate) use self::loss::Losses;
pub(crate) use self::order::{Times, Totals, Visit, clock_face, nested};
pub(crate) use self::splitter::{BeginsRecord, LOOKAHEAD_BYTES, Sign, Splitter};
pub use self::write_error::WriteError;
