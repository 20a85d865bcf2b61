//! What a diagram shows, whether it comes from a position or from a forum post.

use std::sync::Arc;

use shogi_core::{Color, Coordinates, Language, Rules, Size, Square};

use super::face::Face;
use super::look::Look;
use super::side::Side;
use super::{Diagram, PieceStyle};

/// The longest player's name that is shown whole, in characters.
const MAX_NAME: usize = 48;

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub size: Size,
    /// In the order of [`Size::squares`].
    pub cells: Vec<Cell>,
    pub seats: Vec<Seat>,
    pub to_move: Option<Side>,
    pub marks: Marks,
    /// Whether the ranks keep their letters beside kanji, because the moves of a post use letters.
    pub keeps_rank_letters: bool,
    pub coordinates: Coordinates,
    pub look: Look,
    /// Every face that can appear. Cells fit the widest, so the layout is the same at every move.
    pub faces: Vec<Arc<Face>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Cell {
    Missing,
    Empty,
    Piece(DrawnPiece),
}

/// A piece to draw.
#[derive(Clone, Debug)]
pub(crate) struct DrawnPiece {
    pub side: Side,
    pub face: Arc<Face>,
    /// Degrees clockwise, with Black at the bottom.
    pub rotation: u16,
}

/// A player's name and hand.
#[derive(Clone, Debug)]
pub(crate) struct Seat {
    pub side: Side,
    /// What the variant calls the side.
    pub side_name: String,
    pub name: String,
    /// `None` in a game without drops.
    pub hand: Option<Vec<(Arc<Face>, u32)>>,
}

/// The squares that the last move touched.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    pub left: Vec<Square>,
    pub reached: Vec<Square>,
}

impl Scene {
    pub fn of(position: &impl Rules) -> Scene {
        let faces = Face::all_of(position);
        let face = |kind| faces.iter().find(|(it, _)| *it == kind).map(|(_, face)| face.clone());
        let drawn = |square| {
            let piece = position.piece_at(square)?;
            let side = Side::from(piece.color);
            Some(DrawnPiece { side, face: face(piece.kind)?, rotation: side.facing() })
        };
        let seat = |color: Color| {
            let held = position.hand(color).filter_map(|(kind, n)| Some((face(kind)?, n.into())));
            let hand = (!position.hand_kinds().is_empty()).then(|| held.collect());
            let side_name =
                position.side_name(color, Language::English).replace(|it| !is_shown(it), " ");
            Seat { side: color.into(), side_name, name: String::new(), hand }
        };
        let size = position.size();
        Scene {
            size,
            cells: size.squares().map(|at| drawn(at).map_or(Cell::Empty, Cell::Piece)).collect(),
            seats: Color::ALL.map(seat).into(),
            to_move: position.outcome().is_none().then(|| position.side_to_move().into()),
            marks: Marks::default(),
            keeps_rank_letters: false,
            coordinates: position.coordinates(),
            look: Look::of(position),
            faces: faces.into_iter().map(|(_, face)| face).collect(),
        }
    }

    /// Whether a chequered board has a dark square there, as on the first player's left.
    pub fn is_dark(&self, square: Square) -> bool {
        let steps = self.size.files() - square.file() + self.size.ranks() - square.rank();
        self.look == Look::Chequered && steps.is_multiple_of(2)
    }

    pub fn side_name(&self, side: Side) -> &str {
        self.seats.iter().find(|seat| seat.side == side).map_or(side.name(), |it| &it.side_name)
    }

    /// Whether every piece's direction shows its owner.
    pub fn is_two_sided(&self) -> bool {
        self.seats.iter().all(|seat| seat.side.color().is_some())
            && self.cells.iter().all(|cell| match cell {
                Cell::Piece(it) => it.side.color().is_some() && it.rotation == it.side.facing(),
                Cell::Missing | Cell::Empty => true,
            })
    }
}

impl Seat {
    /// The player's name on one line of bounded length.
    pub fn shown_name(&self) -> String {
        let mut chars = self.name.trim().chars().map(|it| if is_shown(it) { it } else { ' ' });
        let mut name: String = chars.by_ref().take(MAX_NAME).collect();
        name.extend(chars.next().map(|_| '…'));
        name
    }

    /// The player's name, or failing that the side's.
    pub fn title(&self) -> String {
        Some(self.shown_name()).filter(|it| !it.is_empty()).unwrap_or(self.side_name.clone())
    }
}

/// Whether `character` is safe to show: XML allows it, and it is no control character.
pub(crate) fn is_shown(character: char) -> bool {
    !character.is_control()
        && !matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        && !matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// The scene as the viewer sees it.
impl Diagram {
    /// The squares row by row from the viewer's upper left.
    pub(super) fn rows(&self) -> Vec<Vec<(Square, &Cell)>> {
        let mut cells: Vec<_> = self.scene.size.squares().zip(&self.scene.cells).collect();
        if self.viewpoint == Color::White {
            cells.reverse();
        }
        cells.chunks(self.scene.size.files().into()).map(<[_]>::to_vec).collect()
    }

    /// Whether `side` is drawn above the board.
    pub(super) fn is_far(&self, side: Side) -> bool {
        matches!(side, Side::White | Side::Red) == (self.viewpoint == Color::Black)
    }

    pub(super) fn file_label(&self, file: u8) -> String {
        self.scene.coordinates.file(file, self.scene.size).to_string()
    }

    pub(super) fn rank_label(&self, rank: u8) -> String {
        const DIGITS: [&str; 10] = ["", "一", "二", "三", "四", "五", "六", "七", "八", "九"];
        let Scene { size, coordinates, keeps_rank_letters, .. } = self.scene;
        if self.style != PieceStyle::Japanese
            || keeps_rank_letters
            || self.scene.look != Look::Shogi
        {
            return coordinates.rank(rank, size).to_string();
        }
        ["", "十", "廿"][usize::from(rank / 10)].to_owned() + DIGITS[usize::from(rank % 10)]
    }
}
