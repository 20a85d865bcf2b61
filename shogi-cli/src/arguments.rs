//! The arguments that several commands share.

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use shogi_core::Game;
use shogi_notation::sfen::{PositionLine, ReplayError};
use shogi_notation::{Encoding, Format, Reader, Record, Unparsed, training};
use shogi_variants::{AnyPosition, Variant};

use crate::failure::Failure;
use crate::file_format::{FileFormat, file_formats};
use crate::language::localized;
use crate::{input, position_text, report};

#[derive(clap::Args)]
pub struct VariantArg {
    /// A variant's name, or a file that defines one [default: shogi]
    #[arg(long, value_name = "V")]
    variant: Option<PathBuf>,
}

impl VariantArg {
    /// The start of an even game.
    pub fn start(&self) -> Result<AnyPosition, Failure> {
        Ok(self.given()?.unwrap_or_default().start())
    }

    /// The variant, if one was named.
    pub fn given(&self) -> Result<Option<Variant>, Failure> {
        let Some(path) = &self.variant else { return Ok(None) };
        let name = path.to_string_lossy();
        let variant = match name.parse::<Variant>() {
            Ok(variant) => namesake_in(path, &variant).unwrap_or(variant),
            Err(_) if path.is_file() || name == "-" || name.contains(['.', '/', '\\']) => {
                let text = input::read_text(path)?;
                Variant::from_toml(&text).map_err(|why| Failure::file(path, localized(&why)))?
            }
            Err(why) => return Err(Failure::usage(format_args!("--variant: {}", localized(&why)))),
        };
        Ok(Some(variant))
    }
}

/// The user's own variant in a file that is named like `built_in`. As in a definition's `name`, only
/// the names from `shogi` to `checkshogi` always mean the built-in rules.
fn namesake_in(path: &Path, built_in: &Variant) -> Option<Variant> {
    let mut reserved = Variant::built_in().take_while(|it| it.name() != "yari");
    if !path.is_file() || reserved.any(|it| it == *built_in) {
        return None;
    }
    Variant::from_toml(&input::read_text(path).ok()?).ok()
}

#[derive(clap::Args)]
pub struct PositionArg {
    #[command(flatten)]
    pub variant: VariantArg,
    /// `startpos`, an SFEN, or `[position] startpos|sfen SFEN [moves M...]`, with moves in USI,
    /// Western, Japanese or CSA notation. The chess family takes a FEN, and moves in UCI or SAN
    /// [default: startpos]
    #[arg(long, value_name = "POS")]
    position: Option<String>,
}

impl PositionArg {
    /// The position after the moves, which may go on past a repetition.
    pub fn position(&self) -> Result<AnyPosition, Failure> {
        self.replay(PositionLine::to_position)
    }

    pub fn game(&self) -> Result<Game<AnyPosition>, Failure> {
        self.replay(PositionLine::to_game)
    }

    fn replay<T>(
        &self,
        replay: impl FnOnce(&PositionLine, &AnyPosition) -> Result<T, ReplayError>,
    ) -> Result<T, Failure> {
        let text = self.position.as_deref().unwrap_or("startpos");
        position_text::replay(text, &self.variant.start()?, replay)
    }
}

#[derive(clap::Args)]
pub struct GameArg {
    /// A game record in any format, or `-` for standard input
    #[arg(conflicts_with = "position")]
    pub file: Option<PathBuf>,
    /// Stop after N moves of the record; 0 is its start
    #[arg(long, value_name = "N", requires = "file", conflicts_with = "position")]
    pub ply: Option<usize>,
    /// Take game N of the file, counting from 1
    #[arg(long = "game", value_name = "N", requires = "file", conflicts_with = "position")]
    pub number: Option<NonZeroUsize>,
    #[command(flatten)]
    position: PositionArg,
}

impl GameArg {
    /// How to read the file: as `--variant` says, with the rest detected.
    pub fn reading(&self) -> Result<Reading, Failure> {
        Ok(Reading { variant: self.position.variant.given()?, ..Reading::default() })
    }

