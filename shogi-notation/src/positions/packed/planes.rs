//! dlshogi's input planes.

use shogi_core::raw::{self, Bitboard, Board, Face, PackedPiece, Square81, attacks};
use shogi_core::{Color, Position};

use super::{HAND_ORDER, WrongLength};

const FACES: usize = 14;
/// A side's planes in `features1`: its pieces by face, their attacks by face, and the squares
/// that it attacks at least once, twice and three times.
const BOARD_PLANES: usize = 2 * FACES + 3;
/// How many planes each kind in hand has, in hand order.
const HAND_BLOCKS: [u8; 7] = [8, 4, 4, 4, 4, 2, 2];
const HAND_PLANES: usize = 28;
/// A declaration needs this many pieces in the zone. There is a plane for each shortfall below it.
const PIECES_TO_DECLARE: u32 = 10;
/// The points that a declaration needs, by colour.
const POINTS_TO_DECLARE: [u32; 2] = [28, 27];
const POINT_PLANES: u32 = 20;
const ENTERING_KING_PLANES: usize = (1 + PIECES_TO_DECLARE + POINT_PLANES) as usize;

type Plane = [f32; 81];

/// The values of eight squares, by their byte of a bitboard.
static EIGHT_SQUARES: [[f32; 8]; 256] = {
    let mut table = [[0.0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as f32;
        index += 1;
    }
    table
};

/// A layout of dlshogi's network input: planes of 81 values, each 0.0 or 1.0, as the side to move
/// sees the position.
///
/// The planes come in two arrays. `features1` has the pieces and their attacks, and `features2`
/// has the hands and whether the mover is in check. Writing them allocates nothing, and sets every
/// value, so a buffer can be reused.
///
/// ```
/// use shogi_core::Position;
/// use shogi_notation::training::Planes;
///
/// let positions = vec![Position::new(); 32];
/// let size = Planes::Basic.value_count();
/// let mut batch = vec![0.0; positions.len() * size];
/// for (position, input) in positions.iter().zip(batch.chunks_mut(size)) {
///     Planes::Basic.write(position, input)?;
/// }
/// assert_eq!(batch[..81].iter().sum::<f32>(), 9.0); // the mover's pawns
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "features", alias = "make_input_features")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Planes {
    /// 62 planes in `features1` and 57 in `features2`.
    #[default]
    Basic,
    /// The same with 62 more in `features2`, for how near each side is to declaring a win.
    #[doc(alias = "nyugyoku")]
    EnteringKing,
}

impl Planes {
    /// The number of values in `features1`.
    pub const fn features1_len(self) -> usize {
        81 * 2 * BOARD_PLANES
    }

    /// The number of values in `features2`.
    pub const fn features2_len(self) -> usize {
        match self {
            Planes::Basic => 81 * (2 * HAND_PLANES + 1),
            Planes::EnteringKing => Planes::Basic.features2_len() + 81 * 2 * ENTERING_KING_PLANES,
        }
    }

    /// The number of values in both arrays.
    pub const fn value_count(self) -> usize {
        self.features1_len() + self.features2_len()
    }

    /// Writes `features1` and then `features2` into one buffer.
    ///
    /// # Errors
    ///
    /// If the buffer's length is not [`value_count`](Planes::value_count).
    pub fn write(self, position: &Position, buffer: &mut [f32]) -> Result<(), WrongLength> {
        WrongLength::check(buffer, self.value_count())?;
        let (features1, features2) = buffer.split_at_mut(self.features1_len());
        self.write_features(position, features1, features2)
    }

    /// Writes the two arrays into separate buffers, as dlshogi's networks take them.
    ///
    /// # Errors
    ///
    /// If a buffer has the wrong length.
    pub fn write_features(
        self,
        position: &Position,
        features1: &mut [f32],
        features2: &mut [f32],
    ) -> Result<(), WrongLength> {
        WrongLength::check(features1, self.features1_len())?;
        WrongLength::check(features2, self.features2_len())?;
        let (features1, features2) = (features1.as_chunks_mut().0, features2.as_chunks_mut().0);
        raw::accelerated(
            #[inline(always)]
            || self.fill(position.board(), features1, features2),
        );
        Ok(())
    }

