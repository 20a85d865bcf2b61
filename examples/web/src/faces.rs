//! The names and moves of one kind of piece, as the page draws and explains them.

use serde::Serialize;
use shogi_core::{Color, Language, PieceKind};
use shogi_variants::{Gait, PieceDefinition, PieceDescription, Purpose, Stride, Variant};

use crate::wording::pick;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Face {
    kind: PieceKind,
    name: String,
    english: String,
    kanji: String,
    /// What is written on each side's piece.
    symbols: [String; 2],
    letters: String,
    is_red: bool,
    is_royal: bool,
    /// What it promotes to, best first.
    turns_to: Vec<PieceKind>,
    strides: Vec<Reach>,
    /// Sentences on what the strides leave out.
    notes: Vec<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reach {
    right: i8,
    forward: i8,
    gait: &'static str,
    limit: Option<u8>,
    purpose: &'static str,
    is_blockable: bool,
}

/// Every kind of piece in `variant`.
pub fn of(variant: &Variant, language: Language) -> Vec<Face> {
    let face = |piece: PieceDescription<'_>| {
        let (kind, names) = (piece.kind(), piece.names());
        let rules = variant.definition().piece(kind)?;
        Some(Face {
            kind,
            name: pick(language, names.english, names.kanji).to_owned(),
            english: names.english.to_owned(),
            kanji: names.kanji.to_owned(),
            symbols: Color::ALL.map(|color| piece.symbol(color).to_owned()),
            letters: names.abbreviation.to_owned(),
            is_red: piece.is_back(),
            is_royal: rules.royal,
            turns_to: rules.promotes_to.iter().chain(&rules.promotion_choices).copied().collect(),
            strides: piece.pattern().strides().map(reach).collect(),
            notes: notes(rules, language),
        })
    };
    variant.pieces().filter_map(face).collect()
}

fn reach(Stride { right, forward, gait, purpose, blockable, .. }: Stride) -> Reach {
    let (gait, limit) = match gait {
        Gait::Jump => ("jump", None),
        Gait::Lion => ("lion", None),
        Gait::Slide { limit } => ("slide", limit),
        Gait::Hop { limit } | Gait::Grasshop { limit } => ("hop", limit),
        _ => ("step", None),
    };
    let purpose = match purpose {
        Purpose::Move => "move",
        Purpose::Capture => "capture",
        _ => "any",
    };
    Reach { right, forward, gait, limit, purpose, is_blockable: blockable }
}

/// It knows the regions of the built-in variants by their names.
fn notes(piece: &PieceDefinition, language: Language) -> Vec<&'static str> {
    let stays_in = |region| piece.region.as_deref() == Some(region);
    let gains_sidestep = piece
        .regional_moves
        .iter()
        .any(|it| it.moves == "sW" && it.from.as_deref() == Some("far-half"));
    let all = [
        (stays_in("palace"), "It never leaves the palace.", "九宮の外には出られません。"),
        (stays_in("own-half"), "It never crosses the river.", "河は渡れません。"),
        (
            gains_sidestep,
            "Across the river it also steps sideways.",
            "河を渡ると、横にも一歩進めます。",
        ),
        (
            piece.double_step.is_some(),
            "From its second rank it may go two squares forward.",
            "手前から二段目にいるときは、前に二マス進むこともできます。",
        ),
    ];
    let holding = all.into_iter().filter(|&(holds, ..)| holds);
    holding.map(|(_, english, japanese)| pick(language, english, japanese)).collect()
}
