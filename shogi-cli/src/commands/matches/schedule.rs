//! Playing the games of a match, several at once.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use shogi_core::Color;
use shogi_engine::matches::{self, Played, Player, Threshold};
use shogi_variants::Variant;

use super::engines::{Contender, SIDE_NAMES};
use super::openings::Opening;
use super::process::Process;
use crate::failure::Failure;
use crate::report;

pub struct Schedule {
    /// A, then B.
    pub contenders: [Contender; 2],
    pub variant: Variant,
    pub games: u32,
    pub jobs: usize,
    pub pause: Duration,
    pub threshold: Option<Threshold>,
    pub is_traced: bool,
}

/// The colour of engine A in the game with this number, which counts from 1.
pub fn color_of_a(number: u32) -> Color {
    if number % 2 == 1 { Color::Black } else { Color::White }
}

impl Schedule {
    /// Gives each game to `finished` with its number. After a `Break` or a failure, no new game
    /// starts, and the running games are played to their end.
    pub fn play(
        &self,
        openings: impl Iterator<Item = Opening> + Send,
        mut finished: impl FnMut(u32, Played) -> Result<ControlFlow<()>, Failure>,
    ) -> Result<(), Failure> {
        let twice = openings.flat_map(|opening| [opening.clone(), opening]);
        let games_left = Mutex::new((1..=self.games).zip(twice));
        let is_cancelled = AtomicBool::new(false);
        let next = || {
            let mut games_left = games_left.lock().unwrap_or_else(PoisonError::into_inner);
            if is_cancelled.load(Ordering::Relaxed) { None } else { games_left.next() }
        };
        thread::scope(|scope| {
            let (results, received) = mpsc::channel();
            for _ in 0..self.jobs {
                let results = results.clone();
                thread::Builder::new().spawn_scoped(scope, move || {
                    if let Err(failure) = self.work(next, &results) {
                        let _ = results.send(Err(failure));
                    }
                })?;
            }
            drop(results);
            let mut ended = Ok(());
            for result in received {
                let flow = result.and_then(|(number, played)| finished(number, played));
                if !matches!(flow, Ok(ControlFlow::Continue(()))) {
                    is_cancelled.store(true, Ordering::Relaxed);
                }
                ended = ended.and(flow.map(drop));
            }
            ended
        })
    }

    /// Runs one job. It reuses its engines from game to game, unless one needs a restart.
    fn work(
        &self,
        next: impl Fn() -> Option<(u32, Opening)>,
        results: &Sender<Result<(u32, Played), Failure>>,
    ) -> Result<(), Failure> {
        let mut kept: [Option<Player>; 2] = [None, None];
        let mut rest = Duration::ZERO;
        while let Some((number, opening)) = next() {
            thread::sleep(std::mem::replace(&mut rest, self.pause));
            let mut player =
                |side: usize| kept[side].take().map_or_else(|| self.start(side, number), Ok);
            let (mut a, mut b) = (player(0)?, player(1)?);
            let by_color = match color_of_a(number) {
                Color::Black => [&mut a, &mut b],
                Color::White => [&mut b, &mut a],
            };
            let _ = results.send(Ok((number, matches::play(&opening, by_color, self.threshold))));
            kept = [a, b].map(|player| Some(player).filter(Player::is_fit));
        }
        Ok(())
    }

    fn start(&self, side: usize, game_number: u32) -> Result<Player, Failure> {
        let (Contender { command, entrant }, name) = (&self.contenders[side], SIDE_NAMES[side]);
        let described = format!("engine {name} ({})", command[0].display());
        let label = self.is_traced.then(|| format!("{name}{game_number}"));
        let process = Process::spawn(command, label)
            .map_err(|why| Failure::input(format!("cannot run {described}: {why}")))?;
        let player = Player::start(process, entrant, &self.variant)
            .map_err(|why| Failure::input(format!("{described} cannot play: {why}")))?;
        for option in player.undeclared_options().iter().filter(|_| game_number == 1) {
            report::warning(format_args!("{described} has no option {option}"));
        }
        Ok(player)
    }
}
