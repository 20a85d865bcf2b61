//! `shogi evaluate`: a network's static value of a position.

use std::io::{self, Write};
use std::num::NonZeroU8;
use std::path::PathBuf;

use clap::builder::TypedValueParser;
use shogi_engine::Network;

use crate::arguments::PositionArg;
use crate::failure::Failure;
use crate::language::localized;
use crate::{input, report};

/// Print a network's static evaluation of a position, for the side to move
///
/// `value` is in the network's own units: centipawns for ours, and 90 to a pawn for an nn.bin.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    #[command(flatten)]
    network: NetworkArg,
}

#[derive(clap::Args)]
pub struct NetworkArg {
    /// A network from shogi-train, or a K-P or HalfKP nn.bin [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// The FV_SCALE of an nn.bin [default: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=128).try_map(NonZeroU8::try_from))]
    scale: Option<NonZeroU8>,
}

impl NetworkArg {
    pub fn read(&self) -> Result<Network, Failure> {
        let Some(path) = &self.network else { return Ok(Network::built_in()) };
        let network = Network::read(input::open(path)?)
            .map_err(|why| Failure::file(path, localized(&why)))?;
        Ok(self.scale.into_iter().fold(network, Network::with_scale))
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let position = args.position.position()?;
    let position = position
        .as_standard()
        .ok_or_else(|| Failure::usage("networks evaluate standard shogi only"))?;
    let network = args.network.read()?;
    let (centipawns, value) = (network.evaluate(position), network.nn_bin_value(position));
    if network.is_nn_bin() && value.is_none() {
        report::warning(
            "an nn.bin needs both kings and at most one set of pieces, so this is the built-in network's value",
        );
    }
    Ok(writeln!(io::stdout(), "centipawns {centipawns}\nvalue {}", value.unwrap_or(centipawns))?)
}
