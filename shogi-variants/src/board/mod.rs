//! The state of a position, and making and unmaking moves on it.

mod attacks;
mod castling;
mod chase;
mod checks;
mod drops;
mod en_passant;
mod endings;
mod fairy;
mod generate;
mod hazards;
mod lions;
mod marks;
mod perft;
mod setup;
mod setup_faults;
mod sink;
mod turn;
mod validate;
mod view;

use shogi_core::backend::{GOLDEN_RATIO, scramble};
use shogi_core::{Color, Move, Piece, Square};

use self::marks::Marks;
pub use self::turn::Turn;
use crate::tables::{Cell, Index, SquareSet, Tables, members, slot};

/// The pieces, the hands and the turn. Its [`Tables`] say what they mean.
#[derive(Clone)]
pub struct Board {
    /// One for each place of the grid.
    cells: Box<[Cell]>,
    /// By colour.
    occupied: [SquareSet; 2],
    /// By colour.
    royals: [Royals; 2],
    /// By [`slot`].
    hands: Box<[u8]>,
    /// Where the last move, by a non-lion, captured a lion.
    lion_square: Option<u16>,
    pub marks: Marks,
    /// For each right to castle, its place among the castles of the tables. Play never changes it.
    castle_places: [u8; 4],
    /// The sum of a hash of each piece on the board or in a hand.
    piece_key: u64,
    /// Whether the last move captured a royal piece. It tells a side that has lost its last one
    /// from a side that never had one, as the attacker in a mate problem.
    ///
    /// It matters only in a finished game, which no move follows. So unmaking just clears it.
    pub royal_captured: bool,
    pub side_to_move: Color,
    pub move_number: u32,
}

/// One player's royal pieces.
#[derive(Clone, Copy, Default)]
struct Royals {
    count: u16,
    /// The exclusive or of their squares, which is the square itself when there is one.
    squares: u16,
}

impl Royals {
    #[inline]
    fn sole(self) -> Option<Index> {
        (self.count == 1).then_some(self.squares.into())
    }
}

/// What has to be remembered to unmake a move.
struct Trace {
    moved: Cell,
    captured: Cell,
    captured_on_the_way: Cell,
    lion_square: Option<u16>,
}

impl Trace {
    #[inline]
    fn new(lion_square: Option<u16>) -> Trace {
        let none = Cell::EMPTY;
        Trace { moved: none, captured: none, captured_on_the_way: none, lion_square }
    }

    #[inline]
    fn pack(self) -> u64 {
        // Index 0 is always in the wall.
        let lion_square = self.lion_square.unwrap_or(0);
        let fields = [self.moved.0, self.captured.0, self.captured_on_the_way.0, lion_square];
        fields.into_iter().fold(0, |packed, field| packed << u16::BITS | u64::from(field))
    }

    #[inline]
    fn unpack(packed: u64) -> Trace {
        let field = |place: u32| (packed >> (place * u16::BITS)) as u16;
        Trace {
            moved: Cell(field(3)),
            captured: Cell(field(2)),
            captured_on_the_way: Cell(field(1)),
            lion_square: Some(field(0)).filter(|&index| index != 0),
        }
    }
}

impl Board {
    #[inline]
    pub fn piece_at(&self, tables: &Tables, square: Square) -> Option<Piece> {
        let cell = self.cells[tables.grid.find(square)?];
        (!cell.is_empty()).then(|| tables.mover(cell).piece)
    }

    /// The pieces in reading order.
    #[inline]
    pub fn pieces(&self, tables: &Tables) -> impl Iterator<Item = (Square, Piece)> {
        let [black, white] = &self.occupied;
        members(black.words().iter().zip(white.words()).map(|(black, white)| black | white))
            .map(|index| (tables.grid.square(index), tables.mover(self.cells[index]).piece))
    }

    #[inline]
    pub fn held(&self, slot: usize) -> u8 {
        self.hands[slot]
    }

    #[inline]
    pub fn key(&self) -> u64 {
        let state = usize::from(self.lion_square.unwrap_or(0)) * 2 + self.side_to_move.index();
        self.piece_key ^ hash(Cell::WALL, state) ^ self.marks.key()
    }

    /// Makes a legal move, and returns what [`revert`](Self::revert) needs.
    pub fn apply(&mut self, tables: &Tables, mv: Move) -> u64 {
        if tables.has_marks {
            return self.apply_with_marks(tables, mv);
        }
        let trace = self.move_pieces(tables, mv, None);
        self.next_turn();
        trace.pack()
    }

    /// Takes back `mv`, which was the last move applied and returned `trace`.
    pub fn revert(&mut self, tables: &Tables, mv: Move, trace: u64) {
        self.move_number = self.move_number.wrapping_sub(1);
        self.side_to_move = !self.side_to_move;
        if tables.has_marks {
            return self.revert_with_marks(tables, mv, trace);
        }
        self.move_pieces_back(tables, mv, None, Trace::unpack(trace));
    }

    #[inline(always)]
    fn next_turn(&mut self) {
        self.side_to_move = !self.side_to_move;
        self.move_number = self.move_number.wrapping_add(1);
    }

