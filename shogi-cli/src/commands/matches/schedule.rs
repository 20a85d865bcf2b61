//! Playing the games of a match, several at once.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Mutex, Once, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;

use shogi_engine::matches::{self, Played, Player, Threshold};
use shogi_variants::Variant;

use super::engines::Contender;
use super::openings::Opening;
use super::pairings::Fixture;
use super::process::Process;
use crate::failure::Failure;
use crate::language::localized;
use crate::report;

pub type Games<'a> = Box<dyn Iterator<Item = (Fixture, Opening)> + Send + 'a>;

pub struct Schedule<'a> {
    pub contenders: &'a [Contender],
    pub variant: Variant,
    pub pause: Duration,
    pub threshold: Option<Threshold>,
    pub is_traced: bool,
    /// The games that have not started.
    pub games: Mutex<Games<'a>>,
    pub is_cancelled: AtomicBool,
    /// One for each engine, so that its undeclared options are reported only once.
    pub warnings: Vec<Once>,
}

/// What the main thread waits for.
pub enum Event {
    Played(Fixture, Box<Played>),
    /// A job has no more games to play, or cannot play them.
    JobEnded(Result<(), Failure>),
    Interrupted,
}

impl Schedule<'_> {
    /// Starts a thread that plays one game after another.
    pub fn start_job<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        events: Sender<Event>,
    ) -> Result<(), Failure> {
        let job = move || {
            // Even after a panic, the main thread must hear that the job has ended.
            let ended = panic::catch_unwind(AssertUnwindSafe(|| self.work(&events)));
            let _ = events.send(Event::JobEnded(ended.unwrap_or(Err(Failure::Reported))));
        };
        thread::Builder::new().spawn_scoped(scope, job).inspect_err(|_| self.cancel())?;
        Ok(())
    }

    /// Starts no more games. Those that are running are played to their end.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    fn next_game(&self) -> Option<(Fixture, Opening)> {
        let mut games = self.games.lock().unwrap_or_else(PoisonError::into_inner);
        if self.is_cancelled.load(Ordering::Relaxed) { None } else { games.next() }
    }

    /// A job runs two engines at most. It reuses those of the last game, if they need no restart.
    fn work(&self, events: &Sender<Event>) -> Result<(), Failure> {
        let mut kept: Vec<(usize, Player)> = Vec::new();
        let mut pause = Duration::ZERO;
        while let Some((fixture, opening)) = self.next_game() {
            thread::sleep(std::mem::replace(&mut pause, self.pause));
            kept.retain(|(engine, player)| fixture.engines.contains(engine) && player.is_fit());
            let mut player = |engine| match kept.iter().position(|it| it.0 == engine) {
                Some(index) => Ok(kept.swap_remove(index).1),
                None => self.start_engine(engine, fixture.number),
            };
            let (mut black, mut white) = (player(fixture.engines[0])?, player(fixture.engines[1])?);
            let played = matches::play(&opening, [&mut black, &mut white], self.threshold);
            let _ = events.send(Event::Played(fixture, Box::new(played)));
            kept.extend(fixture.engines.into_iter().zip([black, white]));
        }
        Ok(())
    }

    fn start_engine(&self, engine: usize, game_number: u32) -> Result<Player, Failure> {
        let Contender { letter, command, entrant, .. } = &self.contenders[engine];
        let described = format!("engine {letter} ({})", command[0].display());
        let label = self.is_traced.then(|| format!("{letter}{game_number}"));
        let process = Process::spawn(command, label)
            .map_err(|why| Failure::input(format!("cannot run {described}: {why}")))?;
        let player = Player::start(process, entrant, &self.variant).map_err(|why| {
            Failure::input(format!("{described} cannot play: {}", localized(&why)))
        })?;
        self.warnings[engine].call_once(|| {
            for option in player.undeclared_options() {
                report::warning(format_args!("{described} has no option {option}"));
            }
        });
        Ok(player)
    }
}
