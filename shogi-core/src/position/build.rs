//! Making a position: the start, or a checked setup.

use core::str::FromStr;

use super::Position;
use crate::raw::{Bitboard, Board, Face, Hand, PackedPiece, Square81};
use crate::{
    Color, Handicap, InvalidSetup, ParsePositionError, PieceKind, Setup, Size, Strictness, standard,
};

/// How many pieces of each unpromoted face are on the board and in the hands.
type PieceCounts = [u32; 8];

impl Position {
    /// The start of an even game (hirate).
    #[doc(alias = "hirate", alias = "startpos")]
    pub const fn new() -> Position {
        const START: Board = start();
        Position { board: START, move_number: 1 }
    }

    /// Checks `setup`. `Position::try_from` does the same strictly.
    ///
    /// # Errors
    ///
    /// The first fault that `strictness` does not waive.
    pub fn from_setup(setup: &Setup, strictness: Strictness) -> Result<Position, InvalidSetup> {
        if setup.size() != Size::STANDARD {
            return Err(InvalidSetup::WrongSize { expected: Size::STANDARD, found: setup.size() });
        }
        if let Some(square) = setup.lion_square {
            return Err(InvalidSetup::NeedlessLionSquare { square });
        }
        if strictness == Strictness::Strict {
            refuse_chess_state(setup)?;
        }
        let (board, counts) = lay_out(setup)?;
        Position::checked(board, &counts, setup.move_number, strictness)
    }

    /// The position on a [`raw`](crate::raw) board, such as one that a search has reached.
    ///
    /// # Errors
    ///
    /// If the board cannot be played, as after a pass in check. The check is
    /// [lenient](Strictness::Lenient).
    pub fn from_board(board: &Board, move_number: u32) -> Result<Position, InvalidSetup> {
        let (hands, side_to_move) =
            (Color::ALL.map(|color| board.hand(color)), board.side_to_move());
        Position::from_raw(board.pieces(), hands, side_to_move, move_number, Strictness::Lenient)
    }

    /// Checks a position given in the [`raw`](crate::raw) types, for a decoder that has no use for
    /// a [`Setup`]. `hands` has Black's first. A later piece on a square replaces an earlier one.
    ///
    /// # Errors
    ///
    /// The first fault that `strictness` does not waive.
    #[inline]
    pub fn from_raw(
        pieces: impl IntoIterator<Item = (Square81, PackedPiece)>,
        hands: [Hand; 2],
        side_to_move: Color,
        move_number: u32,
        strictness: Strictness,
    ) -> Result<Position, InvalidSetup> {
        let (mut board, mut counts) = (Board::EMPTY, PieceCounts::default());
        for (square, piece) in pieces {
            if let Some(earlier) = board.piece_at(square) {
                board.remove(square, earlier);
                counts[earlier.face().unpromoted().index()] -= 1;
            }
            board.put(square, piece);
            counts[piece.face().unpromoted().index()] += 1;
        }
        for (color, hand) in Color::ALL.into_iter().zip(hands) {
            if hand.count(Face::KING) > 0 {
                return Err(InvalidSetup::CannotBeHeld { color, kind: PieceKind::KING });
            }
            board.set_hand(color, hand);
            for face in Face::IN_HAND {
                counts[face.index()] += u32::from(hand.count(face));
            }
        }
        Position::checked(board.with_side_to_move(side_to_move), &counts, move_number, strictness)
    }

    #[inline]
    fn checked(
        board: Board,
        counts: &PieceCounts,
        move_number: u32,
        strictness: Strictness,
    ) -> Result<Position, InvalidSetup> {
        if move_number > Setup::MAX_MOVE_NUMBER {
            return Err(InvalidSetup::PastMoveLimit { number: move_number });
        }
        check_playable(&board, counts)?;
        if strictness == Strictness::Strict {
            check_waivable(&board, counts)?;
        }
        Ok(Position { board, move_number })
    }
}

fn refuse_chess_state(setup: &Setup) -> Result<(), InvalidSetup> {
    match (setup.castling.first(), setup.en_passant, setup.halfmove_clock) {
        (Some(&square), ..) => Err(InvalidSetup::FalseCastling { square }),
        (_, Some(square), _) => Err(InvalidSetup::FalseEnPassant { square }),
        (.., plies @ 1..) => Err(InvalidSetup::NeedlessClock { plies }),
        _ => Ok(()),
    }
}

