//! A definition compiled for move generation.

mod castle;
mod cell;
mod compiler;
mod face;
mod grid;
mod mover;
mod way;

use shogi_core::{Color, Move, Piece, PieceKind, Setup};

pub use self::castle::{Castle, Passage};
pub use self::cell::Cell;
use self::compiler::Compiler;
pub use self::face::Face;
pub use self::grid::{Grid, Index, OffsetSet, Shift, SquareSet, WORD, members};
pub use self::mover::{Mover, PromotionChoice, PromotionContext};
pub use self::way::{Area, Bounds, Leaps, Legs, Probe, Track, Way};
use crate::{Endings, Stalemate};

/// The rules of a variant in the form that a board reads. Positions share one copy.
pub struct Tables {
    pub grid: Grid,
    pub faces: Box<[Face]>,
    pub kinds: Box<[PieceKind]>,
    pub hand_kinds: Box<[PieceKind]>,
    /// The squares of each file, from file 1.
    pub files: Box<[SquareSet]>,
    pub castles: Box<[Castle]>,
    /// For each face, the kinds that a piece of that face can come from, with their other sides.
    /// No move increases the number of pieces in a pool.
    pub pools: Box<[Vec<PieceKind>]>,
    pub endings: Endings,
    pub stalemate: Stalemate,
    pub move_count: Option<u16>,
    pub insufficient_material: bool,
    pub shatranj_bare_king: bool,
    pub facing_kings: bool,
    pub borrowed_moves: bool,
    pub lion_trading: bool,
    /// Whether positions keep a halfmove clock.
    pub has_clock: bool,
    /// Whether positions have a clock, rights to castle or an en passant square.
    pub has_marks: bool,
    /// Whether there are marks, fairy pieces, choices of promotion or facing kings. The moves of
    /// any other variant come from a generator that knows nothing of those.
    pub is_fairy: bool,
    /// Whether a position can be mirrored.
    pub is_symmetric: bool,
    /// Whether a game can end while there are moves on the board.
    pub has_immediate_endings: bool,
    /// Whether no game can give a player a second royal piece.
    pub has_one_king: bool,
    /// The pieces of a set, if a position may have no more.
    pub set: Option<Setup>,
    sides: [Side; 2],
    /// By [`Cell::number`].
    movers: Box<[Mover]>,
    /// The place in `faces` of each [`PieceKind::index`].
    places: [Option<u8>; 256],
}

/// What depends on the way that a player faces.
pub struct Side {
    /// The step in each of [`DIRECTIONS`](crate::pattern::DIRECTIONS).
    pub steps: [Shift; 8],
    /// The longest range of any piece in each direction.
    pub longest: [u8; 8],
    /// Every jump of any piece, in the order of [`Mover::jump_bits`].
    pub jumps: Box<[Shift]>,
    /// For each place, the tracks on which a fairy piece could attack it. It is empty if none can.
    pub probes: Box<[Box<[Probe]>]>,
    pub has_hoppers: bool,
    /// The offsets to a square from those on which a piece could block or screen an attack on it.
    pub lines: OffsetSet,
    pub zone: SquareSet,
    /// Each face that can be dropped, paired with its slot in the hands.
    pub drops: Box<[(usize, Cell)]>,
    /// Whether this player loses when its last royal piece is captured.
    pub needs_royal: bool,
}

/// The place of a player's count of one hand kind among all the counts of a board.
#[inline]
pub fn slot(color: Color, hand_place: usize) -> usize {
    hand_place * 2 + color.index()
}

impl Tables {
    #[inline]
    pub fn side(&self, color: Color) -> &Side {
        &self.sides[color.index()]
    }

    /// The tables of the piece in `cell`.
    #[inline]
    pub fn mover(&self, cell: Cell) -> &Mover {
        &self.movers[cell.number()]
    }

    /// The tables of the same kind of piece for the other player.
    #[inline]
    pub fn opposite(&self, cell: Cell) -> &Mover {
        &self.movers[cell.number() ^ 1]
    }

    #[inline]
    pub fn mover_of(&self, piece: Piece) -> Option<&Mover> {
        let place = usize::from(self.places[piece.kind.index()]?);
        Some(&self.movers[place * 2 + piece.color.index()])
    }

    #[inline]
    pub fn face(&self, cell: Cell) -> &Face {
        &self.faces[cell.number() / 2]
    }

    #[inline]
    pub fn face_of(&self, kind: PieceKind) -> Option<&Face> {
        Some(&self.faces[usize::from(self.places[kind.index()]?)])
    }

    /// What stands on the destination once `color` has made the legal move `mv`. For a move on the
    /// board, `moved` is the piece as it was.
    #[inline(always)]
    pub fn placed(&self, mv: Move, color: Color, moved: Cell) -> Cell {
        match mv {
            Move::Drop { kind, .. } | Move::Promotion { kind, .. } => {
                let piece = self.mover_of(Piece::new(color, kind));
                piece.expect("a legal move names a piece of the variant").cell
            }
            _ if mv.is_promotion() => self.mover(moved).turned,
            _ => moved,
        }
    }

    /// The English name of the piece in `cell`, for an error.
    pub fn name(&self, cell: Cell) -> String {
        self.face(cell).definition.name.clone()
    }

    /// Where a board counts the pieces of `kind` that `color` holds, if a hand can hold them.
    #[inline]
    pub fn slot_of(&self, color: Color, kind: PieceKind) -> Option<usize> {
        let place = self.mover_of(Piece::new(color, kind))?.hand_place?;
        (self.hand_kinds[place] == kind).then(|| slot(color, place))
    }
}
