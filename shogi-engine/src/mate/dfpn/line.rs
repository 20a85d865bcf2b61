//! Extracting the principal variation from a proof.

use std::cmp::Reverse;

use shogi_core::Square;

use super::Dfpn;
use crate::mate::board::MateBoard;
use crate::mate::status::{Counting, Role, Status};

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

/// A move, and the plies that follow it.
type Choice<B> = (<B as MateBoard>::Move, u16);

/// The line from `root`, which is proved to be mate in at most `plies`. Returns `None` if the
/// budget ends while searching again for a proof that the table has lost.
///
/// The table's lengths are only upper bounds. While there is time, a strictly counted line is
/// revised until it is as long as its bound, so that no other defence lasts longer.
pub fn read<B: MateBoard>(
    dfpn: &mut Dfpn<B>,
    root: &B,
    plies: u16,
    defence: Defence,
) -> Option<Vec<B::Move>> {
    // Each position so far, the length of its mate, and the move played in it.
    let mut trail: Vec<(B, u16, B::Move)> = Vec::new();
    let (mut board, mut plies) = (root.clone(), plies);
    let mut revisions = if dfpn.counting == Counting::Strict { MAX_REVISIONS } else { 0 };
    while plies > 0 {
        dfpn.budget.count_node();
        let choice = match dfpn.role(&board) {
            Role::Attacker => Some(quickest_check(dfpn, &board, plies)?),
            Role::Defender => longest_reply(dfpn, &board, plies, defence)?,
        };
        let length = choice.map_or(0, |(_, rest)| rest + 1);
        if length < plies
            && revisions > 0
            && !dfpn.budget.is_over()
            && let Some((previous, its_plies, _)) = trail.pop()
        {
            // The mate is shorter than was thought, so the move that led here may not be the best.
            dfpn.record_proof(&board, length);
            revisions -= 1;
            (board, plies) = (previous, its_plies);
            continue;
        }
        let Some((mv, rest)) = choice else { break };
        let next = board.after(mv);
        trail.push((board, length, mv));
        (board, plies) = (next, rest);
    }
    Some(trail.into_iter().map(|(_, _, mv)| mv).collect())
}

/// The check with the shortest known mate.
fn quickest_check<B: MateBoard>(dfpn: &mut Dfpn<B>, board: &B, plies: u16) -> Option<Choice<B>> {
    let known = |dfpn: &mut Dfpn<B>| {
        let rest = |mv| Some((mv, dfpn.probe(&board.after(mv), plies - 1).proof()?.plies));
        board.checks().into_iter().filter_map(rest).min_by_key(|&(_, rest)| rest)
    };
    known(dfpn).or_else(|| {
        dfpn.expand(board, plies).proof()?;
        known(dfpn)
    })
}

/// The reply that holds out longest, or `Some(None)` if the defender is mated.
fn longest_reply<B: MateBoard>(
    dfpn: &mut Dfpn<B>,
    board: &B,
    plies: u16,
    defence: Defence,
) -> Option<Option<Choice<B>>> {
    let gap = board.gap();
    let mut replies = Vec::new();
    for mv in board.legal_moves() {
        let (mut next, square) = (board.after(mv), mv.into().destination());
        let may_be_free = dfpn.counting == Counting::Relaxed && gap.contains(&square);
        if !(may_be_free && has_free_capture(dfpn, &mut next, square, plies)) {
            replies.push((mv, dfpn.search(&next, plies - 1).proof()?.plies));
        }
    }
    loop {
        let Some((mv, rest)) = replies.iter_mut().min_by_key(|(_, rest)| Reverse(*rest)) else {
            return Some(None);
        };
        if defence == Defence::LongestKnown || *rest == 1 {
            return Some(Some((*mv, *rest)));
        }
        match dfpn.search(&board.after(*mv), *rest - 2) {
            Status::Proven(shorter) => *rest = shorter.plies,
            Status::Disproven(_) => return Some(Some((*mv, *rest))),
            Status::Unknown(_) => return None,
        }
    }
}

/// Whether the table knows a mate in `plies` after the piece on `square` is taken and handed back.
fn has_free_capture<B: MateBoard>(
    dfpn: &mut Dfpn<B>,
    board: &mut B,
    square: Square,
    plies: u16,
) -> bool {
    board.checking_captures(square).into_iter().any(|mv| {
        let mut next = board.clone();
        next.make_returning(mv);
        dfpn.probe(&next, plies).proof().is_some()
    })
}
