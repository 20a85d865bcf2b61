//! The state of a connection to another engine: its options, its variant and its game.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::time::Duration;

use shogi_core::Outcome;
use shogi_notation::usi::{EngineOption, GameResult, OptionValue};
use shogi_variants::Variant;

use super::driver::{Driver, Greeting};
use super::progress::Progress;
use super::usi::UsiDriver;
use super::xboard::XboardDriver;
use super::{Action, Monitor, Protocol, Settings, Turn};
use crate::protocols::xboard::variant_named;
use crate::protocols::{Link, Thought};
use crate::searcher::find_option;
use crate::{Fault, SearchError};

/// Another engine, as a [`Search`](crate::Search). Dropping the client tells the engine to quit.
///
/// The client picks the variant for each game, and checks every move that the engine gives. Once
/// the engine has crashed, hung or flooded its output, every later call fails with the same fault.
pub struct Client<L: Link> {
    pub(super) link: L,
    pub(super) driver: Box<dyn Driver>,
    pub(super) settings: Settings,
    pub(super) greeting: Greeting,
    /// The options that the caller has set, by their declared names.
    pub(super) set_by_caller: HashSet<String>,
    /// The options that the client has changed for a request, with their values.
    pub(super) set_by_client: HashMap<String, OptionValue>,
    variant: Option<Variant>,
    /// Whether the engine has confirmed that it has acted on every option.
    pub(super) is_ready: bool,
    pub(super) is_in_game: bool,
    fault: Option<Fault>,
}

#[cfg(not(target_family = "wasm"))]
impl Client<super::Process> {
    /// Starts a USI engine with the default settings, and reads its name and options.
    ///
    /// # Errors
    ///
    /// If the program cannot be started, or does not answer as an engine.
    pub fn spawn(command: std::process::Command) -> Result<Self, SearchError> {
        Client::new(super::Process::spawn(command)?, Settings::default())
    }
}

impl<L: Link> Client<L> {
    /// Greets the engine on `link`, and reads its name and options.
    ///
    /// # Errors
    ///
    /// If it does not answer as an engine of the protocol.
    pub fn new(link: L, settings: Settings) -> Result<Client<L>, SearchError> {
        Ok(Client::greet(link, settings)?)
    }

    pub(crate) fn greet(mut link: L, settings: Settings) -> Result<Client<L>, Fault> {
        let (driver, greeting): (Box<dyn Driver>, _) = match settings.protocol {
            Protocol::Usi => {
                let (driver, greeting) = UsiDriver::greet(&mut link, &settings)?;
                (Box::new(driver), greeting)
            }
            Protocol::Xboard => {
                let (driver, greeting) = XboardDriver::greet(&mut link, &settings)?;
                (Box::new(driver), greeting)
            }
        };
        Ok(Client {
            link,
            driver,
            settings,
            greeting,
            set_by_caller: HashSet::new(),
            set_by_client: HashMap::new(),
            variant: None,
            is_ready: false,
            is_in_game: false,
            fault: None,
        })
    }

    pub(crate) fn own_name(&self) -> &str {
        self.greeting.name.as_deref().unwrap_or("engine")
    }

    pub(crate) fn limits_nodes(&self) -> bool {
        self.driver.limits_nodes()
    }

    pub(crate) fn now(&self) -> Duration {
        self.link.now()
    }

    /// The option that `name` means: a declared one, or one that the protocol implies.
    pub(crate) fn option(&self, name: &str) -> Option<EngineOption> {
        let declared = find_option(&self.greeting.options, name).cloned();
        declared.or_else(|| find_option(&self.driver.implied_options(), name).cloned())
    }

    /// Sends the caller's option without checking it. An empty `value` presses a button.
    pub(crate) fn send_option(&mut self, name: &str, value: &str) {
        let option = self.option(name);
        let name = option.as_ref().map_or(name, |option| &option.name);
        self.driver.set_option(&mut self.link, name, value);
        self.set_by_caller.insert(name.to_owned());
        self.is_ready = false;
    }

