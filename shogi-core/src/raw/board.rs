//! The state of a 9x9 position, and how a move changes it.

use super::face::MOVE_CLASSES;
use super::{Bitboard, Face, Hand, PackedMove, PackedPiece, Square81, zobrist};
use crate::Color;

/// The pieces, the hands and the turn. Get one from [`Position::board`](crate::Position::board).
///
/// Checks and pins are worked out when asked for, so a move that is never searched costs little.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    key: u64,
    hands: [Hand; 2],
    by_color: [Bitboard; 2],
    by_move_class: [Bitboard; MOVE_CLASSES],
    squares: [Option<PackedPiece>; 81],
    side_to_move: Color,
}

impl Board {
    pub(crate) const EMPTY: Board = Board {
        key: 0,
        hands: [Hand::EMPTY; 2],
        by_color: [Bitboard::EMPTY; 2],
        by_move_class: [Bitboard::EMPTY; MOVE_CLASSES],
        squares: [None; 81],
        side_to_move: Color::Black,
    };

    /// Whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The piece on `square`.
    #[inline]
    pub fn piece_at(&self, square: Square81) -> Option<PackedPiece> {
        self.squares[square.index()]
    }

    /// The hand of `color`.
    #[inline]
    pub fn hand(&self, color: Color) -> Hand {
        self.hands[color.index()]
    }

    /// The pieces that the two players hold between them.
    #[inline]
    pub fn both_hands(&self) -> Hand {
        self.hands[0].sum(self.hands[1])
    }

    /// The squares that hold a piece.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares of `color`'s pieces.
    #[inline]
    pub fn side(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The squares of both players' pieces that move as `face` does. Golds come with the four
    /// promoted faces that move like them.
    #[inline]
    pub fn like(&self, face: Face) -> Bitboard {
        self.by_move_class[face.move_class()]
    }

    /// The square of `color`'s king, if there is one.
    #[inline]
    pub fn king(&self, color: Color) -> Option<Square81> {
        (self.like(Face::KING) & self.side(color)).first()
    }

    /// The hash of the board, the hands and the turn.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key ^ zobrist::hands(self.hands)
    }

    /// What [`key`](Board::key) would be after the legal move `mv`. A search can start to fetch
    /// that entry of its table before it makes the move.
    #[inline]
    pub fn key_after(&self, mv: PackedMove) -> u64 {
        let (us, to, mut hands) = (self.side_to_move, mv.destination(), self.hands);
        let mut key = self.key ^ zobrist::WHITE_TO_MOVE;
        let face = match mv.origin().and_then(|from| Some((self.piece_at(from)?, from))) {
            Some((piece, from)) => {
                key ^= zobrist::piece(piece, from);
                if let Some(victim) = self.piece_at(to) {
                    key ^= zobrist::piece(victim, to);
                    hands[us.index()].add(victim.face());
                }
                if mv.is_promotion() { piece.face().promoted() } else { piece.face() }
            }
            None => {
                hands[us.index()].remove(mv.face_of_drop());
                mv.face_of_drop()
            }
        };
        key ^ zobrist::piece(PackedPiece::new(us, face), to) ^ zobrist::hands(hands)
    }

    /// The hash of the board and the turn alone, to find positions that differ only in the hands.
    #[inline]
    pub fn key_without_hands(&self) -> u64 {
        self.key
    }

    /// Makes a legal move, and returns the piece that it captures.
    #[inline(always)]
    pub fn make(&mut self, mv: PackedMove) -> Option<PackedPiece> {
        let (us, to) = (self.side_to_move, mv.destination());
        let mut captured = None;
        if let Some(from) = mv.origin() {
            let before = self.piece_at(from)?;
            captured = self.piece_at(to);
            if let Some(victim) = captured {
                self.toggle(to, PackedPiece::new(!us, victim.face()));
                self.hands[us.index()].add(victim.face());
            }
            if mv.is_promotion() {
                self.remove(from, before);
                self.put(to, PackedPiece::new(us, before.face().promoted()));
            } else {
                self.shift(us, before, from, to);
            }
        } else {
            self.hands[us.index()].remove(mv.face_of_drop());
            self.put(to, PackedPiece::new(us, mv.face_of_drop()));
        }
        self.pass();
        captured
    }

