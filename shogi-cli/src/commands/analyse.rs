//! `shogi analyse`.

use crate::failure::Failure;

/// Analyse a position or a game
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::usage("`shogi analyse` is not written yet"))
}
