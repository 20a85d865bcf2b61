//! What FEN holds besides the pieces, and making the moves that use it or change it.

use shogi_core::{Move, Setup};

use super::view::Path;
use super::{Board, Trace, Turn, hash};
use crate::tables::{Castle, Cell, Index, Passage, Tables};

/// The rights to castle, the en passant square and the halfmove clock.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// One bit for each [`Castle::right`].
    pub(super) rights: u8,
    /// The square that a double step has just crossed, if a piece stands ready to capture there.
    /// Index 0 is always in the wall, and stands for none.
    pub(super) crossed: u16,
    /// Whether a capture there is legal. Only then does the square set the position apart.
    pub(super) is_capturable: bool,
    pub clock: u16,
}

impl Marks {
    #[inline(always)]
    pub fn crossed(self) -> Option<Index> {
        (self.crossed != 0).then_some(self.crossed.into())
    }

    /// What counts when positions are compared. It is 0 if there is nothing.
    #[inline(always)]
    pub(super) fn identity(self) -> usize {
        usize::from(self.rights) | usize::from(self.crossed * u16::from(self.is_capturable)) << 4
    }

    #[inline(always)]
    pub(super) fn key(self) -> u64 {
        match self.identity() {
            0 => 0,
            identity => hash(Cell::WALL.royal(), identity),
        }
    }
}

/// The widths of the fields of a trace with marks: the three faces of a [`Trace`], its lion square,
/// and then the fields of [`Marks`].
const WIDTHS: [u32; 8] = [8, 8, 8, 10, 4, 10, 1, 15];

#[inline]
fn pack(trace: Trace, marks: Marks) -> u64 {
    let face = |cell: Cell| if cell.is_empty() { 0 } else { cell.number() as u16 / 2 + 1 };
    let fields = [
        face(trace.moved),
        face(trace.captured),
        face(trace.captured_on_the_way),
        trace.lion_square.unwrap_or(0),
        marks.rights.into(),
        marks.crossed,
        marks.is_capturable.into(),
        marks.clock,
    ];
    (0..WIDTHS.len()).rfold(0, |packed, place| packed << WIDTHS[place] | u64::from(fields[place]))
}

impl Board {
    /// The side to move is the one that made the move.
    fn unpack(&self, tables: &Tables, mut packed: u64) -> (Trace, Marks) {
        let [moved, captured, on_the_way, lion_square, rights, crossed, is_capturable, clock] =
            WIDTHS.map(|width| {
                let field = packed & ((1 << width) - 1);
                packed >>= width;
                field as u16
            });
        let cell = |color, face: u16| match face.checked_sub(1) {
            Some(face) => tables.mover(Cell::piece(color, face.into())).cell,
            None => Cell::EMPTY,
        };
        let us = self.side_to_move;
        let trace = Trace {
            moved: cell(us, moved),
            captured: cell(!us, captured),
            captured_on_the_way: cell(!us, on_the_way),
            lion_square: Some(lion_square).filter(|&index| index != 0),
        };
        (trace, Marks { rights: rights as u8, crossed, is_capturable: is_capturable != 0, clock })
    }

    /// The castles that the players still have a right to.
    #[inline]
    pub(super) fn castles<'a>(
        &self,
        tables: &'a Tables,
    ) -> impl Iterator<Item = &'a Castle> + use<'a> {
        self.castle_places().map(|place| &tables.castles[usize::from(place)])
    }

    #[inline]
    pub(super) fn castle_places(&self) -> impl Iterator<Item = u8> + use<> {
        let (places, rights) = (self.castle_places, self.marks.rights);
        (0..4).filter(move |right| rights >> right & 1 != 0).map(move |right| places[right])
    }

    /// The castle that `path` is the king's move of.
    #[inline]
    pub(super) fn castle_along<'a>(&self, tables: &'a Tables, path: Path) -> Option<&'a Castle> {
        self.castles(tables).find(|it| Path::direct(it.king.from, it.king.to) == path)
    }

    pub(super) fn apply_with_marks(&mut self, tables: &Tables, mv: Move) -> u64 {
        let (before, turn) = (self.marks, Turn::new(tables, self));
        let Some(path) = Path::of(&tables.grid, mv) else {
            let trace = self.move_pieces(tables, mv, None);
            self.marks =
                Marks { rights: before.rights, clock: ticked(tables, before), ..Marks::default() };
            self.next_turn();
            return pack(trace, before);
        };
        let (victim, crossed) = (turn.en_passant_victim(path), turn.crossed_by(path));
        let castle = self.castle_along(tables, path);
        let mut rights = before.rights;
        for Castle { right, king, rook, .. } in self.castles(tables) {
            let touches = |index| [path.from, victim.unwrap_or(path.via), path.to].contains(&index);
            rights &= !(u8::from(touches(king.from) || touches(rook.from)) << right);
        }
        let trace = self.move_pieces(tables, mv, victim);
        if let Some(&Castle { rook: Passage { from, to, .. }, .. }) = castle {
            self.carry(from, to);
        }
        let is_progress = !trace.captured.is_empty()
            || !trace.captured_on_the_way.is_empty()
            || tables.mover(trace.moved).resets_count;
        let clock = if is_progress { 0 } else { ticked(tables, before) };
        self.marks = Marks { rights, clock, ..Marks::default() };
        self.next_turn();
        if let Some(crossed) = crossed {
            self.offer_en_passant(tables, crossed);
        }
        pack(trace, before)
    }

    /// The turn has been taken back already.
    pub(super) fn revert_with_marks(&mut self, tables: &Tables, mv: Move, packed: u64) {
        let (trace, marks) = self.unpack(tables, packed);
        self.marks = marks;
        let path = Path::of(&tables.grid, mv);
        if let Some(castle) = path.and_then(|path| self.castle_along(tables, path)) {
            self.carry(castle.rook.to, castle.rook.from);
        }
        let was_en_passant = mv.via().is_none() && !trace.captured_on_the_way.is_empty();
        let victim = marks.crossed().filter(|_| was_en_passant);
        let victim = victim.map(|crossed| Turn::new(tables, self).beyond(crossed));
        self.move_pieces_back(tables, mv, victim, trace);
    }

    /// Marks `crossed` as the en passant square, if the side to move has a piece ready to use it.
    pub(super) fn offer_en_passant(&mut self, tables: &Tables, crossed: Index) {
        if !Turn::new(tables, self).en_passant_captors(crossed).is_empty() {
            self.marks.crossed = crossed as u16;
            self.marks.is_capturable = Turn::new(tables, self).can_capture_en_passant();
        }
    }

    /// Hands over the turn, and returns what [`unpass`](Self::unpass) needs.
    pub fn pass(&mut self) -> u64 {
        let trace = pack(Trace::new(self.lion_square.take()), self.marks);
        (self.marks.crossed, self.marks.is_capturable, self.royal_captured) = (0, false, false);
        self.side_to_move = !self.side_to_move;
        trace
    }

    pub fn unpass(&mut self, tables: &Tables, packed: u64) {
        self.side_to_move = !self.side_to_move;
        let (trace, marks) = self.unpack(tables, packed);
        (self.lion_square, self.marks) = (trace.lion_square, marks);
    }

    fn carry(&mut self, from: Index, to: Index) {
        let cell = self.lift(from);
        self.put(to, cell);
    }
}

/// The clock after a ply without progress.
fn ticked(tables: &Tables, marks: Marks) -> u16 {
    (marks.clock + u16::from(tables.has_clock)).min(Setup::MAX_HALFMOVE_CLOCK)
}
