//! Driving an engine that speaks the XBoard protocol.

use std::collections::HashMap;
use std::time::Duration;

use shogi_core::{Color, Game, Outcome, Rules};
use shogi_notation::xboard::write_fen;
use shogi_variants::{AnyPosition, Variant};

use super::link::{ask, next_line};
use super::player::{Action, Driver, Greeting, Turn};
use super::{Entrant, Fault, Link, StartError, Thought};
use crate::Limits;
use crate::protocols::excerpt;
use crate::protocols::xboard::{read_move, read_thinking, write_move, write_result};

/// How long an engine has to send its features, unless it asks for more with `done=0`.
const FEATURE_TIME: Duration = Duration::from_secs(2);
/// The size of the table unless the option `memory` is given. Some engines have no default.
const DEFAULT_MEMORY: &str = "64";
/// Options that are sent as commands, and not with `option`.
const COMMANDS: [&str; 2] = ["memory", "cores"];

/// The engine is kept in force mode between its moves, so that it thinks only when it is asked.
pub(super) struct XboardDriver {
    features: HashMap<String, String>,
    variant_name: String,
    limits: Limits,
    patience: Duration,
    /// How many of the game's moves the engine has seen.
    known_plies: usize,
}

impl XboardDriver {
    pub fn greet(
        link: &mut dyn Link,
        entrant: &Entrant,
        variant: &Variant,
        greeting: &mut Greeting,
    ) -> Result<XboardDriver, StartError> {
        link.send("xboard");
        link.send("protover 2");
        let announced = receive_features(link, entrant.patience, greeting)?;
        let declared = announced.iter().filter(|(name, _)| name == "option");
        let declared: Vec<&str> = declared.filter_map(|(_, it)| it.split(" -").next()).collect();
        let features: HashMap<String, String> = announced.iter().cloned().collect();
        greeting.name = features.get("myname").map(|name| excerpt(name));

        let offered = features.get("variants").into_iter().flat_map(|names| names.split(','));
        let variant_name = (entrant.name_for(variant, offered))
            .ok_or_else(|| StartError::Variant(variant.name().to_owned()))?;
        let (limits, patience) = (entrant.limits.clone(), entrant.patience);
        let driver = XboardDriver { features, variant_name, limits, patience, known_plies: 0 };
        if driver.limits.nodes.is_some() && !driver.has("nps") {
            return Err(StartError::Nodes);
        }
        if driver.has("memory") {
            link.send(&format!("memory {DEFAULT_MEMORY}"));
        }
        for (name, value) in &entrant.options {
            let is_command = COMMANDS.contains(&name.as_str());
            if !is_command && !declared.contains(&name.as_str()) {
                greeting.undeclared_options.push(name.clone());
            }
            link.send(&match value.as_str() {
                _ if is_command => format!("{name} {value}"),
                "" => format!("option {name}"),
                _ => format!("option {name}={value}"),
            });
        }
        Ok(driver)
    }

    fn has(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "1")
    }

    /// These commands take whole seconds and have no byoyomi. `time` gives the exact time left.
    fn send_limits(&self, link: &mut dyn Link) {
        let seconds = |time: Duration| time.as_millis().div_ceil(1000).max(1);
        match (self.limits.nodes, self.limits.clock) {
            (Some(nodes), _) => {
                link.send(&format!("nps {nodes}"));
                link.send("st 1");
            }
            (None, Some(clock)) if clock.main.is_zero() && clock.increment.is_zero() => {
                link.send(&format!("st {}", seconds(clock.byoyomi)));
            }
            (None, Some(clock)) => {
                let (base, gain) =
                    (seconds(clock.main), clock.increment.saturating_add(clock.byoyomi));
                link.send(&format!(
                    "level 0 {}:{:02} {}",
                    base / 60,
                    base % 60,
                    gain.as_secs_f64()
                ));
            }
            (None, None) => {
                link.send(&format!(
                    "st {}",
                    seconds(self.limits.time.unwrap_or(self.patience / 2))
                ));
            }
        }
        self.limits.depth.inspect(|plies| link.send(&format!("sd {plies}")));
    }

    fn send_clocks(&self, link: &mut dyn Link, turn: &Turn<'_>) {
        let mover = turn.game.position().side_to_move();
        let fixed = self.limits.time.unwrap_or(self.patience / 2);
        for (command, color) in [("time", mover), ("otim", !mover)] {
            let clock = turn.clocks.map(|clocks| clocks[color.index()]);
            let left =
                clock.map_or(fixed, |it| it.main.max(it.increment).saturating_add(it.byoyomi));
            link.send(&format!("{command} {}", left.as_millis() / 10));
        }
    }
}

