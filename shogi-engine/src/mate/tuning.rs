//! What `shogi-train` needs to fit the initial proof numbers. It is no part of the API.

use shogi_core::raw::Board;

use super::board::MateBoard;
use super::board::standard::estimate::{self, Weights};
pub use super::board::standard::estimate::{FEATURES, Features, OCTAVE};
use super::board::standard::net::MatingNet;
use super::budget::Budget;
use super::dfpn::Dfpn;
use super::status::{Counting, MAX_PLIES, Role, Status};
use crate::{Control, Limits};

const TABLE_BYTES: usize = 1 << 20;

/// Weights that know nothing, so that the labels do not depend on an earlier fit.
const FLAT: Weights = {
    let mut weights = [[0; 2]; FEATURES];
    weights[0] = [3 * OCTAVE; 2];
    Weights { attacker_to_move: weights, defender_to_move: weights }
};

/// A leaf, and what a short search made of it.
#[derive(Debug)]
pub struct Sample {
    pub is_attackers_turn: bool,
    pub features: Features,
    pub has_mate: Option<bool>,
}

/// Searches `board` for `nodes`, with the side to move on `root` attacking. There is no sample if
/// the position is solved without a search, since it then needs no estimate.
pub fn sample(root: &Board, board: &Board, nodes: u64) -> Option<Sample> {
    let budget = Budget::new(&Limits::nodes(nodes), &Control::new());
    let mut dfpn = Dfpn::new(root, Counting::Strict, TABLE_BYTES, budget);
    dfpn.scratch.weights = &FLAT;
    let Status::Unknown(_) = dfpn.probe(board, MAX_PLIES) else { return None };
    let net = MatingNet::new(board, dfpn.attacker())?;
    let is_attackers_turn = dfpn.role(board) == Role::Attacker;
    let features = if is_attackers_turn {
        let checks = board.checks();
        let captures = checks.iter().filter(|mv| board.piece_at(mv.destination()).is_some());
        estimate::attack_features(board, &net, checks.len() as u32, captures.count() as u32)
    } else {
        estimate::defence_features(board, &net).0
    };
    Some(Sample { is_attackers_turn, features, has_mate: dfpn.has_mate(board, nodes) })
}
