//! Forum posts as records.

use crate::reader::{Cause, Fault, Parsed, Splitter};
use crate::writer::{Draft, OtherVariant};
use crate::{Format, Record};

pub(crate) fn detect(_: &str) -> Option<Format> {
    None
}

#[derive(Default)]
pub(crate) struct Split;

impl Splitter for Split {
    fn cut(&mut self, _: &str, _: usize, _: &str) -> Option<usize> {
        None
    }

    fn has_game(&self) -> bool {
        false
    }
}

pub(crate) fn read(text: &str) -> Parsed<'_, Record> {
    Err(Fault::new(text, Cause::NoRecord))
}

pub(crate) fn write(_: &Record, _: &mut Draft) -> Result<(), OtherVariant> {
    Err(OtherVariant)
}
