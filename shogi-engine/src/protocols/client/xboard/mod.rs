//! The GUI's side of the XBoard protocol.

mod board;
mod clock;
mod features;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use shogi_core::{Color, Game, Move, Outcome, Rules};
use shogi_notation::usi::{EngineOption, GameResult, OptionKind, Spelling};
use shogi_notation::xboard::write_fen;
use shogi_variants::AnyPosition;

use super::driver::{Driver, Greeting, ask};
use super::monitor::Event;
use super::progress::{MAX_KEPT, Progress};
use super::{Action, Monitor, Settings, Turn};
use crate::protocols::xboard::{read_move, read_thinking, write_move, write_points, write_result};
use crate::protocols::{Link, Thought};
use crate::searcher::excerpt;
use crate::{Fault, Limits};

/// The variant that `new` sets up, and the only one of an engine that lists none.
const CHESS: &str = "normal";
/// The size of the table unless the option `memory` is given. Some engines have no default.
const DEFAULT_MEMORY: i64 = 64;
/// Options that are commands of their own, with the feature that announces each and its default.
const COMMANDS: [(&str, &str, i64); 2] =
    [("memory", "memory", DEFAULT_MEMORY), ("cores", "smp", 1)];

/// The engine is kept in force mode between its moves, so that it thinks only when it is asked.
pub(super) struct XboardDriver {
    features: HashMap<String, String>,
    /// The names of the options that take 1 and 0.
    checks: Vec<String>,
    variant_name: String,
    spelling: Spelling,
    patience: Duration,
    known: Option<KnownGame>,
    /// The side that the engine last searched for.
    color: Color,
}

/// The game on the engine's own board.
struct KnownGame {
    start: AnyPosition,
    moves: Vec<Move>,
    limits: Limits,
}

impl XboardDriver {
    pub fn greet(
        link: &mut dyn Link,
        settings: &Settings,
    ) -> Result<(XboardDriver, Greeting), Fault> {
        let (features, mut greeting) = features::handshake(link, settings.handshake_timeout)?;
        if greeting.variants.is_empty() {
            greeting.variants.push(CHESS.to_owned());
        }
        let checks =
            greeting.options.iter().filter(|it| matches!(it.kind, OptionKind::Check { .. }));
        let driver = XboardDriver {
            features,
            checks: checks.map(|option| option.name.clone()).collect(),
            variant_name: "shogi".to_owned(),
            spelling: greeting.spelling(settings.spelling),
            patience: settings.patience,
            known: None,
            color: Color::Black,
        };
        let announced = driver.implied_options().into_iter().zip(COMMANDS);
        let announced = announced.filter(|(_, (_, feature, _))| driver.has(feature));
        greeting.options.extend(announced.map(|(option, _)| option));
        if driver.has("memory") {
            link.send(&format!("memory {DEFAULT_MEMORY}"));
        }
        Ok((driver, greeting))
    }

