//! `shogi mate`.

use crate::failure::Failure;

/// Solve a mate problem
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::usage("`shogi mate` is not written yet"))
}
