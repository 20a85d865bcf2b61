//! The board and hands of a document at one moment.

use std::fmt;
use std::sync::Arc;

use shogi_core::{Coordinates, Rules, Size, Square};
use shogi_variants::AnyPosition;

use super::Side;
use super::grid::{Grid, Slot};
use super::piece::Piece;
use super::piece_set::Drops;
use super::vocabulary::{ResolvedPiece, Vocabulary};
use crate::diagram::face::Face;
use crate::diagram::look::Look;
use crate::diagram::scene::{Cell, DrawnPiece, Marks, Scene, Seat};
use crate::diagram::{Diagram, PieceStyle};

/// The pieces on the board and in the hands after some turn. It displays as FFEN.
#[derive(Clone)]
pub struct Board {
    pub(super) settings: Arc<Settings>,
    pub(super) grid: Grid<ResolvedPiece>,
    /// Every side's pieces with their counts, in the order of the piece set.
    pub(super) hands: Vec<(ResolvedPiece, u32)>,
    pub(super) to_move: Side,
    pub(super) marks: Marks,
    pub(super) position: Option<AnyPosition>,
}

/// The settings that all boards of one document share.
#[derive(Debug)]
pub(super) struct Settings {
    pub vocabulary: Vocabulary,
    /// The players in the order of their turns.
    pub players: Vec<Side>,
    /// The players' names, indexed by [`Side`].
    pub names: [String; 5],
    /// The rotation of each side's pieces, for those that are written without one.
    pub facing: [u16; 5],
    pub style: PieceStyle,
    /// Whether there are hands: the variant has drops, or the post has `[UseDrops]`.
    pub hands: Drops,
}

impl Settings {
    /// Whether `captured` goes to the hand without an `x=`. Dobutsu's lion, for one, does not.
    pub fn goes_to_hand(&self, captured: &ResolvedPiece) -> bool {
        let Vocabulary { set, is_exact, .. } = &self.vocabulary;
        match captured.kind.and_then(|kind| set.variant().piece(kind)) {
            Some(piece) if *is_exact => piece.held_as().is_some(),
            _ => self.hands == Drops::Used,
        }
    }
}

impl Board {
    /// The width and height, missing squares included.
    pub fn size(&self) -> Size {
        self.grid.size
    }

    /// Whether `square` is on the board, and not missing from it.
    pub fn has_square(&self, square: Square) -> bool {
        self.grid.index(square).is_some()
    }

    /// The piece on `square`.
    pub fn piece_at(&self, square: Square) -> Option<&Piece> {
        self.resolved_at(square).map(|known| &known.piece)
    }

    /// The pieces on the board, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, &Piece)> {
        self.grid.pieces().map(|(square, known)| (square, &known.piece))
    }

    /// The pieces that `side` holds, with their counts.
    pub fn hand(&self, side: Side) -> impl Iterator<Item = (&Piece, u32)> {
        self.held_by(side).map(|(known, count)| (&known.piece, *count))
    }

    /// The player whose turn is next.
    pub fn side_to_move(&self) -> Side {
        self.to_move
    }

    /// The board as a checked position, if its variant is known and every turn so far was legal.
    pub fn position(&self) -> Option<&AnyPosition> {
        self.position.as_ref()
    }

    /// A diagram with the last turn marked, and with the document's names and piece style.
    pub fn diagram(&self) -> Diagram {
        let settings = &self.settings;
        let cell = |slot: &Slot<ResolvedPiece>| match slot {
            Slot::Missing => Cell::Missing,
            Slot::Empty => Cell::Empty,
            Slot::Piece(ResolvedPiece { piece, face, .. }) => {
                let rotation = piece.rotation.unwrap_or(settings.facing[piece.side as usize]);
                Cell::Piece(DrawnPiece { side: piece.side, face: face.clone(), rotation })
            }
        };
        let is_seated =
            |side: &Side| settings.players.contains(side) || self.held_by(*side).next().is_some();
        let shows_hands = settings.hands == Drops::Used || !self.hands.is_empty();
        let seat = |side: Side| {
            let held = self.held_by(side).map(|(known, count)| (known.face.clone(), *count));
            Seat {
                side,
                side_name: side.to_string(),
                name: settings.names[side as usize].clone(),
                hand: shows_hands.then(|| held.collect()),
            }
        };
        let is_over = self.position.as_ref().is_some_and(|position| position.outcome().is_some());
        let scene = Scene {
            size: self.grid.size,
            cells: self.grid.slots.iter().map(cell).collect(),
            seats: Side::ALL.into_iter().filter(is_seated).map(seat).collect(),
            to_move: (!is_over).then_some(self.to_move),
            marks: self.marks.clone(),
            keeps_rank_letters: true,
            coordinates: Coordinates::Shogi,
            look: Look::Shogi,
            faces: self.faces(),
        };
        Diagram::of_scene(scene).with_style(settings.style)
    }

    pub(super) fn resolved_at(&self, square: Square) -> Option<&ResolvedPiece> {
        self.grid.slots[self.grid.index(square)?].piece()
    }

    pub(super) fn held_by(&self, side: Side) -> impl Iterator<Item = &(ResolvedPiece, u32)> {
        self.hands.iter().filter(move |(known, _)| known.piece.side == side)
    }

    fn faces(&self) -> Vec<Arc<Face>> {
        let Vocabulary { set, is_exact, .. } = &self.settings.vocabulary;
        let of_variant = set.entries.iter().filter(|_| *is_exact).map(|entry| &entry.face);
        let mut faces: Vec<_> = of_variant.cloned().collect();
        for (_, known) in self.grid.pieces() {
            if !faces.contains(&known.face) {
                faces.push(known.face.clone());
            }
        }
        faces
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turned_round = |ResolvedPiece { piece, .. }: &ResolvedPiece| {
            let usual = (piece.side == Side::White).then_some(piece.side.facing());
            Piece { rotation: piece.rotation.or(usual), ..piece.clone() }
        };
        self.grid.map(turned_round).fmt(f)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