    fn has(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "1")
    }

    fn move_prefix(&self) -> &'static str {
        if self.has("usermove") { "usermove " } else { "" }
    }

    fn send_start(&self, link: &mut dyn Link, start: &AnyPosition) {
        let (is_chess, is_usual) = (start.is_chess_family(), *start == start.initial());
        if is_chess && !self.has("setboard") {
            let commands =
                if is_usual { Vec::new() } else { board::edit(start, self.move_prefix()) };
            commands.iter().for_each(|command| link.send(command));
        // Chess engines do not agree on every start, as on courier's.
        } else if is_chess || !is_usual {
            link.send(&format!("setboard {}", self.spelling.encode(&write_fen(start), start)));
        }
    }

    /// Whether the engine can take `turn` after being sent only the new moves.
    fn can_continue(&self, turn: &Turn<'_>) -> bool {
        self.known.as_ref().is_some_and(|known| {
            known.start == *turn.game.start()
                && turn.game.moves().starts_with(&known.moves)
                && known.limits == clock::fixed_part(turn.limits)
        })
    }

    fn send_new_moves(&mut self, link: &mut dyn Link, game: &Game<AnyPosition>) {
        let prefix = self.move_prefix();
        let Some(known) = &mut self.known else { return };
        for (before, &mv) in game.positions().iter().zip(game.moves()).skip(known.moves.len()) {
            link.send(&format!(
                "{prefix}{}",
                self.spelling.encode(&write_move(before, mv), before)
            ));
            known.moves.push(mv);
        }
    }

    /// Analyses while only the caller can end the search. Returns whether the caller stopped it.
    fn analyse(
        &mut self,
        link: &mut dyn Link,
        monitor: &mut Monitor,
        thinking: &mut Thinking<'_, '_>,
    ) -> Result<bool, Fault> {
        let can_analyse = self.features.get("analyze").is_none_or(|value| value != "0");
        if can_analyse {
            link.send("analyze");
        }
        let is_stopped = loop {
            match monitor.event(link)? {
                Event::Line(line) => drop(thinking.read(&line)),
                Event::PonderHit if monitor.is_endless() => {}
                Event::PonderHit => break false,
                Event::Stop => break true,
            }
        };
        if can_analyse {
            link.send("exit");
            link.send("force");
            self.synchronise(link)?;
        }
        Ok(is_stopped)
    }

    fn await_move(
        &self,
        link: &mut dyn Link,
        game: &Game<AnyPosition>,
        monitor: &mut Monitor,
        thinking: &mut Thinking<'_, '_>,
    ) -> Result<Action, Fault> {
        let mut first_leg = String::new();
        loop {
            let line = match monitor.event(link)? {
                Event::Line(line) => line,
                Event::PonderHit => continue,
                Event::Stop => {
                    link.send("?");
                    continue;
                }
            };
            let line = line.trim();
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            match (word, rest.trim_start()) {
                ("move", leg) if leg.ends_with(',') && first_leg.is_empty() => first_leg += leg,
                ("move", leg) => {
                    let text = first_leg + leg;
                    let mv = read_move(game.position(), &self.spelling.decode(&text, game.start()));
                    let mv = mv.map_err(|why| Fault::illegal(&text, why))?;
                    return Ok(Action::Move { mv, ponder: None });
                }
                ("resign", _) => return Ok(Action::Resign),
                ("1-0" | "0-1" | "1/2-1/2", _) => return judge_claim(game, line),
                ("Illegal", _) => return Err(Fault::Refusal { complaint: excerpt(line) }),
                _ if thinking.read(line) => monitor.note_progress(link.now()),
                _ => {}
            }
        }
    }
}

impl Driver for XboardDriver {
    fn implied_options(&self) -> Vec<EngineOption> {
        let spin = |default| OptionKind::Spin { default, min: 1, max: i32::MAX.into() };
        COMMANDS.map(|(name, _, default)| EngineOption::new(name, spin(default))).into()
    }

    fn limits_nodes(&self) -> bool {
        self.has("nps")
    }

    fn set_option(&mut self, link: &mut dyn Link, name: &str, value: &str) {
        let is_check = self.checks.iter().any(|check| check == name);
        let line = match value {
            _ if COMMANDS.iter().any(|command| command.0 == name) => format!("{name} {value}"),
            "" => format!("option {name}"),
            "<empty>" => format!("option {name}="),
            "true" | "false" if is_check => format!("option {name}={}", u8::from(value == "true")),
            _ => format!("option {name}={value}"),
        };
        link.send(&line.replace(char::is_control, " "));
    }

    fn set_variant(&mut self, _: &mut dyn Link, name: &str) {
        (self.variant_name, self.known) = (name.to_owned(), None);
    }

    fn synchronise(&mut self, link: &mut dyn Link) -> Result<(), Fault> {
        let is_pong = |line: &str| line.split_whitespace().next() == Some("pong");
        if self.has("ping") { ask(link, "ping 1", self.patience, is_pong) } else { Ok(()) }
    }

    fn announce_game(&mut self, _: &mut dyn Link) -> Result<(), Fault> {
        self.known = None;
        Ok(())
    }

