//! The initial proof and disproof numbers of a leaf, as in df-pn+.
//!
//! Each is a product of factors, one for each feature of the position. The factors follow a
//! logistic fit of how often a short search proves or disproves a mate.

use std::ops::{Add, Mul};

use shogi_core::raw::{Bitboard, Board, Face};

use super::net::MatingNet;
use super::status::ProofNumbers;

/// The logarithms of the factors on the proof number and the disproof number. Adding [`OCTAVE`]
/// doubles a number.
#[derive(Clone, Copy)]
struct Weight(i32, i32);

const OCTAVE: i32 = 32;
/// An estimate is at most two to this power.
const MAX_LOG2: i32 = 9;

/// The weights of the features that both kinds of node have.
struct Weights {
    base: Weight,
    /// In the order of [`Face::IN_HAND`].
    in_hand: [Weight; 7],
    rook_on_board: Weight,
    bishop_on_board: Weight,
    /// An attacking piece within two steps of the king.
    attacker_nearby: Weight,
    /// A square next to the king: there are fewer on an edge.
    neighbour: Weight,
    guarded_neighbour: Weight,
    blocked_neighbour: Weight,
    flight: Weight,
    /// A square two steps from the king that is neither guarded nor blocked.
    open_square: Weight,
    /// Each rank that the king has advanced.
    rank: Weight,
}

const ATTACKER_TO_MOVE: Weights = Weights {
    base: Weight(126, 65),
    in_hand: [
        Weight(-2, 2),
        Weight(-1, 7),
        Weight(-1, 7),
        Weight(-8, 21),
        Weight(-2, 18),
        Weight(-14, 21),
        Weight(-12, 21),
    ],
    rook_on_board: Weight(-8, 17),
    bishop_on_board: Weight(-4, 9),
    attacker_nearby: Weight(-4, 3),
    neighbour: Weight(-5, 1),
    guarded_neighbour: Weight(2, 2),
    blocked_neighbour: Weight(8, -6),
    flight: Weight(11, -4),
    open_square: Weight(5, -2),
    rank: Weight(3, -6),
};
const CHECK: Weight = Weight(-3, 6);
const CAPTURING_CHECK: Weight = Weight(-7, 12);

const DEFENDER_TO_MOVE: Weights = Weights {
    base: Weight(117, 70),
    in_hand: [
        Weight(-2, 3),
        Weight(-2, 9),
        Weight(-2, 9),
        Weight(-11, 24),
        Weight(-7, 29),
        Weight(-20, 43),
        Weight(-15, 25),
    ],
    rook_on_board: Weight(-10, 17),
    bishop_on_board: Weight(-7, 11),
    attacker_nearby: Weight(-6, 5),
    neighbour: Weight(-2, -1),
    guarded_neighbour: Weight(-3, 7),
    blocked_neighbour: Weight(1, 0),
    flight: Weight(7, 1),
    open_square: Weight(5, -2),
    rank: Weight(4, -5),
};
const CAPTURE_BY_KING: Weight = Weight(23, -9);
const CAPTURE_OF_CHECKER: Weight = Weight(17, -10);
const BLOCK: Weight = Weight(11, -2);
const MAJOR_PIECE_GIVEN: Weight = Weight(14, -17);

/// What each of the defender's replies adds to the proof number, whatever the odds.
const REPLY_COST: u32 = 4;
/// Pawns in hand and checks beyond these counts make no more difference to the odds.
const USEFUL_PAWNS: u8 = 2;
const USEFUL_CHECKS: u32 = 12;

/// The numbers of a position in which the attacker has `checks`, of which `captures` capture.
#[inline(always)]
pub fn attack(board: &Board, net: &MatingNet, checks: u32, captures: u32) -> ProofNumbers {
    let weight = ATTACKER_TO_MOVE.weigh(board, net, net.flights)
        + CHECK * checks.min(USEFUL_CHECKS)
        + CAPTURING_CHECK * captures;
    ProofNumbers { proof: power(weight.0), disproof: power(weight.1) + checks }
}

