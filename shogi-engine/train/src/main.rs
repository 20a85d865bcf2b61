//! Fits the evaluation's weights to games that the engine plays against itself.

mod fit;
mod games;
mod gate;
mod self_play;

use std::error::Error;
use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use shogi_engine::Evaluator;
use shogi_variants::Variant;
use tempfile::NamedTempFile;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Fits the evaluation's weights to games that the engine plays against itself.
#[derive(Parser)]
enum Command {
    /// Prints scored games of self-play, one a line. Files of them can be concatenated.
    Play {
        weights: PathBuf,
        #[command(flatten)]
        series: Series,
    },
    /// Fits weights to scored games, staying near those that it starts from.
    Fit {
        weights: PathBuf,
        #[arg(required = true)]
        games: Vec<PathBuf>,
        #[arg(short, long)]
        output: PathBuf,
        #[command(flatten)]
        settings: fit::Settings,
    },
    /// Plays two sets of weights against each other, each opening with both colours.
    Gate {
        candidate: PathBuf,
        champion: PathBuf,
        #[command(flatten)]
        series: Series,
    },
}

/// A run of games. Each depends only on its number.
#[derive(clap::Args)]
struct Series {
    /// The name of a built-in variant.
    #[arg(long, default_value = "shogi")]
    variant: Variant,
    /// The number of the first opening. Give each process its own range.
    #[arg(long, default_value_t = 0)]
    first: u32,
    /// How many openings to play.
    #[arg(long, default_value_t = 1000)]
    openings: u32,
    /// The positions searched for each move.
    #[arg(long, default_value_t = 3000)]
    nodes: u64,
}

impl Series {
    fn seeds(&self) -> Range<u64> {
        u64::from(self.first)..u64::from(self.first) + u64::from(self.openings)
    }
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
    let mut out = std::io::stdout().lock();
    match command {
        Command::Play { weights, series } => {
            let mut engine = self_play::engine(load(&weights)?);
            for seed in series.seeds() {
                writeln!(out, "{}", self_play::scored_game(&mut engine, &series, seed)?)?;
            }
        }
        Command::Fit { weights, games, output, settings } => {
            let mut scored = Vec::new();
            for path in &games {
                for (line, number) in read(path)?.lines().zip(1..) {
                    scored.push(
                        line.parse()
                            .map_err(|why| format!("{}:{number}: {why}", path.display()))?,
                    );
                }
            }
            let fitted = fit::fit(load(&weights)?, &scored, &settings)?;
            let mut file = NamedTempFile::new_in(output.parent().unwrap_or(Path::new(".")))?;
            file.write_all(fitted.to_string().as_bytes())?;
            file.persist(output)?;
        }
        Command::Gate { candidate, champion, series } => {
            let players = [load(&candidate)?, load(&champion)?];
            writeln!(out, "{}", gate::play(players, &series)?)?;
        }
    }
    Ok(())
}

fn read(path: &Path) -> Fallible<String> {
    Ok(fs::read_to_string(path).map_err(|why| format!("{}: {why}", path.display()))?)
}

fn load(path: &Path) -> Fallible<Evaluator> {
    let evaluator = Evaluator::parse(&read(path)?);
    Ok(evaluator.ok_or_else(|| format!("{}: not weights for this evaluation", path.display()))?)
}
