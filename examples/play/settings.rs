//! The command line of the play example.

use std::time::Duration;
use std::{fs, process};

use shogi_core::{Color, Handicap, Language, Position, Rules};
use shogi_engine::Options;
use shogi_notation::diagram::PieceStyle;
use shogi_variants::{AnyPosition, Variant};

use crate::Result;

const USAGE: &str = "options: --computer white|black|both|neither  --level 1-6  --time SECONDS
         --variant NAME|FILE  --handicap NAME  --language english|japanese  --kanji";

pub struct Settings {
    pub start: AnyPosition,
    pub computer: &'static [Color],
    pub engine: Options,
    pub time: Duration,
    /// `None` for the usual one of the variant.
    pub style: Option<PieceStyle>,
    pub language: Language,
}

impl Settings {
    pub fn from_args(mut args: impl Iterator<Item = String>) -> Result<Settings> {
        let mut it = Settings {
            start: Position::new().into(),
            computer: &[Color::White],
            engine: Options::default(),
            time: Duration::from_secs(1),
            style: None,
            language: Language::English,
        };
        it.engine.seed = process::id().into();
        let (mut handicap, mut computer) = (None::<Handicap>, None);
        while let Some(option) = args.next() {
            let mut value = || args.next().ok_or(USAGE);
            match option.as_str() {
                "--computer" => computer = Some(value()?),
                "--level" => it.engine.level = value()?.parse()?,
                "--time" => it.time = Duration::try_from_secs_f64(value()?.parse()?)?,
                "--variant" => it.start = variant(&value()?)?.start(),
                "--handicap" => handicap = Some(value()?.parse()?),
                "--language" => it.language = value()?.parse()?,
                "--kanji" => it.style = Some(PieceStyle::Japanese),
                _ => return Err(USAGE.into()),
            }
        }
        if let Some(word) = computer {
            it.computer = sides(&word, &it.start)?;
        }
        if it.language == Language::Japanese {
            it.style = Some(PieceStyle::Japanese);
        }
        match (handicap, &mut it.start) {
            (Some(handicap), AnyPosition::Standard(start)) => *start = handicap.into(),
            (Some(_), _) => return Err("handicaps are for standard shogi".into()),
            (None, _) => {}
        }
        Ok(it)
    }
}

/// The sides go by the variant's names, so that in chess White is the first player.
fn sides(word: &str, like: &AnyPosition) -> Result<&'static [Color]> {
    let names = |color| like.side_name(color, Language::English).eq_ignore_ascii_case(word);
    match word {
        _ if names(Color::Black) => Ok(&[Color::Black]),
        _ if names(Color::White) => Ok(&[Color::White]),
        "both" => Ok(&Color::ALL),
        "neither" | "none" => Ok(&[]),
        _ => Err(USAGE.into()),
    }
}

fn variant(name: &str) -> Result<Variant> {
    match fs::read_to_string(name) {
        Ok(definition) => Ok(Variant::from_toml(&definition)?),
        Err(_) => Ok(name.parse()?),
    }
}
