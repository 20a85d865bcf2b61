//! Going between a board and a setup.

use std::borrow::Cow;

use shogi_core::{Color, InvalidSetup, Setup, Strictness};

use super::setup_faults::PieceCounts;
use super::{Board, Marks, Royals};
use crate::tables::{Castle, Cell, Index, Tables};

impl Board {
    pub fn from_setup(
        tables: &Tables,
        setup: &Setup,
        strictness: Strictness,
    ) -> Result<Board, InvalidSetup> {
        let (expected, found) = (tables.grid.size, setup.size());
        if found != expected {
            return Err(InvalidSetup::WrongSize { expected, found });
        }
        let mut setup = Cow::Borrowed(setup);
        if tables.lion_trading {
            setup.to_mut().take_hand_as_lion_square();
        }
        let mut board = Board::lay_out(tables, &setup)?;
        let counts = PieceCounts::of(&setup);
        board.check_playable(tables, &counts)?;
        if strictness == Strictness::Strict {
            counts.check_against_set(tables)?;
            Color::ALL.into_iter().try_for_each(|color| board.check_placement(tables, color))?;
        }
        board.mark(tables, &setup, strictness)?;
        Ok(board)
    }

    pub fn to_setup(&self, tables: &Tables) -> Setup {
        let mut setup = Setup::empty(tables.grid.size);
        for (square, piece) in self.pieces(tables) {
            setup.set_piece_at(square, Some(piece)).expect("the setup is this board's size");
        }
        for color in Color::ALL {
            for &kind in &tables.hand_kinds {
                let count = tables.slot_of(color, kind).map_or(0, |slot| self.held(slot));
                setup.set_in_hand(color, kind, count);
            }
        }
        setup.side_to_move = self.side_to_move;
        setup.move_number = self.move_number;
        setup.lion_square = self.lion_square.map(|index| tables.grid.square(index.into()));
        setup.castling = self.castles(tables).map(|it| tables.grid.square(it.rook.from)).collect();
        setup.en_passant = self.marks.crossed().map(|index| tables.grid.square(index));
        setup.halfmove_clock = self.marks.clock;
        setup
    }

    fn lay_out(tables: &Tables, setup: &Setup) -> Result<Board, InvalidSetup> {
        let grid = &tables.grid;
        let lion_square = setup.lion_square.map(|square| match grid.find(square) {
            _ if !tables.lion_trading => Err(InvalidSetup::NeedlessLionSquare { square }),
            Some(index) => Ok(index as u16),
            None => Err(InvalidSetup::OffBoard { square }),
        });
        let lion_square = lion_square.transpose()?;
        if setup.move_number > Setup::MAX_MOVE_NUMBER {
            return Err(InvalidSetup::PastMoveLimit { number: setup.move_number });
        }
        let vacancy = |index| if grid.is_square(index) { Cell::EMPTY } else { Cell::WALL };
        let mut board = Board {
            cells: (0..grid.places()).map(vacancy).collect(),
            occupied: Color::ALL.map(|_| grid.select(|_| false)),
            royals: [Royals::default(); 2],
            hands: vec![0; tables.hand_kinds.len() * Color::ALL.len()].into(),
            lion_square,
            marks: Marks::default(),
            castle_places: [0; 4],
            piece_key: 0,
            royal_captured: false,
            side_to_move: setup.side_to_move,
            move_number: setup.move_number,
        };
        for (square, piece) in setup.pieces() {
            let unknown = InvalidSetup::UnknownPiece { kind: piece.kind, square };
            board.put(grid.index(square), tables.mover_of(piece).ok_or(unknown)?.cell);
        }
        for color in Color::ALL {
            for (kind, count) in setup.hand(color) {
                let slot = tables.slot_of(color, kind);
                board.hold(slot.ok_or(InvalidSetup::CannotBeHeld { color, kind })?, count.into());
            }
        }
        Ok(board)
    }

    /// Takes over the marks of `setup`. If it is strict, those that cannot be true are faults.
    fn mark(
        &mut self,
        tables: &Tables,
        setup: &Setup,
        strictness: Strictness,
    ) -> Result<(), InvalidSetup> {
        let refuse = |fault| if strictness == Strictness::Strict { Err(fault) } else { Ok(()) };
        let limit = Setup::MAX_HALFMOVE_CLOCK;
        match setup.halfmove_clock {
            plies if plies > limit => return Err(InvalidSetup::PastClockLimit { plies, limit }),
            plies if plies > 0 && !tables.has_clock => {
                refuse(InvalidSetup::NeedlessClock { plies })?
            }
            plies => self.marks.clock = plies,
        }
        for &square in &setup.castling {
            let fits = |castle: &Castle| {
                tables.grid.square(castle.rook.from) == square
                    && [castle.king, castle.rook].iter().all(|it| self.cells[it.from] == it.cell)
                    && self.marks.rights >> castle.right & 1 == 0
            };
            let place = tables.castles.iter().position(fits);
            if place.is_none_or(|place| !tables.castles[place].is_of_start) {
                refuse(InvalidSetup::FalseCastling { square })?;
            }
            if let Some(place) = place {
                let right = tables.castles[place].right;
                self.castle_places[right] = place as u8;
                self.marks.rights |= 1 << right;
            }
        }
        let Some(square) = setup.en_passant else { return Ok(()) };
        match tables.grid.find(square).filter(|&it| self.can_have_crossed(tables, it)) {
            Some(crossed) => self.offer_en_passant(tables, crossed),
            None => refuse(InvalidSetup::FalseEnPassant { square })?,
        }
        Ok(())
    }

    /// Whether the last move can have been a double step over `crossed`.
    fn can_have_crossed(&self, tables: &Tables, crossed: Index) -> bool {
        let them = !self.side_to_move;
        let [forward, ..] = tables.side(them).steps;
        let [from, to] = [-forward, forward].map(|step| crossed.wrapping_add_signed(step));
        let cell = self.cells[to];
        let may_have_had_step = || {
            tables.mover(cell).has_double_step(from)
                || tables.face(cell).is_promotion_target
                || tables.borrowed_moves
        };
        self.cells[from].is_empty()
            && self.cells[crossed].is_empty()
            && cell.is(them)
            && may_have_had_step()
    }
}
