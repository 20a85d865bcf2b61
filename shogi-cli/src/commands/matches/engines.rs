//! The arguments for the engines of a match. Each setting has four: `--X` for all engines,
//! `--a-X`, `--b-X`, and `--engine-X` for the `--engine` before it.

use std::env;
use std::ffi::OsString;
use std::ops::Range;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, value_parser};
use shogi_core::TimeControl;
use shogi_engine::Limits;
use shogi_engine::matches::{Entrant, Protocol};

use crate::commands::search::{read_option, split_command};
use crate::failure::Failure;

/// Engines are known by the letters `a` to `z`.
const MAX_ENGINES: usize = 26;
/// The prefixes of the arguments for one engine.
const PREFIXES: [&str; 3] = ["a", "b", "engine"];
/// The settings that only a single engine can have.
const OWN_SETTINGS: [&str; 3] = ["protocol", "name", "variant"];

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

pub fn letter(engine: usize) -> char {
    char::from(b'a' + engine as u8)
}

/// An engine, ready to be started.
pub struct Contender {
    pub letter: char,
    /// The program and its arguments. It is not empty.
    pub command: Vec<OsString>,
    pub entrant: Entrant,
    /// The arguments that apply to it, as text. A resumed match must repeat them.
    pub settings: String,
}

pub struct EngineArgs(ArgMatches);

/// The arguments with one prefix in one part of the command line.
#[derive(Clone)]
struct Group<'a> {
    matches: &'a ArgMatches,
    /// One of [`PREFIXES`], or empty for the arguments that all engines share.
    prefix: &'static str,
    indexes: Range<usize>,
}

impl EngineArgs {
    /// Each `--engine` takes the first letter whose own arguments are not used.
    pub fn contenders(&self) -> Result<Vec<Contender>, Failure> {
        let group = |prefix, indexes| Group { matches: &self.0, prefix, indexes };
        let starts: Vec<usize> = self.0.indices_of("engine").into_iter().flatten().collect();
        if !group("engine", 0..starts.first().map_or(usize::MAX, |&it| it)).text().is_empty() {
            return Err(Failure::usage("an --engine-... argument must follow its --engine"));
        }
        let ends = starts.iter().copied().skip(1).chain([usize::MAX]);
        let mut added = starts.iter().zip(ends).map(|(&start, end)| group("engine", start..end));
        let mut groups = Vec::new();
        for own in ["a", "b"].map(|prefix| group(prefix, 0..usize::MAX)) {
            groups.push(if own.text().is_empty() { added.next().unwrap_or(own) } else { own });
        }
        groups.extend(added);
        if groups.len() > MAX_ENGINES {
            return Err(Failure::usage(format!("at most {MAX_ENGINES} engines can play")));
        }
        let shared = group("", 0..usize::MAX);
        groups
            .iter()
            .enumerate()
            .map(|(engine, own)| contender(letter(engine), own, &shared))
            .collect()
    }
}

fn contender(letter: char, own: &Group<'_>, shared: &Group<'_>) -> Result<Contender, Failure> {
    let has_own_limits = LIMITS.iter().any(|name| own.last::<u64>(name).is_some());
    let limits = limits(if has_own_limits { own } else { shared })
        .map_err(|fault| Failure::usage(format!("engine {letter} cannot have {fault}")))?;
    let mut entrant = Entrant::new(limits);
    entrant.name = own.last("name");
    entrant.variant_name = own.last("variant");
    if own.last::<String>("protocol").is_some_and(|it| it == "xboard") {
        entrant.protocol = Protocol::Xboard;
    }
    entrant.options = shared.values("option").chain(own.values("option")).collect();
    let time = |name| own.time(name).or(shared.time(name));
    entrant.grace = time("grace").unwrap_or(entrant.grace);
    entrant.patience = time("patience").unwrap_or(entrant.patience);
    let settings = format!("{letter}\n{}{}", shared.text(), own.text());
    Ok(Contender { letter, command: command(own)?, entrant, settings })
}

fn command(own: &Group<'_>) -> Result<Vec<OsString>, Failure> {
    let is_ours = |text: &String| text.is_empty() && own.prefix == "engine";
    let Some(text) = own.last::<String>("").filter(|text| !is_ours(text)) else {
        let name = format!("shogi-usi{}", env::consts::EXE_SUFFIX);
        return Ok(vec![env::current_exe()?.with_file_name(name).into()]);
    };
    split_command(&text).ok_or_else(|| Failure::usage(format!("--{} is not a command", own.prefix)))
}