    #[inline(always)]
    fn fill(self, board: &Board, features1: &mut [Plane], features2: &mut [Plane]) {
        let sides = [board.side_to_move(), !board.side_to_move()];
        for (planes, color) in features1.chunks_exact_mut(BOARD_PLANES).zip(sides) {
            for (plane, squares) in planes.iter_mut().zip(&board_planes(board, color)) {
                fill_squares(plane, *squares);
            }
        }

        // Each plane of `features2` is all ones or all zeros, so it is one bit here.
        let mut flags = u128::from(!board.checkers().is_empty()) << (2 * HAND_PLANES);
        for (side, color) in sides.into_iter().enumerate() {
            flags |= hand_flags(board, color) << (side * HAND_PLANES);
            if self == Planes::EnteringKing {
                let first = 2 * HAND_PLANES + 1 + side * ENTERING_KING_PLANES;
                flags |= entering_king_flags(board, color) << first;
            }
        }
        for plane in features2 {
            let value = f32::from(flags as u8 & 1);
            let (eights, last) = plane.as_chunks_mut::<8>();
            eights.fill([value; 8]);
            last.fill(value);
            flags >>= 1;
        }
    }
}

#[inline(always)]
fn fill_squares(plane: &mut Plane, squares: Bitboard) {
    let bytes = squares.bits().to_le_bytes();
    let (eights, last) = plane.as_chunks_mut::<8>();
    for (values, byte) in eights.iter_mut().zip(bytes) {
        *values = EIGHT_SQUARES[usize::from(byte)];
    }
    last.fill(EIGHT_SQUARES[usize::from(bytes[10])][0]);
}

/// The planes of `color` in `features1`, on the board as the side to move sees it.
#[inline(always)]
fn board_planes(board: &Board, color: Color) -> [Bitboard; BOARD_PLANES] {
    let mover = board.side_to_move();
    let (seen_color, occupied) = (
        if color == mover { Color::Black } else { Color::White },
        match mover {
            Color::Black => board.occupied(),
            Color::White => Bitboard::from_bits(board.occupied().bits().reverse_bits() >> 47),
        },
    );
    let seen = |square: Square81| {
        let face = board.piece_at(square).map_or(Face::PAWN, PackedPiece::face);
        (PackedPiece::new(seen_color, face), square.seen_by(mover))
    };

    let mut planes = [Bitboard::EMPTY; BOARD_PLANES];
    let [mut once, mut twice, mut thrice] = [Bitboard::EMPTY; 3];
    let mut add = |piece: PackedPiece, from: Square81, attacked: Bitboard| {
        planes[piece.face().index()] |= from.into();
        planes[FACES + piece.face().index()] |= attacked;
        thrice |= twice & attacked;
        twice |= once & attacked;
        once |= attacked;
    };
    // The sliders have a loop of their own, so that the other pieces need no branch.
    let sliders = [Face::LANCE, Face::BISHOP, Face::ROOK, Face::HORSE, Face::DRAGON];
    let sliders = sliders.into_iter().fold(Bitboard::EMPTY, |all, face| all | board.like(face));
    for square in board.side(color) - sliders {
        let (piece, from) = seen(square);
        add(piece, from, attacks::steps(piece, from));
    }
    for square in board.side(color) & sliders {
        let (piece, from) = seen(square);
        add(piece, from, attacks::of(piece, from, occupied));
    }
    planes[2 * FACES..].copy_from_slice(&[once, twice, thrice]);
    planes
}

#[inline(always)]
fn hand_flags(board: &Board, color: Color) -> u128 {
    let blocks = HAND_ORDER.into_iter().zip(HAND_BLOCKS).rev();
    let add = |flags: u32, (face, planes): (Face, u8)| {
        flags << planes | ((1 << board.hand(color).count(face).min(planes)) - 1)
    };
    blocks.fold(0, add).into()
}

fn entering_king_flags(board: &Board, color: Color) -> u128 {
    let in_zone = board.side(color) & Bitboard::far_ranks(color, 3);
    let count_in_zone = |face| (in_zone & board.like(face)).count();
    let count_in_hand = |face| u32::from(board.hand(color).count(face));
    let king = count_in_zone(Face::KING);
    let pieces = in_zone.count() - king;
    let majors = [Face::BISHOP, Face::ROOK, Face::HORSE, Face::DRAGON].map(count_in_zone);
    let majors =
        majors.iter().sum::<u32>() + count_in_hand(Face::BISHOP) + count_in_hand(Face::ROOK);
    let points = pieces + HAND_ORDER.into_iter().map(count_in_hand).sum::<u32>() + 4 * majors;

    // As in dlshogi, a side that has more than it needs gets no plane.
    let shortfall = |needed: u32, has: u32, planes: u32| match needed.checked_sub(has) {
        Some(lacking) if lacking < planes => 1 << lacking,
        _ => 0,
    };
    let pieces = shortfall(PIECES_TO_DECLARE, pieces, PIECES_TO_DECLARE);
    let points = shortfall(POINTS_TO_DECLARE[color.index()], points, POINT_PLANES);
    u128::from(king) | pieces << 1 | points << (1 + PIECES_TO_DECLARE)
}
