//! `shogi connect`: an engine plays on a CSA server.

mod folder;
mod link;
mod login;

use std::fmt::Display;
use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use clap::value_parser;
use shogi_core::Color;
use shogi_engine::csa::{self, Client, GameSummary, Settings, Socket};
use shogi_engine::{Search, SearchError};
use shogi_notation::Ending;

use self::folder::{Folder, FolderArgs};
use self::link::ServerLink;
use self::login::{Credentials, LoginArgs, PASSWORD_VARIABLE};
use super::search::EngineArgs;
use crate::failure::Failure;
use crate::language::localized;
use crate::{interrupt, report};

const DEFAULT_PORT: u16 = 4081;
/// The pause doubles after each failure, but no more often than this.
const MAX_DOUBLINGS: u32 = 6;

/// Play an engine on a CSA server, such as floodgate or that of a championship
///
/// The password comes from the environment variable SHOGI_PASSWORD or from --password-file, so
/// that other users cannot see it in the list of processes. Each game is saved when it ends.
#[derive(clap::Args)]
pub struct Args {
    /// The server's name or address, with `:PORT` unless the port is 4081
    #[arg(value_parser = read_address)]
    host: (String, u16),
    #[command(flatten)]
    login: LoginArgs,
    /// How many games to finish; 0 plays until interrupted
    #[arg(long, value_name = "N", default_value_t = 1)]
    games: u32,
    #[command(flatten)]
    folder: FolderArgs,
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
    /// Send the engine's score and line with each move, as floodgate accepts them
    #[arg(long)]
    send_scores: bool,
    /// How much of the clock to hide from the engine, for delays in the network
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    margin: u32,
    /// The most nodes for each move, besides the server's clock
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The most plies to look ahead, besides the server's clock
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Send an empty line after this long without sending: 30 or more, or 0 for never
    #[arg(long, value_name = "SECONDS", default_value = "40", value_parser = read_keep_alive)]
    keep_alive: Duration,
    /// How long to wait before connecting again. It doubles after each failure
    #[arg(long, value_name = "MS", default_value_t = 2000)]
    pause: u32,
    /// How many times in a row to connect again after a lost connection or a rejected game
    #[arg(long, value_name = "N", default_value_t = 5)]
    retries: u32,
    /// Write every line to and from the server to standard error, without the password
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let credentials = args.login.credentials()?;
    let folder = args.folder.open()?;
    let mut engine = args.engine.start(&[PASSWORD_VARIABLE])?;
    prepare(&mut *engine, &args)?;
    let mut session =
        Session { args: &args, credentials, folder, engine, has_logged_in: false, finished: 0 };
    let mut failures = 0;
    loop {
        match session.play_one_connection() {
            Ok(()) if session.finished == args.games => return Ok(()),
            Ok(()) => failures = 0,
            // A first login that fails is more likely a mistake than a passing fault.
            Err(Stop::Temporary(why)) if session.has_logged_in && failures < args.retries => {
                report::warning(format_args!("{why}; connecting again"));
                failures += 1;
            }
            Err(Stop::Temporary(why)) => return Err(Failure::input(why)),
            Err(Stop::Fatal(failure)) => return Err(failure),
        }
        let doublings = failures.saturating_sub(1).min(MAX_DOUBLINGS);
        thread::sleep(Duration::from_millis(u64::from(args.pause) << doublings));
    }
}

/// Makes the engine load its files now, since the server does not wait long once it offers a game.
fn prepare(engine: &mut dyn Search, args: &Args) -> Result<(), SearchError> {
    if args.ponder {
        match engine.set_option("USI_Ponder", "true".into()) {
            Err(SearchError::UnknownOption { .. }) => {}
            set => set?,
        }
    }
    engine.prepare()
}

struct Session<'a> {
    args: &'a Args,
    credentials: Credentials,
    folder: Folder,
    engine: Box<dyn Search + Send>,
    has_logged_in: bool,
    /// The games that ended with a result.
    finished: u32,
}

