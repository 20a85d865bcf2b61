//! `shogi match`: two engines play each other.

mod archive;
mod engines;
mod openings;
mod process;
mod schedule;
mod standings;

use std::time::Duration;

use clap::value_parser;
use shogi_engine::matches::{Sprt, Threshold};

use self::archive::{Archive, ArchiveArgs};
use self::engines::EngineArgs;
use self::openings::OpeningArgs;
use self::schedule::Schedule;
use self::standings::Standings;
use super::search::threads_parser;
use crate::failure::Failure;

/// Play two engines against each other, and estimate the difference in strength
///
/// Each opening is played with both colours. Results are given from the side of engine A. An
/// engine that crashes, overruns its time, moves illegally or makes a false claim loses that game.
#[derive(clap::Args)]
pub struct Args {
    /// The most games to play
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// How many games to play at once
    #[arg(long, short, value_name = "N", default_value_t = 1, value_parser = threads_parser())]
    jobs: usize,
    /// How long each job waits between games
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pause: u32,
    /// Stop once a sequential test (SPRT) decides between an Elo difference of ELO0 and of ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    #[arg(value_parser = read_sprt)]
    sprt: Option<Sprt>,
    /// Adjudicate a game once both engines see the same side ahead by this much
    #[arg(long, value_name = "CENTIPAWNS", value_parser = value_parser!(u32).range(1..))]
    threshold: Option<u32>,
    /// For how many moves in a row they must see that lead
    #[arg(long, value_name = "N", default_value_t = 6, requires = "threshold")]
    #[arg(value_parser = value_parser!(u16).range(2..))]
    threshold_plies: u16,
    /// Write every line to and from the engines to standard error
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    openings: OpeningArgs,
    #[command(flatten)]
    archive: ArchiveArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let start = args.openings.start()?;
    let schedule = Schedule {
        contenders: args.engines.contenders()?,
        variant: start.position().variant().clone(),
        games: args.games,
        jobs: args.jobs,
        pause: Duration::from_millis(args.pause.into()),
        threshold: (args.threshold)
            .map(|centipawns| Threshold { centipawns, plies: args.threshold_plies.into() }),
        is_traced: args.trace,
    };
    let openings = args.openings.games(&start)?;
    let mut archive =
        args.archive.open(start.position(), args.games, args.openings.openings.as_slice())?;
    let [a, b] = schedule.contenders.each_ref().map(|it| it.entrant.limits.clock);
    let shared_clock = a.filter(|_| a == b);
    let mut standings = Standings::new(args.sprt);
    let ended = schedule.play(openings, |number, played| {
        if let Some(archive) = &mut archive {
            let mut record = played.to_record();
            shared_clock.inspect(|&clock| record.set_time_control(clock));
            archive.add(number, &record)?;
        }
        standings.add(number, &played)
    });
    let saved = archive.as_mut().map_or(Ok(()), Archive::save);
    if standings.has_games() {
        standings.print_summary()?;
    }
    ended.and(saved)
}

fn read_sprt(text: &str) -> Result<Sprt, String> {
    let numbers: Result<Vec<f64>, _> = text.split(',').map(|it| it.trim().parse()).collect();
    let sprt = match numbers.as_deref() {
        Ok(&[elo0, elo1]) => Sprt::new(elo0, elo1),
        Ok(&[elo0, elo1, alpha, beta]) => {
            Sprt::new(elo0, elo1).and_then(|sprt| sprt.with_error_rates(alpha, beta))
        }
        _ => return Err("expected two or four numbers, such as 0,20".to_owned()),
    };
    sprt.map_err(|why| why.to_string())
}
