//! The built-in engine as a session runs it: allocated late, and with the options that name files.

use std::sync::Arc;

use shogi_notation::usi::{Checkmate, EngineOption, GameResult, OptionKind, OptionValue};
use shogi_variants::Variant;

use super::Host;
use super::host::read_file;
use crate::book::Book;
use crate::engine_search::{AUTHOR, NAME};
use crate::{Analysis, Engine, Level, Network, Options, Purpose, Request, Search, SearchError};

const DEFAULT_HASH_MEGABYTES: usize = 64;
const DEFAULT_STRENGTH: i64 = 1;
/// The lowest `USI_Strength` that selects each level above the first: kyu below 0, dan above.
const LEVEL_GRADES: [i64; 5] = [-11, -6, -1, 3, 5];

/// Nothing large is allocated or read before `prepare` or the first search.
pub(super) struct BuiltIn {
    host: Arc<dyn Host>,
    engine: Option<Engine>,
    /// Whether the engine has searched since its tables were cleared.
    is_used: bool,
    /// These have no book, and a seed of 0 stands for `game_seed`.
    options: Options,
    game_seed: u64,
    limit_strength: bool,
    strength: i64,
    own_book: bool,
    /// Empty for the built-in book.
    book_file: String,
    book: Option<Book>,
}

impl BuiltIn {
    pub fn new(host: Arc<dyn Host>) -> BuiltIn {
        BuiltIn {
            game_seed: host.seed(),
            host,
            engine: None,
            is_used: false,
            options: Options { hash_megabytes: DEFAULT_HASH_MEGABYTES, ..Options::default() },
            limit_strength: false,
            strength: DEFAULT_STRENGTH,
            own_book: true,
            book_file: String::new(),
            book: None,
        }
    }

    fn clear_tables(&mut self) {
        if let Some(engine) = self.engine.as_mut().filter(|_| self.is_used) {
            engine.new_game();
        }
        self.is_used = false;
    }

    /// A file that cannot be read leaves the book empty, so that it is reported only once.
    fn load_book(&mut self) -> Result<(), SearchError> {
        if !self.own_book || self.book.is_some() {
            return Ok(());
        }
        self.book = Some(Book::new());
        self.book = Some(match self.book_file.as_str() {
            "" => Book::built_in(),
            path => read_file(&*self.host, path, Book::read)?,
        });
        Ok(())
    }

    /// Creates the engine if necessary, and applies the settings to it.
    fn engine(&mut self, purpose: Purpose) -> &mut Engine {
        let mut options = self.options.clone();
        if options.seed == 0 {
            options.seed = self.game_seed;
        }
        options.book = self.book.clone().filter(|_| self.own_book);
        if self.limit_strength {
            options.level = Level::ALL[LEVEL_GRADES.partition_point(|&it| it <= self.strength)];
        }
        let options = options.for_purpose(purpose);
        let engine = self.engine.get_or_insert_with(|| Engine::with_options(options.clone()));
        engine.set_options(options);
        engine
    }
}

impl Search for BuiltIn {
    fn think(
        &mut self,
        request: &Request<'_>,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        self.is_used = true;
        self.engine(request.purpose).think(request, progress)
    }

    fn find_mate(&mut self, request: &Request<'_>) -> Result<Checkmate, SearchError> {
        Ok(self.options.find_mate(request))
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

    fn declared_options(&self) -> Vec<EngineOption> {
        let file = OptionKind::Filename { default: String::new() };
        let more = [
            ("USI_OwnBook", OptionKind::Check { default: true }),
            ("USI_LimitStrength", OptionKind::Check { default: false }),
            ("USI_Strength", OptionKind::Spin { default: DEFAULT_STRENGTH, min: -15, max: 6 }),
            ("BookFile", file.clone()),
            ("EvalFile", file),
            ("ClearHash", OptionKind::Button),
        ];
        let more = more.map(|(name, kind)| EngineOption::new(name, kind));
        self.options.declared().into_iter().chain(more).collect()
    }

    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), SearchError> {
        match (name, value) {
            ("USI_OwnBook", OptionValue::Check(on)) => self.own_book = on,
            ("USI_LimitStrength", OptionValue::Check(on)) => self.limit_strength = on,
            ("USI_Strength", OptionValue::Spin(grade)) => self.strength = grade,
            ("BookFile", OptionValue::Text(path)) if path == self.book_file => {}
            ("BookFile", OptionValue::Text(path)) => (self.book_file, self.book) = (path, None),
            ("EvalFile", OptionValue::Text(path)) => {
                self.options.network = match path.as_str() {
                    "" => Network::built_in(),
                    path => read_file(&*self.host, path, Network::read)?,
                };
            }
            ("ClearHash", _) => self.clear_tables(),
            (_, value) => self.options.set(name, &value)?,
        }
        Ok(())
    }

    fn prepare(&mut self) -> Result<(), SearchError> {
        let loaded = self.load_book();
        self.engine(Purpose::Play);
        loaded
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
