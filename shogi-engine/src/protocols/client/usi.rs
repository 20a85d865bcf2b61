//! The GUI's side of USI.

use std::time::Duration;

use shogi_core::{Color, Outcome, Rules, TimeControl};
use shogi_notation::sfen::PositionLine;
use shogi_notation::usi::{
    self, BestMove, Checkmate, Command, EngineOption, GameResult, Go, Info, MateLimit, OptionKind,
    ParseUsiError, Reply, Spelling,
};

use super::driver::{Driver, Greeting, ask};
use super::monitor::Event;
use super::progress::Progress;
use super::{Action, Monitor, Settings, Turn};
use crate::protocols::Link;
use crate::searcher::excerpt;
use crate::{Fault, Score};

/// Many engines do not know `movetime`, and some crash on it. So a fixed time is sent as a byoyomi
/// that is longer by this much, which covers what engines keep in reserve, and `stop` ends it.
const BYOYOMI_MARGIN: Duration = Duration::from_secs(2);

pub(super) struct UsiDriver {
    spelling: Spelling,
    patience: Duration,
    /// The engine's name for `USI_Variant`.
    variant_option: Option<String>,
}

impl UsiDriver {
    pub fn greet(link: &mut dyn Link, settings: &Settings) -> Result<(UsiDriver, Greeting), Fault> {
        let mut monitor = Monitor::within(settings.handshake_timeout, link.now());
        let (mut greeting, mut variant_option) = (Greeting::default(), None);
        send(link, &Command::Usi);
        loop {
            let line = monitor.line(link)?;
            match line.parse() {
                Ok(Reply::UsiOk) => break,
                Ok(Reply::Name(name)) => greeting.name = Some(excerpt(&name)),
                Ok(Reply::Author(author)) => greeting.author = Some(excerpt(&author)),
                Ok(Reply::Option(option)) if greeting.admit(line.len()) => {
                    if option.is_named("USI_Variant") {
                        variant_option = Some(option.name.clone());
                        if let OptionKind::Combo { choices, .. } = &option.kind {
                            greeting.variants.clone_from(choices);
                        }
                    }
                    greeting.options.push(option);
                }
                _ => {}
            }
        }
        let spelling = greeting.spelling(settings.spelling);
        Ok((UsiDriver { spelling, patience: settings.patience, variant_option }, greeting))
    }

    fn start_search(&self, link: &mut dyn Link, turn: &Turn<'_>, go: Go) {
        let position = PositionLine::new(turn.game.start(), turn.game.moves().iter().copied());
        for command in [Command::Position(position), Command::Go(go)] {
            link.send(&self.spelling.encode(&command.to_string(), turn.game.position()));
        }
    }

    /// The next reply. On the way it passes on the caller's `stop` and `ponderhit`.
    fn next_reply(
        &self,
        link: &mut dyn Link,
        turn: &Turn<'_>,
        monitor: &mut Monitor,
    ) -> Result<Reply, Fault> {
        loop {
            match monitor.event(link)? {
                Event::PonderHit => send(link, &Command::PonderHit(Go::default())),
                Event::Stop => send(link, &Command::Stop),
                Event::Line(line) => match self.spelling.decode(&line, turn.game.start()).parse() {
                    Ok(reply) => return Ok(reply),
                    Err(ParseUsiError::BadValue { keyword: "bestmove" | "checkmate", found }) => {
                        return Err(Fault::illegal(&found, "it is not a USI move"));
                    }
                    Err(_) => {}
                },
            }
        }
    }
}

impl Driver for UsiDriver {
    fn implied_options(&self) -> Vec<EngineOption> {
        vec![
            EngineOption::new("USI_Hash", OptionKind::Spin { default: 0, min: 0, max: i64::MAX }),
            EngineOption::new("USI_Ponder", OptionKind::Check { default: false }),
        ]
    }

    fn limits_nodes(&self) -> bool {
        true
    }

    fn set_option(&mut self, link: &mut dyn Link, name: &str, value: &str) {
        let value = Some(value.to_owned()).filter(|value| !value.is_empty());
        send(link, &Command::SetOption { name: name.to_owned(), value });
    }

    fn set_variant(&mut self, link: &mut dyn Link, name: &str) {
        if let Some(option) = self.variant_option.clone() {
            self.set_option(link, &option, name);
        }
    }

    fn synchronise(&mut self, link: &mut dyn Link) -> Result<(), Fault> {
        let is_ready = |line: &str| line.parse() == Ok(Reply::ReadyOk);
        ask(link, &Command::IsReady.to_string(), self.patience, is_ready)
    }

    fn announce_game(&mut self, link: &mut dyn Link) -> Result<(), Fault> {
        self.synchronise(link)?;
        send(link, &Command::NewGame);
        // Whatever the engine does for a new game is kept off its clock.
        self.synchronise(link)
    }

