//! Judging an attempt at a mate puzzle with the solver, so that any forced mate counts.

use serde::Serialize;
use shogi_core::{Move, Position, Rules};
use shogi_engine::Limits;
use shogi_engine::mate::{Solver, Verdict};
use shogi_variants::AnyPosition;

use crate::Answer;
use crate::line::Line;

const HASH_MEGABYTES: usize = 16;
/// The node limit for each defence. A puzzle's own solution needs a few hundred.
const NODES: u64 = 200_000;

/// The result of the attacker's last move.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Judgement {
    Mate,
    NotCheck,
    /// Mate is still forced, and `reply` holds out longest.
    Holds {
        reply: Move,
    },
    Escapes {
        reply: Move,
    },
    /// The solver ran out of nodes after `reply`.
    Unproved {
        reply: Move,
    },
}

pub fn judge(line: &Line) -> Answer<Judgement> {
    let position = standard(line)?;
    if !position.is_check() {
        return Ok(Judgement::NotCheck);
    }
    let mut longest = None;
    for &reply in position.legal_moves().iter() {
        let mut after = position.clone();
        after.play(reply)?;
        match verdict(&after) {
            Verdict::Mate(mate) => longest = longest.max(Some((mate.len(), reply))),
            Verdict::NoMate => return Ok(Judgement::Escapes { reply }),
            Verdict::Unknown => return Ok(Judgement::Unproved { reply }),
        }
    }
    Ok(longest.map_or(Judgement::Mate, |(_, reply)| Judgement::Holds { reply }))
}

/// Finds a mate from the last position of `line`.
pub fn solve(line: &Line) -> Answer<Vec<Move>> {
    Ok(verdict(&standard(line)?).line().ok_or("the solver finds no mate here")?.to_vec())
}

fn verdict(position: &Position) -> Verdict {
    Solver::with_hash_megabytes(HASH_MEGABYTES).solve(position, Limits::nodes(NODES)).verdict
}

fn standard(line: &Line) -> Answer<Position> {
    match line.game()?.position() {
        AnyPosition::Standard(position) => Ok(position.clone()),
        AnyPosition::Variant(_) => Err("the solver is for standard shogi only".into()),
    }
}
