//! An engine with the settings that a GUI has given it, in either protocol.

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use shogi_core::{Game, PointRule, Regulations};
use shogi_variants::{AnyPosition, Variant};

use super::Host;
use super::options::{BadOption, Declared, OPTIONS, Setting};
use crate::book::Book;
use crate::transcript::Transcript;
use crate::{Engine, Level, Network, Options};

/// What the engine calls itself.
pub(crate) const NAME: &str = concat!("shogi-engine ", env!("CARGO_PKG_VERSION"));

/// The lowest `USI_Strength` that selects each level above the first: kyu below 0, dan above.
const LEVEL_GRADES: [i32; 5] = [-11, -6, -1, 3, 5];

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Choosing a move, at the chosen level and with the book.
    Play,
    /// Analysing a position, at full strength and without the book.
    Analyse,
}

/// Nothing large is allocated or read until [`HostedEngine::prepare`] or [`HostedEngine::load_book`] is called.
pub(crate) struct HostedEngine {
    host: Arc<dyn Host>,
    engine: Option<Engine>,
    /// Whether the engine has searched since its memory was cleared.
    is_used: bool,
    /// All but the book and the seed, which are settled for each search.
    options: Options,
    analyse_mode: bool,
    limit_strength: bool,
    strength: i32,
    fixed_seed: Option<u64>,
    game_seed: u64,
    own_book: bool,
    book_file: Option<String>,
    book: Option<Book>,
    regulations: Regulations,
    built_in_variant: Variant,
    variant_from_file: Option<Variant>,
}

impl HostedEngine {
    pub fn new(host: Arc<dyn Host>) -> HostedEngine {
        let mut engine = HostedEngine {
            game_seed: host.seed(),
            host,
            engine: None,
            is_used: false,
            options: Options::default(),
            analyse_mode: false,
            limit_strength: false,
            strength: 0,
            fixed_seed: None,
            own_book: false,
            book_file: None,
            book: None,
            regulations: Regulations::default(),
            built_in_variant: Variant::shogi(),
            variant_from_file: None,
        };
        for option in &OPTIONS {
            engine.set(option.name, &option.default_text()).expect("each default is valid");
        }
        engine
    }

    pub fn send(&self, line: &str) {
        self.host.send(line);
    }

    pub fn host(&self) -> Arc<dyn Host> {
        Arc::clone(&self.host)
    }

    /// Sets the option called `name`, and says which that is.
    pub fn set(&mut self, name: &str, text: &str) -> Result<Setting, BadOption> {
        let option = Declared::named(name)?;
        let path = Some(text).filter(|text| !matches!(*text, "" | "<empty>"));
        match option.setting {
            Setting::Hash => self.options.hash_megabytes = option.number(text)?,
            // The GUI starts each ponder search, so there is nothing to remember.
            Setting::Ponder => drop(option.flag(text)?),
            Setting::OwnBook => self.own_book = option.flag(text)?,
            Setting::Variant => {
                self.built_in_variant = text.parse().map_err(|_| option.refuse(text))?;
            }
            Setting::AnalyseMode => self.analyse_mode = option.flag(text)?,
            Setting::LimitStrength => self.limit_strength = option.flag(text)?,
            Setting::Strength => self.strength = option.number(text)?,
            Setting::Threads => self.options.threads = option.number(text)?,
            Setting::MultiPv => self.options.multi_pv = option.number(text)?,
            Setting::Level => self.options.level = text.parse().map_err(|_| option.refuse(text))?,
            Setting::Seed => self.fixed_seed = Some(option.number(text)?).filter(|&it| it != 0),
            Setting::MoveOverhead => {
                self.options.move_overhead = Duration::from_millis(option.number(text)?);
            }
            Setting::EnteringKingRule => {
                self.set_entering_king_rule(text).ok_or_else(|| option.refuse(text))?;
            }
            Setting::MaxMovesToDraw => {
                self.regulations.move_limit = Some(option.number(text)?).filter(|&it| it != 0);
            }
            Setting::BookFile if path == self.book_file.as_deref() => {}
            Setting::BookFile => (self.book_file, self.book) = (path.map(str::to_owned), None),
            Setting::EvalFile => {
                let network = path.map(|path| self.read(path, Network::read));
                self.options.network = network.transpose()?.unwrap_or_default();
            }
            Setting::VariantFile => {
                let variant = path.map(|path| self.read(path, read_variant));
                self.variant_from_file = variant.transpose()?;
            }
            Setting::ClearHash => self.forget(),
        }
        Ok(option.setting)
    }

