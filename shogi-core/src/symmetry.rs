//! Flipping and mirroring squares, moves and setups.

use crate::{Color, Move, Piece, Setup, Size, Square};

impl Square {
    /// The square that this becomes when a board of `size` is turned round: on 9x9, `7g` gives
    /// `3c`. A square that is not on the board stays as it is.
    #[doc(alias = "rotate")]
    #[must_use]
    pub const fn flipped(self, size: Size) -> Square {
        self.moved_to(
            size,
            opposite(self.file(), size.files()),
            opposite(self.rank(), size.ranks()),
        )
    }

    /// The square that this becomes when left and right are swapped on a board of `size`: on 9x9,
    /// `7g` gives `3g`. A square that is not on the board stays as it is.
    #[must_use]
    pub const fn mirrored(self, size: Size) -> Square {
        self.moved_to(size, opposite(self.file(), size.files()), self.rank())
    }

    const fn moved_to(self, size: Size, file: u8, rank: u8) -> Square {
        match Square::new(file, rank) {
            Some(square) if size.contains(self) => square,
            _ => self,
        }
    }
}

/// File or rank `number` of `count`, counted from the other edge.
const fn opposite(number: u8, count: u8) -> u8 {
    (count + 1).saturating_sub(number)
}

impl Move {
    /// The same move in the [flipped](crate::Rules::flipped) position, on a board of `size`.
    #[must_use]
    pub fn flipped(self, size: Size) -> Move {
        self.map_squares(|square| square.flipped(size))
    }

    /// The same move in the [mirrored](crate::Rules::mirrored) position, on a board of `size`.
    #[must_use]
    pub fn mirrored(self, size: Size) -> Move {
        self.map_squares(|square| square.mirrored(size))
    }

    fn map_squares(self, map: impl Fn(Square) -> Square) -> Move {
        match self {
            Move::Board { from, to, promote } => {
                Move::Board { from: map(from), to: map(to), promote }
            }
            Move::TwoLeg { from, via, to, promote } => {
                Move::TwoLeg { from: map(from), via: map(via), to: map(to), promote }
            }
            Move::Drop { kind, to } => Move::Drop { kind, to: map(to) },
            Move::Promotion { from, via, to, kind } => {
                Move::Promotion { from: map(from), via: via.map(&map), to: map(to), kind }
            }
        }
    }
}

impl Setup {
    /// The setup with the board turned round and the colours swapped, in the hands and the turn too.
    #[must_use]
    pub fn flipped(&self) -> Setup {
        self.transformed(Square::flipped, |color| !color)
    }

    /// The setup with left and right swapped.
    #[must_use]
    pub fn mirrored(&self) -> Setup {
        self.transformed(Square::mirrored, |color| color)
    }

    fn transformed(&self, place: fn(Square, Size) -> Square, owner: fn(Color) -> Color) -> Setup {
        let mut setup = Setup::empty(self.size());
        for (square, Piece { color, kind }) in self.pieces() {
            let (square, piece) = (place(square, self.size()), Piece::new(owner(color), kind));
            setup.set_piece_at(square, Some(piece)).expect("both boards have the same size");
        }
        for color in Color::ALL {
            self.hand(color).for_each(|(kind, count)| setup.set_in_hand(owner(color), kind, count));
        }
        setup.side_to_move = owner(self.side_to_move);
        setup.move_number = self.move_number;
        let image = |square| place(square, self.size());
        setup.lion_square = self.lion_square.map(image);
        setup.castling = self.castling.iter().copied().map(image).collect();
        setup.en_passant = self.en_passant.map(image);
        setup.halfmove_clock = self.halfmove_clock;
        setup
    }
}
