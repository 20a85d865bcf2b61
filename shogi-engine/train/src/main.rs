//! Trains the engine's evaluation on games that it plays against itself.

mod files;
mod games;
mod gate;
mod generation;
mod network;
mod numbers;
mod player;
mod self_play;
mod variant_fit;

use std::error::Error;
use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use shogi_variants::Variant;

use crate::player::{BUILT_IN, Evaluation, read_network, read_variant_weights};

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
        /// The network to play with or, for a variant, the weights file.
        #[arg(long, default_value = BUILT_IN)]
        with: PathBuf,
        /// The name of a built-in variant.
        #[arg(long, default_value = "shogi")]
        variant: Variant,
        #[command(flatten)]
        settings: self_play::Settings,
    },
    /// Trains a network on games of standard shogi.
    Fit {
        #[command(flatten)]
        data: Data,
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
        Command::Play { folder, with, variant, settings } => {
            self_play::fill(&folder, &Evaluation::read(&with, &variant)?, &variant, &settings)
        }
        Command::Fit { data, fresh, settings } => {
            files::check_writable(&data.output)?;
            let start = (!fresh).then(|| read_network(&data.from)).transpose()?;
            let network = network::fit(start.as_ref(), &data.games, &settings)?;
            files::replace(&data.output, &network.to_bytes())
        }
        Command::FitVariants { data, settings } => {
            files::check_writable(&data.output)?;
            let games = files::read_games(&data.games, Ok)?;
            let weights = variant_fit::fit(read_variant_weights(&data.from)?, &games, &settings)?;
            files::replace(&data.output, weights.to_string().as_bytes())
        }
        Command::Gate { candidate, champion, variant, settings } => {
            let [candidate, champion] =
                [candidate, champion].map(|it| Evaluation::read(&it, &variant));
            let tally = gate::play([&candidate?, &champion?], &variant, &settings)?;
            Ok(writeln!(stdout(), "{}", gate::verdict(tally))?)
        }
    }
}