const fn start() -> Board {
    const BACK_RANK: [Face; 5] = [Face::LANCE, Face::KNIGHT, Face::SILVER, Face::GOLD, Face::KING];
    const fn put_pair(board: &mut Board, file: usize, rank: usize, face: Face) {
        let square = Square81::from_index(file * 9 + rank - 10).unwrap();
        board.put(square, PackedPiece::new(Color::Black, face));
        board.put(square.seen_by(Color::White), PackedPiece::new(Color::White, face));
    }
    let mut board = Board::EMPTY;
    let mut file = 1;
    while file <= 9 {
        put_pair(&mut board, file, 7, Face::PAWN);
        put_pair(&mut board, file, 9, BACK_RANK[4 - file.abs_diff(5)]);
        file += 1;
    }
    put_pair(&mut board, 2, 8, Face::ROOK);
    put_pair(&mut board, 8, 8, Face::BISHOP);
    board
}

fn lay_out(setup: &Setup) -> Result<(Board, PieceCounts), InvalidSetup> {
    let mut board = Board::EMPTY;
    let mut counts = PieceCounts::default();
    // `try_for_each` runs the nested iterators as plain loops, which `for` does not.
    setup.pieces().try_for_each(|(square, piece)| {
        let unknown = || InvalidSetup::UnknownPiece { kind: piece.kind, square };
        let face = Face::new(piece.kind).ok_or_else(unknown)?;
        let place = Square81::new(square).ok_or_else(unknown)?;
        board.put(place, PackedPiece::new(piece.color, face));
        counts[face.unpromoted().index()] += 1;
        Ok(())
    })?;
    for color in Color::ALL {
        for (kind, count) in setup.hand(color) {
            let face = Face::new(kind).filter(|face| Face::IN_HAND.contains(face));
            let face = face.ok_or(InvalidSetup::CannotBeHeld { color, kind })?;
            board.set_hand(color, board.hand(color).with(face, count));
            counts[face.index()] += u32::from(count);
        }
    }
    Ok((board.with_side_to_move(setup.side_to_move), counts))
}

fn check_playable(board: &Board, counts: &PieceCounts) -> Result<(), InvalidSetup> {
    let limit = u32::from(Hand::MAX_COUNT);
    if let Some(face) = Face::IN_HAND.into_iter().find(|face| counts[face.index()] > limit) {
        let (piece, count) = (standard::english(face.into()), counts[face.index()]);
        return Err(InvalidSetup::PastPieceLimit { piece, count, limit });
    }
    for color in Color::ALL {
        if (board.like(Face::KING) & board.side(color)).has_several() {
            return Err(InvalidSetup::TooManyKings { color });
        }
    }
    let color = !board.side_to_move();
    match board.king(color).and_then(|king| board.attackers(king, !color, board.occupied()).first())
    {
        Some(by) => Err(InvalidSetup::OpponentInCheck { color, by: by.into() }),
        None => Ok(()),
    }
}

fn check_waivable(board: &Board, counts: &PieceCounts) -> Result<(), InvalidSetup> {
    for (kind, in_set) in standard::HAND_KINDS.into_iter().zip(standard::IN_SET) {
        let count = Face::new(kind).map_or(0, |face| counts[face.index()]);
        if count > in_set {
            let piece = standard::english(kind);
            return Err(InvalidSetup::TooManyPieces { piece, count, in_set });
        }
    }
    for color in Color::ALL {
        for face in [Face::PAWN, Face::LANCE, Face::KNIGHT] {
            let dead = board.like(face) & board.side(color) & face.dead_squares(color);
            if let Some(square) = dead.first() {
                let piece = standard::english(face.into());
                return Err(InvalidSetup::DeadPiece { piece, square: square.into() });
            }
        }
        let pawns = board.like(Face::PAWN) & board.side(color);
        let is_doubled = |&pawn: &Square81| (pawns & Bitboard::from(pawn).files()).has_several();
        if pawns.files().count() != 9 * pawns.count()
            && let Some(pawn) = pawns.into_iter().find(is_doubled)
        {
            let piece = standard::english(PieceKind::PAWN);
            return Err(InvalidSetup::CrowdedFile { color, piece, file: pawn.file(), limit: 1 });
        }
    }
    Ok(())
}

impl Default for Position {
    fn default() -> Position {
        Position::new()
    }
}

impl From<Handicap> for Position {
    fn from(handicap: Handicap) -> Position {
        let mut position = Position::new();
        for square in handicap.removed().filter_map(|(square, _)| Square81::new(square)) {
            if let Some(piece) = position.board.piece_at(square) {
                position.board.remove(square, piece);
            }
        }
        position.board.pass();
        position
    }
}

impl TryFrom<Setup> for Position {
    type Error = InvalidSetup;

    fn try_from(setup: Setup) -> Result<Position, InvalidSetup> {
        Position::from_setup(&setup, Strictness::Strict)
    }
}

impl FromStr for Position {
    type Err = ParsePositionError;

    /// Reads SFEN, and checks it [strictly](Strictness::Strict).
    fn from_str(text: &str) -> Result<Position, ParsePositionError> {
        Ok(Position::try_from(text.parse::<Setup>()?)?)
    }
}
