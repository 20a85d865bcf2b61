//! The facts about a kind of piece that are the same for both players.

use shogi_core::backend::piece_names;
use shogi_core::{PieceKind, PieceNames};

use crate::{Definition, InvalidDefinition, MovePattern, PieceDefinition};

/// A piece's definition, with everything that it leaves implied worked out.
#[derive(Debug)]
pub struct Face {
    pub definition: PieceDefinition,
    pub pattern: MovePattern,
    pub held_as: Option<PieceKind>,
    /// The same for all the faces that promotion links. No move increases the number of pieces in a
    /// family.
    pub family: PieceKind,
    /// Whether some piece turns to this face, so that it can appear wherever that one goes.
    pub is_promotion_target: bool,
    pub is_back: bool,
    abbreviation: String,
    symbol: String,
}

impl Face {
    pub fn compile(rules: &Definition, piece: &PieceDefinition) -> Result<Face, InvalidDefinition> {
        let pattern = piece.moves.parse().map_err(|why| piece.fault("moves", why))?;
        let abbreviation = rules.abbreviation(piece.kind);
        let initial = || piece.kanji.as_ref()?.chars().next().map(String::from);
        let symbol = piece.symbol.clone().or_else(initial).unwrap_or_else(|| abbreviation.clone());
        // Every chain of promotions ends in a last face or a cycle, which the family shares.
        let last = rules.later_faces(piece.kind).last().unwrap_or(piece.kind);
        let starts = |kind| rules.start.pieces().any(|(_, it)| it.kind == kind);
        let turns_back = |kind| rules.piece(kind).and_then(|it| it.promotes_to) == Some(piece.kind);
        let other =
            piece.promotes_to.filter(|&it| turns_back(it) && starts(it) != starts(piece.kind));
        Ok(Face {
            definition: piece.clone(),
            pattern,
            held_as: rules.held_as(piece.kind),
            family: rules.later_faces(last).min().unwrap_or(last),
            is_promotion_target: rules
                .pieces
                .iter()
                .any(|other| other.promotes_to == Some(piece.kind)),
            is_back: other.map_or(piece.kind.is_promoted(), starts),
            abbreviation,
            symbol,
        })
    }

    pub fn names(&self) -> PieceNames<'_> {
        let kanji = self.definition.kanji.as_ref().unwrap_or(&self.abbreviation);
        piece_names(&self.definition.name, kanji, &self.symbol, &self.abbreviation)
    }
}
