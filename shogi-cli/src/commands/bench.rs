//! `shogi bench`.

use crate::failure::Failure;

/// Time the search
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::usage("`shogi bench` is not written yet"))
}
