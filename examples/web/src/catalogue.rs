//! The variants, handicaps and levels that the page offers, and a description of each variant.

use serde::Serialize;
use shogi_core::{Color, Handicap, Language, Position, Rules, Square};
use shogi_engine::Level;
use shogi_notation::{Format, Record};
use shogi_variants::Variant;

use crate::faces::{self, Face};
use crate::family::{Look, palaces, position_text};
use crate::wording::{Answer, pick, say};

#[derive(Serialize)]
pub struct Catalogue {
    variants: Vec<Start>,
    handicaps: Vec<Odds>,
    levels: [String; 6],
}

#[derive(Serialize)]
struct Start {
    name: String,
    sfen: String,
}

#[derive(Serialize)]
struct Odds {
    name: String,
    title: String,
    sfen: String,
}

pub fn list(language: Language) -> Catalogue {
    let even = |it: Variant| Start {
        name: it.to_string(),
        sfen: position_text(&it, &it.start().to_setup()),
    };
    let handicap = |it: &Handicap| Odds {
        name: it.to_string(),
        title: say(language, it),
        sfen: Position::from(*it).to_string(),
    };
    let japanese_levels = ["入門", "初級", "中級", "上級", "有段", "最強"].map(String::from);
    Catalogue {
        variants: Variant::built_in().map(even).collect(),
        handicaps: Handicap::ALL.iter().map(handicap).collect(),
        levels: pick(language, Level::ALL.map(|level| level.to_string()), japanese_levels),
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    name: String,
    look: Look,
    files: u8,
    ranks: u8,
    /// The names of the files and of the ranks in the chess family, in the order of USI's.
    axes: Option<[Vec<String>; 2]>,
    palaces: Vec<[Square; 2]>,
    zone: u8,
    has_drops: bool,
    /// The names of the first player and the second.
    sides: [String; 2],
    faces: Vec<Face>,
    /// The formats that can hold its games.
    formats: Vec<&'static str>,
}

pub fn describe(name: &str, language: Language) -> Answer<Description> {
    let variant: Variant = name.parse()?;
    let (start, rules, size) = (variant.start(), variant.definition(), variant.size());
    let axes = || {
        let files = (1..=size.files()).map(|it| rules.coordinates.file(it, size).to_string());
        let ranks = (1..=size.ranks()).map(|it| rules.coordinates.rank(it, size).to_string());
        [files.collect(), ranks.collect()]
    };
    let blank = Record::new(start.clone());
    let formats = Format::ALL.iter().filter(|&&format| blank.write(format).is_ok());
    Ok(Description {
        name: variant.to_string(),
        look: Look::of(rules),
        files: size.files(),
        ranks: size.ranks(),
        axes: start.is_chess_family().then(axes),
        palaces: palaces(rules),
        zone: rules.promotion.zone,
        has_drops: !start.hand_kinds().is_empty(),
        sides: Color::ALL.map(|color| start.side_name(color, language).to_owned()),
        faces: faces::of(&variant, language),
        formats: formats.map(|format| format.name()).collect(),
    })
}