    /// The engine's name for `variant`.
    fn name_for(&self, variant: &Variant) -> Option<String> {
        let is_it = |name: &&String| {
            *name == variant.name() || variant_named(name).as_ref() == Some(variant)
        };
        // Avoid names that are only a size, or that may mean chess, such as `modern`.
        let ambiguity =
            |name: &&String| (name.contains('+'), !name.contains("shogi"), *name != variant.name());
        let offered = || self.greeting.variants.iter().filter(is_it).min_by_key(ambiguity);
        self.settings.variant_name.as_ref().or_else(offered).cloned()
    }

    /// A USI engine plays standard shogi without being told, and an option such as `VariantFile`
    /// may have taught it any other game.
    pub(super) fn offers(&self, variant: &Variant) -> bool {
        let is_taught =
            || self.set_by_caller.iter().any(|name| name.to_ascii_lowercase().contains("variant"));
        let is_usi = self.settings.protocol == Protocol::Usi;
        self.name_for(variant).is_some()
            || (is_usi && (*variant == Variant::shogi() || is_taught()))
    }

    /// Switches the engine to `variant`, unless the caller has set its variant option.
    pub(crate) fn select_variant(&mut self, variant: &Variant) -> Result<(), SearchError> {
        if self.variant.as_ref() == Some(variant) {
            return Ok(());
        }
        if !self.offers(variant) {
            return Err(SearchError::UnsupportedVariant { name: variant.name().to_owned() });
        }
        let option = self.option("USI_Variant").filter(|_| self.settings.variant_name.is_none());
        let is_callers = option.is_some_and(|it| self.set_by_caller.contains(&it.name));
        if let Some(name) = self.name_for(variant).filter(|_| !is_callers) {
            self.driver.set_variant(&mut self.link, &name);
            self.is_in_game = false;
        }
        self.variant = Some(variant.clone());
        Ok(())
    }

    /// Runs `exchange`, unless an earlier fault has left the engine in an unknown state.
    pub(super) fn talk<T>(
        &mut self,
        exchange: impl FnOnce(&mut dyn Driver, &mut dyn Link) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.fault.clone().map_or(Ok(()), Err)?;
        exchange(&mut *self.driver, &mut self.link).inspect_err(|fault| {
            if matches!(fault, Fault::Crash | Fault::Timeout | Fault::Flood) {
                self.fault = Some(fault.clone());
            }
        })
    }

    pub(crate) fn synchronise(&mut self) -> Result<(), Fault> {
        self.talk(|driver, link| driver.synchronise(link))?;
        self.is_ready = true;
        Ok(())
    }

    pub(crate) fn announce_game(&mut self) -> Result<(), Fault> {
        self.talk(|driver, link| driver.announce_game(link))?;
        (self.is_ready, self.is_in_game) = (true, true);
        Ok(())
    }

    pub(crate) fn set_board(&mut self, turn: &Turn<'_>) -> Result<(), Fault> {
        self.talk(|driver, link| driver.set_board(link, turn))
    }

    /// Asks for a move in a game that has begun, and checks nothing of the answer.
    pub(crate) fn take_turn(
        &mut self,
        turn: &Turn<'_>,
        mut monitor: Monitor,
    ) -> Result<(Action, Thought), Fault> {
        let ignore = &mut |_: &_| {};
        let mut progress = Progress::new(turn.game.position(), ignore);
        let action =
            self.talk(|driver, link| driver.search(link, turn, &mut monitor, &mut progress))?;
        Ok((action, progress.thought))
    }

    pub(crate) fn end_game(&mut self, result: GameResult, outcome: Option<Outcome>) {
        self.driver.end_game(&mut self.link, result, outcome);
        self.is_in_game = false;
    }
}

impl<L: Link> Drop for Client<L> {
    fn drop(&mut self) {
        self.link.send("quit");
    }
}

impl<L: Link> fmt::Debug for Client<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").field("name", &self.greeting.name).finish_non_exhaustive()
    }
}