    /// Takes back `mv`, which was the last move made and returned `captured`.
    #[inline(always)]
    pub fn unmake(&mut self, mv: PackedMove, captured: Option<PackedPiece>) {
        self.pass();
        let (us, to) = (self.side_to_move, mv.destination());
        let Some(from) = mv.origin() else {
            self.remove(to, PackedPiece::new(us, mv.face_of_drop()));
            self.hands[us.index()].add(mv.face_of_drop());
            return;
        };
        let Some(after) = self.piece_at(to) else { return };
        if mv.is_promotion() {
            self.remove(to, after);
            self.put(from, PackedPiece::new(us, after.face().unpromoted()));
        } else {
            self.shift(us, after, to, from);
        }
        if let Some(victim) = captured {
            self.put(to, victim);
            self.hands[us.index()].remove(victim.face());
        }
    }

    /// Gives the turn to the other player: a null move, or its undoing. Do not pass in check.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.side_to_move = !self.side_to_move;
        self.key ^= zobrist::WHITE_TO_MOVE;
    }

    /// The pieces with their squares, from the lowest index.
    #[inline]
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Square81, PackedPiece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The board turned round, with the colours swapped.
    pub(crate) fn flipped(&self) -> Board {
        let mut board = Board { hands: [self.hands[1], self.hands[0]], ..Board::EMPTY };
        for (square, piece) in self.pieces() {
            board.put(square.seen_by(Color::White), PackedPiece::new(!piece.color(), piece.face()));
        }
        board.with_side_to_move(!self.side_to_move)
    }

    /// The board with left and right swapped.
    pub(crate) fn mirrored(&self) -> Board {
        let mut board = Board { hands: self.hands, ..Board::EMPTY };
        self.pieces().for_each(|(square, piece)| board.put(square.mirrored(), piece));
        board.with_side_to_move(self.side_to_move)
    }

    #[inline]
    pub(crate) fn with_side_to_move(mut self, color: Color) -> Board {
        if self.side_to_move != color {
            self.pass();
        }
        self
    }

    /// Replaces the hand of `color`.
    #[inline]
    pub fn set_hand(&mut self, color: Color, hand: Hand) {
        self.hands[color.index()] = hand;
    }

    /// Puts `piece` on a square that is empty.
    #[inline(always)]
    pub(crate) const fn put(&mut self, square: Square81, piece: PackedPiece) {
        self.squares[square.index()] = Some(piece);
        self.toggle(square, piece);
    }

    /// Takes `piece` from the square that it is on.
    #[inline(always)]
    pub(crate) fn remove(&mut self, square: Square81, piece: PackedPiece) {
        self.squares[square.index()] = None;
        self.toggle(square, piece);
    }

    /// The same as removing and putting `piece`, with half the writes.
    #[inline(always)]
    fn shift(&mut self, owner: Color, piece: PackedPiece, from: Square81, to: Square81) {
        let both = Bitboard::from(from) ^ to.into();
        self.squares[from.index()] = None;
        self.squares[to.index()] = Some(piece);
        self.by_color[owner.index()] ^= both;
        self.by_move_class[piece.face().move_class()] ^= both;
        self.key ^= zobrist::piece(piece, from) ^ zobrist::piece(piece, to);
    }

    #[inline(always)]
    const fn toggle(&mut self, square: Square81, piece: PackedPiece) {
        self.by_color[piece.color().index()].toggle(square);
        self.by_move_class[piece.face().move_class()].toggle(square);
        self.key ^= zobrist::piece(piece, square);
    }
}
