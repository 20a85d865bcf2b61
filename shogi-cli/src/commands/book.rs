//! `shogi book`.

use crate::failure::Failure;

/// Build and query opening books
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::usage("`shogi book` is not written yet"))
}
