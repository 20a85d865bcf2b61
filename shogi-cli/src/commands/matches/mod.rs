//! `shogi match`: two engines play a match, or more play a tournament.

mod archive;
mod engines;
mod openings;
mod pairings;
mod process;
mod resume;
mod schedule;
mod standings;

use std::collections::HashSet;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, Once};
use std::thread;
use std::time::Duration;

use clap::value_parser;
use shogi_engine::matches::{Played, Sprt, Threshold};

use self::archive::{Archive, ArchiveArgs, SAVE_INTERVAL};
use self::engines::{Contender, EngineArgs};
use self::openings::OpeningArgs;
use self::pairings::{Fixture, Pairings};
use self::resume::{Identity, SavedGame};
use self::schedule::{Event, Schedule};
use self::standings::Standings;
use super::search::threads_parser;
use crate::failure::Failure;
use crate::interrupt;

/// Play engines against each other, and estimate the differences in strength
///
/// Each opening is played with both colours. With two engines, results are given from the side of
/// engine A. More engines play a round robin or a gauntlet, and get a table of ratings. An engine
/// that crashes, overruns its time, moves illegally or makes a false claim loses that game.
#[derive(clap::Args)]
pub struct Args {
    /// How many games each pair of engines plays
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Let engine A play each of the others, in place of a round robin
    #[arg(long)]
    gauntlet: bool,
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
    let contenders = args.engines.contenders()?;
    let pairings = args.pairings(contenders.len())?;
    let inputs = args.openings.openings.as_slice();
    let archive = args.archive.open(start.position(), pairings.last_number(), inputs)?;
    let saved = archive.as_ref().map_or(Ok(Vec::new()), |it| it.saved_games(start.position()))?;
    let openings = args.openings.load(&start, resume::saved_seed(&saved))?;
    let settings = format!("{}{}", args.settings(&contenders), openings.settings());
    let mut results = Results {
        contenders: &contenders,
        identity: Identity::new(openings.seed(), &settings),
        standings: Standings::new(contenders.len(), &pairings, args.sprt),
        archive,
    };
    let done = results.add_saved(saved, &pairings)?;

    let games = pairings.with_openings(openings.games());
    let schedule = Schedule {
        contenders: &contenders,
        variant: start.position().variant().clone(),
        pause: Duration::from_millis(args.pause.into()),
        threshold: args.threshold(),
        is_traced: args.trace,
        games: Mutex::new(Box::new(games.filter(|(it, _)| !done.contains(&it.number)))),
        is_cancelled: results.standings.is_decided().into(),
        warnings: contenders.iter().map(|_| Once::new()).collect(),
    };
    thread::scope(|scope| {
        let (sender, events) = mpsc::channel();
        let waker = sender.clone();
        // After an interrupt, dropping this ends the program without waiting for the jobs.
        let _catch = interrupt::catch(move || drop(waker.send(Event::Interrupted)));
        (0..args.jobs).try_for_each(|_| schedule.start_job(scope, sender.clone()))?;
        let played = results.collect(&events, &schedule, args.jobs);
        let saved = results.archive.as_mut().map_or(Ok(()), Archive::save);
        let printed = results.standings.print_summary();
        saved.and(played).and(printed.map_err(Failure::from))
    })
}

impl Args {
    fn pairings(&self, engines: usize) -> Result<Pairings, Failure> {
        if engines > 2 && self.sprt.is_some() {
            Err(Failure::usage("--sprt compares exactly two engines"))
        } else if self.gauntlet {
            Pairings::gauntlet(engines, self.games)
        } else {
            Pairings::round_robin(engines, self.games)
        }
    }

    fn threshold(&self) -> Option<Threshold> {
        Some(Threshold { centipawns: self.threshold?, plies: self.threshold_plies.into() })
    }

    /// The arguments that a resumed match must repeat, apart from those for the openings.
    fn settings(&self, contenders: &[Contender]) -> String {
        let (lead, plies) = (self.threshold.unwrap_or(0), self.threshold_plies);
        let engines: String = contenders.iter().map(|it| it.settings.as_str()).collect();
        format!("{} {lead} {plies}\n{engines}", self.gauntlet)
    }
}

/// Where the finished games go.
struct Results<'a> {
    contenders: &'a [Contender],
    identity: Identity,
    standings: Standings,
    archive: Option<Archive>,
}

impl Results<'_> {
    /// Counts the games of an earlier run, and returns their numbers.
    fn add_saved(
        &mut self,
        games: Vec<SavedGame>,
        pairings: &Pairings,
    ) -> Result<HashSet<u32>, Failure> {
        let mut numbers = HashSet::new();
        for game in games {
            let result = self.identity.result_of(&game, pairings)?;
            let number = result.fixture.number;
            if !numbers.insert(number) {
                let why = format!("cannot resume, as game {number} is saved twice");
                return Err(Failure::file(&game.path, why));
            }
            self.archive.iter_mut().try_for_each(|it| it.keep(number, &game.record))?;
            self.standings.add(result);
        }
        Ok(numbers)
    }

    /// Takes games until all jobs have ended, or an interrupt comes. Returns the first failure.
    fn collect(
        &mut self,
        events: &Receiver<Event>,
        schedule: &Schedule<'_>,
        mut jobs: usize,
    ) -> Result<(), Failure> {
        let mut ended = Ok(());
        while jobs > 0 {
            let event = events.recv_timeout(SAVE_INTERVAL);
            // The same signal may have killed an engine, and that must not count as a forfeit.
            if interrupt::is_requested() {
                break;
            }
            let handled = match event {
                Ok(Event::Played(fixture, played)) => self.add(fixture, &played),
                Ok(Event::JobEnded(result)) => {
                    jobs -= 1;
                    result
                }
                Ok(Event::Interrupted) | Err(_) => Ok(()),
            };
            ended =
                ended.and(handled).and(self.archive.as_mut().map_or(Ok(()), Archive::save_if_due));
            if ended.is_err() || self.standings.is_decided() {
                schedule.cancel();
            }
        }
        ended
    }

    fn add(&mut self, fixture: Fixture, played: &Played) -> Result<(), Failure> {
        if let Some(archive) = &mut self.archive {
            let mut record = played.to_record();
            let [black, white] = fixture.engines.map(|it| self.contenders[it].entrant.limits.clock);
            black.filter(|_| black == white).inspect(|&clock| record.set_time_control(clock));
            self.identity.mark(&mut record, fixture.number);
            archive.add(fixture.number, &record)?;
        }
        Ok(self.standings.add_played(fixture, played)?)
    }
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
