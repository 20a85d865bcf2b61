//! `shogi xboard`.

use crate::failure::Failure;

/// Speak the XBoard protocol
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::usage("`shogi xboard` is not written yet"))
}
