//! The ranges of the arguments that size a search.

use clap::builder::RangedU64ValueParser;

const MAX_THREADS: u64 = 256;
const MAX_HASH_MEGABYTES: u64 = 32_768;

pub fn threads_parser() -> RangedU64ValueParser<usize> {
    (1..=MAX_THREADS).into()
}

pub fn hash_parser() -> RangedU64ValueParser<usize> {
    (1..=MAX_HASH_MEGABYTES).into()
}
