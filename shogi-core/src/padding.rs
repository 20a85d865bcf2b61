//! Width and alignment for text that is written in parts.

use alloc::string::ToString;
use core::fmt::{self, Display, Formatter};

/// Runs `write`, and pads what it gives if `f` has a width, as in `{mv:>6}`.
#[inline]
pub(crate) fn padded(
    f: &mut Formatter<'_>,
    write: impl Fn(&mut Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    if f.width().is_none() { write(f) } else { pad(f, &fmt::from_fn(write)) }
}

#[cold]
fn pad(f: &mut Formatter<'_>, text: &dyn Display) -> fmt::Result {
    f.pad(&text.to_string())
}
