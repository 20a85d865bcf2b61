//! Executes USI commands on the search thread.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use shogi_core::{Localize, Rules};
use shogi_notation::sfen::{PositionLine, ReplayError};
use shogi_notation::usi::{
    BestMove, Checkmate, Command, GameResult, Go, Info, ParseUsiError, Reply, Spelling,
};
use shogi_variants::AnyPosition;

use super::complaint::Complaint;
use super::go::limits;
use super::info::infos;
use crate::protocols::Host;
use crate::protocols::hosted::HostedEngine;
use crate::protocols::worker::Task;
use crate::transcript::Transcript;
use crate::{Analysis, Purpose, Request, SearchError};

/// Options that a GUI may set although the engine has not declared them.
const OPTIONAL: [&str; 3] = ["USI_Hash", "USI_ShowCurrLine", "USI_ShowRefutations"];

/// A `go` command, as the session has received it.
#[derive(Clone)]
pub(super) struct Order {
    pub line: String,
    pub go: Go,
    /// When its time began to run.
    pub began: Instant,
    /// How long an earlier search has pondered on the same position.
    pub pondered: Duration,
}

pub(super) struct Server {
    engine: HostedEngine,
    /// `None` after a bad `position`: any move might then be illegal on the GUI's board.
    transcript: Option<Transcript>,
    /// The spelling that the GUI last showed, in which the engine answers.
    spelling: Spelling,
    last_answer: Option<Instant>,
}

impl Server {
    pub fn new(engine: HostedEngine) -> Server {
        let transcript = Some(Transcript::new(engine.settings.variant().start()));
        Server { engine, transcript, spelling: Spelling::Standard, last_answer: None }
    }

    pub fn set_option(&mut self, name: &str, value: &str) {
        let before = self.start();
        match self.engine.set_option(name, value) {
            Err(SearchError::UnknownOption { .. })
                if OPTIONAL.iter().any(|it| it.eq_ignore_ascii_case(name)) => {}
            result => self.check(result),
        }
        if self.start() != before {
            self.new_game();
            self.transcript = Some(Transcript::new(self.start()));
            // Only a GUI that was written for Fairy-Stockfish has this name for the option.
            let is_fairy = name.eq_ignore_ascii_case("UCI_Variant");
            self.spelling = if is_fairy { Spelling::FairyStockfish } else { Spelling::Standard };
        }
    }

    pub fn get_ready(&mut self) {
        let prepared = self.engine.prepare();
        self.check(prepared);
        self.engine.host.send(&Reply::ReadyOk.to_string());
    }

    pub fn new_game(&mut self) {
        let result = self.engine.search.new_game();
        self.check(result);
    }

    pub fn game_over(&mut self, result: Option<GameResult>) {
        let Some(result) = result else { return self.new_game() };
        let result = self.engine.search.game_over(result);
        self.check(result);
    }

    /// `parsed` is `line` as the standard spelling reads it.
    pub fn set_position(&mut self, line: &str, parsed: Result<PositionLine, ParseUsiError>) {
        let parsed = match self.respelt(line) {
            Some(Ok(Command::Position(position))) => Ok(position),
            Some(Err(why)) => Err(why),
            _ => parsed,
        };
        let replayed = match parsed {
            Ok(position) => self.replay(&position).map_err(Complaint::IllegalPosition),
            Err(why) => Err(Complaint::UnreadablePosition(why)),
        };
        if let Err(why) = replayed {
            self.lose_position();
            self.report_error(&why);
        }
    }

    pub fn lose_position(&mut self) {
        self.transcript = None;
    }

    /// Notes which spelling `line` shows, if any. If it is Fairy-Stockfish's, parses the line again.
    fn respelt(&mut self, line: &str) -> Option<Result<Command, ParseUsiError>> {
        let (fairy, start) = (Spelling::FairyStockfish, self.start());
        if let Cow::Owned(standard) = fairy.decode(line, &start) {
            self.spelling = fairy;
            return Some(standard.parse());
        }
        let position = self.transcript.as_ref().map_or(&start, Transcript::position);
        if self.spelling.encode(line, position) != line {
            self.spelling = Spelling::Standard;
        }
        None
    }

