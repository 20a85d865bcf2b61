//! The initial proof and disproof numbers of a leaf, as in df-pn+.
//!
//! Each is a product of factors, one for each feature of the position. `shogi-train fit-mate` fits
//! the factors to how often a short search proves or disproves a mate, and writes `weights.rs`.

use shogi_core::raw::{Bitboard, Board, Face};

use super::hands;
use super::net::MatingNet;
use crate::mate::status::ProofNumbers;

/// The weights are logarithms, and adding this to one doubles its factor.
pub const OCTAVE: i32 = 32;
/// An estimate is at most two to this power.
const MAX_LOG2: i32 = 9;
/// What each of the defender's replies adds to the proof number, whatever the odds.
const REPLY_COST: u32 = 4;
/// Pawns in hand and checks beyond these counts make no more difference to the odds.
const USEFUL_PAWNS: u8 = 2;
const USEFUL_CHECKS: u32 = 12;

/// The number of features. The last `OWN_FEATURES` depend on who is to move.
pub const FEATURES: usize = 21;
const OWN_FEATURES: usize = 4;

/// How many times a position has each feature.
pub type Features = [u32; FEATURES];

/// For each feature, its weights in the proof number and in the disproof number.
pub struct Weights {
    pub attacker_to_move: [[i32; 2]; FEATURES],
    pub defender_to_move: [[i32; 2]; FEATURES],
}

/// The numbers of a position in which the attacker has `checks`, of which `captures` capture.
#[inline(always)]
pub fn attack(
    weights: &Weights,
    board: &Board,
    net: &MatingNet,
    checks: u32,
    captures: u32,
) -> ProofNumbers {
    let numbers = weigh(&weights.attacker_to_move, attack_features(board, net, checks, captures));
    ProofNumbers { disproof: numbers.disproof + checks, ..numbers }
}

/// The numbers of a position in which the defender is in check.
#[inline(always)]
pub fn defence(weights: &Weights, board: &Board, net: &MatingNet) -> ProofNumbers {
    let (features, replies) = defence_features(board, net);
    let numbers = weigh(&weights.defender_to_move, features);
    ProofNumbers { proof: numbers.proof + replies * REPLY_COST, ..numbers }
}

#[inline(always)]
pub fn attack_features(board: &Board, net: &MatingNet, checks: u32, captures: u32) -> Features {
    features(board, net, net.flights, [checks.min(USEFUL_CHECKS), captures, 0, 0])
}

/// The features, and about how many replies there are. Pins are ignored.
#[inline(always)]
pub fn defence_features(board: &Board, net: &MatingNet) -> (Features, u32) {
    let checkers = board.checkers();
    let gap = hands::gap(net.king, checkers);
    let takes = net.flights & board.side(net.attacker);
    let captures = if checkers.has_several() { 0 } else { guards(board, net, checkers) };
    let blocks = guards(board, net, gap);
    let drops = if board.hand(!net.attacker).is_empty() { 0 } else { gap.count() };
    let gives_major =
        (captures > 0 || takes.meets(checkers)) && checkers.meets(rooks(board) | bishops(board));
    let own = [takes.count(), captures, blocks, gives_major.into()];
    let replies = net.flights.count() + captures + blocks + drops;
    (features(board, net, net.flights - takes, own), replies)
}

/// In the order of the comments in `weights.rs`.
#[inline(always)]
fn features(
    board: &Board,
    net: &MatingNet,
    flights: Bitboard,
    own: [u32; OWN_FEATURES],
) -> Features {
    let (attackers, defenders) = (board.side(net.attacker), board.side(!net.attacker));
    let (neighbours, nearby) = (net.neighbours(), net.within_two_steps());
    let held = |face| u32::from(board.hand(net.attacker).count(face));
    [
        1,
        held(Face::PAWN).min(USEFUL_PAWNS.into()),
        held(Face::LANCE),
        held(Face::KNIGHT),
        held(Face::SILVER),
        held(Face::BISHOP),
        held(Face::ROOK),
        held(Face::GOLD),
        (rooks(board) & attackers).count(),
        (bishops(board) & attackers).count(),
        (nearby & attackers).count(),
        neighbours.count(),
        (neighbours & net.guarded).count(),
        (neighbours & defenders).count(),
        flights.count(),
        (nearby - neighbours - net.guarded - defenders).count(),
        net.king.seen_by(net.attacker).rank().into(),
        own[0],
        own[1],
        own[2],
        own[3],
    ]
}

#[inline(always)]
fn weigh(weights: &[[i32; 2]; FEATURES], features: Features) -> ProofNumbers {
    let (mut proof, mut disproof) = (0, 0);
    for (weight, count) in weights.iter().zip(features) {
        proof += weight[0] * count as i32;
        disproof += weight[1] * count as i32;
    }
    ProofNumbers { proof: power(proof), disproof: power(disproof) }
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
