//! `shogi match`.

use crate::failure::Failure;

/// Play engines against each other
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::usage("`shogi match` is not written yet"))
}
