//! An evaluation from a file, and the engine that plays with it.

use std::fs::File;
use std::path::Path;

use shogi_core::Move;
use shogi_engine::tuning::Parameters;
use shogi_engine::tuning::mini::{self, MiniNetwork};
use shogi_engine::tuning::variant::VariantWeights;
use shogi_engine::{Control, Engine, Limits, Network, Options, Score};
use shogi_variants::{AnyPosition, Variant};

use crate::Fallible;
use crate::files::{self, at};

pub type Game = shogi_core::Game<AnyPosition>;

/// The path that selects the engine's built-in evaluation.
pub const BUILT_IN: &str = "built-in";

const MATE_CENTIPAWNS: i32 = 10_000;
/// The hard node limit, as a multiple of the soft one.
const MAX_NODE_OVERRUN: u64 = 8;

pub fn read_network(path: &Path) -> Fallible<Network> {
    if path == BUILT_IN {
        return Ok(Network::built_in());
    }
    let network = Network::read(File::open(path).map_err(at(path))?).map_err(at(path))?;
    if network.is_nn_bin() {
        return Err(at(path)("the trainer takes only its own networks, not an nn.bin"));
    }
    Ok(network)
}

pub fn read_mini_network(path: &Path) -> Fallible<MiniNetwork> {
    if path == BUILT_IN {
        return Ok(MiniNetwork::built_in());
    }
    MiniNetwork::read(&files::read_small(path)?).map_err(at(path))
}

pub fn read_variant_weights(path: &Path) -> Fallible<VariantWeights> {
    if path == BUILT_IN {
        return Ok(VariantWeights::built_in());
    }
    VariantWeights::parse(&files::read_settings(path)?)
        .ok_or("not the weights for variants")
        .map_err(at(path))
}

#[derive(Clone)]
pub enum Evaluation {
    Standard(Network),
    Mini(MiniNetwork),
    Variant(VariantWeights),
}

impl Evaluation {
    /// Reads a network for standard shogi, a weights file for any other `variant`, or either for mini.
    pub fn read(path: &Path, variant: &Variant) -> Fallible<Evaluation> {
        if variant.start().as_standard().is_some() {
            read_network(path).map(Evaluation::Standard)
        } else if *variant == Variant::mini()
            && (path == BUILT_IN || files::read_small(path)?.starts_with(mini::SIGNATURE))
        {
            read_mini_network(path).map(Evaluation::Mini)
        } else {
            read_variant_weights(path).map(Evaluation::Variant)
        }
    }

    /// Reads an opponent for `self`. Against a weights file, `built-in` means the built-in weights.
    pub fn read_opponent(&self, path: &Path, variant: &Variant) -> Fallible<Evaluation> {
        match self {
            Evaluation::Variant(_) if path == BUILT_IN => {
                Ok(Evaluation::Variant(VariantWeights::built_in()))
            }
            _ => Evaluation::read(path, variant),
        }
    }

    /// The built-in parameters of the search that it plays with.
    pub fn parameters(&self) -> Parameters {
        Parameters::built_in(!matches!(self, Evaluation::Variant(_)))
    }

    pub fn engine_with(&self, parameters: Parameters) -> Engine {
        let mut engine = self.engine();
        engine.set_parameters(parameters);
        engine
    }

    pub fn engine(&self) -> Engine {
        let mut options = Options::default();
        options.hash_megabytes = 1;
        if let Evaluation::Standard(network) = self {
            options.network = network.clone();
        }
        let mut engine = Engine::with_options(options);
        match self {
            Evaluation::Standard(_) => {}
            Evaluation::Mini(network) => engine.set_mini_network(network.clone()),
            Evaluation::Variant(weights) => engine.set_variant_weights(weights.clone()),
        }
        engine
    }
}

/// How long a move is searched.
#[derive(Clone, Copy)]
pub enum Nodes {
    /// To the end of the iteration that passes this, since half an iteration gives a worse score.
    AtLeast(u64),
    /// For comparing searches, whose iterations differ in size.
    Exactly(u64),
}

/// The engine's move and score, or `None` if it wins by declaring.
pub fn think(engine: &mut Engine, game: &Game, nodes: Nodes) -> Option<(Move, Option<i32>)> {
    let (nodes, most) = match nodes {
        Nodes::AtLeast(nodes) => (nodes, nodes.saturating_mul(MAX_NODE_OVERRUN)),
        Nodes::Exactly(nodes) => (nodes, nodes),
    };
    let (control, limits) = (Control::new(), Limits::nodes(most));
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
