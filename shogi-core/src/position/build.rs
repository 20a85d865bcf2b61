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
        if setup.move_number > Setup::MAX_MOVE_NUMBER {
            return Err(InvalidSetup::PastMoveLimit { number: setup.move_number });
        }
        let (board, counts) = lay_out(setup)?;
        check_playable(&board, &counts)?;
        if strictness == Strictness::Strict {
            check_waivable(&board, &counts)?;
        }
        Ok(Position { board, move_number: setup.move_number })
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
    if setup.side_to_move == Color::White {
        board.pass();
    }
    Ok((board, counts))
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
        if let Some(pawn) = pawns.into_iter().find(is_doubled) {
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
