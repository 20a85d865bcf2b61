//! An evaluation from a file, and the engine that plays with it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use shogi_core::Move;
use shogi_engine::tuning::variant::VariantWeights;
use shogi_engine::{Control, Engine, Limits, Network, Options, Score};
use shogi_variants::{AnyPosition, Variant};

use crate::Fallible;
use crate::files::at;

pub type Game = shogi_core::Game<AnyPosition>;

/// The path that selects the engine's built-in evaluation.
pub const BUILT_IN: &str = "built-in";

const MATE_CENTIPAWNS: i32 = 10_000;
/// The hard node limit, as a multiple of the soft one.
const MAX_NODE_OVERRUN: u64 = 8;
/// The size limit for a file of variant weights. A real one has a few kilobytes.
const MAX_WEIGHTS_BYTES: u64 = 1 << 20;

pub fn read_network(path: &Path) -> Fallible<Network> {
    if path == BUILT_IN {
        return Ok(Network::built_in());
    }
    Network::read(File::open(path).map_err(at(path))?).map_err(at(path))
}

pub fn read_variant_weights(path: &Path) -> Fallible<VariantWeights> {
    if path == BUILT_IN {
        return Ok(VariantWeights::built_in());
    }
    let file = File::open(path).map_err(at(path))?;
    let text = io::read_to_string(file.take(MAX_WEIGHTS_BYTES)).map_err(at(path))?;
    let is_whole = (text.len() as u64) < MAX_WEIGHTS_BYTES;
    VariantWeights::parse(&text)
        .filter(|_| is_whole)
        .ok_or("not the weights for variants")
        .map_err(at(path))
}

#[derive(Clone)]
pub enum Evaluation {
    Standard(Network),
    Variant(VariantWeights),
}

impl Evaluation {
    /// Reads a network for standard shogi, or a weights file for any other `variant`.
    pub fn read(path: &Path, variant: &Variant) -> Fallible<Evaluation> {
        match variant.start() {
            AnyPosition::Standard(_) => read_network(path).map(Evaluation::Standard),
            AnyPosition::Variant(_) => read_variant_weights(path).map(Evaluation::Variant),
        }
    }

    pub fn engine(&self) -> Engine {
        let mut options = Options::default();
        options.hash_megabytes = 1;
        if let Evaluation::Standard(network) = self {
            options.network = network.clone();
        }
        let mut engine = Engine::with_options(options);
        if let Evaluation::Variant(weights) = self {
            engine.set_variant_weights(weights.clone());
        }
        engine
    }
}

/// The engine's move and score, or `None` if it wins by declaring.
///
/// `nodes` is a soft limit: the current iteration is finished, as a partial one scores less well.
pub fn think(engine: &mut Engine, game: &Game, nodes: u64) -> Option<(Move, Option<i32>)> {
    let (control, limits) = (Control::new(), Limits::nodes(nodes.saturating_mul(MAX_NODE_OVERRUN)));
    let analysis = engine.search_with(game, limits, &control, |so_far| {
        if so_far.nodes >= nodes {
            control.stop();
        }
    });
    let centipawns = analysis.score().map(|score| match score {
        Score::Centipawns(centipawns) => centipawns.clamp(-MATE_CENTIPAWNS, MATE_CENTIPAWNS),
        Score::WinIn(_) => MATE_CENTIPAWNS,
        Score::LossIn(_) => -MATE_CENTIPAWNS,
    });
    Some((analysis.best_move.filter(|_| !analysis.declaration_wins)?, centipawns))
}
