//! What the names and aliases of one document stand for.

use std::borrow::Cow;
use std::sync::Arc;

use shogi_core::PieceKind;

use super::Side;
use super::alias::Aliases;
use super::error::{Fault, excerpt};
use super::piece::{Piece, PieceRef};
use super::piece_set::{Entry, PieceSet, simplified};
use crate::diagram::face::Face;

/// A piece of a post, with its name looked up in a piece set.
#[derive(Clone, Debug)]
pub struct ResolvedPiece {
    pub piece: Piece,
    /// The simplified name, by which pieces are compared.
    pub key: Arc<str>,
    /// Its kind in the document's piece set, if that has it.
    pub kind: Option<PieceKind>,
    pub face: Arc<Face>,
}

impl ResolvedPiece {
    pub fn new(entry: &Entry, side: Side, rotation: Option<u16>) -> ResolvedPiece {
        let piece = Piece { side, name: entry.name.clone(), rotation };
        ResolvedPiece {
            piece,
            key: entry.name.clone(),
            kind: Some(entry.kind),
            face: entry.face.clone(),
        }
    }
}

#[derive(Debug)]
pub struct Vocabulary {
    /// The variant's pieces, or for a board of no known variant, the nearest set.
    pub set: Arc<PieceSet>,
    /// Whether `set` is that of the variant, and not only the nearest.
    pub is_exact: bool,
    pub aliases: Aliases,
}

impl Vocabulary {
    /// If the set lacks the piece, it is drawn like any built-in variant's piece of that name.
    pub fn look_up(&self, piece: &Piece) -> ResolvedPiece {
        let key = match simplified(&piece.name) {
            Cow::Owned(key) if !key.is_empty() => key.into(),
            _ => piece.name.clone(),
        };
        let own = self.set.by_name(&key);
        let entry = own.or_else(|| PieceSet::built_in().iter().find_map(|set| set.by_name(&key)));
        let face = entry.map_or_else(
            || Arc::new(Face::unknown(&piece.name, self.aliases.label(&piece.name))),
            |entry| entry.face.clone(),
        );
        ResolvedPiece { piece: piece.clone(), key, kind: own.map(|entry| entry.kind), face }
    }

    /// The piece that `reference` names in a turn of `mover`'s.
    pub fn resolve(&self, reference: &PieceRef, mover: Side) -> Result<ResolvedPiece, Fault> {
        let alias = match reference {
            PieceRef::Named(piece) => return Ok(self.look_up(piece)),
            PieceRef::Alias(alias) => alias,
        };
        if let Some(piece) = self.aliases.get(alias) {
            return Ok(self.look_up(piece));
        }
        if let Some(entry) = self.set.by_abbreviation(alias) {
            return Ok(ResolvedPiece::new(entry, mover, None));
        }
        let others = PieceSet::built_in().iter().filter(|_| !self.is_exact);
        let borrowed = others.filter_map(|set| set.by_abbreviation(alias)).next();
        let piece =
            borrowed.map(|entry| Piece { side: mover, name: entry.name.clone(), rotation: None });
        let piece = piece.or_else(|| Piece::from_chess_letter(alias.parse().ok()?));
        let in_any_case = || {
            let mut entries = self.set.entries.iter();
            let entry = entries.find(|it| it.face.abbreviation.eq_ignore_ascii_case(alias))?;
            Some(ResolvedPiece::new(entry, mover, None))
        };
        piece
            .map(|piece| self.look_up(&piece))
            .or_else(in_any_case)
            .ok_or_else(|| Fault::UnknownAlias { alias: excerpt(alias) })
    }

    /// The other face of `known`, if it has one.
    pub fn turned(&self, known: &ResolvedPiece) -> Option<ResolvedPiece> {
        Some(ResolvedPiece::new(
            self.set.turned(known.kind?)?,
            known.piece.side,
            known.piece.rotation,
        ))
    }

    /// `known` as a piece in the hand of `owner`.
    pub fn held(&self, known: &ResolvedPiece, owner: Side) -> ResolvedPiece {
        match known.kind.and_then(|kind| self.set.held(kind)) {
            Some(entry) => ResolvedPiece::new(entry, owner, None),
            None => ResolvedPiece {
                piece: Piece { side: owner, rotation: None, ..known.piece.clone() },
                ..known.clone()
            },
        }
    }
}
