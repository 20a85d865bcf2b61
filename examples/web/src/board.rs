//! A board and its hands as the page draws them, and where a move starts and ends.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use shogi_core::{Color, Move, Piece, PieceKind, Rules, Setup, Square};
use shogi_variants::AnyPosition;

use crate::family::position_text;

#[derive(Serialize)]
pub struct Board {
    /// FEN in the chess family.
    sfen: String,
    turn: Color,
    /// From top to bottom, seen from Black's side.
    rows: Vec<Vec<Place>>,
    /// Black's and White's, with a place for every kind that can be held.
    hands: [Vec<Place>; 2],
}

#[derive(Serialize)]
struct Place {
    spot: Spot,
    piece: Option<ColoredPiece>,
    count: u8,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ColoredPiece {
    pub color: Color,
    pub kind: PieceKind,
}

impl Board {
    /// `like` is any position of the variant.
    pub fn new(setup: &Setup, like: &AnyPosition) -> Board {
        let hand_kinds = like.hand_kinds();
        let place = |spot, piece: Option<Piece>, count| {
            let piece = piece.map(|Piece { color, kind }| ColoredPiece { color, kind });
            Place { spot, piece, count }
        };
        let on_board = |&square: &Square| {
            let piece = setup.piece_at(square);
            place(Spot::Square(square), piece, piece.is_some().into())
        };
        let held = |piece: Piece| {
            place(Spot::Hand(piece), Some(piece), setup.in_hand(piece.color, piece.kind))
        };
        let squares: Vec<_> = setup.size().squares().collect();
        let rows = squares.chunks(setup.size().files().into());
        Board {
            sfen: position_text(like.variant(), setup),
            turn: setup.side_to_move,
            rows: rows.map(|row| row.iter().map(on_board).collect()).collect(),
            hands: Color::ALL
                .map(|color| hand_kinds.iter().map(|&it| held(Piece::new(color, it))).collect()),
        }
    }
}

/// Where a piece can be picked up. Its text is a square, `7g`, or a piece in hand, `*p`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub enum Spot {
    Square(Square),
    Hand(Piece),
}

impl TryFrom<String> for Spot {
    type Error = shogi_core::SyntaxError;

    fn try_from(text: String) -> Result<Spot, Self::Error> {
        match text.strip_prefix('*') {
            Some(piece) => piece.parse().map(Spot::Hand),
            None => text.parse().map(Spot::Square),
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Spot::Square(square) => write!(f, "{square}"),
            Spot::Hand(piece) => write!(f, "*{piece}"),
        }
    }
}

impl Serialize for Spot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A move as the user enters it: where the piece is picked up and where it is put down.
#[derive(Serialize)]
pub struct Route {
    usi: Move,
    from: Spot,
    via: Option<Square>,
    to: Square,
    /// In castling, where the rook stands. Touching it also makes the move.
    rook: Option<Square>,
    promotes: bool,
    /// The piece's kind after the move.
    face: Option<PieceKind>,
}

impl Route {
    pub fn new(position: &AnyPosition, mv: Move) -> Route {
        let kind = moving_kind(position, mv);
        let from = match mv {
            Move::Drop { kind, .. } => {
                let held = position.variant().piece(kind).and_then(|face| face.held_as());
                Spot::Hand(Piece::new(position.side_to_move(), held.unwrap_or(kind)))
            }
            _ => Spot::Square(mv.origin().unwrap_or(mv.destination())),
        };
        let promotes = mv.is_promotion();
        let face =
            if promotes { mv.promotion_choice().or_else(|| position.turned(kind?)) } else { kind };
        let rook = position.castling_rook(mv).map(|(from, _)| from);
        Route { usi: mv, from, via: mv.via(), to: mv.destination(), rook, promotes, face }
    }
}

pub fn moving_kind(position: &AnyPosition, mv: Move) -> Option<PieceKind> {
    match mv {
        Move::Drop { kind, .. } => Some(kind),
        _ => Some(position.piece_at(mv.origin()?)?.kind),
    }
}
