//! What is written on one face of a piece.

use std::sync::Arc;

use shogi_core::{Color, PieceKind, Rules};
use shogi_variants::{PieceDescription, Stride, Variant};

use super::side::Side;

/// The most characters on a piece that no variant knows.
const MAX_LABEL: usize = 3;

/// Everything that any style shows of a kind of piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Face {
    pub english: String,
    pub abbreviation: String,
    pub kanji: String,
    pub symbol: String,
    /// In the chess family, each side's figure or character: `♔` and `♚`.
    pub figures: [String; 2],
    /// Whether text puts `+` before it, because it is promoted and shares its symbol with another.
    pub needs_plus: bool,
    /// Whether it is the back of the piece, which is written in red.
    pub is_back: bool,
    pub is_royal: bool,
    /// Empty if its moves are not known.
    pub strides: Vec<Stride>,
}

impl Face {
    /// Every face in the variant of `position`.
    pub fn all_of(position: &impl Rules) -> Vec<(PieceKind, Arc<Face>)> {
        let variant = Variant::of(position);
        let face = |piece: PieceDescription<'_>| {
            let (kind, names) = (piece.kind(), piece.names());
            let namesakes = variant.pieces().filter(|it| it.names().symbol == names.symbol);
            let face = Face {
                english: names.english.to_owned(),
                abbreviation: names.abbreviation.to_owned(),
                kanji: names.kanji.to_owned(),
                symbol: names.symbol.to_owned(),
                figures: Color::ALL.map(|color| piece.symbol(color).to_owned()),
                needs_plus: kind.is_promoted() && namesakes.count() > 1,
                is_back: piece.is_back(),
                is_royal: position.is_royal(kind),
                strides: piece.pattern().strides().collect(),
            };
            (kind, Arc::new(face))
        };
        variant.pieces().map(face).collect()
    }

    pub fn figure(&self, side: Side) -> &str {
        &self.figures[usize::from(side == Side::White)]
    }

    /// A piece of which only the name is known. It shows its `alias` or its first two letters.
    pub fn unknown(name: &str, alias: Option<&str>) -> Face {
        let label = match alias.filter(|alias| alias.chars().count() <= MAX_LABEL) {
            Some(alias) => alias.to_owned(),
            None => {
                let mut letters = name.chars();
                let first = letters.next().map(|it| it.to_ascii_uppercase());
                first.into_iter().chain(letters.next()).collect()
            }
        };
        Face {
            english: name.to_owned(),
            abbreviation: label.clone(),
            kanji: label.clone(),
            figures: [label.clone(), label.clone()],
            symbol: label,
            needs_plus: false,
            is_back: false,
            is_royal: false,
            strides: Vec::new(),
        }
    }
}
