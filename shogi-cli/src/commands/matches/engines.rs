//! The arguments for the engines of a match. Each setting has three: `--X`, `--a-X` and `--b-X`.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, value_parser};
use shogi_core::TimeControl;
use shogi_engine::Limits;
use shogi_engine::matches::{Entrant, Protocol};

use crate::failure::Failure;

pub const SIDE_NAMES: [&str; 2] = ["a", "b"];

/// The byoyomi of an engine that is given no limit.
const DEFAULT_BYOYOMI: Duration = Duration::from_millis(100);

/// Each numeric setting: its name, unit, minimum and help text.
const NUMBERS: [(&str, &str, u64, &str); 8] = [
    ("time", "MS", 0, "The main time for a game"),
    ("byoyomi", "MS", 0, "The time for each move after that [default, with no other limit: 100]"),
    ("increment", "MS", 0, "The time added for each move"),
    ("movetime", "MS", 1, "A fixed time for each move, in place of a clock"),
    ("nodes", "N", 1, "The most nodes for each move"),
    ("depth", "N", 1, "The most plies to look ahead"),
    ("grace", "MS", 0, "How far a move may exceed its time [default: 1000]"),
    (
        "patience",
        "MS",
        1,
        "The timeout for starting up, and for a move with no time limit [default: 60000]",
    ),
];
/// The settings that limit a search. An engine with any of its own ignores all the shared ones.
const LIMITS: [&str; 6] = ["time", "byoyomi", "increment", "movetime", "nodes", "depth"];

/// An engine, ready to be started.
pub struct Contender {
    /// The program and its arguments. It is not empty.
    pub command: Vec<OsString>,
    pub entrant: Entrant,
}

pub struct EngineArgs(ArgMatches);

impl EngineArgs {
    pub fn contenders(&self) -> Result<[Contender; 2], Failure> {
        let [a, b] = SIDE_NAMES.map(|side| {
            Ok::<_, Failure>(Contender {
                command: self.command(side)?,
                entrant: self.entrant(side)?,
            })
        });
        Ok([a?, b?])
    }

    fn command(&self, side: &str) -> Result<Vec<OsString>, Failure> {
        let Some(text) = self.0.get_one::<String>(side) else {
            let name = format!("shogi-usi{}", env::consts::EXE_SUFFIX);
            return Ok(vec![env::current_exe()?.with_file_name(name).into()]);
        };
        // A plain path needs no quoting, whatever spaces or backslashes it has.
        if Path::new(text).is_file() {
            return Ok(vec![Path::new(".").join(text).into()]);
        }
        let words = shlex::split(text).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| Failure::usage(format!("--{side} is not a command")))?;
        Ok(words.into_iter().map(OsString::from).collect())
    }

    fn entrant(&self, side: &str) -> Result<Entrant, Failure> {
        let own = format!("{side}-");
        let mut entrant = Entrant::new(self.limits(side)?);
        entrant.name = self.0.get_one(&format!("{own}name")).cloned();
        entrant.variant_name = self.0.get_one(&format!("{own}variant")).cloned();
        if self.0.get_one::<String>(&format!("{own}protocol")).is_some_and(|it| it == "xboard") {
            entrant.protocol = Protocol::Xboard;
        }
        let options = |prefix| self.0.get_many(&format!("{prefix}option")).into_iter().flatten();
        entrant.options = options("").chain(options(&own)).cloned().collect();
        let time = |name| self.time(&own, name).or(self.time("", name));
        entrant.grace = time("grace").unwrap_or(entrant.grace);
        entrant.patience = time("patience").unwrap_or(entrant.patience);
        Ok(entrant)
    }

    fn limits(&self, side: &str) -> Result<Limits, Failure> {
        let own = format!("{side}-");
        let has_own = LIMITS.iter().any(|name| self.number(&own, name).is_some());
        let prefix = if has_own { own.as_str() } else { "" };
        let parts = ["time", "byoyomi", "increment"].map(|name| self.time(prefix, name));
        let [main, byoyomi, increment] = parts.map(Option::unwrap_or_default);
        let clock = TimeControl::new(main).with_byoyomi(byoyomi).with_increment(increment);

        let mut limits = Limits::infinite();
        limits.clock = Some(clock).filter(|_| parts.iter().any(Option::is_some));
        limits.time = self.time(prefix, "movetime");
        limits.nodes = self.number(prefix, "nodes");
        limits.depth = self.number(prefix, "depth").and_then(|plies| plies.try_into().ok());
        let fault = match limits.clock {
            Some(_) if limits.time.is_some() => "both a clock and a fixed time",
            Some(_) if !byoyomi.is_zero() && !increment.is_zero() => "both byoyomi and increment",
            Some(_) if clock == TimeControl::default() => "no time at all",
            None if limits == Limits::infinite() => {
                return Ok(Limits::clock(clock.with_byoyomi(DEFAULT_BYOYOMI)));
            }
            _ => return Ok(limits),
        };
        Err(Failure::usage(format!("engine {side} cannot have {fault}")))
    }

    fn number(&self, prefix: &str, name: &str) -> Option<u64> {
        self.0.get_one(&format!("{prefix}{name}")).copied()
    }

    fn time(&self, prefix: &str, name: &str) -> Option<Duration> {
        self.number(prefix, name).map(Duration::from_millis)
    }
}

impl clap::Args for EngineArgs {
    fn augment_args(command: Command) -> Command {
        let shared = command
            .next_help_heading("Both engines (for one alone: --a-time, --b-option and so on)")
            .args(settings(""));
        SIDE_NAMES.into_iter().fold(shared.next_help_heading("Each engine"), |command, side| {
            let own = |name: &str| argument(format!("{side}-{name}"));
            command
                .arg(argument(side.to_owned()).value_name("COMMAND").help(format!(
                    "The command that runs engine {side} [default: shogi-usi, beside this program]"
                )))
                .arg(
                    own("protocol")
                        .value_name("P")
                        .value_parser(["usi", "xboard"])
                        .help("Its protocol"),
                )
                .arg(own("name").value_name("NAME").help("Its name in records"))
                .arg(own("variant").value_name("NAME").help("Its own name for the variant"))
                .args(settings(&format!("{side}-")).map(|arg| arg.hide(true)))
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        EngineArgs::augment_args(command)
    }
}

impl FromArgMatches for EngineArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<EngineArgs, clap::Error> {
        Ok(EngineArgs(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.clone_from(matches);
        Ok(())
    }
}

fn argument(name: String) -> Arg {
    Arg::new(&name).long(name)
}

fn settings(prefix: &str) -> impl Iterator<Item = Arg> {
    let numbers = NUMBERS.into_iter().map(move |(name, unit, least, help)| {
        let parser = value_parser!(u64).range(least..=u32::MAX.into());
        argument(format!("{prefix}{name}")).value_name(unit).value_parser(parser).help(help)
    });
    let option = argument(format!("{prefix}option"))
        .value_name("NAME=VALUE")
        .action(ArgAction::Append)
        .value_parser(read_option)
        .help("An option to set; give it as often as needed");
    numbers.chain([option])
}

fn read_option(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=').unwrap_or((text, "")) {
        _ if text.contains(['\n', '\r']) => Err("an option must fit on one line"),
        ("", _) => Err("an option needs a name"),
        (name, value) => Ok((name.to_owned(), value.to_owned())),
    }
}
