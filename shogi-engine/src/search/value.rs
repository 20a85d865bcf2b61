//! The search's scale of values, on which wins and losses carry their distance.

use shogi_core::{Color, Outcome};

use crate::Score;

/// The longest line that is searched, in plies.
pub const MAX_PLY: usize = 128;

pub const DRAW: i32 = 0;
/// No static evaluation goes past this.
pub const MAX_EVAL: i32 = 20_000;
/// A line that wins if it is repeated or gains material for nothing. It is no proof, since the
/// loser can leave the cycle, so it ranks below every real win.
pub const CYCLE_WIN: i32 = 25_000;
const WIN: i32 = 32_000;
pub const INFINITE: i32 = WIN + 1;
const LONGEST_WIN: i32 = WIN - 2 * MAX_PLY as i32;

/// A win `ply` plies from the root.
pub const fn win_at(ply: usize) -> i32 {
    WIN - ply as i32
}

/// 1 if `color` won, -1 if it lost, and 0 for a draw.
pub fn sign(outcome: Outcome, color: Color) -> i32 {
    outcome.winner.map_or(0, |winner| if winner == color { 1 } else { -1 })
}

/// Whether `value` is a win or a loss, and not an evaluation.
pub const fn is_decisive(value: i32) -> bool {
    value.abs() > MAX_EVAL
}

/// Whether `value` comes from [`CYCLE_WIN`], for either side.
pub const fn is_from_cycle(value: i32) -> bool {
    is_decisive(value) && value.abs() < LONGEST_WIN
}

/// Counts the distance of a win or loss from a node `plies` further from the root.
pub const fn rebase(value: i32, plies: i32) -> i32 {
    if value.abs() >= LONGEST_WIN { value + value.signum() * plies } else { value }
}

/// The plies from the root to the end of the game, if `value` is a win or a loss.
pub const fn plies_to_end(value: i32) -> Option<usize> {
    if value.abs() >= LONGEST_WIN { Some((WIN - value.abs()) as usize) } else { None }
}

pub const fn score(value: i32) -> Score {
    match value {
        LONGEST_WIN.. => Score::WinIn((WIN - value) as u32),
        _ if value <= -LONGEST_WIN => Score::LossIn((WIN + value) as u32),
        _ => Score::Centipawns(value),
    }
}