    /// The game that was picked from the file, if a file was named.
    pub fn picked(&self) -> Result<Option<Picked>, Failure> {
        let Some(path) = &self.file else { return Ok(None) };
        let number = self.number.map_or(1, NonZeroUsize::get);
        let (reading, mut count) = (self.reading()?, 0);
        for member in input::members(path) {
            let member = member?;
            let path = member.name.clone();
            for game in reading.read(member).unparsed() {
                let game = game.map_err(|why| report::unreadable(&path, &why))?;
                count += 1;
                if count == number {
                    return Ok(Some(Picked { path, game }));
                }
            }
        }
        Err(Failure::file(path, format_args!("there is no game {number}; the last is {count}")))
    }

    /// The whole record in the file, or the game that `--position` gives.
    pub fn record(&self) -> Result<Record, Failure> {
        match self.picked()? {
            Some(picked) => picked.record(),
            None => Ok(Record::from(self.position.game()?)),
        }
    }

    /// The game as far as `--ply`, or to its end.
    pub fn game(&self) -> Result<Game<AnyPosition>, Failure> {
        match self.file {
            Some(_) => self.game_in(&self.record()?),
            None => self.position.game(),
        }
    }

    /// The main line of `record` as far as `--ply`, or to its end.
    pub fn game_in(&self, record: &Record) -> Result<Game<AnyPosition>, Failure> {
        let plies = record.main_line().filter_map(|node| node.mv()).count();
        let ply = self.ply_within(plies)?;
        if ply == plies
            && let Ok(game) = record.to_game()
        {
            return Ok(game);
        }
        let mut game = Game::from(record.start().clone());
        for (mv, after) in record.moves().zip(record.positions().skip(1)).take(ply) {
            // Players do overlook a repetition or a move count, and the game is then counted afresh.
            if game.outcome().is_some() {
                game = Game::from(game.position().clone());
            }
            if game.play(mv).is_err() {
                game = Game::from(after);
            }
        }
        Ok(game)
    }

    /// Where to stop in a game of `plies`.
    pub fn ply_within(&self, plies: usize) -> Result<usize, Failure> {
        match self.ply.unwrap_or(plies) {
            ply if ply <= plies => Ok(ply),
            ply => Err(Failure::input(format_args!("--ply {ply}: the game ends at ply {plies}"))),
        }
    }
}

/// One game of a file, still as text.
pub struct Picked {
    path: PathBuf,
    pub game: Unparsed,
}

impl Picked {
    pub fn record(&self) -> Result<Record, Failure> {
        let record = self.game.parse().map_err(|why| report::unreadable(&self.path, &why))?;
        if let Some(foul) = report::final_foul(&record) {
            report::warning(format_args!("{}: {foul}", input::name(&self.path)));
        }
        Ok(record)
    }
}

/// How to read files of records.
#[derive(clap::Args)]
pub struct ReadingArg {
    /// The format of the input [default: detected from the content, or for training data from the
    /// file's extension]
    #[arg(long, value_name = "FORMAT", value_parser = file_formats(), ignore_case = true)]
    from: Option<FileFormat>,
    /// The encoding of the input, such as utf-8 or shift_jis [default: detected from the content]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    #[command(flatten)]
    pub variant: VariantArg,
}

impl ReadingArg {
    pub fn reading(&self) -> Result<Reading, Failure> {
        Ok(Reading { format: self.from, encoding: self.encoding, variant: self.variant.given()? })
    }
}

/// Takes the name of a format, and lists the names in the help.
pub fn formats() -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

/// The format that the extension of `path` suggests.
pub fn format_of(path: &Path) -> Option<Format> {
    Format::from_extension(path.extension()?.to_str()?)
}

/// What the user has said about the input. The rest is detected.
#[derive(Default)]
pub struct Reading {
    format: Option<FileFormat>,
    encoding: Option<Encoding>,
    variant: Option<Variant>,
}

impl Reading {
    /// The format of the file called `name`, if it holds training data.
    pub fn training_format(&self, name: &Path) -> Option<training::Format> {
        match self.format {
            Some(FileFormat::Training(format)) => Some(format),
            Some(FileFormat::Record(_)) => None,
            None => training::Format::from_extension(name.extension()?.to_str()?),
        }
    }

    pub fn read<R: Read>(&self, source: R) -> Reader<R> {
        let mut reader = shogi_notation::read(source);
        if let Some(FileFormat::Record(format)) = self.format {
            reader = reader.with_format(format);
        }
        if let Some(encoding) = self.encoding {
            reader = reader.with_encoding(encoding);
        }
        if let Some(variant) = &self.variant {
            reader = reader.with_variant(variant.clone());
        }
        reader
    }
}
