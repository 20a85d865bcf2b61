//! A position of mini as bitboards.

use shogi_core::backend::{GOLDEN_RATIO, scramble};
use shogi_core::raw::{Face, Hand};
use shogi_core::{Color, Rules};
use shogi_variants::{Variant, VariantPosition};

use super::attacks;
use super::moves::{HAND, MiniMove};
use super::squares::{self, Bitboard};

/// The faces that a hand holds.
pub const HELD: [Face; 5] = [Face::PAWN, Face::SILVER, Face::GOLD, Face::BISHOP, Face::ROOK];
/// A set has this many pieces of each kind.
const PER_KIND: u8 = 2;

/// The Zobrist keys, by colour, face and square.
static KEYS: [[[u64; 32]; 16]; 2] = {
    let (mut keys, mut index) = ([[[0; 32]; 16]; 2], 0);
    while index < 2 * 16 * 32 {
        let seed = GOLDEN_RATIO.wrapping_mul(index as u64 + 1);
        keys[index / 512][index / 32 % 16][index % 32] = scramble(seed);
        index += 1;
    }
    keys
};
const TURN_KEY: u64 = scramble(!0);

/// It has one king on each side, and no more pieces than a set. It is small enough to copy.
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations, reason = "it is public for the trainer alone")]
pub struct MiniBoard {
    by_face: [Bitboard; 16],
    by_color: [Bitboard; 2],
    /// By the source of a move. An empty square keeps whatever it had.
    faces: [Face; 32],
    hands: [Hand; 2],
    /// The key of the board and the turn.
    board_key: u64,
    /// The sum of a key for each piece in hand.
    hands_key: u64,
    checkers: Bitboard,
    turn: Color,
}

impl MiniBoard {
    /// `position`, if it has the rules of the built-in `mini`, two kings and the pieces of one set.
    pub fn new(position: &VariantPosition) -> Option<MiniBoard> {
        if *position.variant() != Variant::mini() {
            return None;
        }
        let mut board = MiniBoard {
            by_face: [0; 16],
            by_color: [0; 2],
            faces: [Face::PAWN; 32],
            hands: [Hand::EMPTY; 2],
            board_key: 0,
            hands_key: 0,
            checkers: 0,
            turn: Color::Black,
        };
        board.faces[HAND..].copy_from_slice(&Face::IN_HAND);
        let mut used = [0; 8];
        let mut take = |kind| {
            let face = Face::new(kind)?;
            used[face.unpromoted().index()] += 1;
            (used[face.unpromoted().index()] <= PER_KIND).then_some(face)
        };
        for (square, piece) in position.pieces() {
            board.toggle(piece.color, take(piece.kind)?, squares::number(square)?);
        }
        for color in Color::ALL {
            for (kind, count) in position.hand(color) {
                for _ in 0..count {
                    board.hold(color, take(kind)?);
                }
            }
        }
        if Color::ALL.iter().any(|&it| (board.like(Face::KING) & board.side(it)).count_ones() != 1)
        {
            return None;
        }
        if position.side_to_move() == Color::White {
            board.change_turn();
        }
        board.checkers = board.checkers_of(board.turn);
        (board.checkers_of(!board.turn) == 0).then_some(board)
    }

    #[inline(always)]
    pub(crate) fn turn(&self) -> Color {
        self.turn
    }

    #[inline(always)]
    pub(crate) fn like(&self, face: Face) -> Bitboard {
        self.by_face[face.index()]
    }