    fn set_entering_king_rule(&mut self, name: &str) -> Option<()> {
        let name = name.to_ascii_lowercase();
        self.regulations.declaration = match name.as_str() {
            "csarule24" | "csarule24h" => Some(PointRule::TwentyFour),
            "csarule27" | "csarule27h" => Some(PointRule::TwentySeven),
            "noenteringking" | "tryrule" => None,
            _ => return None,
        };
        self.regulations.try_rule = name == "tryrule";
        self.regulations.handicap_credit = name.ends_with('h');
        Some(())
    }

    fn read<T, E: fmt::Display>(
        &self,
        path: &str,
        parse: impl FnOnce(Box<dyn Read>) -> Result<T, E>,
    ) -> Result<T, BadOption> {
        let fault = |cause| BadOption::File { path: path.to_owned(), cause };
        let file = self.host.open(path).map_err(|why| fault(why.to_string()))?;
        parse(file).map_err(|why| fault(why.to_string()))
    }

    pub fn variant(&self) -> &Variant {
        self.variant_from_file.as_ref().unwrap_or(&self.built_in_variant)
    }

    pub fn hash_megabytes(&self) -> usize {
        self.options.hash_megabytes
    }

    pub fn regulations(&self) -> Regulations {
        self.regulations
    }

    /// `transcript` as a game to search.
    pub fn game(&self, transcript: &Transcript) -> Game<AnyPosition> {
        transcript.to_game(self.regulations)
    }

    pub fn new_game(&mut self) {
        self.game_seed = self.host.seed();
        self.forget();
    }

    fn forget(&mut self) {
        if let Some(engine) = self.engine.as_mut().filter(|_| self.is_used) {
            engine.new_game();
        }
        self.is_used = false;
    }

    /// Reads the book if it is needed and not yet loaded. A file that fails leaves the book empty, and is reported once.
    pub fn load_book(&mut self) -> Result<(), BadOption> {
        if !self.own_book || self.book.is_some() {
            return Ok(());
        }
        let read = match &self.book_file {
            Some(path) => self.read(path, Book::read),
            None => Ok(Book::built_in()),
        };
        self.book = Some(Book::new());
        self.book = Some(read?);
        Ok(())
    }

    /// Creates the engine if necessary, and applies the settings to it.
    pub fn prepare(&mut self, purpose: Purpose) -> &mut Engine {
        let mut options = self.options.clone();
        options.seed = self.fixed_seed.unwrap_or(self.game_seed);
        options.book = self.book.clone().filter(|_| self.own_book);
        if self.limit_strength {
            options.level = Level::ALL[LEVEL_GRADES.partition_point(|&it| it <= self.strength)];
        }
        if self.analyse_mode || purpose == Purpose::Analyse {
            (options.level, options.book) = (Level::Master, None);
        }
        let engine = self.engine.get_or_insert_with(|| Engine::with_options(options.clone()));
        engine.set_options(options);
        engine
    }

    /// The engine, set up for one search.
    pub fn for_search(&mut self, purpose: Purpose) -> &mut Engine {
        self.is_used = true;
        self.prepare(purpose)
    }
}

impl fmt::Debug for HostedEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HostedEngine").field("options", &self.options).finish_non_exhaustive()
    }
}

fn read_variant(file: Box<dyn Read>) -> io::Result<Variant> {
    let mut file = file.take(Variant::MAX_TOML_BYTES as u64 + 1);
    let text = io::read_to_string(&mut file)?;
    if file.limit() == 0 {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Variant::from_toml(&text).map_err(io::Error::other)
}
