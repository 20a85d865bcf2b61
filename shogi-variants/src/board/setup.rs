//! Going between a board and a setup, and the faults that a setup can have.

use std::borrow::Cow;

use shogi_core::{Color, InvalidSetup, Piece, PieceKind, Setup, Strictness};

use super::{Board, Royals, Turn};
use crate::tables::{Cell, Index, Mover, PromotionChoice, PromotionContext, Tables};

/// The most pieces of one kind that a hand can count.
const HAND_LIMIT: u32 = u8::MAX as u32;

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
        let board = Board::lay_out(tables, &setup)?;
        let counts = PieceCounts::of(tables, &setup);
        board.check_playable(tables, &counts)?;
        if strictness == Strictness::Strict {
            counts.check_against_set(tables)?;
            Color::ALL.into_iter().try_for_each(|color| board.check_placement(tables, color))?;
        }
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

    fn check_playable(&self, tables: &Tables, counts: &PieceCounts) -> Result<(), InvalidSetup> {
        for face in tables.hand_kinds.iter().filter_map(|&kind| tables.face_of(kind)) {
            let count = counts.count(face.family);
            if count > HAND_LIMIT {
                let piece = face.definition.name.clone();
                return Err(InvalidSetup::PastPieceLimit { piece, count, limit: HAND_LIMIT });
            }
        }
        for color in Color::ALL {
            if tables.has_one_king && self.royals[color.index()].count > 1 {
                return Err(InvalidSetup::TooManyKings { color });
            }
        }
        let color = !self.side_to_move;
        let waiting = Turn { us: color, ..Turn::new(tables, self) };
        match waiting.checkable_royal().and_then(|royal| waiting.attacker(royal, !color)) {
            Some(by) => Err(InvalidSetup::OpponentInCheck { color, by: tables.grid.square(by) }),
            None => Ok(()),
        }
    }

    /// Refuses dead pieces and overfull files of `color` that no game could lead to.
    fn check_placement(&self, tables: &Tables, color: Color) -> Result<(), InvalidSetup> {
        let squares = &self.occupied[color.index()];
        let pieces = || squares.iter().map(|index| (index, tables.mover(self.cells[index])));
        let dead = pieces().find(|&(index, piece)| is_impossible_square(tables, piece, index));
        if let Some((index, piece)) = dead {
            let (piece, square) = (tables.name(piece.cell), tables.grid.square(index));
            return Err(InvalidSetup::DeadPiece { piece, square });
        }
        for (index, piece) in pieces() {
            let Some(limit) = piece.file_limit else { continue };
            let file = tables.grid.square(index).file();
            let on_file = tables.files[usize::from(file - 1)].iter();
            let count = on_file.filter(|&other| self.cells[other] == piece.cell).count();
            if count > limit.into() && enters_files_only_by_drops(tables, piece) {
                let piece = tables.name(piece.cell);
                return Err(InvalidSetup::CrowdedFile { color, piece, file, limit });
            }
        }
        Ok(())
    }
}

/// Whether `index` is a dead square for `piece` that no move, drop or promotion can bring it to.
fn is_impossible_square(tables: &Tables, piece: &Mover, index: Index) -> bool {
    // If a capture may leave the piece unpromoted then so may a quiet move, so only quiet moves
    // need testing.
    let may_keep = |starts_in_zone| {
        piece
            .choice(index, PromotionContext { starts_in_zone, captures: false })
            .allows(PromotionChoice::KEEP)
    };
    let is_droppable = tables.side(piece.piece.color).drops.iter().any(|drop| drop.1 == piece.cell);
    let can_arrive = may_keep(false)
        || may_keep(true)
        || (is_droppable && piece.drop_squares.contains(index))
        || tables.face(piece.cell).is_promotion_target;
    piece.dead_squares.contains(index) && !can_arrive
}

fn enters_files_only_by_drops(tables: &Tables, piece: &Mover) -> bool {
    let face = tables.face(piece.cell);
    face.pattern.nearest().all(|(right, _)| right == 0)
        && !face.is_promotion_target
        && !tables.borrowed_moves
}

/// How many pieces of each family there are on the board and in the hands.
struct PieceCounts([u32; 256]);

impl PieceCounts {
    fn of(tables: &Tables, setup: &Setup) -> PieceCounts {
        let on_board = setup.pieces().map(|(_, Piece { kind, .. })| (kind, 1));
        let held = Color::ALL.into_iter().flat_map(|color| setup.hand(color));
        let mut counts = [0; 256];
        for (kind, count) in on_board.chain(held) {
            if let Some(face) = tables.face_of(kind) {
                counts[face.family.index()] += u32::from(count);
            }
        }
        PieceCounts(counts)
    }

    fn count(&self, family: PieceKind) -> u32 {
        self.0[family.index()]
    }

    /// Refuses more pieces of a kind than the start position has. A kind that the start lacks has
    /// no limit.
    fn check_against_set(&self, tables: &Tables) -> Result<(), InvalidSetup> {
        let set = PieceCounts::of(tables, &tables.start);
        for face in &tables.faces {
            let (count, in_set) = (self.count(face.family), set.count(face.family));
            if count > in_set && in_set > 0 {
                let piece = face.definition.name.clone();
                return Err(InvalidSetup::TooManyPieces { piece, count, in_set });
            }
        }
        Ok(())
    }
}