    fn set_board(&mut self, link: &mut dyn Link, turn: &Turn<'_>) -> Result<(), Fault> {
        if self.can_continue(turn) {
            return Ok(());
        }
        let start = turn.game.start();
        link.send("new");
        if self.variant_name != CHESS {
            link.send(&format!("variant {}", self.variant_name));
        }
        ["force", "easy", "post"].into_iter().for_each(|command| link.send(command));
        self.send_start(link, start);
        clock::time_control(turn.limits, self.patience / 2).iter().for_each(|it| link.send(it));
        let limits = clock::fixed_part(turn.limits);
        self.known = Some(KnownGame { start: start.clone(), moves: Vec::new(), limits });
        self.synchronise(link)
    }

    fn search(
        &mut self,
        link: &mut dyn Link,
        turn: &Turn<'_>,
        monitor: &mut Monitor,
        progress: &mut Progress<'_>,
    ) -> Result<Action, Fault> {
        self.send_new_moves(link, turn.game);
        self.color = turn.game.position().side_to_move();
        let mut thinking = Thinking { turn, spelling: self.spelling, lines: Vec::new(), progress };
        let is_stopped = monitor.is_endless() && self.analyse(link, monitor, &mut thinking)?;
        if let Some(mv) = thinking.progress.analysis.best_move.filter(|_| is_stopped) {
            return Ok(Action::Move { mv, ponder: None });
        }
        clock::time_left(turn, self.patience / 2).iter().for_each(|line| link.send(line));
        link.send("go");
        if is_stopped {
            link.send("?");
        }
        let action = self.await_move(link, turn.game, monitor, &mut thinking);
        link.send("force");
        match (&action, &mut self.known) {
            (Ok(Action::Move { mv, .. }), Some(known)) => known.moves.push(*mv),
            _ => self.known = None,
        }
        action
    }

    fn end_game(&mut self, link: &mut dyn Link, result: GameResult, outcome: Option<Outcome>) {
        let winner = match result {
            GameResult::Win => Some(self.color),
            GameResult::Lose => Some(!self.color),
            GameResult::Draw => None,
        };
        let unexplained = || format!("{} {{game over}}", write_points(winner));
        link.send(&format!("result {}", outcome.map_or_else(unexplained, write_result)));
        self.known = None;
    }
}

/// The engine's thinking output. The protocol does not number the lines of a MultiPV search.
struct Thinking<'a, 'p> {
    turn: &'a Turn<'a>,
    spelling: Spelling,
    /// The last line for each first move: the deepest first, and then the best.
    lines: Vec<Thought>,
    progress: &'a mut Progress<'p>,
}

impl Thinking<'_, '_> {
    /// Takes in `line`, and says whether it is thinking output.
    fn read(&mut self, line: &str) -> bool {
        let position = self.turn.game.position();
        let Some(new) = read_thinking(position, &self.spelling.decode(line, position)) else {
            return false;
        };
        let (nodes, time) = (new.nodes, new.time);
        let wanted = self.turn.multi_pv.clamp(1, MAX_KEPT);
        self.lines.retain(|old| wanted > 1 && old.line.first() != new.line.first());
        self.lines.push(new);
        self.lines.sort_by_key(|thought| Reverse((thought.depth, thought.score)));
        self.lines.truncate(wanted);

        self.progress.thought = self.lines[0].clone();
        nodes.inspect(|&nodes| self.progress.set_nodes(nodes));
        self.progress.analysis.elapsed = time;
        for (index, thought) in self.lines.iter().enumerate() {
            thought.score.inspect(|&score| self.progress.set_line(index, score, &thought.line));
        }
        self.progress.publish();
        true
    }
}

/// The game is not over, so a result is a resignation, a declaration, or false.
fn judge_claim(game: &Game<AnyPosition>, claim: &str) -> Result<Action, Fault> {
    let mover = game.position().side_to_move();
    if claim.starts_with(write_points(Some(!mover))) {
        Ok(Action::Resign)
    } else if claim.starts_with(write_points(Some(mover))) && game.declaration().is_ok() {
        Ok(Action::Declare)
    } else {
        Err(Fault::false_claim(claim, "the game is not over"))
    }
}