    #[inline(always)]
    pub(crate) fn side(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> usize {
        squares::first(self.like(Face::KING) & self.side(color))
    }

    /// The face on an occupied square, or at the source of a move.
    #[inline(always)]
    pub(crate) fn face(&self, source: usize) -> Face {
        self.faces[source % 32]
    }

    /// The face that the piece has after `mv`.
    #[inline(always)]
    pub(crate) fn arriving(&self, mv: MiniMove) -> Face {
        let face = self.face(mv.source());
        if mv.is_promotion() { face.promoted() } else { face }
    }

    #[inline(always)]
    pub(crate) fn victim(&self, mv: MiniMove) -> Option<Face> {
        let to = mv.destination();
        (squares::has(self.occupied(), to) != 0).then_some(self.face(to))
    }

    #[inline(always)]
    pub(crate) fn hand(&self, color: Color) -> Hand {
        self.hands[color.index()]
    }

    #[inline(always)]
    pub(crate) fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// The key without the hands, and the whole key.
    #[inline(always)]
    pub(crate) fn keys(&self) -> (u64, u64) {
        (self.board_key, self.board_key ^ self.hands_key)
    }

    /// The whole key after `mv`.
    #[inline(always)]
    pub(super) fn key_after(&self, mv: MiniMove) -> u64 {
        let (us, face, to) = (self.turn, self.face(mv.source()), mv.destination());
        let mut board = self.board_key ^ TURN_KEY ^ piece_key(us, self.arriving(mv), to);
        if mv.is_drop() {
            return board ^ self.hands_key.wrapping_sub(piece_key(us, face, HAND));
        }
        board ^= piece_key(us, face, mv.source());
        let Some(victim) = self.victim(mv) else { return board ^ self.hands_key };
        board
            ^ piece_key(!us, victim, to)
            ^ self.hands_key.wrapping_add(piece_key(us, victim.unpromoted(), HAND))
    }

    #[inline(always)]
    pub(crate) fn bishops(&self) -> Bitboard {
        self.like(Face::BISHOP) | self.like(Face::HORSE)
    }

    #[inline(always)]
    pub(crate) fn rooks(&self) -> Bitboard {
        self.like(Face::ROOK) | self.like(Face::DRAGON)
    }

    #[inline(always)]
    pub(crate) fn golds(&self) -> Bitboard {
        self.like(Face::GOLD) | self.like(Face::TOKIN) | self.like(Face::PROMOTED_SILVER)
    }

    /// The pieces of `color` that attack `square`, if `occupied` are the squares that block.
    #[inline(always)]
    pub(crate) fn attackers(&self, square: usize, color: Color, occupied: Bitboard) -> Bitboard {
        let steps = |face| attacks::steps(!color, face, square);
        let like_kings = self.like(Face::KING) | self.like(Face::HORSE) | self.like(Face::DRAGON);
        let attackers = steps(Face::PAWN) & self.like(Face::PAWN)
            | steps(Face::SILVER) & self.like(Face::SILVER)
            | steps(Face::GOLD) & self.golds()
            | steps(Face::KING) & like_kings
            | attacks::bishop(square, occupied) & self.bishops()
            | attacks::rook(square, occupied) & self.rooks();
        attackers & self.side(color)
    }

    /// The pieces of either side that alone stand between the king of `color` and an enemy slider.
    #[inline(always)]
    pub(crate) fn blockers(&self, color: Color) -> Bitboard {
        let king = self.king(color);
        let aiming =
            attacks::bishop(king, 0) & self.bishops() | attacks::rook(king, 0) & self.rooks();
        squares::each(aiming & self.side(!color)).fold(0, |blockers, slider| {
            let between = attacks::between(king, slider) & self.occupied();
            blockers | if between & between.wrapping_sub(1) == 0 { between } else { 0 }
        })
    }

    /// The position after a legal move.
    #[inline(always)]
    pub(super) fn after(mut self, mv: MiniMove) -> MiniBoard {
        self.play(mv);
        self
    }

    #[inline(always)]
    pub(super) fn play(&mut self, mv: MiniMove) {
        let (us, face, arriving) = (self.turn, self.face(mv.source()), self.arriving(mv));
        if mv.is_drop() {
            self.hands[us.index()] = self.hand(us).minus(face);
            self.hands_key = self.hands_key.wrapping_sub(piece_key(us, face, HAND));
        } else {
            self.toggle(us, face, mv.source());
            if let Some(victim) = self.victim(mv) {
                self.toggle(!us, victim, mv.destination());
                self.hold(us, victim.unpromoted());
            }
        }
        self.toggle(us, arriving, mv.destination());
        self.change_turn();
        self.checkers = self.checkers_of(!us);
    }

    /// Gives the turn to the other side.
    #[inline(always)]
    pub(super) fn change_turn(&mut self) {
        self.turn = !self.turn;
        self.board_key ^= TURN_KEY;
    }

    #[inline(always)]
    fn checkers_of(&self, color: Color) -> Bitboard {
        self.attackers(self.king(color), !color, self.occupied())
    }

    /// Puts a piece on an empty square, or takes it off.
    #[inline(always)]
    fn toggle(&mut self, color: Color, face: Face, square: usize) {
        self.by_face[face.index()] ^= 1 << square;
        self.by_color[color.index()] ^= 1 << square;
        self.faces[square % 32] = face;
        self.board_key ^= piece_key(color, face, square);
    }

    #[inline(always)]
    fn hold(&mut self, color: Color, face: Face) {
        self.hands[color.index()] = self.hand(color).plus(face);
        self.hands_key = self.hands_key.wrapping_add(piece_key(color, face, HAND));
    }
}

#[inline(always)]
fn piece_key(color: Color, face: Face, place: usize) -> u64 {
    KEYS[color.index()][face.index()][place % 32]
}
