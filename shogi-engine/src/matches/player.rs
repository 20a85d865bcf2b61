//! An engine that takes part in a match, whichever protocol it speaks.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use shogi_core::{Color, Game, Glossary, Localize, Outcome, TimeControl};
use shogi_notation::usi::GameResult;
use shogi_variants::{AnyPosition, Variant};

use crate::protocols::client::{Action, Client, Monitor, Protocol, Settings, Turn};
use crate::protocols::{Heard, Link, Thought};
use crate::{Fault, Limits};

const DEFAULT_GRACE: Duration = Duration::from_secs(1);
const DEFAULT_PATIENCE: Duration = Duration::from_secs(60);

/// The settings with which an engine plays a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entrant {
    /// The name for records. By default it is the one that the engine gives.
    pub name: Option<String>,
    /// The protocol that the engine speaks.
    pub protocol: Protocol,
    /// The engine's name for the variant. By default it is picked from the names that it offers.
    pub variant_name: Option<String>,
    /// The options to set, each a name and a value.
    pub options: Vec<(String, String)>,
    /// The `depth`, `nodes` and `time` for each move, and the `clock` at the start of a game.
    pub limits: Limits,
    /// How far a move may exceed its time without losing. The default is a second.
    pub grace: Duration,
    /// The timeout where no clock applies: for the engine to start, and for a search that is
    /// limited only by depth or nodes. The default is a minute.
    pub patience: Duration,
}

impl Entrant {
    /// A USI engine that searches within `limits`.
    pub fn new(limits: Limits) -> Entrant {
        Entrant {
            name: None,
            protocol: Protocol::default(),
            variant_name: None,
            options: Vec::new(),
            limits,
            grace: DEFAULT_GRACE,
            patience: DEFAULT_PATIENCE,
        }
    }
}

/// Why an engine cannot take part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", content = "detail", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StartError {
    /// The engine did not complete its protocol's handshake.
    #[error("{0} while starting")]
    Greeting(#[from] Fault),
    /// The engine does not offer the variant under any name that this library knows.
    #[error("it does not offer the variant {0}")]
    Variant(String),
    /// A limit on nodes was set, but the engine has no way to accept one.
    #[error("it does not support a limit on nodes")]
    Nodes,
}

impl StartError {
    /// A stable word for programs: `greeting`, `variant` or `nodes`.
    pub fn code(&self) -> &'static str {
        match self {
            StartError::Greeting(_) => "greeting",
            StartError::Variant(_) => "variant",
            StartError::Nodes => "nodes",
        }
    }
}

impl Localize for StartError {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            StartError::Greeting(fault) => write!(f, "起動中の異常: {}", glossary.show(fault)),
            StartError::Variant(name) => write!(f, "{name} に対応していません"),
            StartError::Nodes => f.write_str("ノード数の制限に対応していません"),
        }
    }
}

/// An engine that is set up and ready to play. Dropping it tells the engine to quit.
pub struct Player {
    client: Client<AnyLink>,
    undeclared_options: Vec<String>,
    is_fit: bool,
    pub(super) entrant: Entrant,
}

impl Player {
    /// Does the handshake on `link`, and sets the engine up with `variant` and `entrant`.
    ///
    /// # Errors
    ///
    /// If the engine does not answer, or does not support those settings.
    pub fn start(
        link: impl Link + 'static,
        entrant: &Entrant,
        variant: &Variant,
    ) -> Result<Player, StartError> {
        let settings = Settings {
            protocol: entrant.protocol,
            variant_name: entrant.variant_name.clone(),
            spelling: None,
            handshake_timeout: entrant.patience,
            patience: entrant.patience,
            grace: entrant.grace,
        };
        let mut client = Client::greet(AnyLink(Box::new(link)), settings)?;
        // Choosing a variant may reset options, so it comes first. But a name that was given by
        // hand, or a variant that is not on offer yet, may be one that an option defines.
        if entrant.variant_name.is_none() {
            let _ = client.select_variant(variant);
        }
        let mut undeclared_options = Vec::new();
        for (name, value) in &entrant.options {
            undeclared_options.extend(client.option(name).is_none().then(|| name.clone()));
            client.send_option(name, value);
        }
        client.select_variant(variant).map_err(|_| StartError::Variant(variant.name().into()))?;
        if entrant.limits.nodes.is_some() && !client.limits_nodes() {
            return Err(StartError::Nodes);
        }
        if entrant.protocol == Protocol::Usi {
            client.synchronise()?;
        }
        Ok(Player { client, undeclared_options, is_fit: true, entrant: entrant.clone() })
    }

    /// The entrant's name, or else the engine's own.
    pub fn name(&self) -> &str {
        self.entrant.name.as_deref().unwrap_or(self.client.own_name())
    }

    /// The entrant's options that the engine did not declare. They were still sent.
    pub fn undeclared_options(&self) -> &[String] {
        &self.undeclared_options
    }

    /// Whether the engine can play another game. If not, as after a fault, restart it.
    pub fn is_fit(&self) -> bool {
        self.is_fit
    }

    pub(super) fn begin(&mut self, opening: &Game<AnyPosition>) -> Result<(), Fault> {
        let limits = &self.limits(self.entrant.limits.clock);
        self.client.announce_game()?;
        self.client.set_board(&Turn { game: opening, limits, opponent_clock: None, multi_pv: 1 })
    }

    /// Asks for a move, which must come within `allowed`. The engine's own clock comes first.
    pub(super) fn think(
        &mut self,
        game: &Game<AnyPosition>,
        [clock, opponent_clock]: [Option<TimeControl>; 2],
        allowed: Duration,
    ) -> Result<(Action, Thought), Fault> {
        let turn = Turn { game, limits: &self.limits(clock), opponent_clock, multi_pv: 1 };
        let began = self.client.now();
        let (action, thought) = self.client.take_turn(&turn, Monitor::within(allowed, began))?;
        let time = self.client.now().saturating_sub(began);
        if time > allowed { Err(Fault::Timeout) } else { Ok((action, Thought { time, ..thought })) }
    }

    fn limits(&self, clock: Option<TimeControl>) -> Limits {
        let Limits { depth, nodes, time, .. } = self.entrant.limits;
        Limits { depth, nodes, time, clock, ..Limits::default() }
    }

    pub(super) fn end(&mut self, outcome: Outcome, color: Color) {
        self.client.end_game(GameResult::new(outcome, color), Some(outcome));
        // Whatever an XBoard engine still has to say of this game would be taken for the next.
        self.is_fit &= self.entrant.protocol == Protocol::Usi;
    }

    pub(super) fn disqualify(&mut self) {
        self.is_fit = false;
    }
}

/// Hides the type of a link, so that players on different links can meet.
struct AnyLink(Box<dyn Link>);

impl Link for AnyLink {
    fn send(&mut self, line: &str) {
        self.0.send(line);
    }

    fn receive(&mut self, timeout: Duration) -> Heard {
        self.0.receive(timeout)
    }

    fn now(&self) -> Duration {
        self.0.now()
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("name", &self.name()).finish_non_exhaustive()
    }
}
