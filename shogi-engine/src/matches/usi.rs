//! Driving a USI engine.

use std::time::Duration;

use shogi_core::{Color, Game, Outcome, Rules};
use shogi_notation::sfen::PositionLine;
use shogi_variants::{AnyPosition, Variant};

use super::link::{ask, next_line};
use super::player::{Action, Driver, Greeting, Turn};
use super::{Entrant, Fault, Link, StartError, Thought};
use crate::Limits;
use crate::protocols::excerpt;
use crate::protocols::usi::{read_info, split_at_word};

/// Options that every USI engine accepts, whether or not it declares them.
const IMPLIED_OPTIONS: [&str; 2] = ["USI_Hash", "USI_Ponder"];
const VARIANT_OPTIONS: [&str; 2] = ["USI_Variant", "UCI_Variant"];

pub(super) struct UsiDriver {
    limits: Limits,
    patience: Duration,
}

impl UsiDriver {
    pub fn greet(
        link: &mut dyn Link,
        entrant: &Entrant,
        variant: &Variant,
        greeting: &mut Greeting,
    ) -> Result<UsiDriver, StartError> {
        let deadline = link.now().saturating_add(entrant.patience);
        let mut declared = IMPLIED_OPTIONS.map(str::to_owned).to_vec();
        let mut variant_choice = None;
        link.send("usi");
        loop {
            let (word, rest) = next_line(link, deadline)?;
            let Some(("", named)) = split_at_word(&rest, "name") else {
                if word == "usiok" {
                    break;
                }
                continue;
            };
            match (word.as_str(), split_at_word(named, "type")) {
                ("id", _) => greeting.name = Some(excerpt(named)),
                ("option", Some((name, domain))) => {
                    if greeting.admit(name.len()) {
                        declared.push(name.to_owned());
                    }
                    if VARIANT_OPTIONS.contains(&name) {
                        let value = entrant.name_for(variant, domain.split_whitespace());
                        variant_choice = value.map(|value| (name.to_owned(), value));
                    }
                }
                _ => {}
            }
        }
        let is_set_by_option =
            entrant.options.iter().any(|(name, _)| name.to_ascii_lowercase().contains("variant"));
        let is_named = entrant.variant_name.is_some() || is_set_by_option;
        if variant_choice.is_none() && !is_named && *variant != Variant::shogi() {
            return Err(StartError::Variant(variant.name().to_owned()));
        }
        let (first, last) = if entrant.variant_name.is_some() {
            // The variant is set last, because one of the options may define it.
            (None, variant_choice)
        } else {
            (variant_choice, None)
        };
        for (name, value) in first.iter().chain(&entrant.options).chain(&last) {
            // Engines differ on `UCI_` and `USI_`, so the declared spelling is the one to send.
            let known = declared.iter().find(|known| {
                known.eq_ignore_ascii_case(name)
                    || [known, name].iter().all(|it| VARIANT_OPTIONS.contains(&it.as_str()))
            });
            if known.is_none() {
                greeting.undeclared_options.push(name.clone());
            }
            let name = known.unwrap_or(name);
            link.send(&match value.as_str() {
                "" => format!("setoption name {name}"),
                _ => format!("setoption name {name} value {value}"),
            });
        }
        ask(link, "isready", "readyok", entrant.patience)?;
        Ok(UsiDriver { limits: entrant.limits.clone(), patience: entrant.patience })
    }

    /// The clocks come first and in this order, since some engines crash on any other.
    fn go(&self, turn: &Turn<'_>) -> String {
        let mut go = "go".to_owned();
        let mut add = |word: &str, number: u128| go.push_str(&format!(" {word} {number}"));
        if let Some(clocks @ [black, white]) = turn.clocks {
            let own = clocks[turn.game.position().side_to_move().index()];
            add("btime", black.main.as_millis());
            add("wtime", white.main.as_millis());
            if own.increment.is_zero() {
                add("byoyomi", own.byoyomi.as_millis());
            } else {
                add("binc", black.increment.as_millis());
                add("winc", white.increment.as_millis());
            }
        }
        self.limits.time.inspect(|time| add("movetime", time.as_millis()));
        self.limits.depth.inspect(|&plies| add("depth", plies.into()));
        self.limits.nodes.inspect(|&nodes| add("nodes", nodes.into()));
        go
    }
}

impl Driver for UsiDriver {
    fn begin(&mut self, link: &mut dyn Link, _: &Game<AnyPosition>) -> Result<(), Fault> {
        ask(link, "isready", "readyok", self.patience)?;
        link.send("usinewgame");
        // Wait until the engine has prepared the new game, so that its clock does not pay for that.
        ask(link, "isready", "readyok", self.patience)
    }

    fn think(&mut self, link: &mut dyn Link, turn: &Turn<'_>) -> Result<(Action, Thought), Fault> {
        let deadline = link.now().saturating_add(turn.allowed);
        link.send(&PositionLine::from(turn.game).to_string());
        link.send(&self.go(turn));
        let mut thought = Thought::default();
        let answer = loop {
            match next_line(link, deadline)? {
                (word, rest) if word == "info" => read_info(&rest, &mut thought),
                (word, rest) if word == "bestmove" => break rest,
                _ => {}
            }
        };
        let action = match answer.split_whitespace().next().unwrap_or_default() {
            "resign" => Action::Resign,
            "win" => Action::Declare,
            text => Action::Move(text.parse().map_err(|why| Fault::illegal(text, why))?),
        };
        Ok((action, thought))
    }

    fn end(&mut self, link: &mut dyn Link, outcome: Outcome, color: Color) -> bool {
        link.send(match outcome.winner {
            Some(winner) if winner == color => "gameover win",
            Some(_) => "gameover lose",
            None => "gameover draw",
        });
        true
    }
}