/// Why a connection ended without a finished game.
enum Stop {
    /// Connecting again may help.
    Temporary(String),
    Fatal(Failure),
}

impl From<csa::Error> for Stop {
    fn from(why: csa::Error) -> Stop {
        use csa::Error::{Closed, LoginRefused, Rejected, ServerTimeout};
        match why {
            Closed | LoginRefused | Rejected { .. } | ServerTimeout => {
                Stop::Temporary(localized(&why).to_string())
            }
            _ => Stop::Fatal(Failure::input(localized(&why))),
        }
    }
}

impl Session<'_> {
    /// Logs in and plays one game. If the server interrupts it, waits for the server to resume it.
    fn play_one_connection(&mut self) -> Result<(), Stop> {
        let (host, port) = &self.args.host;
        let socket = Socket::connect((host.as_str(), *port))
            .map_err(|why| Stop::Temporary(format!("cannot connect to {host}:{port}: {why}")))?;
        let link = ServerLink::new(socket, self.args.trace.then(|| self.credentials.clone()));
        let mut client = Client::log_in(link, &self.credentials.login, self.args.settings())?;
        self.has_logged_in = true;
        let (finished, mut played) = (self.finished, Ok(()));
        while played.is_ok() && self.finished == finished {
            progress(format_args!("waiting for a game on {host}:{port}"));
            let summary = client.wait_for_game().map_err(Stop::from);
            played = summary.and_then(|summary| self.play(&mut client, &summary));
        }
        client.log_out();
        played
    }

    fn play(&mut self, client: &mut Client<ServerLink>, summary: &GameSummary) -> Result<(), Stop> {
        let (color, record) = (summary.color(), summary.record());
        let [black, white] = Color::ALL.map(|color| record.player(color).unwrap_or("?"));
        let (players, plies) = (format!("{black} against {white}"), record.moves().count());
        progress(format_args!("playing {players}, as {color}, from ply {plies}"));

        // An interrupt closes the link, and ends the program once the game so far is saved.
        let catch = interrupt::catch(|| {});
        let game = client.play(summary, &mut *self.engine)?;
        let path = self.folder.save(&game.record).map_err(Stop::Fatal)?;
        let (ending, plies) = (game.record.ending(), game.record.moves().count());
        let result = match game.record.winner() {
            Some(winner) if winner == color => "won",
            Some(_) => "lost",
            None if game.record.is_draw() => "drawn",
            None => "unfinished",
        };
        let (number, how) = (self.finished + 1, ending.unwrap_or(&Ending::Interrupted));
        let (how, path) = (localized(how), path.display());
        writeln!(io::stdout(), "game {number}: {players}, {result}, {plies} plies ({how}) {path}")
            .map_err(|why| Stop::Fatal(why.into()))?;
        drop(catch);
        self.finished += u32::from(ending != Some(&Ending::Interrupted));
        game.error.map_or(Ok(()), |why| Err(why.into()))
    }
}

impl Args {
    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.margin = Duration::from_millis(self.margin.into());
        (settings.ponder, settings.send_scores) = (self.ponder, self.send_scores);
        settings.keep_alive = Some(self.keep_alive).filter(|time| !time.is_zero());
        (settings.limits.nodes, settings.limits.depth) = (self.nodes, self.depth);
        settings
    }
}

/// Reads `HOST`, `HOST:PORT`, an IPv6 address, or one in brackets with or without a port.
fn read_address(text: &str) -> Result<(String, u16), &'static str> {
    let (host, port) = match text.rsplit_once(':') {
        Some((host, port)) if host.ends_with(']') || !host.contains(':') => {
            (host, port.parse().map_err(|_| "the port must be a number up to 65535")?)
        }
        _ => (text, DEFAULT_PORT),
    };
    match host.trim_matches(['[', ']']) {
        "" => Err("the host is missing"),
        host => Ok((host.to_owned(), port)),
    }
}

fn progress(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn read_keep_alive(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| !(1..30).contains(seconds));
    seconds.map(Duration::from_secs).ok_or("expected 0, or a number of 30 or more")
}
