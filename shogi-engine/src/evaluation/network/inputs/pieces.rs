//! The inputs that say where the pieces are.

use shogi_core::Color;
use shogi_core::raw::{Board, Square81};

use super::{HELD, HELD_BY_KING, Input, MOVEMENTS, OFFSET, PLACE};
use crate::evaluation::accumulators::Location;

/// How one side sees the board.
#[derive(Clone, Copy)]
pub struct Perspective {
    pub us: Color,
    /// Where its king is, or would start in a problem that has none.
    pub king: Square81,
    seen: &'static [[u8; 2]; 81],
}

/// The file and rank of each square from 0: for each colour, as they are and mirrored.
static SEEN: [[[[u8; 2]; 81]; 2]; 2] = {
    let mut seen = [[[[0; 2]; 81]; 2]; 2];
    let mut square = 0;
    while square < 81 {
        let (file, rank) = (square as u8 / 9, square as u8 % 9);
        seen[0][0][square] = [file, rank];
        seen[0][1][square] = [8 - file, rank];
        seen[1][0][square] = [8 - file, 8 - rank];
        seen[1][1][square] = [file, 8 - rank];
        square += 1;
    }
    seen
};

impl Perspective {
    #[inline(always)]
    pub fn new(board: &Board, us: Color) -> Perspective {
        const HOME: Square81 = Square81::from_index(44).unwrap();
        let king = board.king(us).unwrap_or(HOME.seen_by(us));
        let is_mirrored = king.seen_by(us).index() < 4 * 9;
        Perspective { us, king, seen: &SEEN[us.index()][usize::from(is_mirrored)] }
    }

    /// Whether file 1 is seen as file 9.
    #[inline(always)]
    pub fn reverses_files(self) -> bool {
        self.seen[0][0] != 0
    }

    /// The file and rank of `square`, from 0.
    #[inline(always)]
    pub fn see(self, square: Square81) -> [usize; 2] {
        let [file, rank] = self.seen[square.index()];
        [file.into(), rank.into()]
    }

    /// The inputs of one piece.
    #[inline(always)]
    pub fn inputs(self, location: Location) -> [Input; 2] {
        let (Location::OnBoard(piece, _) | Location::InHand(piece, _)) = location;
        let (owner, face) = (usize::from(piece.color() != self.us), piece.face().index());
        let [king_file, king_rank] = self.see(self.king);
        let places = match location {
            Location::OnBoard(_, square) => {
                let [file, rank] = self.see(square);
                let (files, ranks) = (8 + file - king_file, 8 + rank - king_rank);
                [
                    PLACE.within([owner, face, file, rank]),
                    OFFSET.within([owner, MOVEMENTS[face], files, ranks]),
                ]
            }
            Location::InHand(_, before) => [
                HELD.at([owner, face, before.into()]),
                HELD_BY_KING.within([owner, face, king_rank]),
            ],
        };
        [places[0] as Input, places[1] as Input]
    }
}
