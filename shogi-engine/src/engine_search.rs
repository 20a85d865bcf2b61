//! The built-in [`Engine`] as a [`Search`], with its [`Options`] under their USI names.

use std::time::Duration;

use shogi_notation::usi::{Checkmate, EngineOption, OptionKind, OptionValue};
use shogi_variants::Variant;

use crate::mate::{Solver, Verdict};
use crate::searcher::check_option;
use crate::{Analysis, Engine, Level, Options, Purpose, Request, Search, SearchError};

const NAME: &str = concat!("shogi-engine ", env!("CARGO_PKG_VERSION"));
const AUTHOR: &str = "the shogi-engine contributors";

/// Searching never fails. The request's `multi_pv` takes the place of [`Options::multi_pv`].
impl Search for Engine {
    fn think(
        &mut self,
        request: &Request<'_>,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        let own = self.options().clone();
        let options = own.clone().for_purpose(request.purpose);
        self.set_options(Options { multi_pv: request.multi_pv, ..options });
        let analysis =
            self.search_with(request.game, request.limits.clone(), &request.control, progress);
        self.set_options(own);
        Ok(analysis)
    }

    fn find_mate(&mut self, request: &Request<'_>) -> Result<Checkmate, SearchError> {
        Ok(self.options().find_mate(request))
    }

    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn author(&self) -> String {
        AUTHOR.to_owned()
    }

    fn plays(&self, _: &Variant) -> bool {
        true
    }

    fn obeys_only(&self) -> bool {
        true
    }

    /// `USI_Hash`, `Threads`, `Level`, `Seed` and `MoveOverhead`, with the present values as their
    /// defaults.
    fn declared_options(&self) -> Vec<EngineOption> {
        self.options().declared()
    }

    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), SearchError> {
        let mut options = self.options().clone();
        options.set(name, &value)?;
        self.set_options(options);
        Ok(())
    }

    fn new_game(&mut self) -> Result<(), SearchError> {
        Engine::new_game(self);
        Ok(())
    }
}

impl Options {
    pub(crate) fn for_purpose(self, purpose: Purpose) -> Options {
        match purpose {
            Purpose::Play => self,
            Purpose::Analyse => Options { level: Level::Master, book: None, ..self },
        }
    }

    /// The settings that are plain numbers.
    pub(crate) fn declared(&self) -> Vec<EngineOption> {
        let spin = |name, value: u64, min, max: usize| {
            let default = value.clamp(min, max as u64) as i64;
            EngineOption::new(name, OptionKind::Spin { default, min: min as i64, max: max as i64 })
        };
        vec![
            spin("USI_Hash", self.hash_megabytes as u64, 1, Options::MAX_HASH_MEGABYTES),
            spin("Threads", self.threads as u64, 1, Options::MAX_THREADS),
            spin("Level", self.level.number().into(), 1, Level::ALL.len()),
            spin("Seed", self.seed, 0, i32::MAX as usize),
            spin("MoveOverhead", self.move_overhead.as_millis() as u64, 0, 10_000),
        ]
    }

    /// Sets one of the [declared](Options::declared) settings.
    pub(crate) fn set(&mut self, name: &str, value: &OptionValue) -> Result<(), SearchError> {
        let (name, OptionValue::Spin(number)) = check_option(&self.declared(), name, value)? else {
            return Err(SearchError::unknown_option(name));
        };
        match name.as_str() {
            "USI_Hash" => self.hash_megabytes = number as usize,
            "Threads" => self.threads = number as usize,
            "Level" => self.level = Level::from_number(number as u8).unwrap_or_default(),
            "Seed" => self.seed = number as u64,
            "MoveOverhead" => self.move_overhead = Duration::from_millis(number as u64),
            _ => return Err(SearchError::unknown_option(&name)),
        }
        Ok(())
    }

    /// Runs the mate solver, with a table as large as the search's.
    pub(crate) fn find_mate(&self, request: &Request<'_>) -> Checkmate {
        let Some(position) = request.game.position().as_standard() else {
            return Checkmate::NotImplemented;
        };
        let solver = Solver::with_hash_megabytes(self.hash_megabytes);
        match solver.solve_with(position, request.limits.clone(), &request.control).verdict {
            Verdict::Mate(moves) => Checkmate::Mate(moves),
            Verdict::NoMate => Checkmate::NoMate,
            Verdict::Unknown => Checkmate::Timeout,
        }
    }
}
