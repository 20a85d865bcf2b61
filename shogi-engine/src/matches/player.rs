//! An engine that takes part in a match, whichever protocol it speaks.

use std::fmt;
use std::time::Duration;

use shogi_core::{Color, Game, Move, Outcome, TimeControl};
use shogi_variants::{AnyPosition, Variant};

use super::usi::UsiDriver;
use super::xboard::XboardDriver;
use super::{Fault, Link, Thought};
use crate::Limits;
use crate::protocols::xboard::variant_named;

const DEFAULT_GRACE: Duration = Duration::from_secs(1);
const DEFAULT_PATIENCE: Duration = Duration::from_secs(60);
/// The most bytes of option and feature names to keep from an engine's handshake.
const MAX_DECLARED_BYTES: usize = 1 << 20;
/// Each option or feature counts as at least this long, so that at most 16,384 are kept.
const LEAST_DECLARED_BYTES: usize = 64;

/// The protocol that an engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Protocol {
    /// USI.
    #[default]
    Usi,
    /// Version 2 of the XBoard protocol.
    Xboard,
}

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

    /// Picks the name for `variant` from those that the engine `offered`.
    pub(super) fn name_for<'a>(
        &self,
        variant: &Variant,
        offered: impl Iterator<Item = &'a str>,
    ) -> Option<String> {
        let is_it =
            |name: &&str| *name == variant.name() || variant_named(name).as_ref() == Some(variant);
        // Avoid names that are only a size, or that may mean chess, such as `modern`.
        let ambiguity =
            |name: &&str| (name.contains('+'), !name.contains("shogi"), *name != variant.name());
        self.variant_name
            .as_deref()
            .or(offered.filter(is_it).min_by_key(ambiguity))
            .map(str::to_owned)
    }
}

/// Why an engine cannot take part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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

/// An engine that is set up and ready to play. Dropping it tells the engine to quit.
pub struct Player {
    link: Box<dyn Link>,
    driver: Box<dyn Driver>,
    greeting: Greeting,
    is_fit: bool,
    pub(super) entrant: Entrant,
}

/// What an engine reported about itself in the handshake.
#[derive(Debug, Default)]
pub(super) struct Greeting {
    pub name: Option<String>,
    pub undeclared_options: Vec<String>,
    declared_bytes: usize,
}

impl Greeting {
    /// Counts an option or a feature of `bytes`, and says whether there is room to keep it.
    pub fn admit(&mut self, bytes: usize) -> bool {
        self.declared_bytes = self.declared_bytes.saturating_add(bytes.max(LEAST_DECLARED_BYTES));
        self.declared_bytes <= MAX_DECLARED_BYTES
    }
}

/// The GUI's side of a protocol, after the handshake.
pub(super) trait Driver {
    fn begin(&mut self, link: &mut dyn Link, opening: &Game<AnyPosition>) -> Result<(), Fault>;

    fn think(&mut self, link: &mut dyn Link, turn: &Turn<'_>) -> Result<(Action, Thought), Fault>;

    /// Tells the engine how the game ended, and says whether it can play another.
    fn end(&mut self, link: &mut dyn Link, outcome: Outcome, color: Color) -> bool;
}

/// A request for a move.
pub(super) struct Turn<'a> {
    pub game: &'a Game<AnyPosition>,
    /// What Black and White have left, if the mover is on a clock.
    pub clocks: Option<[TimeControl; 2]>,
    /// How long to wait for the move.
    pub allowed: Duration,
}

/// What an engine does on its turn.
pub(super) enum Action {
    Move(Move),
    Resign,
    Declare,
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
        let mut link: Box<dyn Link> = Box::new(link);
        let mut greeting = Greeting::default();
        let driver: Box<dyn Driver> = match entrant.protocol {
            Protocol::Xboard => {
                Box::new(XboardDriver::greet(&mut *link, entrant, variant, &mut greeting)?)
            }
            Protocol::Usi => {
                Box::new(UsiDriver::greet(&mut *link, entrant, variant, &mut greeting)?)
            }
        };
        Ok(Player { link, driver, greeting, is_fit: true, entrant: entrant.clone() })
    }

    /// The entrant's name, or else the engine's own.
    pub fn name(&self) -> &str {
        self.entrant.name.as_deref().or(self.greeting.name.as_deref()).unwrap_or("engine")
    }

    /// The entrant's options that the engine did not declare. They were still sent.
    pub fn undeclared_options(&self) -> &[String] {
        &self.greeting.undeclared_options
    }

    /// Whether the engine can play another game. If not, as after a fault, restart it.
    pub fn is_fit(&self) -> bool {
        self.is_fit
    }

    pub(super) fn begin(&mut self, opening: &Game<AnyPosition>) -> Result<(), Fault> {
        self.driver.begin(&mut *self.link, opening)
    }

    pub(super) fn think(&mut self, turn: &Turn<'_>) -> Result<(Action, Thought), Fault> {
        let began = self.link.now();
        let (action, thought) = self.driver.think(&mut *self.link, turn)?;
        let time = self.link.now().saturating_sub(began);
        if time > turn.allowed {
            Err(Fault::Timeout)
        } else {
            Ok((action, Thought { time, ..thought }))
        }
    }

    pub(super) fn end(&mut self, outcome: Outcome, color: Color) {
        self.is_fit &= self.driver.end(&mut *self.link, outcome, color);
    }

    pub(super) fn disqualify(&mut self) {
        self.is_fit = false;
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.link.send("quit");
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("name", &self.name()).finish_non_exhaustive()
    }
}