    /// `passant` is the square of a piece that `mv` captures en passant.
    #[inline(always)]
    fn move_pieces(&mut self, tables: &Tables, mv: Move, passant: Option<Index>) -> Trace {
        let mut trace = Trace::new(self.lion_square.take());
        self.royal_captured = false;
        let to = tables.grid.index(mv.destination());
        let Some(from) = mv.origin() else {
            trace.moved = tables.placed(mv, self.side_to_move, Cell::EMPTY);
            self.take_from_hand(tables, trace.moved);
            self.put(to, trace.moved);
            return trace;
        };
        let moved = self.lift(tables.grid.index(from));
        trace.moved = moved;
        if let Some(via) = mv.via().map(|via| tables.grid.index(via)).or(passant) {
            trace.captured_on_the_way = self.capture(tables, via, moved);
        }
        trace.captured = self.capture(tables, to, moved);
        self.put(to, tables.placed(mv, self.side_to_move, moved));
        trace
    }

    #[inline(always)]
    fn move_pieces_back(
        &mut self,
        tables: &Tables,
        mv: Move,
        passant: Option<Index>,
        trace: Trace,
    ) {
        self.lion_square = trace.lion_square;
        self.royal_captured = false;
        let to = tables.grid.index(mv.destination());
        self.lift(to);
        let Some(from) = mv.origin() else {
            return self.add_to_hand(tables, trace.moved);
        };
        self.restore(tables, to, trace.captured);
        if let Some(via) = mv.via().map(|via| tables.grid.index(via)).or(passant) {
            self.restore(tables, via, trace.captured_on_the_way);
        }
        self.put(tables.grid.index(from), trace.moved);
    }

    /// Makes the hands hold `count` pieces in `slot`.
    pub fn set_held(&mut self, slot: usize, count: u8) {
        self.hold(slot, i16::from(count) - i16::from(self.hands[slot]));
    }

    /// Takes whatever stands on `index` for the side to move, whose piece is `captor`.
    #[inline(always)]
    fn capture(&mut self, tables: &Tables, index: Index, captor: Cell) -> Cell {
        let victim = self.cells[index];
        if !victim.is_empty() {
            self.lift(index);
            self.add_to_hand(tables, victim);
            self.royal_captured |= victim.is_royal();
            if victim.is_lion() && !captor.is_lion() {
                self.lion_square = Some(index as u16);
            }
        }
        victim
    }

    #[inline(always)]
    fn restore(&mut self, tables: &Tables, index: Index, victim: Cell) {
        if !victim.is_empty() {
            self.take_from_hand(tables, victim);
            self.put(index, victim);
        }
    }

    #[inline(always)]
    fn put(&mut self, index: Index, cell: Cell) {
        self.cells[index] = cell;
        self.occupied[cell.side()].toggle(index);
        self.piece_key = self.piece_key.wrapping_add(hash(cell, index));
        if cell.is_royal() {
            self.royals[cell.side()].count += 1;
            self.royals[cell.side()].squares ^= index as u16;
        }
    }

    #[inline(always)]
    fn lift(&mut self, index: Index) -> Cell {
        let cell = std::mem::replace(&mut self.cells[index], Cell::EMPTY);
        self.occupied[cell.side()].toggle(index);
        self.piece_key = self.piece_key.wrapping_sub(hash(cell, index));
        if cell.is_royal() {
            self.royals[cell.side()].count -= 1;
            self.royals[cell.side()].squares ^= index as u16;
        }
        cell
    }

    /// Gives the side to move the piece in `cell`, if a hand can hold it.
    #[inline(always)]
    fn add_to_hand(&mut self, tables: &Tables, cell: Cell) {
        if let Some(place) = tables.mover(cell).hand_place {
            self.hold(slot(self.side_to_move, place), 1);
        }
    }

    #[inline(always)]
    fn take_from_hand(&mut self, tables: &Tables, cell: Cell) {
        if let Some(place) = tables.mover(cell).hand_place {
            self.hold(slot(self.side_to_move, place), -1);
        }
    }

    #[inline(always)]
    fn hold(&mut self, slot: usize, change: i16) {
        self.hands[slot] = (i16::from(self.hands[slot]) + change) as u8;
        let keys = hash(Cell::EMPTY, slot).wrapping_mul(change as u64);
        self.piece_key = self.piece_key.wrapping_add(keys);
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        (self.piece_key, self.side_to_move, self.lion_square)
            == (other.piece_key, other.side_to_move, other.lion_square)
            && (&self.cells, &self.hands) == (&other.cells, &other.hands)
            && self.marks.identity() == other.marks.identity()
            && self.castle_places().eq(other.castle_places())
    }
}

impl Eq for Board {}

/// The Zobrist key of a piece on a square. It is computed, because a table of keys would outgrow
/// the cache in a large variant.
#[inline(always)]
fn hash(cell: Cell, place: usize) -> u64 {
    scramble((u64::from(cell.0) << u16::BITS | place as u64).wrapping_add(GOLDEN_RATIO))
}
