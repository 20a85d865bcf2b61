//! What a client asks of the code for each protocol.

use std::time::Duration;

use shogi_core::{Game, Move, Outcome, TimeControl};
use shogi_notation::usi::{Checkmate, EngineOption, GameResult, Spelling};
use shogi_variants::AnyPosition;

use super::Monitor;
use super::progress::Progress;
use crate::protocols::Link;
use crate::{Fault, Limits};

/// The most bytes of options and features to keep from an engine's handshake.
const MAX_DECLARED_BYTES: usize = 1 << 20;
/// Each option or feature counts as at least this long, so that at most 16,384 are kept.
const MIN_DECLARED_BYTES: usize = 64;

/// The GUI's side of one protocol, after the handshake.
pub(super) trait Driver: Send + Sync {
    /// The options that every engine of the protocol is taken to have.
    fn implied_options(&self) -> Vec<EngineOption>;

    fn limits_nodes(&self) -> bool;

    /// An empty `value` presses a button.
    fn set_option(&mut self, link: &mut dyn Link, name: &str, value: &str);

    fn set_variant(&mut self, link: &mut dyn Link, name: &str);

    /// Returns once the engine has acted on every line so far.
    fn synchronise(&mut self, link: &mut dyn Link) -> Result<(), Fault>;

    /// Says that the next search belongs to a new game.
    fn announce_game(&mut self, link: &mut dyn Link) -> Result<(), Fault>;

    /// Does what is needed for `turn` before the engine's clock starts.
    fn set_board(&mut self, _link: &mut dyn Link, _turn: &Turn<'_>) -> Result<(), Fault> {
        Ok(())
    }

    fn search(
        &mut self,
        link: &mut dyn Link,
        turn: &Turn<'_>,
        monitor: &mut Monitor,
        progress: &mut Progress<'_>,
    ) -> Result<Action, Fault>;

    fn find_mate(
        &mut self,
        _link: &mut dyn Link,
        _turn: &Turn<'_>,
        _monitor: &mut Monitor,
    ) -> Result<Checkmate, Fault> {
        Ok(Checkmate::NotImplemented)
    }

    /// Only a referee knows the `outcome`.
    fn end_game(&mut self, link: &mut dyn Link, result: GameResult, outcome: Option<Outcome>);
}

/// What an engine said of itself in the handshake.
#[derive(Debug, Default)]
pub(super) struct Greeting {
    pub name: Option<String>,
    pub author: Option<String>,
    pub options: Vec<EngineOption>,
    /// Its names for the variants that it plays.
    pub variants: Vec<String>,
    declared_bytes: usize,
}

impl Greeting {
    /// Counts an option or a feature of `bytes`, and says whether there is room to keep it.
    pub fn admit(&mut self, bytes: usize) -> bool {
        self.declared_bytes = self.declared_bytes.saturating_add(bytes.max(MIN_DECLARED_BYTES));
        self.declared_bytes <= MAX_DECLARED_BYTES
    }

    /// The `chosen` spelling, or else the one that the engine's name suggests.
    pub fn spelling(&self, chosen: Option<Spelling>) -> Spelling {
        let name = self.name.as_deref().unwrap_or_default().to_ascii_lowercase();
        let is_fairy = name.contains("fairy-stockfish");
        chosen.unwrap_or(if is_fairy { Spelling::FairyStockfish } else { Spelling::Standard })
    }
}

/// A position to search, with its limits.
pub(crate) struct Turn<'a> {
    pub game: &'a Game<AnyPosition>,
    pub limits: &'a Limits,
    /// By default the same as the mover's.
    pub opponent_clock: Option<TimeControl>,
    pub multi_pv: usize,
}

impl Turn<'_> {
    /// The clocks of the mover and of the opponent, if the mover has one.
    pub(super) fn clocks(&self) -> Option<[TimeControl; 2]> {
        self.limits.clock.map(|own| [own, self.opponent_clock.unwrap_or(own)])
    }
}

/// What an engine does on its turn. A move may be illegal.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    Move { mv: Move, ponder: Option<Move> },
    Resign,
    Declare,
}

/// Sends `question`, and skips lines up to one for which `is_answer` holds.
pub(super) fn ask(
    link: &mut dyn Link,
    question: &str,
    timeout: Duration,
    is_answer: impl Fn(&str) -> bool,
) -> Result<(), Fault> {
    let mut monitor = Monitor::within(timeout, link.now());
    link.send(question);
    while !is_answer(&monitor.line(link)?) {}
    Ok(())
}
