//! Pieces laid out on a board, not yet checked against any rules.

mod fault;
mod fen;
mod message;
mod sfen;

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

pub use self::fault::{InvalidSetup, ParsePositionError, Strictness};
pub use self::fen::{read_fen, write_fen};
pub use self::sfen::write_sfen;
use crate::{Color, Piece, PieceKind, Rules, Size, Square, standard};

/// A board of any size, two hands and the side to move. It is unchecked, so it may be impossible to
/// play. Checking it gives a position.
///
/// Its text is SFEN. The move number may be left out, and the hands too if they are empty. What a
/// chess position has beyond SFEN follows the move number: `1,castling=1h8h,en-passant=5c,clock=3`.
///
/// ```
/// use shogi_core::{Color, PieceKind, Position, Setup};
///
/// let mut setup: Setup = "4k4/9/4P4/9/9/9/9/9/9 b -".parse()?;
/// setup.set_in_hand(Color::Black, PieceKind::GOLD, 1);
/// assert_eq!(Position::try_from(setup)?.to_string(), "4k4/9/4P4/9/9/9/9/9/9 b G 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Setup {
    size: Size,
    /// In the order of [`Size::squares`].
    board: Vec<Option<Piece>>,
    /// Sorted by [`hand_order`], with no count of zero, so that equal hands compare equal.
    hands: [SmallVec<[(PieceKind, u8); 8]>; 2],
    /// Whose turn it is.
    pub side_to_move: Color,
    /// The number of the next move, counting both players' moves from 1.
    pub move_number: u32,
    /// For chu's counter-strike rule: where the last move, by a non-lion, captured a lion.
    pub lion_square: Option<Square>,
    /// The squares of the rooks that may still castle.
    pub castling: BTreeSet<Square>,
    /// The square that the last move crossed, if it was a double step.
    pub en_passant: Option<Square>,
    /// The plies that count towards a move-count rule, such as the fifty moves of chess.
    pub halfmove_clock: u16,
}

impl Setup {
    /// The highest move number that a position accepts.
    pub const MAX_MOVE_NUMBER: u32 = 999_999_999;

    /// The highest halfmove clock that a position accepts. The clock stops there.
    pub const MAX_HALFMOVE_CLOCK: u16 = 32_767;

    /// An empty board with empty hands, Black to play move 1.
    pub fn empty(size: Size) -> Setup {
        let board = vec![None; usize::from(size.files()) * usize::from(size.ranks())];
        Setup::with_board(size, board)
    }

    /// The board, hands, turn and move number of `position`.
    pub(crate) fn of(position: &impl Rules) -> Setup {
        let mut setup = Setup::empty(position.size());
        let files = setup.size.files();
        for (row, rank) in setup.board.chunks_mut(files.into()).zip(1..) {
            for (place, file) in row.iter_mut().rev().zip(1..) {
                *place = Square::new(file, rank).and_then(|square| position.piece_at(square));
            }
        }
        for color in Color::ALL {
            position.hand(color).for_each(|(kind, count)| setup.set_in_hand(color, kind, count));
        }
        setup.side_to_move = position.side_to_move();
        setup.move_number = position.move_number();
        setup
    }

    fn with_board(size: Size, board: Vec<Option<Piece>>) -> Setup {
        Setup {
            size,
            board,
            hands: Default::default(),
            side_to_move: Color::Black,
            move_number: 1,
            lion_square: None,
            castling: BTreeSet::new(),
            en_passant: None,
            halfmove_clock: 0,
        }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The piece on `square`, or `None` if it is empty or off the board.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[self.index(square)?]
    }

    /// Puts a piece on `square`, or clears it.
    ///
    /// # Errors
    ///
    /// [`InvalidSetup::OffBoard`] if the board has no such square.
    pub fn set_piece_at(
        &mut self,
        square: Square,
        piece: Option<Piece>,
    ) -> Result<(), InvalidSetup> {
        let index = self.index(square).ok_or(InvalidSetup::OffBoard { square })?;
        self.board[index] = piece;
        Ok(())
    }

    /// The pieces on the board, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.board.chunks(self.size.files().into()).zip(1..).flat_map(|(row, rank)| {
            let files = (1..=row.len() as u8).rev();
            files.zip(row).filter_map(move |(file, &piece)| Square::new(file, rank).zip(piece))
        })
    }

    /// How many pieces of `kind` `color` holds.
    pub fn in_hand(&self, color: Color, kind: PieceKind) -> u8 {
        self.hand(color).find(|&(held, _)| held == kind).map_or(0, |(_, count)| count)
    }

    /// Makes `color` hold `count` pieces of `kind`.
    pub fn set_in_hand(&mut self, color: Color, kind: PieceKind, count: u8) {
        let hand = &mut self.hands[color.index()];
        let order = hand_order(kind);
        match hand.binary_search_by_key(&order, |&(held, _)| hand_order(held)) {
            Ok(place) if count == 0 => drop(hand.remove(place)),
            Ok(place) => hand[place].1 = count,
            Err(_) if count == 0 => {}
            Err(place) => hand.insert(place, (kind, count)),
        }
    }

    /// The kinds that `color` holds with their counts: `RBGSNLP` first, then any others.
    pub fn hand(&self, color: Color) -> impl Iterator<Item = (PieceKind, u8)> + Clone {
        self.hands[color.index()].iter().copied()
    }

    fn index(&self, square: Square) -> Option<usize> {
        let files = usize::from(self.size.files());
        (self.size.contains(square))
            .then(|| usize::from(square.rank()) * files - usize::from(square.file()))
    }
}

fn hand_order(kind: PieceKind) -> usize {
    let standard = standard::HAND_KINDS.iter().position(|&held| held == kind);
    standard.unwrap_or(standard::HAND_KINDS.len() + kind.index())
}
