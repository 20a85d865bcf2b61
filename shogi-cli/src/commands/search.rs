//! The ranges of the arguments that size a search.

use clap::builder::RangedU64ValueParser;
use shogi_engine::Options;

pub fn threads_parser() -> RangedU64ValueParser<usize> {
    (1..=Options::MAX_THREADS as u64).into()
}

pub fn hash_parser() -> RangedU64ValueParser<usize> {
    (1..=Options::MAX_HASH_MEGABYTES as u64).into()
}
