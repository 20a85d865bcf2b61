//! The variants, handicaps, levels and formats that the page offers, and each variant's pieces.

use serde::Serialize;
use shogi_core::{Handicap, PieceKind, Position, Rules};
use shogi_engine::Level;
use shogi_notation::{Format, Japanese};
use shogi_variants::{Gait, PieceDescription, Stride, Variant};

use crate::Answer;

#[derive(Serialize)]
pub struct Catalogue {
    variants: Vec<Start>,
    handicaps: Vec<Start>,
    levels: [String; 6],
    formats: Vec<&'static str>,
}

#[derive(Serialize)]
struct Start {
    name: String,
    sfen: String,
}

pub fn list() -> Catalogue {
    let even = |it: Variant| Start { name: it.to_string(), sfen: it.start().to_string() };
    let handicap =
        |&it: &Handicap| Start { name: it.to_string(), sfen: Position::from(it).to_string() };
    Catalogue {
        variants: Variant::built_in().map(even).collect(),
        handicaps: Handicap::ALL.iter().map(handicap).collect(),
        levels: Level::ALL.map(|level| level.to_string()),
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
    has_japanese: bool,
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

pub fn describe(name: &str) -> Answer<Description> {
    let variant: Variant = name.parse()?;
    let start = variant.start();
    let face = |piece: PieceDescription<'_>| {
        let (kind, names) = (piece.kind(), piece.names());
        Face {
            kind,
            name: names.english.to_owned(),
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
        has_japanese: start.legal_moves().iter().all(|&mv| Japanese::from_move(&start, mv).is_ok()),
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
