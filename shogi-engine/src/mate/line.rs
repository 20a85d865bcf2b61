//! Extracting the principal variation from a proof.

use std::cmp::Reverse;

use shogi_core::raw::{Bitboard, Board, PackedMove};

use super::dfpn::Dfpn;
use super::status::{Role, Status};

/// The limit on backtracking, which could go on for ever if the table keeps losing entries.
const MAX_REVISIONS: u32 = 20_000;

/// How the defender's reply is chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Defence {
    /// The defender picks the reply whose known mate is longest.
    LongestKnown,
    /// The reply is also searched for a shorter mate, so that it is truly the longest.
    LongestProved,
}

/// The line from `root`, which is proved to be mate in at most `plies`. Returns `None` if the
/// budget ends while searching again for a proof that the table has lost.
///
/// The table's lengths are only upper bounds. While there is time, the line is revised until it is
/// as long as its bound, so that no other defence lasts longer.
pub fn read(
    dfpn: &mut Dfpn,
    root: &Board,
    plies: u16,
    defence: Defence,
) -> Option<Vec<PackedMove>> {
    // Each position so far, the length of its mate, and the move played in it.
    let mut trail: Vec<(Board, u16, PackedMove)> = Vec::new();
    let (mut board, mut plies) = (*root, plies);
    let mut revisions = 0;
    while plies > 0 {
        dfpn.budget.count_node();
        let choice = match dfpn.role(&board) {
            Role::Attacker => Some(quickest_check(dfpn, &board, plies)?),
            Role::Defender if !board.has_moves() => None,
            Role::Defender => Some(longest_reply(dfpn, &board, plies, defence)?),
        };
        let length = choice.map_or(0, |(_, rest)| rest + 1);
        if length < plies
            && revisions < MAX_REVISIONS
            && !dfpn.budget.is_over()
            && let Some((previous, its_plies, _)) = trail.pop()
        {
            // The mate is shorter than was thought, so the move that led here may not be the best.
            dfpn.record_proof(&board, length);
            revisions += 1;
            (board, plies) = (previous, its_plies);
            continue;
        }
        let Some((mv, rest)) = choice else { break };
        trail.push((board, length, mv));
        (board, plies) = (after(&board, mv), rest);
    }
    Some(trail.into_iter().map(|(_, _, mv)| mv).collect())
}

pub fn checks(board: &Board) -> Vec<PackedMove> {
    let mut moves = Vec::new();
    board.generate_checks(|set| set.for_each(|mv| moves.push(mv)));
    moves
}

pub fn after(board: &Board, mv: PackedMove) -> Board {
    let mut next = *board;
    next.make(mv);
    next
}

/// The check with the shortest known mate, and the plies that follow it.
fn quickest_check(dfpn: &mut Dfpn, board: &Board, plies: u16) -> Option<(PackedMove, u16)> {
    let known = |dfpn: &mut Dfpn| {
        let mates = checks(board)
            .into_iter()
            .filter_map(|mv| Some((mv, length(dfpn.probe(&after(board, mv), plies - 1))?)));
        mates.min_by_key(|&(_, rest)| rest)
    };
    known(dfpn).or_else(|| {
        length(dfpn.expand(board, plies))?;
        known(dfpn)
    })
}

/// The reply that holds out longest, and the plies that follow it.
fn longest_reply(
    dfpn: &mut Dfpn,
    board: &Board,
    plies: u16,
    defence: Defence,
) -> Option<(PackedMove, u16)> {
    let mut moves = Vec::new();
    board.generate(Bitboard::FULL, |set| set.for_each(|mv| moves.push(mv)));
    let mut replies = Vec::new();
    for mv in moves {
        replies.push((mv, length(dfpn.search(&after(board, mv), plies - 1))?));
    }
    loop {
        let (mv, rest) = replies.iter_mut().min_by_key(|(_, rest)| Reverse(*rest))?;
        if defence == Defence::LongestKnown || *rest == 1 {
            return Some((*mv, *rest));
        }
        match dfpn.search(&after(board, *mv), *rest - 2) {
            Status::Proven(shorter) => *rest = shorter.plies,
            Status::Disproven(_) => return Some((*mv, *rest)),
            Status::Unknown(_) => return None,
        }
    }
}

fn length(status: Status) -> Option<u16> {
    match status {
        Status::Proven(mate) => Some(mate.plies),
        _ => None,
    }
}
