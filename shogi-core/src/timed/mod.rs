//! A game together with its clock.

#[cfg(feature = "serde")]
mod stored;

use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;

use crate::{
    CannotEnd, Clock, Color, Game, IllegalMove, Move, Outcome, Position, Regulations, Rules,
    TimeControl, Undone,
};

/// A [`Game`] and its [`Clock`], kept in step, as a server or a match needs them.
///
/// It never reads a real clock. Each method takes `elapsed`: how long the side to move has been
/// thinking. If that is more than the side had, it loses on time, and the method fails with
/// `GameOver`. Any other failure changes nothing. Time is counted in whole milliseconds.
///
/// ```
/// use std::time::Duration;
/// use shogi_core::{Clock, Color, Position, TimeControl, TimedGame};
///
/// let seconds = Duration::from_secs;
/// let control = TimeControl::new(seconds(60)).with_byoyomi(seconds(10)).with_periods(3);
/// let mut game = TimedGame::new(Position::new(), Clock::new(control));
///
/// game.play("7g7f".parse()?, seconds(75))?;
/// assert_eq!(game.clock().left(Color::Black).periods, 2);
///
/// let why = game.play("3c3d".parse()?, seconds(91)).unwrap_err();
/// assert_eq!(why.to_string(), "the game is over: Black wins on time");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimedGame<P = Position> {
    game: Game<P>,
    /// The time of each move, and then of an ending that was not a legal move.
    times: Vec<Duration>,
    /// The clock at the start, and after each of `times`.
    clocks: Vec<Clock>,
}

impl<P: Rules> TimedGame<P> {
    /// A game from `start` under the default regulations.
    pub fn new(start: P, clock: Clock) -> TimedGame<P> {
        TimedGame::with_regulations(start, Regulations::default(), clock)
    }

    /// A game from `start` under `regulations`.
    pub fn with_regulations(start: P, regulations: Regulations, clock: Clock) -> TimedGame<P> {
        let [black, white] = Color::ALL.map(|color| {
            let left = clock.left(color);
            let [main, byoyomi, increment] =
                [left.main, left.byoyomi, left.increment].map(truncated);
            TimeControl { main, byoyomi, increment, ..left }
        });
        let game = Game::with_regulations(start, regulations);
        TimedGame { game, times: Vec::new(), clocks: vec![Clock::with_odds(black, white)] }
    }

    /// The moves, the positions and the outcome.
    pub fn game(&self) -> &Game<P> {
        &self.game
    }

    /// The time that the players have left, not counting the move that is being thought about.
    pub fn clock(&self) -> Clock {
        self.clocks[self.times.len()]
    }

    /// The clock as it was at the start.
    pub fn initial_clock(&self) -> Clock {
        self.clocks[0]
    }

    /// How long each of the game's [moves](Game::moves) took.
    pub fn times(&self) -> &[Duration] {
        &self.times[..self.game.moves().len()]
    }

    /// How long the side to move had thought, if the game ended without a legal move.
    pub fn ending_time(&self) -> Option<Duration> {
        self.times.get(self.game.moves().len()).copied()
    }

    /// Plays `mv`, and charges the mover `elapsed`.
    ///
    /// # Errors
    ///
    /// The rule that `mv` breaks, or [`IllegalMove::GameOver`] if the game was over or the move is
    /// too late.
    pub fn play(&mut self, mv: Move, elapsed: Duration) -> Result<(), IllegalMove> {
        self.act(elapsed, |outcome| IllegalMove::GameOver { outcome }, |game| game.play(mv))
    }

    /// Like [`play`](Self::play), but a [foul](IllegalMove::is_foul) is accepted and loses the game.
    ///
    /// # Errors
    ///
    /// If the piece cannot physically make the move, the game was over, or the move is too late.
    pub fn play_or_foul(&mut self, mv: Move, elapsed: Duration) -> Result<(), IllegalMove> {
        self.act(elapsed, |outcome| IllegalMove::GameOver { outcome }, |game| game.play_or_foul(mv))
    }

    /// Ends the game if the side to move has run out of time, and returns the game's outcome, if it
    /// has one. Call it when no move has come within [`Clock::available`].
    pub fn check_time(&mut self, elapsed: Duration) -> Option<Outcome> {
        let (mover, elapsed) = (self.game.position().side_to_move(), truncated(elapsed));
        if elapsed > self.clock().available(mover) && self.game.lose_on_time(mover).is_ok() {
            self.charge(mover, elapsed);
        }
        self.game.outcome()
    }

    /// Takes back what [`Game::undo`] does, and gives back the time that it took.
    pub fn undo(&mut self) -> Option<Undone> {
        let undone = self.game.undo()?;
        self.times.pop();
        self.clocks.pop();
        Some(undone)
    }

    /// Runs `action` if the side to move is still in time, and charges that side if it succeeds.
    fn act<T, E>(
        &mut self,
        elapsed: Duration,
        game_over: impl FnOnce(Outcome) -> E,
        action: impl FnOnce(&mut Game<P>) -> Result<T, E>,
    ) -> Result<T, E> {
        if let Some(outcome) = self.check_time(elapsed) {
            return Err(game_over(outcome));
        }
        let mover = self.game.position().side_to_move();
        let done = action(&mut self.game)?;
        self.charge(mover, truncated(elapsed));
        Ok(done)
    }

    fn charge(&mut self, mover: Color, elapsed: Duration) {
        let mut clock = self.clock();
        let is_move = self.game.moves().len() > self.times.len();
        if clock.deduct(mover, elapsed).is_ok() && is_move {
            clock.add_increment(mover);
        }
        self.times.push(elapsed);
        self.clocks.push(clock);
    }
}

/// Each of these ends the game as [`Game`]'s method of the same name does. It fails if the game was
/// over, or if the side to move has run out of time.
impl<P: Rules> TimedGame<P> {
    /// `loser` resigns, whoever is to move.
    pub fn resign(&mut self, loser: Color, elapsed: Duration) -> Result<Outcome, CannotEnd> {
        self.end(elapsed, |game| game.resign(loser))
    }

    /// `loser` has committed a foul that is not a move.
    pub fn lose_by_foul(&mut self, loser: Color, elapsed: Duration) -> Result<Outcome, CannotEnd> {
        self.end(elapsed, |game| game.lose_by_foul(loser))
    }

    /// The players agree to a draw.
    pub fn agree_draw(&mut self, elapsed: Duration) -> Result<Outcome, CannotEnd> {
        self.end(elapsed, Game::agree_draw)
    }

    /// The players agree that neither can be mated, and the points decide.
    pub fn agree_impasse(&mut self, elapsed: Duration) -> Result<Outcome, CannotEnd> {
        self.end(elapsed, Game::agree_impasse)
    }

    /// The side to move declares an entering king.
    pub fn declare(&mut self, elapsed: Duration) -> Result<Outcome, CannotEnd> {
        self.end(elapsed, Game::declare)
    }

    fn end(
        &mut self,
        elapsed: Duration,
        ending: impl FnOnce(&mut Game<P>) -> Result<Outcome, CannotEnd>,
    ) -> Result<Outcome, CannotEnd> {
        self.act(elapsed, |outcome| CannotEnd::GameOver { outcome }, ending)
    }
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

/// `time` in whole milliseconds, so that the stored form is short and exact.
fn truncated(time: Duration) -> Duration {
    Duration::from_millis(milliseconds(time))
}