    fn search(
        &mut self,
        link: &mut dyn Link,
        turn: &Turn<'_>,
        monitor: &mut Monitor,
        progress: &mut Progress<'_>,
    ) -> Result<Action, Fault> {
        self.start_search(link, turn, go(turn, monitor));
        let mut depth = None;
        loop {
            match self.next_reply(link, turn, monitor)? {
                Reply::Info(info) => {
                    if info.depth.is_some() || info.nodes.is_some() {
                        monitor.note_progress(link.now());
                    }
                    depth = info.depth.or(depth);
                    take_info(progress, info, depth);
                }
                Reply::BestMove(best) => {
                    progress.thought.depth = progress.thought.depth.or(depth);
                    return Ok(match best {
                        BestMove::Move { mv, ponder } => Action::Move { mv, ponder },
                        BestMove::Resign => Action::Resign,
                        BestMove::Win => Action::Declare,
                    });
                }
                _ => {}
            }
        }
    }

    fn find_mate(
        &mut self,
        link: &mut dyn Link,
        turn: &Turn<'_>,
        monitor: &mut Monitor,
    ) -> Result<Checkmate, Fault> {
        let on_clock = turn.limits.clock.map(|clock| clock.main.saturating_add(clock.byoyomi));
        let mut go = Go::default();
        go.mate = Some(turn.limits.time.or(on_clock).map_or(MateLimit::Infinite, MateLimit::Time));
        (go.depth, go.nodes) = (turn.limits.depth, turn.limits.nodes);
        self.start_search(link, turn, go);
        loop {
            match self.next_reply(link, turn, monitor)? {
                Reply::Checkmate(answer) => return Ok(answer),
                // The engine took `go mate` for an ordinary search.
                Reply::BestMove(_) => return Ok(Checkmate::NotImplemented),
                _ => monitor.note_progress(link.now()),
            }
        }
    }

    fn end_game(&mut self, link: &mut dyn Link, result: GameResult, _: Option<Outcome>) {
        send(link, &Command::GameOver(Some(result)));
    }
}

fn send(link: &mut dyn Link, command: &Command) {
    link.send(&command.to_string());
}

fn go(turn: &Turn<'_>, monitor: &Monitor) -> Go {
    let limits = turn.limits;
    let mut go = Go::default();
    go.ponder = monitor.is_pondering();
    go.infinite = limits.is_infinite() && monitor.is_endless();
    (go.depth, go.nodes, go.moves_to_go) = (limits.depth, limits.nodes, limits.moves_to_go);
    go.search_moves.clone_from(&limits.only);
    let mut clocks = turn.clocks();
    match limits.time {
        Some(time) if monitor.keeps_time() => {
            let byoyomi = time.saturating_add(BYOYOMI_MARGIN);
            clocks.get_or_insert([TimeControl::default().with_byoyomi(byoyomi); 2]);
        }
        time => go.move_time = time,
    }
    if let Some([own, opponent]) = clocks {
        let [black, white] = match turn.game.position().side_to_move() {
            Color::Black => [own, opponent],
            Color::White => [opponent, own],
        };
        (go.black_time, go.white_time) = (Some(black.main), Some(white.main));
        // USI does not allow both. With both on the clock, only the byoyomi is time for this move.
        if own.increment.is_zero() || !own.byoyomi.is_zero() {
            go.byoyomi = Some(own.byoyomi);
        } else {
            (go.black_increment, go.white_increment) =
                (Some(black.increment), Some(white.increment));
        }
    }
    go
}

/// `depth` is the last that the engine has named, on this line or an earlier one.
fn take_info(progress: &mut Progress<'_>, info: Info, depth: Option<u32>) {
    info.nodes.inspect(|&nodes| progress.set_nodes(nodes));
    let analysis = &mut progress.analysis;
    analysis.selective_depth = info.selective_depth.unwrap_or(analysis.selective_depth);
    analysis.hash_full = info.hash_full.unwrap_or(analysis.hash_full);
    analysis.elapsed = info.time.unwrap_or(analysis.elapsed);
    if info.score.is_none() && info.pv.is_empty() {
        return;
    }
    let index = info.multi_pv.unwrap_or(1).saturating_sub(1) as usize;
    let earlier_score = progress.thought.score.filter(|_| index == 0);
    let score = info.score.map(read_score).or(earlier_score);
    if info.bound.is_some() && (earlier_score.is_some() || index > 0) {
        score.filter(|_| index == 0).inspect(|&score| progress.set_inexact_line(score, &info.pv));
        return;
    }
    let moves = if index == 0 {
        (progress.thought.score, progress.thought.depth) = (score, depth);
        if !info.pv.is_empty() {
            progress.thought.line = info.pv;
        }
        progress.thought.line.clone()
    } else {
        info.pv
    };
    if let Some(score) = score {
        progress.set_line(index, score, &moves);
        progress.publish();
    }
}

/// A mate of unknown length counts as 0 plies.
fn read_score(score: usi::Score) -> Score {
    match score {
        usi::Score::Centipawns(centipawns) => Score::Centipawns(centipawns),
        usi::Score::Win(plies) => Score::WinIn(plies.unwrap_or(0)),
        usi::Score::Loss(plies) => Score::LossIn(plies.unwrap_or(0)),
    }
}
