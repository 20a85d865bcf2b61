//! The arguments that choose an engine and size its search.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use shogi_engine::client::{Client, Process, Protocol, Settings};
use shogi_engine::usi::{Stdio, built_in_engine};
use shogi_engine::{Options, Search, SearchError};

use crate::failure::Failure;
use crate::language::{self, localized};
use crate::report;

/// What engines call the two settings that have arguments of their own.
const THREADS_NAMES: &[&str] = &["Threads", "Thread", "cores"];
const HASH_NAMES: &[&str] = &["USI_Hash", "memory"];

#[derive(clap::Args)]
pub struct EngineArgs {
    /// The command that runs another engine [default: the built-in engine]
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// The protocol of that engine [default: usi]
    #[arg(long, value_name = "P", value_parser = ["usi", "xboard"], requires = "engine")]
    protocol: Option<String>,
    /// How long that engine may take to start, or stay silent without a time limit [default: 30, 60]
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds, requires = "engine")]
    patience: Option<Duration>,
    /// An option to set in the engine; give it as often as needed
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = read_option)]
    options: Vec<(String, String)>,
    /// The number of threads [default: 1, or the other engine's own]
    #[arg(long, value_name = "N", value_parser = threads_parser())]
    threads: Option<usize>,
    /// The size of the transposition table [default: 64, or the other engine's own]
    #[arg(long, value_name = "MB", value_parser = hash_parser())]
    hash: Option<usize>,
}

impl EngineArgs {
    /// Starts the engine and sets its options. Another program does not see `hidden_variables`.
    pub fn start(&self, hidden_variables: &[&str]) -> Result<Box<dyn Search + Send>, Failure> {
        let mut search: Box<dyn Search + Send> = match &self.engine {
            Some(text) => Box::new(self.connect(text, hidden_variables)?),
            None => Box::new(built_in_engine(Stdio.with_language(language::current()))),
        };
        let refused = |why| match why {
            SearchError::File { .. } => Failure::from(why),
            _ => Failure::usage(localized(&why)),
        };
        for (names, number) in [(THREADS_NAMES, self.threads), (HASH_NAMES, self.hash)] {
            number.map_or(Ok(()), |it| set_number(&mut search, names, it)).map_err(refused)?;
        }
        for (name, value) in &self.options {
            search.set_option(name, value.as_str().into()).map_err(refused)?;
        }
        Ok(search)
    }

    fn connect(&self, text: &str, hidden_variables: &[&str]) -> Result<Client<Process>, Failure> {
        let words = split_command(text).ok_or(Failure::usage("--engine is not a command"))?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        for name in hidden_variables {
            command.env_remove(name);
        }
        let mut settings = Settings::default();
        if self.protocol.as_deref() == Some("xboard") {
            settings.protocol = Protocol::Xboard;
        }
        if let Some(patience) = self.patience {
            (settings.handshake_timeout, settings.patience) = (patience, patience);
        }
        Ok(Client::new(Process::spawn(command)?, settings)?)
    }
}

/// Sets the first of `names` that the engine has.
fn set_number(search: &mut impl Search, names: &[&str], number: usize) -> Result<(), SearchError> {
    let mut results = names.iter().map(|name| search.set_option(name, (number as i64).into()));
    results.find(|it| !matches!(it, Err(SearchError::UnknownOption { .. }))).unwrap_or_else(|| {
        report::warning(format_args!("the engine has no option {}", names[0]));
        Ok(())
    })
}

impl From<SearchError> for Failure {
    fn from(why: SearchError) -> Failure {
        Failure::input(localized(&why))
    }
}

/// A program and its arguments, quoted as in a shell. The result is not empty.
pub fn split_command(text: &str) -> Option<Vec<OsString>> {
    // A plain path needs no quoting, whatever spaces or backslashes it has.
    if Path::new(text).is_file() {
        return Some(vec![Path::new(".").join(text).into()]);
    }
    let words = shlex::split(text).filter(|words| !words.is_empty())?;
    Some(words.into_iter().map(OsString::from).collect())
}

/// Reads `NAME=VALUE`. A button has no value.
pub fn read_option(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=').unwrap_or((text, "")) {
        _ if text.contains(['\n', '\r']) => Err("an option must fit on one line"),
        ("", _) => Err("an option needs a name"),
        (name, value) => Ok((name.to_owned(), value.to_owned())),
    }
}

pub fn read_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn threads_parser() -> RangedU64ValueParser<usize> {
    (1..=Options::MAX_THREADS as u64).into()
}

pub fn hash_parser() -> RangedU64ValueParser<usize> {
    (1..=Options::MAX_HASH_MEGABYTES as u64).into()
}