/// Collects the features up to `done=1`, and answers each.
fn receive_features(
    link: &mut dyn Link,
    patience: Duration,
    greeting: &mut Greeting,
) -> Result<Vec<(String, String)>, Fault> {
    let began = link.now();
    let mut deadline = began.saturating_add(patience);
    let mut features = Vec::new();
    loop {
        let rest = match next_line(link, deadline) {
            Ok((word, rest)) if word == "feature" => rest,
            Ok(_) => continue,
            Err(Fault::Timeout) if !features.is_empty() => return Ok(features),
            Err(fault) => return Err(fault),
        };
        if features.is_empty() {
            deadline = link.now().saturating_add(FEATURE_TIME);
        }
        for (name, value) in read_features(&rest) {
            let verdict = if (name, value) == ("san", "1") { "rejected" } else { "accepted" };
            link.send(&format!("{verdict} {name}"));
            if greeting.admit(name.len() + value.len()) {
                features.push((name.to_owned(), value.to_owned()));
            }
            match (name, value) {
                ("done", "0") => deadline = began.saturating_add(patience),
                ("done", _) => return Ok(features),
                _ => {}
            }
        }
    }
}

/// Reads `name=1 name="some text"`.
fn read_features(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (name, rest) = text.split_once('=')?;
        let (value, rest) = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => rest.split_once(' ').unwrap_or((rest, "")),
        };
        text = rest;
        Some((name.trim(), value))
    })
}

impl Driver for XboardDriver {
    fn begin(&mut self, link: &mut dyn Link, opening: &Game<AnyPosition>) -> Result<(), Fault> {
        link.send("new");
        link.send(&format!("variant {}", self.variant_name));
        ["force", "easy", "post"].into_iter().for_each(|command| link.send(command));
        if *opening.start() != opening.start().initial() {
            link.send(&format!("setboard {}", write_fen(opening.start())));
        }
        self.send_limits(link);
        self.known_plies = 0;
        if self.has("ping") { ask(link, "ping 1", "pong", self.patience) } else { Ok(()) }
    }

    fn think(&mut self, link: &mut dyn Link, turn: &Turn<'_>) -> Result<(Action, Thought), Fault> {
        let deadline = link.now().saturating_add(turn.allowed);
        let prefix = if self.has("usermove") { "usermove " } else { "" };
        for (before, &mv) in
            turn.game.positions().iter().zip(turn.game.moves()).skip(self.known_plies)
        {
            link.send(&format!("{prefix}{}", write_move(before, mv)));
        }
        self.known_plies = turn.game.moves().len() + 1;
        self.send_clocks(link, turn);
        link.send("go");

        let position = turn.game.position();
        let (mut thought, mut steps) = (Thought::default(), String::new());
        let action = loop {
            let (word, rest) = next_line(link, deadline)?;
            let line = format!("{word} {rest}");
            match word.as_str() {
                "move" if rest.ends_with(',') && steps.is_empty() => steps = rest,
                "move" => {
                    let text = steps + &rest;
                    let mv =
                        read_move(position, &text).map_err(|why| Fault::illegal(&text, why))?;
                    break Action::Move(mv);
                }
                "resign" => break Action::Resign,
                "1-0" | "0-1" | "1/2-1/2" => break judge_claim(turn.game, &line)?,
                "Illegal" => return Err(Fault::Refusal { complaint: excerpt(&line) }),
                _ => thought = read_thinking(position, &line).unwrap_or(thought),
            }
        };
        link.send("force");
        Ok((action, thought))
    }

    /// The engine is not reused: its late output could be mistaken for output of the next game.
    fn end(&mut self, link: &mut dyn Link, outcome: Outcome, _: Color) -> bool {
        link.send(&format!("result {}", write_result(outcome)));
        false
    }
}

/// Judges a result claimed in an unfinished game: it is a resignation, a declaration or false.
fn judge_claim(game: &Game<AnyPosition>, claim: &str) -> Result<Action, Fault> {
    let [win, loss] = match game.position().side_to_move() {
        Color::Black => ["1-0", "0-1"],
        Color::White => ["0-1", "1-0"],
    };
    if claim.starts_with(loss) {
        Ok(Action::Resign)
    } else if claim.starts_with(win) && game.declaration().is_ok() {
        Ok(Action::Declare)
    } else {
        Err(Fault::FalseClaim { claim: excerpt(claim), reason: "the game is not over".to_owned() })
    }
}