    /// A GUI sends the whole game for each move, so only what has changed is played.
    fn replay(&mut self, line: &PositionLine) -> Result<(), ReplayError> {
        let start = line.start(&self.start())?;
        self.transcript.take_if(|old| {
            *old.start() != start || old.start().move_number() != start.move_number()
        });
        let transcript = self.transcript.get_or_insert_with(|| Transcript::new(start));
        let pairs = transcript.moves().iter().zip(line.moves());
        let shared = pairs.take_while(|(old, new)| old == new).count();
        transcript.undo(transcript.plies() - shared);
        (1..).zip(line.moves()).skip(shared).try_for_each(|(ply, &mv)| {
            transcript.play(mv).map_err(|reason| ReplayError::Move { ply, mv, reason })
        })
    }

    pub fn go(&mut self, mut order: Order, task: &Task) {
        if let Some(Ok(Command::Go(respelt))) = self.respelt(&order.line) {
            order.go.search_moves = respelt.search_moves;
        }
        // A script may queue several searches, and each then has its full time.
        order.began = self.last_answer.map_or(order.began, |last| last.max(order.began));
        let answer = match order.go.mate {
            Some(_) => Reply::Checkmate(self.find_mate(&order, task).unwrap_or_else(|why| {
                self.report_error(&why);
                Checkmate::Timeout
            })),
            None => Reply::BestMove(self.search(&order, task).unwrap_or_else(|why| {
                self.report_error(&why);
                BestMove::Resign
            })),
        };
        if task.claim_answer() {
            let start = self.start();
            let position = self.transcript.as_ref().map_or(&start, Transcript::position);
            self.engine.host.send(&self.spelling.encode(&answer.to_string(), position));
            self.last_answer = Some(Instant::now());
        }
    }

    fn search(&mut self, order: &Order, task: &Task) -> Result<BestMove, SearchError> {
        let prepared = self.engine.ensure_prepared();
        self.check(prepared);
        let (host, spelling) = (self.engine.host.clone(), self.spelling);
        let request = request(self.transcript.as_mut(), &self.engine, order, task)?;
        let position = request.game.position();
        let mut reported = Analysis::default();
        let mut report = |analysis: &Analysis| {
            if (&analysis.lines, analysis.nodes) != (&reported.lines, reported.nodes) {
                for info in infos(analysis) {
                    host.send(&spelling.encode(&info.to_string(), position));
                }
                reported.clone_from(analysis);
            }
        };
        let analysis = self.engine.think(request, &mut report)?;
        report(&analysis);
        Ok(match analysis.best_move {
            _ if analysis.declaration_wins => BestMove::Win,
            Some(mv) => BestMove::Move { mv, ponder: analysis.ponder_move() },
            None => BestMove::Resign,
        })
    }

    fn find_mate(&mut self, order: &Order, task: &Task) -> Result<Checkmate, SearchError> {
        let request = request(self.transcript.as_mut(), &self.engine, order, task)?;
        self.engine.search.find_mate(&request)
    }

    fn start(&self) -> AnyPosition {
        self.engine.settings.variant().start()
    }

    fn check(&self, result: Result<(), SearchError>) {
        result.unwrap_or_else(|why| self.report_error(&why));
    }

    fn report_error(&self, why: &impl Localize) {
        report_error(&*self.engine.host, why);
    }
}

pub(super) fn report_error(host: &dyn Host, why: &impl Localize) {
    host.send(&Info::message(why.display(host.language()).to_string()).to_string());
}

fn request<'a>(
    transcript: Option<&'a mut Transcript>,
    engine: &HostedEngine,
    Order { go, began, pondered, .. }: &Order,
    task: &Task,
) -> Result<Request<'a>, SearchError> {
    let no_position = || SearchError::other(Complaint::NoPosition.display(engine.host.language()));
    let game = transcript.ok_or_else(no_position)?.game(engine.settings.regulations);
    let mover = game.position().side_to_move();
    let mut request =
        Request::new(game, limits(go, mover, began.elapsed())).with_control(task.control.clone());
    request.opponent_clock = request.limits.clock.and(go.clock(!mover));
    request.purpose = if go.infinite { Purpose::Analyse } else { Purpose::Play };
    request.count_pondering(*pondered);
    Ok(request)
}
