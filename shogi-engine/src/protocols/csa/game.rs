//! A game as a CSA server reports it. Only the server's lines change it.

use std::time::Duration;

use shogi_core::{Color, Game, Move, Outcome, Reason, Regulations, Rules, TimeControl};
use shogi_notation::{Csa, Ending, Record};
use shogi_variants::AnyPosition;

use super::clock::ServerClock;
use super::message::{GameResult, Message};
use super::summary::MAX_PLIES;
use super::{Error, GameSummary};
use crate::searcher::excerpt;
use crate::transcript::Transcript;

pub struct ServerGame {
    color: Color,
    regulations: Regulations,
    clocks: [ServerClock; 2],
    transcript: Transcript,
    /// The game as the summary gave it.
    record: Record,
    /// The moves since then.
    moves: Vec<RecordedMove>,
    /// The move that the client sent last, and the comment for it once the server confirms it.
    sent: Option<(Move, String)>,
    /// What the server has said about the end of the game, if it has begun to.
    closing: Option<Closing>,
    result: Option<GameResult>,
}

struct RecordedMove {
    mv: Move,
    time: Option<Duration>,
    comment: String,
}

#[derive(Default)]
struct Closing {
    reason: Option<Reason>,
    is_declared: bool,
    /// The time of the resignation or the declaration.
    time: Option<Duration>,
    /// A move that cannot be played. Some servers echo such a move before they end the game.
    bad_move: Option<String>,
}

impl ServerGame {
    pub fn new(summary: &GameSummary) -> ServerGame {
        let GameSummary { color, regulations, clocks, ref record, .. } = *summary;
        let mut transcript = Transcript::new(record.start().clone());
        record.moves().try_for_each(|mv| transcript.play(mv)).expect("a summary has no foul");
        ServerGame {
            color,
            regulations,
            clocks,
            transcript,
            record: record.clone(),
            moves: Vec::new(),
            sent: None,
            closing: None,
            result: None,
        }
    }

    /// Names the game, unless the summary did.
    pub fn set_id(&mut self, id: &str) {
        if self.record.header("Event").is_none() {
            self.record.set_header("Event", id);
        }
    }

    pub fn position(&self) -> &AnyPosition {
        self.transcript.position()
    }

    pub fn last_move(&self) -> Option<Move> {
        self.moves.last().map(|it| it.mv)
    }

    /// The game for the engine to search. The server is the judge, so it goes on past a repetition.
    pub fn playable_game(&mut self) -> Game<AnyPosition> {
        self.transcript.game(self.regulations).clone()
    }

    /// What the client has left, and what its opponent has.
    pub fn time_left(&self) -> [Option<TimeControl>; 2] {
        [self.color, !self.color].map(|color| self.clocks[color.index()].left)
    }

    pub fn is_our_turn(&self) -> bool {
        self.position().side_to_move() == self.color
    }

    /// Whether the server has begun to end the game, or has ended it.
    pub fn is_closing(&self) -> bool {
        self.closing.is_some() || self.result.is_some()
    }

    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    pub fn note_sent(&mut self, mv: Move, comment: String) {
        self.sent = Some((mv, comment));
    }

    /// The error for a move that could not be played, if the server sent one.
    pub fn bad_move_error(&self) -> Option<Error> {
        Some(Error::ServerMove { text: self.closing.as_ref()?.bad_move.clone()? })
    }

    /// Applies a line from the server, and says whether it changed the game.
    pub fn handle(&mut self, line: &str) -> Result<bool, Error> {
        match Message::parse(line) {
            Message::Move { .. } if self.is_closing() => {
                return self.bad_move_error().map_or(Ok(false), Err);
            }
            Message::Move { .. } if self.transcript.plies() >= MAX_PLIES => {
                return Err(Error::GameTooLong { limit: MAX_PLIES });
            }
            Message::Move { text, fields } => {
                if self.play(text, fields).is_none() {
                    self.closing.get_or_insert_default().bad_move = Some(excerpt(line));
                }
            }
            Message::Action { word: word @ ("TORYO" | "KACHI"), fields } => {
                let time = time_in(fields).flatten().map(|number| self.charge(number));
                let closing = self.closing.get_or_insert_default();
                closing.is_declared |= word == "KACHI";
                closing.time = closing.time.or(time);
            }
            Message::Reason(reason) => self.closing.get_or_insert_default().reason = Some(reason),
            Message::Result(result) => self.result = Some(result),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Plays a move of either side, or returns `None` if it is malformed or illegal.
    fn play(&mut self, text: &str, fields: &str) -> Option<()> {
        let mv = text.parse::<Csa>().ok()?.to_move(self.position()).ok()?;
        let number = time_in(fields)?;
        let time = self.charge(number.unwrap_or_default());
        self.transcript.play(mv).ok()?;
        let comment = self.sent.take().filter(|(sent, _)| *sent == mv).map(|it| it.1);
        let comment = comment.unwrap_or_default();
        self.moves.push(RecordedMove { mv, time: number.and(Some(time)), comment });
        Some(())
    }

    fn charge(&mut self, number: Duration) -> Duration {
        self.clocks[self.position().side_to_move().index()].charge(number)
    }

    /// The game so far. Without a result from the server, it ends as interrupted.
    pub fn into_record(mut self) -> Record {
        let ending = self.ending();
        let closing = self.closing.unwrap_or_default();
        let mut editor = self.record.edit();
        while editor.forward().is_some() {}
        for RecordedMove { mv, time, comment } in self.moves {
            editor.play(mv).expect("the transcript accepted the move");
            editor.set_time(time);
            editor.set_comment(&comment);
        }
        editor.end(ending).expect("the line has no ending yet");
        editor.set_time(closing.time);
        closing.bad_move.inspect(|text| editor.set_comment(&format!("The server sent {text}")));
        self.record
    }

    fn ending(&self) -> Ending {
        let reason = self.closing.as_ref().and_then(|closing| match closing.reason? {
            Reason::Foul if closing.is_declared => Some(Reason::FalseDeclaration),
            reason => Some(reason),
        });
        let win = |winner| match reason {
            Some(reason) => Outcome::win(winner, reason).into(),
            None => Ending::Win(winner),
        };
        match (self.result, reason) {
            (None | Some(GameResult::Interrupted), _) => Ending::Interrupted,
            (Some(GameResult::Win), _) => win(self.color),
            (Some(GameResult::Lose), _) => win(!self.color),
            (_, Some(reason @ (Reason::Repetition | Reason::MoveLimit))) => {
                Outcome::draw(reason).into()
            }
            (_, Some(Reason::Declaration)) => Outcome::draw(Reason::Impasse).into(),
            _ => Ending::Draw,
        }
    }
}

/// The number after `T` among `fields`, as that many seconds: `Some(None)` if there is no `T`, and
/// `None` if the number is malformed.
fn time_in(fields: &str) -> Option<Option<Duration>> {
    match fields.split(',').find_map(|field| field.strip_prefix('T')) {
        Some(number) => {
            let seconds = number.trim().parse().ok().filter(|&it| it <= f64::from(u32::MAX))?;
            Duration::try_from_secs_f64(seconds).ok().map(Some)
        }
        None => Some(None),
    }
}
