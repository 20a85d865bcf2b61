//! Playing one game on a CSA server: thinking, pondering, and sending moves in time.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{iter, thread};

use shogi_core::{Color, Game, Move, Rules};
use shogi_notation::{Csa, Record, usi};
use shogi_variants::AnyPosition;

use super::connection::{Connection, REPLY_TIMEOUT};
use super::game::ServerGame;
use super::message::GameResult;
use super::{Error, Settings, clock};
use crate::protocols::{Link, Thought};
use crate::{Analysis, Control, Limits, Request, Score, Search, SearchError};

/// How often the server is heard, and the clock checked, while the engine thinks on our turn.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// The most lines to skip in one poll, so that a flood of them cannot hold up a move.
const LINES_PER_POLL: usize = 64;
/// The time for a move if neither the server nor the settings limit it.
const UNTIMED_MOVE: Duration = Duration::from_secs(10);
/// The score that stands for a forced win in a comment for floodgate.
const MATE_SCORE: i32 = 100_000;

/// A game that was started on a server.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameReport {
    /// The game with the server's times and result. Each of the engine's moves has a comment with
    /// its score and line. If the server gave no result, the ending is
    /// [`Interrupted`](shogi_notation::Ending::Interrupted).
    pub record: Record,
    /// What went wrong during the game, if anything did.
    pub error: Option<Error>,
}

type Answer = Result<Analysis, SearchError>;

pub struct Player<'a, L> {
    connection: &'a mut Connection<L>,
    settings: &'a Settings,
    game: ServerGame,
    /// When the line arrived that started the running clock.
    turn_started: Duration,
    /// Why the client had to resign, if it had to.
    engine_error: Option<Error>,
}

impl<'a, L: Link> Player<'a, L> {
    pub fn new(
        connection: &'a mut Connection<L>,
        settings: &'a Settings,
        game: ServerGame,
    ) -> Self {
        Player { turn_started: connection.now(), connection, settings, game, engine_error: None }
    }

    pub fn play(mut self, engine: &mut (dyn Search + Send)) -> GameReport {
        let played = self.play_moves(engine).and_then(|()| self.wait_for_result());
        let told = engine.game_over(match self.game.result() {
            Some(GameResult::Win) => usi::GameResult::Win,
            Some(GameResult::Lose) => usi::GameResult::Lose,
            _ => usi::GameResult::Draw,
        });
        let error = self.engine_error.or(played.err()).or(told.err().map(Error::Engine));
        GameReport { record: self.game.into_record(), error }
    }

    fn play_moves(&mut self, engine: &mut (dyn Search + Send)) -> Result<(), Error> {
        let mut expected_reply = None;
        while !self.game.is_closing() {
            let mut game = self.game.playable_game();
            let guess = expected_reply.take().filter(|_| !self.game.is_our_turn());
            let guess = guess.filter(|&mv| game.play(mv).is_ok());
            if self.game.is_our_turn() && game.outcome().is_some() {
                // The server does not detect checkmate.
                self.connection.send("%TORYO");
            } else if self.game.is_our_turn() || (guess.is_some() && game.outcome().is_none()) {
                let Some(answer) = self.search(engine, &game, guess)? else { continue };
                expected_reply = self.send_answer(&game, answer).filter(|_| self.settings.ponder);
            }
            self.wait_for_change()?;
        }
        Ok(())
    }

    fn wait_for_result(&mut self) -> Result<(), Error> {
        let deadline = self.connection.deadline(REPLY_TIMEOUT);
        while self.game.result().is_none() {
            let line = self.connection.receive(deadline);
            self.game.handle(&line.map_err(|why| self.game.bad_move_error().unwrap_or(why))?)?;
        }
        Ok(())
    }

    /// Waits for the next move of either side, or for the game to begin to end.
    fn wait_for_change(&mut self) -> Result<(), Error> {
        while !self.game.handle(&self.connection.receive(Duration::MAX)?)? {}
        self.turn_started = self.connection.now();
        Ok(())
    }

