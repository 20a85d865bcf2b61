//! The variants, handicaps, levels and formats that the page offers, and each variant's pieces.

use serde::Serialize;
use shogi_core::{Color, Handicap, Language, PieceKind, Position, Rules};
use shogi_engine::Level;
use shogi_notation::Format;
use shogi_variants::{Gait, PieceDescription, Stride, Variant};

use crate::wording::{Answer, pick, say};

#[derive(Serialize)]
pub struct Catalogue {
    variants: Vec<Start>,
    handicaps: Vec<Odds>,
    levels: [String; 6],
    formats: Vec<&'static str>,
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
    let even = |it: Variant| Start { name: it.to_string(), sfen: it.start().to_string() };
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
        formats: Format::ALL.iter().map(|format| format.name()).collect(),
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    name: String,
    files: u8,
    ranks: u8,
    zone: u8,
    has_drops: bool,
    /// The names of Black and White.
    sides: [String; 2],
    faces: Vec<Face>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Face {
    kind: PieceKind,
    name: String,
    kanji: String,
    symbol: String,
    letters: String,
    is_red: bool,
    is_royal: bool,
    turns_to: Option<PieceKind>,
    strides: Vec<Reach>,
}

#[derive(Serialize)]
struct Reach {
    right: i8,
    forward: i8,
    gait: &'static str,
    limit: Option<u8>,
}

pub fn describe(name: &str, language: Language) -> Answer<Description> {
    let variant: Variant = name.parse()?;
    let start = variant.start();
    let face = |piece: PieceDescription<'_>| {
        let (kind, names) = (piece.kind(), piece.names());
        Face {
            kind,
            name: pick(language, names.english, names.kanji).to_owned(),
            kanji: names.kanji.to_owned(),
            symbol: names.symbol.to_owned(),
            letters: names.abbreviation.to_owned(),
            is_red: piece.is_back(),
            is_royal: start.is_royal(kind),
            turns_to: piece.promotes_to(),
            strides: piece.pattern().strides().map(reach).collect(),
        }
    };
    Ok(Description {
        name: variant.to_string(),
        files: variant.size().files(),
        ranks: variant.size().ranks(),
        zone: variant.definition().promotion.zone,
        has_drops: !start.hand_kinds().is_empty(),
        sides: Color::ALL.map(|color| say(language, &color)),
        faces: variant.pieces().map(face).collect(),
    })
}

fn reach(Stride { right, forward, gait, .. }: Stride) -> Reach {
    let (gait, limit) = match gait {
        Gait::Jump => ("jump", None),
        Gait::Lion => ("lion", None),
        Gait::Slide { limit } => ("slide", limit),
        _ => ("step", None),
    };
    Reach { right, forward, gait, limit }
}
