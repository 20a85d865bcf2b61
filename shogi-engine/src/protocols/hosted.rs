//! Any engine with the settings that a GUI has given it, in either protocol.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use shogi_core::Rules;
use shogi_notation::usi::{EngineOption, OptionValue};
use shogi_variants::Variant;

use super::Host;
use super::settings::Settings;
use crate::searcher::{find_option, read_option};
use crate::{Analysis, Fault, Level, Purpose, Request, Search, SearchError};

pub(super) struct HostedEngine {
    pub host: Arc<dyn Host>,
    pub search: Box<dyn Search + Send>,
    pub settings: Settings,
    engine_options: Vec<EngineOption>,
    session_options: Vec<EngineOption>,
    /// Whether the engine has been prepared since its options last changed.
    is_prepared: bool,
}

impl HostedEngine {
    pub fn new(host: Arc<dyn Host>, search: Box<dyn Search + Send>) -> HostedEngine {
        let (settings, session_options) = Settings::new(&*search);
        let engine_options = search.declared_options();
        HostedEngine { host, search, settings, engine_options, session_options, is_prepared: false }
    }

    /// The engine's options, and then those of the session's that the engine does not declare.
    pub fn options(&self) -> impl Iterator<Item = &EngineOption> {
        let is_new = |it: &&EngineOption| find_option(&self.engine_options, &it.name).is_none();
        self.engine_options.iter().chain(self.session_options.iter().filter(is_new))
    }

    /// Sets the option called `name`. If both declare it, the engine and the session both get it.
    pub fn set_option(&mut self, name: &str, text: &str) -> Result<(), SearchError> {
        let for_session = find_option(&self.session_options, name)
            .map(|option| self.settings.set(&option.name, read_value(option, text)?, &*self.host));
        let Some(option) = find_option(&self.engine_options, name) else {
            return for_session.unwrap_or_else(|| Err(SearchError::unknown_option(name)));
        };
        self.is_prepared = false;
        self.search.set_option(&option.name, read_value(option, text)?)
    }

    pub fn prepare(&mut self) -> Result<(), SearchError> {
        self.is_prepared = true;
        self.search.prepare()
    }

    /// Prepares the engine for a GUI that has not asked for that.
    pub fn ensure_prepared(&mut self) -> Result<(), SearchError> {
        if self.is_prepared { Ok(()) } else { self.prepare() }
    }

    /// Runs a search under the session's settings. The best move that it returns is legal.
    pub fn think(
        &mut self,
        mut request: Request<'_>,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        let game = request.game;
        if game.outcome().is_some() {
            return Ok(Analysis::default());
        }
        request.multi_pv = self.settings.multi_pv;
        if self.settings.analyse_mode {
            request.purpose = Purpose::Analyse;
        }
        // With no legal move among `searchmoves`, any move is a better answer than resigning.
        request.limits.only.retain(|&mv| game.position().validate(mv).is_ok());
        // The GUI waits for an answer, even from an engine that has panicked.
        let think = AssertUnwindSafe(|| self.search.think(&request, progress));
        let mut analysis = panic::catch_unwind(think).map_err(|_| Fault::Crash)??;
        if let Some(mv) = analysis.best_move {
            game.position()
                .validate(mv)
                .map_err(|why| Fault::refused(game.position(), mv, &why))?;
        }
        analysis.declaration_wins = game.declaration().is_ok_and(|it| it.winner.is_some());
        Ok(analysis)
    }
}

/// `USI_Variant` also takes any other name of a variant, and `Level` the name of a level.
fn read_value(option: &EngineOption, text: &str) -> Result<OptionValue, SearchError> {
    read_option(option, text).or_else(|why| {
        let canonical = match option.name.as_str() {
            "USI_Variant" => text.parse::<Variant>().ok().map(|it| it.name().to_owned()),
            "Level" => text.parse::<Level>().ok().map(|it| it.number().to_string()),
            _ => None,
        };
        canonical.and_then(|text| option.read_value(&text)).ok_or(why)
    })
}
