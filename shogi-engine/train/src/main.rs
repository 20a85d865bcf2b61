//! Trains the engine's evaluation on games that it plays against itself.

mod files;
mod games;
mod gate;
mod generation;
mod mate_fit;
mod network;
mod numbers;
mod parameters;
mod player;
mod self_play;
mod spsa;
mod variant_fit;

use std::error::Error;
use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use shogi_variants::Variant;

use crate::player::{
    BUILT_IN, Evaluation, Nodes, read_mini_network, read_network, read_variant_weights,
};

type Failure = Box<dyn Error + Send + Sync>;
type Fallible<T> = Result<T, Failure>;

/// Trains the engine's evaluation on games that it plays against itself.
///
/// Every command uses all cores, or as many as RAYON_NUM_THREADS says. In place of a network or
/// weights file, `built-in` selects the one that is built into the engine.
#[derive(Parser)]
enum Command {
    /// Runs self-play, training and a match against the champion. Run it again to continue.
    Generation {
        /// The folder for the games and networks of all generations.
        folder: PathBuf,
        #[command(flatten)]
        settings: generation::Settings,
    },
    /// Fills a folder with scored games of self-play. Run it again to resume.
    Play {
        /// The folder for the games. Its gzip files may be concatenated or moved to another.
        folder: PathBuf,
        #[command(flatten)]
        game: Played,
        #[command(flatten)]
        settings: self_play::Settings,
    },
    /// Trains a network on games of standard shogi, or of mini.
    Fit {
        #[command(flatten)]
        data: Data,
        /// The game that the network is for.
        #[arg(long, default_value = "shogi", value_parser = ["shogi", "mini"])]
        variant: String,
        /// Starts from random weights.
        #[arg(long, conflicts_with = "from")]
        fresh: bool,
        #[command(flatten)]
        settings: network::Settings,
    },
    /// Fits the variants' shared evaluation weights to games of any variants.
    FitVariants {
        #[command(flatten)]
        data: Data,
        #[command(flatten)]
        settings: variant_fit::Settings,
    },
    /// Fits the mate solver's initial proof and disproof numbers, and writes them as Rust.
    FitMate {
        /// The file to write: `shogi-engine/src/mate/board/standard/weights.rs`.
        #[arg(short, long)]
        output: PathBuf,
        #[command(flatten)]
        settings: mate_fit::Settings,
    },
    /// Plays two networks, or two sets of weights for variants, against each other.
    Gate {
        /// The network or weights file to test. Results are printed from its point of view.
        candidate: PathBuf,
        /// Its opponent.
        #[arg(default_value = BUILT_IN)]
        champion: PathBuf,
        /// The name of a built-in variant.
        #[arg(long, default_value = "shogi")]
        variant: Variant,
        #[command(flatten)]
        settings: gate::Settings,
    },
    /// Tunes the search's parameters by SPSA.
    Tune {
        /// The parameters file to start from.
        #[arg(long, default_value = BUILT_IN)]
        from: PathBuf,
        /// The file to write. It is kept up to date during the run.
        #[arg(short, long)]
        output: PathBuf,
        #[command(flatten)]
        game: Played,
        #[command(flatten)]
        settings: spsa::Settings,
    },
    /// Plays two sets of the search's parameters against each other.
    Test {
        /// The parameters file to test. Results are printed from its point of view.
        candidate: PathBuf,
        /// Its opponent.
        #[arg(default_value = BUILT_IN)]
        champion: PathBuf,
        #[command(flatten)]
        game: Played,
        #[command(flatten)]
        settings: gate::Settings,
    },
}

/// The game to play, and the evaluation to play it with.
#[derive(clap::Args)]
struct Played {
    /// The network or weights file to play with.
    #[arg(long, default_value = BUILT_IN)]
    with: PathBuf,
    /// The name of a built-in variant.
    #[arg(long, default_value = "shogi")]
    variant: Variant,
}

impl Played {
    fn evaluation(&self) -> Fallible<Evaluation> {
        Evaluation::read(&self.with, &self.variant)
    }
}

#[derive(clap::Args)]
struct Data {
    /// Files of games, or folders of them.
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The network or weights file to start from.
    #[arg(long, default_value = BUILT_IN)]
    from: PathBuf,
    /// The file to write.
    #[arg(short, long)]
    output: PathBuf,
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("error: {why}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Fallible<()> {
    match command {
        Command::Generation { folder, settings } => {
            Ok(writeln!(stdout(), "{}", generation::run(&folder, &settings)?)?)
        }
        Command::Play { folder, game, settings } => {
            self_play::fill(&folder, &game.evaluation()?, &game.variant, &settings)
        }
        Command::Fit { data, variant, fresh, settings } => {
            files::check_writable(&data.output)?;
            let from = (!fresh).then_some(data.from.as_path());
            let bytes = if variant == "mini" {
                let start = from.map(read_mini_network).transpose()?;
                network::fit_mini(start.as_ref(), &data.games, &settings)?.to_bytes()
            } else {
                let start = from.map(read_network).transpose()?;
                network::fit(start.as_ref(), &data.games, &settings)?.to_bytes()
            };
            files::replace(&data.output, &bytes)
        }
        Command::FitVariants { data, settings } => {
            files::check_writable(&data.output)?;
            let games = files::read_games(&data.games, Ok)?;
            let weights = variant_fit::fit(read_variant_weights(&data.from)?, &games, &settings)?;
            files::replace(&data.output, weights.to_string().as_bytes())
        }
        Command::FitMate { output, settings } => {
            files::check_writable(&output)?;
            files::replace(&output, mate_fit::fit(&settings)?.as_bytes())
        }
        Command::Gate { candidate, champion, variant, settings } => {
            let candidate = Evaluation::read(&candidate, &variant)?;
            let champion = candidate.read_opponent(&champion, &variant)?;
            let (players, nodes) = ([candidate, champion], Nodes::AtLeast(settings.match_nodes));
            let engines = || players.each_ref().map(Evaluation::engine);
            Ok(writeln!(stdout(), "{}", gate::play(engines, &variant, nodes, &settings)?)?)
        }
        Command::Tune { from, output, game, settings } => {
            files::check_writable(&output)?;
            let evaluation = game.evaluation()?;
            let start = parameters::read(&from, evaluation.parameters())?;
            spsa::tune(start, &evaluation, &game.variant, &settings, |it| {
                parameters::write(&output, it)
            })
        }
        Command::Test { candidate, champion, game, settings } => {
            let (evaluation, nodes) = (game.evaluation()?, Nodes::Exactly(settings.match_nodes));
            let read = |path| parameters::read(path, evaluation.parameters());
            let players = [read(&candidate)?, read(&champion)?];
            let engines = || players.map(|it| evaluation.engine_with(it));
            Ok(writeln!(stdout(), "{}", gate::play(engines, &game.variant, nodes, &settings)?)?)
        }
    }
}
