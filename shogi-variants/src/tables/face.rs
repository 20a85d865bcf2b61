//! The facts about a kind of piece that are the same for both players.

use shogi_core::backend::piece_names;
use shogi_core::{PieceKind, PieceNames};

use crate::{Definition, InvalidDefinition, MovePattern, PieceDefinition};

/// The most directions in which one fairy piece can move, each kind of move counting apart.
const WAY_LIMIT: usize = 256;

/// A piece's definition, with everything that it leaves implied worked out.
#[derive(Debug)]
pub struct Face {
    pub definition: PieceDefinition,
    pub pattern: MovePattern,
    /// One for each of its regional moves, and then the double step if it has that.
    regional: Vec<MovePattern>,
    pub held_as: Option<PieceKind>,
    /// Whether some piece turns to this face, so that it can appear wherever that one goes.
    pub is_promotion_target: bool,
    /// Whether its moves are compiled as [`Way`](super::Way)s.
    pub is_fairy: bool,
    pub is_back: bool,
    abbreviation: String,
    symbol: String,
}

/// Some moves of a piece, with the regions in which they must start and end.
#[derive(Clone, Copy)]
pub struct Moves<'a> {
    pub pattern: &'a MovePattern,
    pub from: Option<&'a String>,
    pub to: Option<&'a String>,
}

impl Face {
    pub fn compile(rules: &Definition, piece: &PieceDefinition) -> Result<Face, InvalidDefinition> {
        let pattern: MovePattern = piece.moves.parse().map_err(|why| piece.fault("moves", why))?;
        let double_step = piece.double_step.as_ref().map(|_| "mnfD");
        let regional = piece.regional_moves.iter().map(|it| &*it.moves).chain(double_step);
        let regional: Result<Vec<MovePattern>, _> = regional.map(str::parse).collect();
        let regional = regional.map_err(|why| piece.fault("regional-moves", why))?;
        let ways: usize = regional.iter().chain([&pattern]).map(|it| it.rays().count()).sum();
        if ways > WAY_LIMIT {
            return Err(piece.fault(
                "moves",
                format!("it has {ways} kinds and directions of move, and the limit is {WAY_LIMIT}"),
            ));
        }
        // A piece keeps to its own region whoever lends it moves.
        let is_confined = |it: &PieceDefinition| {
            it.region.is_some() && (rules.borrowed_moves || it.kind == piece.kind)
        };
        let abbreviation = rules.abbreviation(piece.kind);
        let initial = || piece.kanji.as_ref()?.chars().next().map(String::from);
        let symbol = piece.symbol.clone().or_else(initial).unwrap_or_else(|| abbreviation.clone());
        let starts = |kind| rules.start.pieces().any(|(_, it)| it.kind == kind);
        let turns_back = |kind| rules.piece(kind).and_then(|it| it.promotes_to) == Some(piece.kind);
        let other =
            piece.promotes_to.filter(|&it| turns_back(it) && starts(it) != starts(piece.kind));
        Ok(Face {
            definition: piece.clone(),
            is_fairy: !pattern.fairy.is_empty()
                || !regional.is_empty()
                || rules.pieces.iter().any(is_confined),
            pattern,
            regional,
            held_as: rules.held_as(piece.kind),
            is_promotion_target: rules
                .pieces
                .iter()
                .flat_map(|it| it.targets())
                .any(|it| it == piece.kind),
            is_back: other.map_or(piece.kind.is_promoted(), starts),
            abbreviation,
            symbol,
        })
    }

    /// All of its moves.
    pub fn repertoire(&self) -> impl Iterator<Item = Moves<'_>> {
        let PieceDefinition { regional_moves, double_step, .. } = &self.definition;
        let regions = regional_moves.iter().map(|it| (it.from.as_ref(), it.to.as_ref()));
        let regions =
            [(None, None)].into_iter().chain(regions).chain([(double_step.as_ref(), None)]);
        let patterns = [&self.pattern].into_iter().chain(&self.regional);
        patterns.zip(regions).map(|(pattern, (from, to))| Moves { pattern, from, to })
    }

    pub fn has_legs(&self) -> bool {
        self.repertoire().any(|moves| !moves.pattern.legs.is_empty())
    }

    pub fn names(&self) -> PieceNames<'_> {
        let kanji = self.definition.kanji.as_ref().unwrap_or(&self.abbreviation);
        piece_names(&self.definition.name, kanji, &self.symbol, &self.abbreviation)
    }
}
