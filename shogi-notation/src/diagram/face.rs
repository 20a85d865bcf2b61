//! What is written on one face of a piece.

use shogi_core::{PieceKind, Rules};

/// Everything that any style shows of a kind of piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Face {
    pub abbreviation: String,
    pub symbol: String,
}

impl Face {
    pub fn of(position: &impl Rules, kind: PieceKind) -> Option<Face> {
        let names = position.names(kind)?;
        Some(Face { abbreviation: names.abbreviation.to_owned(), symbol: names.symbol.to_owned() })
    }
}
