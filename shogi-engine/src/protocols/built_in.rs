//! The built-in engine as a session runs it: allocated late, and with the options that name files.

use std::num::NonZeroU8;
use std::sync::Arc;

use shogi_core::Localize;
use shogi_notation::usi::{Checkmate, EngineOption, GameResult, OptionKind, OptionValue};
use shogi_variants::Variant;

use super::Host;
use super::host::read_file;
use super::own_book::OwnBook;
use crate::book::Book;
use crate::searcher::check_option;
use crate::{Analysis, Engine, Level, Network, Options, Purpose, Request, Search, SearchError};

const DEFAULT_HASH_MEGABYTES: usize = 64;
const DEFAULT_SCALE: NonZeroU8 = NonZeroU8::new(16).unwrap();
const DEFAULT_STRENGTH: i64 = 1;
/// The lowest `USI_Strength` that selects each level above the first: kyu below 0, dan above.
const LEVEL_GRADES: [i64; 5] = [-11, -6, -1, 3, 5];

/// The built-in engine with all the options of `shogi-usi` that concern the search, such as
/// `BookFile` and `EvalFile`. It opens files and takes its seeds through `host`.
pub fn built_in_engine(host: impl Host) -> impl Search + Send {
    BuiltIn::new(Arc::new(host), |_, _| {})
}

/// Reports an error that does not stop the search.
type Warn = fn(&dyn Host, &SearchError);

/// Nothing large is allocated or read before `prepare` or the first search.
pub(super) struct BuiltIn {
    host: Arc<dyn Host>,
    warn: Warn,
    /// Its table is the smallest until the settings are first applied.
    engine: Engine,
    /// Whether the engine has searched since its tables were cleared.
    is_used: bool,
    /// These have no book, and a seed of 0 stands for `game_seed`.
    options: Options,
    game_seed: u64,
    /// `FV_SCALE`, which applies to whichever network is loaded.
    scale: NonZeroU8,
    limit_strength: bool,
    strength: i64,
    uses_book: bool,
    book: OwnBook,
}

impl BuiltIn {
    pub fn new(host: Arc<dyn Host>, warn: Warn) -> BuiltIn {
        BuiltIn {
            game_seed: host.seed(),
            host,
            warn,
            engine: Engine::with_options(Options { hash_megabytes: 1, ..Options::default() }),
            is_used: false,
            options: Options { hash_megabytes: DEFAULT_HASH_MEGABYTES, ..Options::default() },
            scale: DEFAULT_SCALE,
            limit_strength: false,
            strength: DEFAULT_STRENGTH,
            uses_book: true,
            book: OwnBook::default(),
        }
    }

    fn clear_tables(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.engine.new_game();
        }
    }

    /// Applies the settings to the engine.
    fn engine(&mut self, purpose: Purpose, book: Option<Book>) -> &mut Engine {
        let mut options = Options { book, ..self.options.clone() };
        options.network = options.network.with_scale(self.scale);
        if options.seed == 0 {
            options.seed = self.game_seed;
        }
        if self.limit_strength {
            options.level = Level::ALL[LEVEL_GRADES.partition_point(|&it| it <= self.strength)];
        }
        self.engine.set_options(options.for_purpose(purpose));
        &mut self.engine
    }
}

impl Search for BuiltIn {
    fn think(
        &mut self,
        request: &Request<'_>,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        self.is_used = true;
        let wants_book = self.uses_book && request.purpose == Purpose::Play;
        let position = request.game.position().as_standard().filter(|_| wants_book);
        let book = position.and_then(|position| {
            let excerpt = self.book.excerpt(&*self.host, position);
            excerpt.inspect_err(|why| (self.warn)(&*self.host, why)).ok()
        });
        self.engine(request.purpose, book).think(request, progress)
    }

    fn find_mate(&mut self, request: &Request<'_>) -> Result<Checkmate, SearchError> {
        Ok(self.options.find_mate(request))
    }

    fn name(&self) -> String {
        self.engine.name()
    }

    fn author(&self) -> String {
        self.engine.author()
    }

    fn plays(&self, variant: &Variant) -> bool {
        self.engine.plays(variant)
    }

    fn obeys_only(&self) -> bool {
        self.engine.obeys_only()
    }

    fn declared_options(&self) -> Vec<EngineOption> {
        let file = OptionKind::Filename { default: String::new() };
        let more = [
            ("USI_OwnBook", OptionKind::Check { default: true }),
            ("USI_LimitStrength", OptionKind::Check { default: false }),
            ("USI_Strength", OptionKind::Spin { default: DEFAULT_STRENGTH, min: -15, max: 6 }),
            ("BookFile", file.clone()),
            ("EvalFile", file),
            (
                "FV_SCALE",
                OptionKind::Spin { default: DEFAULT_SCALE.get().into(), min: 1, max: 128 },
            ),
            ("ClearHash", OptionKind::Button),
        ];
        let more = more.map(|(name, kind)| EngineOption::new(name, kind));
        self.options.declared().into_iter().chain(more).collect()
    }

    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), SearchError> {
        let (name, value) = check_option(&self.declared_options(), name, &value)?;
        match (name.as_str(), value) {
            ("USI_OwnBook", OptionValue::Check(on)) => self.uses_book = on,
            ("USI_LimitStrength", OptionValue::Check(on)) => self.limit_strength = on,
            ("USI_Strength", OptionValue::Spin(grade)) => self.strength = grade,
            ("BookFile", OptionValue::Text(path)) => self.book.set_path(path),
            ("EvalFile", OptionValue::Text(path)) => {
                self.options.network = match path.as_str() {
                    "" => Network::built_in(),
                    path => read_file(&*self.host, path, |file| {
                        Network::read(file)
                            .map_err(|why| why.display(self.host.language()).to_string())
                    })?,
                };
            }
            ("FV_SCALE", OptionValue::Spin(scale)) => {
                self.scale = NonZeroU8::new(scale as u8).unwrap_or(DEFAULT_SCALE);
            }
            ("ClearHash", _) => self.clear_tables(),
            (name, value) => self.options.set(name, &value)?,
        }
        Ok(())
    }

    fn prepare(&mut self) -> Result<(), SearchError> {
        self.engine(Purpose::Play, None);
        if self.uses_book { self.book.load(&*self.host) } else { Ok(()) }
    }

    fn new_game(&mut self) -> Result<(), SearchError> {
        self.game_seed = self.host.seed();
        self.clear_tables();
        Ok(())
    }

    /// Clearing a large table now keeps that time off the clock of the next game.
    fn game_over(&mut self, _: GameResult) -> Result<(), SearchError> {
        self.new_game()
    }
}
