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
/// The most bytes of options and features that are kept of a greeting.
const MAX_DECLARED_BYTES: usize = 1 << 20;
/// A shorter one counts as this long, so that no more than 16,384 are kept.
const LEAST_DECLARED_BYTES: usize = 64;

/// The language that an engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Protocol {
    /// USI.
    #[default]
    Usi,
    /// Version 2 of the XBoard protocol.
    Xboard,
}

/// The terms on which an engine plays.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entrant {
    /// The name for records. By default it is the one that the engine gives.
    pub name: Option<String>,
    /// The language that it speaks.
    pub protocol: Protocol,
    /// Its name for the variant. By default that is picked from those that it offers.
    pub variant_name: Option<String>,
    /// The options to set, each a name and a value.
    pub options: Vec<(String, String)>,
    /// Its `depth`, `nodes` and `time` for each move, and its `clock` at the start of a game.
    pub limits: Limits,
    /// By how much a move may overrun. The default is a second.
    pub grace: Duration,
    /// How long to wait where no time is set: for a start, or for a search to a depth or a number
    /// of nodes. The default is a minute.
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

    /// What the engine, which has `offered` some names, calls `variant`.
    pub(super) fn name_for<'a>(
        &self,
        variant: &Variant,
        offered: impl Iterator<Item = &'a str>,
    ) -> Option<String> {
        let is_it =
            |name: &&str| *name == variant.name() || variant_named(name).as_ref() == Some(variant);
        // A size says nothing of the pieces, and a name such as `modern` may be a kind of chess.
        let doubt =
            |name: &&str| (name.contains('+'), !name.contains("shogi"), *name != variant.name());
        self.variant_name.as_deref().or(offered.filter(is_it).min_by_key(doubt)).map(str::to_owned)
    }
}

/// Why an engine cannot take part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// It did not get through the greeting of its protocol.
    #[error("{0} while starting")]
    Greeting(#[from] Fault),
    /// It does not offer the variant under any name that is known here.
    #[error("it does not offer the variant {0}")]
    Variant(String),
    /// Its protocol gives no way to limit its nodes.
    #[error("it takes no limit on nodes")]
    Nodes,
}

/// An engine that has been greeted and set up. Dropping it tells the engine to quit.
pub struct Player {
    link: Box<dyn Link>,
    driver: Box<dyn Driver>,
    greeting: Greeting,
    is_fit: bool,
    pub(super) entrant: Entrant,
}

/// What an engine said of itself.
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

/// One side of a protocol, for an engine that has been greeted.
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
    /// Greets the engine on `link`, and sets it up for `variant` on the terms of `entrant`.
    ///
    /// # Errors
    ///
    /// If the engine does not answer, or cannot play on those terms.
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

    /// The entrant's options that the engine did not declare. They were set all the same.
    pub fn undeclared_options(&self) -> &[String] {
        &self.greeting.undeclared_options
    }

    /// Whether it can play another game. If not, as after a fault, start the engine afresh.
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
