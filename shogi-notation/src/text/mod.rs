//! Text before it has a meaning: encodings, scanning, and the limits on its size.

pub(crate) mod encoding;
pub mod limits;
pub(crate) mod scan;
pub(crate) mod shift_jis;
pub(crate) mod typed;