    /// Like [`wait_for_change`](Self::wait_for_change), but only reads what has arrived.
    fn has_changed(&mut self) -> Result<bool, Error> {
        for _ in 0..LINES_PER_POLL {
            let Some(line) = self.connection.poll(Duration::ZERO)? else { break };
            if self.game.handle(&line)? {
                self.turn_started = self.connection.now();
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Searches `game`, which ends in `guess` if the engine is to ponder. Returns `None` if the
    /// game went another way before the answer could be used.
    fn search(
        &mut self,
        engine: &mut (dyn Search + Send),
        game: &Game<AnyPosition>,
        guess: Option<Move>,
    ) -> Result<Option<Answer>, Error> {
        let control = if guess.is_some() { Control::pondering() } else { Control::new() };
        let mut request = Request::new(game, self.limits()).with_control(control.clone());
        request.opponent_clock = self.game.time_left()[1];
        thread::scope(|scope| {
            let (sender, answers) = mpsc::channel();
            scope.spawn(move || sender.send(engine.think(&request, &mut |_| {})));
            let answer = self.supervise(guess, &control, &answers);
            control.stop();
            answer
        })
    }

    fn supervise(
        &mut self,
        guess: Option<Move>,
        control: &Control,
        answers: &Receiver<Answer>,
    ) -> Result<Option<Answer>, Error> {
        if guess.is_some() {
            self.wait_for_change()?;
            if self.game.is_closing() || self.game.last_move() != guess {
                return Ok(None);
            }
            control.ponder_hit();
        }
        // An engine that overruns its own clock is stopped while half of the margin is left.
        let allowed = self.available().map(|time| time - self.margin() / 2);
        loop {
            let answer = answers.recv_timeout(POLL_INTERVAL);
            if self.has_changed()? {
                return Ok(None);
            }
            match answer {
                Err(RecvTimeoutError::Timeout) => {}
                // With no answer, the engine has panicked, and the scope passes that on.
                _ => return Ok(answer.ok()),
            }
            if allowed.is_some_and(|allowed| self.elapsed() >= allowed) {
                control.stop();
            }
        }
    }

    fn limits(&self) -> Limits {
        let mut limits = self.settings.limits.clone();
        let hidden = self.margin().saturating_add(self.elapsed());
        limits.clock = self.game.time_left()[0].map(|left| clock::reduce(left, hidden));
        if limits == Limits::infinite() { Limits::time(UNTIMED_MOVE) } else { limits }
    }

    fn available(&self) -> Option<Duration> {
        self.game.time_left()[0].map(clock::available)
    }

    fn margin(&self) -> Duration {
        self.settings.margin.min(self.available().unwrap_or_default() / 2)
    }

    fn elapsed(&self) -> Duration {
        self.connection.now().saturating_sub(self.turn_started)
    }

    /// Sends the engine's move, or else declares or resigns. Returns the reply that it expects.
    fn send_answer(&mut self, game: &Game<AnyPosition>, answer: Answer) -> Option<Move> {
        let sent = answer.map_err(Error::Engine).and_then(|analysis| {
            self.send_analysis(game, &analysis)?;
            Ok(analysis.ponder_move())
        });
        sent.unwrap_or_else(|why| {
            self.engine_error.get_or_insert(why);
            self.connection.send("%TORYO");
            None
        })
    }

    fn send_analysis(
        &mut self,
        game: &Game<AnyPosition>,
        analysis: &Analysis,
    ) -> Result<(), Error> {
        let position = game.position();
        let can_declare = analysis.declaration_wins && game.declaration().is_ok();
        let Some(mv) = analysis.best_move.filter(|_| !can_declare) else {
            self.connection.send(if can_declare { "%KACHI" } else { "%TORYO" });
            return Ok(());
        };
        let thought = Thought::from(analysis);
        let replies = thought.line.strip_prefix(&[mv]).unwrap_or_default();
        let mut texts = spell(position, iter::once(&mv).chain(replies));
        let mut line = texts.next().ok_or(Error::EngineMove { mv })?;
        if let Some(score) = thought.score.filter(|_| self.settings.send_scores) {
            line += &format!(",'* {}", score_for_black(score, position.side_to_move()));
            texts.for_each(|text| line.extend([" ", &text]));
        }
        self.connection.send(&line);
        self.game.note_sent(mv, thought.comment(position));
        Ok(())
    }
}

/// The CSA text of `moves` from `position`, as far as they are legal.
fn spell<'m>(
    position: &AnyPosition,
    moves: impl Iterator<Item = &'m Move>,
) -> impl Iterator<Item = String> {
    let mut position = position.clone();
    moves.map_while(move |&mv| {
        let text = Csa::from_move(&position, mv).ok()?;
        position.play(mv).ok().map(|_| text.to_string())
    })
}

fn score_for_black(score: Score, mover: Color) -> i32 {
    match if mover == Color::Black { score } else { -score } {
        Score::Centipawns(centipawns) => centipawns,
        Score::WinIn(_) => MATE_SCORE,
        Score::LossIn(_) => -MATE_SCORE,
    }
}
