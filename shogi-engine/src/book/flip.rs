//! Flipping a position and its moves: the board is rotated and the colours are swapped.

use shogi_core::{Color, Move, Piece, Position, Rules, Setup, Size, Square};

use super::Entry;

pub fn setup(position: &Position) -> Setup {
    let mut setup = Setup::empty(Size::STANDARD);
    for (place, piece) in position.pieces() {
        let piece = Piece::new(!piece.color, piece.kind);
        setup.set_piece_at(square(place), Some(piece)).expect("the boards have one size");
    }
    for color in Color::ALL {
        position.hand(color).for_each(|(kind, count)| setup.set_in_hand(!color, kind, count));
    }
    setup.side_to_move = !position.side_to_move();
    setup
}

pub fn entry(entry: &Entry) -> Entry {
    Entry { mv: mv(entry.mv), reply: entry.reply.map(mv), ..*entry }
}

fn mv(mv: Move) -> Move {
    match mv {
        Move::Board { from, to, promote } => {
            Move::Board { from: square(from), to: square(to), promote }
        }
        Move::Drop { kind, to } => Move::Drop { kind, to: square(to) },
        _ => unreachable!("a book holds only legal moves of standard shogi"),
    }
}

fn square(square: Square) -> Square {
    Square::new(10 - square.file(), 10 - square.rank()).expect("the square is on the 9x9 board")
}
