//! Reading a mating line out of a proof.

use std::cmp::Reverse;

use shogi_core::raw::{Bitboard, Board, PackedMove};

use super::finding::{Finding, Role};
use super::search::Search;

/// The most times that a line is taken back. A table that keeps forgetting could go on for ever.
const MAX_REVISIONS: u32 = 20_000;

/// How far the lengths in the table are taken on trust.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Defence {
    /// The defender picks the reply whose known mate is longest.
    Plausible,
    /// The reply is also searched for a shorter mate, so that it is truly the longest.
    Best,
}

/// The line from `root`, which is proved to be mate in at most `plies`. There is none if the
/// budget ends during a search, as for a proof that the table has forgotten.
///
/// The table's lengths are only upper bounds. While there is time the line is revised until it
/// meets its own bound, so that no other defence lasts longer.
pub fn read(
    search: &mut Search,
    root: &Board,
    plies: u16,
    defence: Defence,
) -> Option<Vec<PackedMove>> {
    // Each position so far, the length of its mate, and the move played in it.
    let mut trail: Vec<(Board, u16, PackedMove)> = Vec::new();
    let (mut board, mut plies) = (*root, plies);
    let mut revisions = 0;
    while plies > 0 {
        search.budget.count_node();
        let choice = match search.role(&board) {
            Role::Attacker => Some(quickest_check(search, &board, plies)?),
            Role::Defender if !board.has_moves() => None,
            Role::Defender => Some(longest_reply(search, &board, plies, defence)?),
        };
        let length = choice.map_or(0, |(_, rest)| rest + 1);
        if length < plies
            && revisions < MAX_REVISIONS
            && !search.budget.is_over()
            && let Some((previous, its_plies, _)) = trail.pop()
        {
            // The mate is shorter than was thought, so the move that led here may not be the best.
            search.note_mate(&board, length);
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
fn quickest_check(search: &mut Search, board: &Board, plies: u16) -> Option<(PackedMove, u16)> {
    let known = |search: &mut Search| {
        let mates = checks(board)
            .into_iter()
            .filter_map(|mv| Some((mv, length(search.glance(&after(board, mv), plies - 1))?)));
        mates.min_by_key(|&(_, rest)| rest)
    };
    known(search).or_else(|| {
        length(search.settle_again(board, plies))?;
        known(search)
    })
}

/// The reply that holds out longest, and the plies that follow it.
fn longest_reply(
    search: &mut Search,
    board: &Board,
    plies: u16,
    defence: Defence,
) -> Option<(PackedMove, u16)> {
    let mut moves = Vec::new();
    board.generate(Bitboard::FULL, |set| set.for_each(|mv| moves.push(mv)));
    let mut replies = Vec::new();
    for mv in moves {
        replies.push((mv, length(search.settle(&after(board, mv), plies - 1))?));
    }
    loop {
        let (mv, rest) = replies.iter_mut().min_by_key(|(_, rest)| Reverse(*rest))?;
        if defence == Defence::Plausible || *rest == 1 {
            return Some((*mv, *rest));
        }
        match search.settle(&after(board, *mv), *rest - 2) {
            Finding::Mate(shorter) => *rest = shorter.plies,
            Finding::Escape(_) => return Some((*mv, *rest)),
            Finding::Open(_) => return None,
        }
    }
}

fn length(finding: Finding) -> Option<u16> {
    match finding {
        Finding::Mate(mate) => Some(mate.plies),
        _ => None,
    }
}