/// The numbers of a position in which the defender is in check from `checkers`. Pins are ignored.
#[inline(always)]
pub fn defence(board: &Board, net: &MatingNet, checkers: Bitboard, gap: Bitboard) -> ProofNumbers {
    let defender = !net.attacker;
    let takes = net.flights & board.side(net.attacker);
    let captures = if checkers.has_several() { 0 } else { guards(board, net, checkers) };
    let blocks = guards(board, net, gap);
    let drops = if board.hand(defender).is_empty() { 0 } else { gap.count() };
    let gives_major =
        (captures > 0 || takes.meets(checkers)) && checkers.meets(rooks(board) | bishops(board));

    let weight = DEFENDER_TO_MOVE.weigh(board, net, net.flights - takes)
        + CAPTURE_BY_KING * takes.count()
        + CAPTURE_OF_CHECKER * captures
        + BLOCK * blocks
        + MAJOR_PIECE_GIVEN * gives_major.into();
    let replies = net.flights.count() + captures + blocks + drops;
    ProofNumbers { proof: power(weight.0) + replies * REPLY_COST, disproof: power(weight.1) }
}

impl Weights {
    #[inline(always)]
    fn weigh(&self, board: &Board, net: &MatingNet, flights: Bitboard) -> Weight {
        let (attackers, defenders) = (board.side(net.attacker), board.side(!net.attacker));
        let (neighbours, nearby) = (net.neighbours(), net.within_two_steps());
        let mut sum = self.base
            + self.rook_on_board * (rooks(board) & attackers).count()
            + self.bishop_on_board * (bishops(board) & attackers).count()
            + self.attacker_nearby * (nearby & attackers).count()
            + self.neighbour * neighbours.count()
            + self.guarded_neighbour * (neighbours & net.guarded).count()
            + self.blocked_neighbour * (neighbours & defenders).count()
            + self.flight * flights.count()
            + self.open_square * (nearby - neighbours - net.guarded - defenders).count()
            + self.rank * net.king.seen_by(net.attacker).rank().into();
        for (face, weight) in Face::IN_HAND.into_iter().zip(self.in_hand) {
            let count = board.hand(net.attacker).count(face);
            let useful = if face == Face::PAWN { count.min(USEFUL_PAWNS) } else { count };
            sum = sum + weight * useful.into();
        }
        sum
    }
}

/// The moves to `squares` of the defender's pieces other than the king.
#[inline(always)]
fn guards(board: &Board, net: &MatingNet, squares: Bitboard) -> u32 {
    let mut count = 0;
    for square in squares {
        count +=
            (board.attackers(square, !net.attacker, board.occupied()) - net.king.into()).count();
    }
    count
}

#[inline(always)]
fn rooks(board: &Board) -> Bitboard {
    board.like(Face::ROOK) | board.like(Face::DRAGON)
}

#[inline(always)]
fn bishops(board: &Board) -> Bitboard {
    board.like(Face::BISHOP) | board.like(Face::HORSE)
}

/// About two to the power of `logarithm` over [`OCTAVE`], and at least 1.
#[inline(always)]
fn power(logarithm: i32) -> u32 {
    let logarithm = logarithm.clamp(0, MAX_LOG2 * OCTAVE);
    (((OCTAVE + logarithm % OCTAVE) << (logarithm / OCTAVE)) / OCTAVE) as u32
}

impl Add for Weight {
    type Output = Weight;

    #[inline(always)]
    fn add(self, other: Weight) -> Weight {
        Weight(self.0 + other.0, self.1 + other.1)
    }
}

impl Mul<u32> for Weight {
    type Output = Weight;

    #[inline(always)]
    fn mul(self, count: u32) -> Weight {
        Weight(self.0 * count as i32, self.1 * count as i32)
    }
}
