//! The search's tuned numbers. Values are centipawns, and depths are plies.

/// Reductions are worked out in this fraction of a ply.
pub const PLY: i32 = 1024;

pub const ASPIRATION_FROM_DEPTH: i32 = 4;
pub const ASPIRATION_WINDOW: i32 = 70;

/// A node fails high if its evaluation is this far above beta for each ply of depth.
pub const REVERSE_FUTILITY_MARGIN: i32 = 115;
pub const REVERSE_FUTILITY_MAX_DEPTH: i32 = 8;

pub const NULL_MOVE_MIN_DEPTH: i32 = 2;
pub const fn null_move_reduction(depth: i32, lead: i32) -> i32 {
    let for_lead = lead / 250;
    3 + depth / 3 + if for_lead < 3 { for_lead } else { 3 }
}

/// Internal iterative reduction: from this depth, a node with no table move is searched a ply less.
pub const IIR_MIN_DEPTH: i32 = 4;

/// Move-count pruning: quiet moves after this many are skipped, if a policy has ordered them.
pub const fn move_count_limit(depth: i32, improving: bool) -> i32 {
    if improving { 4 + depth * depth } else { 2 + depth * depth / 2 }
}

/// The same if only the history tables have ordered them.
pub const fn move_count_limit_without_policy(depth: i32, improving: bool) -> i32 {
    if improving { 10 + 4 * depth * depth } else { 4 + 2 * depth * depth }
}

pub const FUTILITY_MAX_DEPTH: i32 = 7;
pub const fn futility_margin(depth: i32) -> i32 {
    130 + 140 * depth
}

/// Razoring: a node that is far below alpha gets only a quiescence search.
pub const RAZOR_MAX_DEPTH: i32 = 3;
pub const fn razor_margin(depth: i32) -> i32 {
    400 + 250 * depth * depth
}

/// SEE pruning: a quiet move that loses more than this is skipped.
pub const fn quiet_see_threshold(depth: i32) -> i32 {
    -300 - 30 * depth * depth
}

/// The same for a capture or a check.
pub const fn noisy_see_threshold(depth: i32) -> i32 {
    -500 * depth
}

pub const SINGULAR_MIN_DEPTH: i32 = 6;
pub const SINGULAR_MARGIN_PER_PLY: i32 = 5;

/// The reduction of a late move, in [`PLY`]s, before its adjustments.
pub fn base_reduction(depth: i32, move_count: i32) -> i32 {
    PLY / 4 + log2(depth) * log2(move_count) / 250
}

/// A history score of this size is worth a ply of reduction.
pub const HISTORY_PER_PLY: i32 = 10_000;

pub const fn history_bonus(depth: i32) -> i32 {
    let bonus = 500 * depth - 80;
    if bonus < 2000 { bonus } else { 2000 }
}

/// Delta pruning: what a capture may gain in quiescence beyond its material.
pub const DELTA_MARGIN: i32 = 150;
/// After this many plies, quiescence only recaptures.
pub const RECAPTURES_ONLY_AFTER: i32 = 5;

/// 256 times the logarithm, linear between powers of two, and the same on every machine.
fn log2(number: i32) -> i32 {
    let whole = number.max(1).ilog2() as i32;
    256 * whole + ((number.max(1) << 8) >> whole) - 256
}
