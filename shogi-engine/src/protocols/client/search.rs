//! A client as a [`Search`]: sets the engine up for each request, and checks its answers.

use shogi_core::{Move, Rules};
use shogi_notation::usi::{Checkmate, EngineOption, GameResult, OptionKind, OptionValue};
use shogi_variants::{AnyPosition, Variant};

use super::progress::Progress;
use super::{Action, Client, Monitor, Protocol, Turn};
use crate::protocols::Link;
use crate::searcher::read_option;
use crate::{Analysis, Fault, Purpose, Request, Score, Search, SearchError};

/// For each request the client sets `MultiPV`, and for analysis `USI_AnalyseMode` and
/// `USI_OwnBook`, if the engine has them and the caller has not set them.
impl<L: Link> Search for Client<L> {
    fn think(
        &mut self,
        request: &Request<'_>,
        on_change: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        let (game, turn) = (request.game, turn(request));
        if request.moves().is_empty() {
            return Ok(Analysis::default());
        }
        self.set_up(request, &turn)?;
        let began = self.link.now();
        let mut monitor = Monitor::for_request(request, &self.settings, began);
        let mut progress = Progress::new(game.position(), on_change);
        let action =
            self.talk(|driver, link| driver.search(link, &turn, &mut monitor, &mut progress))?;
        let (best_move, ponder) = match action {
            Action::Move { mv, ponder } => {
                check_moves(game.position(), &[mv])?;
                (Some(mv), ponder)
            }
            Action::Declare => {
                game.declaration().map_err(|why| Fault::false_claim("win", why))?;
                (progress.analysis.best_move.or(request.moves().first().copied()), None)
            }
            // GPS Shogi answers `resign` if it is stopped early, although it has given a line.
            Action::Resign if monitor.is_stopped() && !is_lost(&progress.analysis) => {
                (progress.analysis.best_move, None)
            }
            Action::Resign => (None, None),
        };
        Ok(Analysis {
            declaration_wins: matches!(action, Action::Declare),
            elapsed: self.link.now().saturating_sub(began),
            ..progress.finish(best_move, ponder)
        })
    }

    fn find_mate(&mut self, request: &Request<'_>) -> Result<Checkmate, SearchError> {
        let turn = turn(request);
        self.set_up(request, &turn)?;
        let mut monitor = Monitor::for_request(request, &self.settings, self.link.now());
        let answer = self.talk(|driver, link| driver.find_mate(link, &turn, &mut monitor))?;
        if let Checkmate::Mate(moves) = &answer {
            check_moves(request.game.position(), moves)?;
        }
        Ok(answer)
    }

    fn name(&self) -> String {
        self.own_name().to_owned()
    }

    fn author(&self) -> String {
        self.greeting.author.as_deref().unwrap_or("unknown").to_owned()
    }

    fn plays(&self, variant: &Variant) -> bool {
        self.offers(variant)
    }

    fn declared_options(&self) -> Vec<EngineOption> {
        self.greeting.options.clone()
    }

    /// The name is matched [loosely](EngineOption::is_named), and text is converted to the option's
    /// type. `USI_Hash` and `USI_Ponder`, or XBoard's `memory` and `cores`, need not be declared.
    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), SearchError> {
        let option = self.option(name).ok_or_else(|| SearchError::unknown_option(name))?;
        let value = read_option(&option, &value.to_string())?;
        self.send_option(&option.name, &value.to_string());
        Ok(())
    }

    fn prepare(&mut self) -> Result<(), SearchError> {
        Ok(self.synchronise()?)
    }

    /// A USI engine is told at once, and an XBoard engine with the first position.
    fn new_game(&mut self) -> Result<(), SearchError> {
        Ok(self.announce_game()?)
    }

    fn game_over(&mut self, result: GameResult) -> Result<(), SearchError> {
        self.end_game(result, None);
        Ok(())
    }
}

impl<L: Link> Client<L> {
    fn set_up(&mut self, request: &Request<'_>, turn: &Turn<'_>) -> Result<(), SearchError> {
        if request.limits.nodes.is_some() && !self.limits_nodes() {
            return Err(SearchError::UnsupportedNodeLimit);
        }
        self.select_variant(request.game.position().variant())?;
        let is_analysis = request.purpose == Purpose::Analyse;
        let lines = i64::try_from(request.multi_pv).unwrap_or(i64::MAX);
        self.override_option("MultiPV", Some(OptionValue::Spin(lines)));
        // Under XBoard, Fairy-Stockfish takes this option to mean that it must never move.
        if self.settings.protocol == Protocol::Usi {
            self.override_option("USI_AnalyseMode", is_analysis.then_some(true.into()));
        }
        self.override_option("USI_OwnBook", is_analysis.then_some(false.into()));
        if !self.is_in_game {
            self.announce_game()?;
        } else if !self.is_ready {
            self.synchronise()?;
        }
        Ok(self.set_board(turn)?)
    }

    /// Sets an option that the caller has left alone. `None` restores its default.
    fn override_option(&mut self, name: &str, value: Option<OptionValue>) {
        let Some(EngineOption { name, kind, .. }) = self.option(name) else { return };
        let (value, default) = match (value, kind) {
            (Some(OptionValue::Spin(value)), OptionKind::Spin { default, min, max }) => {
                (value.min(max).max(min).into(), default.into())
            }
            (value, OptionKind::Check { default }) => {
                (value.unwrap_or(default.into()), OptionValue::Check(default))
            }
            _ => return,
        };
        let present = self.set_by_client.get(&name).unwrap_or(&default);
        if *present != value && !self.set_by_caller.contains(&name) {
            self.driver.set_option(&mut self.link, &name, &value.to_string());
            self.set_by_client.insert(name, value);
            self.is_ready = false;
        }
    }
}

fn turn<'a>(request: &'a Request<'_>) -> Turn<'a> {
    let Request { game, limits, opponent_clock, multi_pv, .. } = request;
    Turn { game, limits, opponent_clock: *opponent_clock, multi_pv: *multi_pv }
}

fn is_lost(analysis: &Analysis) -> bool {
    matches!(analysis.score(), Some(Score::LossIn(_)))
}

fn check_moves(position: &AnyPosition, moves: &[Move]) -> Result<(), Fault> {
    let mut position = position.clone();
    moves.iter().try_for_each(|&mv| {
        position.play(mv).map(drop).map_err(|why| Fault::refused(&position, mv, &why))
    })
}