fn limits(group: &Group<'_>) -> Result<Limits, &'static str> {
    let parts = ["time", "byoyomi", "increment"].map(|name| group.time(name));
    let [main, byoyomi, increment] = parts.map(Option::unwrap_or_default);
    let clock = TimeControl::new(main).with_byoyomi(byoyomi).with_increment(increment);

    let mut limits = Limits::infinite();
    limits.clock = Some(clock).filter(|_| parts.iter().any(Option::is_some));
    limits.time = group.time("movetime");
    limits.nodes = group.last("nodes");
    limits.depth = group.last::<u64>("depth").and_then(|plies| plies.try_into().ok());
    match limits.clock {
        Some(_) if limits.time.is_some() => Err("both a clock and a fixed time"),
        Some(_) if !byoyomi.is_zero() && !increment.is_zero() => Err("both byoyomi and increment"),
        Some(_) if clock == TimeControl::default() => Err("no time at all"),
        None if limits == Limits::infinite() => {
            Ok(Limits::clock(clock.with_byoyomi(DEFAULT_BYOYOMI)))
        }
        _ => Ok(limits),
    }
}

impl Group<'_> {
    /// Keeps those of `values`, which are the values of the setting `name`, that are in the group.
    fn select<I: Iterator>(&self, name: &str, values: Option<I>) -> impl Iterator<Item = I::Item> {
        let indexes = self.matches.indices_of(&id(self.prefix, name)).into_iter().flatten();
        let indexed = indexes.zip(values.into_iter().flatten());
        indexed.filter(|(index, _)| self.indexes.contains(index)).map(|(_, value)| value)
    }

    fn values<T: Clone + Send + Sync + 'static>(&self, name: &str) -> impl Iterator<Item = T> {
        self.select(name, self.matches.get_many(&id(self.prefix, name))).cloned()
    }

    fn last<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<T> {
        self.values(name).last()
    }

    fn time(&self, name: &str) -> Option<Duration> {
        self.last(name).map(Duration::from_millis)
    }

    /// The group's arguments as they were typed, in a fixed order.
    fn text(&self) -> String {
        let own = [""].into_iter().chain(OWN_SETTINGS).filter(|_| !self.prefix.is_empty());
        let names = own.chain(NUMBERS.map(|it| it.0)).chain(["option"]);
        let lines = names.flat_map(|name| {
            let values = self.select(name, self.matches.get_raw(&id(self.prefix, name)));
            values.map(move |value| format!("{name}={}\n", value.display()))
        });
        lines.collect()
    }
}

impl clap::Args for EngineArgs {
    fn augment_args(command: Command) -> Command {
        let shared = command
            .next_help_heading("All engines (for one: --a-time, --b-option, --engine-nodes, ...)")
            .args(settings(""));
        PREFIXES.into_iter().fold(shared.next_help_heading("Each engine"), |command, prefix| {
            let own = |name, value, help| argument(prefix, name).value_name(value).help(help);
            command
                .arg(command_argument(prefix))
                .arg(own("protocol", "P", "Its protocol").value_parser(["usi", "xboard"]))
                .arg(own("name", "NAME", "Its name in records"))
                .arg(own("variant", "NAME", "Its own name for the variant"))
                .args(settings(prefix).map(|arg| arg.hide(true)))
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

/// The name of an argument. The command of an engine has no setting's name.
fn id(prefix: &str, setting: &str) -> String {
    format!("{prefix}-{setting}").trim_matches('-').to_owned()
}

fn argument(prefix: &str, setting: &str) -> Arg {
    let action = if prefix == "engine" { ArgAction::Append } else { ArgAction::Set };
    Arg::new(id(prefix, setting)).long(id(prefix, setting)).action(action)
}

fn command_argument(prefix: &str) -> Arg {
    let arg = argument(prefix, "").value_name("COMMAND");
    match prefix {
        "engine" => arg.num_args(0..=1).default_missing_value("").help(
            "Add an engine, which is ours if there is no COMMAND. The --engine-... arguments \
             after it apply to it",
        ),
        _ => arg.help(format!(
            "The command that runs engine {prefix} [default: shogi-usi, beside this program]"
        )),
    }
}

fn settings(prefix: &str) -> impl Iterator<Item = Arg> {
    let numbers = NUMBERS.into_iter().map(move |(name, unit, least, help)| {
        let parser = value_parser!(u64).range(least..=u32::MAX.into());
        argument(prefix, name).value_name(unit).value_parser(parser).help(help)
    });
    let option = argument(prefix, "option")
        .value_name("NAME=VALUE")
        .action(ArgAction::Append)
        .value_parser(read_option)
        .help("An option to set; give it as often as needed");
    numbers.chain([option])
}
