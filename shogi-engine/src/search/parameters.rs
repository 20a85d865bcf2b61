//! The search's tuned numbers. Values are centipawns, and depths are plies.

/// Reductions are worked out in this fraction of a ply.
pub const PLY: i32 = 1024;

/// Declares `Parameters`. Each has a value, and the range in which `shogi-train tune` may move it.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:literal in $range:expr;)*) => {
        /// The numbers that steer pruning, reductions and extensions.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Parameters {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Parameters {
            /// The values that the engine plays with.
            pub const BUILT_IN: Parameters = Parameters { $($name: $value,)* };

            /// The name, range and value of each parameter.
            #[cfg(feature = "tuning")]
            pub fn each(&mut self) -> Vec<(&'static str, std::ops::RangeInclusive<i32>, &mut i32)> {
                vec![$((stringify!($name), $range, &mut self.$name),)*]
            }
        }
    };
}

parameters! {
    aspiration_window = 65 in 20..=200;

    /// A node fails high if its evaluation is this far above beta for each ply of depth.
    reverse_futility_margin = 115 in 40..=250;
    razor_base = 400 in 100..=900;
    razor_per_depth_squared = 250 in 50..=600;
    /// The null move is reduced by another ply for each lead of this size over beta.
    null_move_lead = 250 in 80..=600;

    futility_base = 130 in 0..=400;
    futility_per_depth = 150 in 50..=300;
    /// Move-count pruning, in sixteenths of a move. The limit doubles at an improving node.
    move_count_base = 58 in 16..=112;
    move_count_per_depth_squared = 6 in 2..=16;
    quiet_see_base = 320 in 0..=700;
    quiet_see_per_depth_squared = 30 in 0..=100;
    noisy_see_per_depth = 630 in 150..=1_000;
    /// Delta pruning: what a capture may gain in quiescence beyond its material.
    delta_margin = 210 in 0..=500;

    singular_margin_per_depth = 7 in 1..=15;

    /// The parts of a late move's reduction are in [`PLY`]s.
    reduction_base = 100 in -512..=1024;
    reduction_divisor = 245 in 130..=450;
    cut_node_reduction = 1024 in 0..=2560;
    not_improving_reduction = 950 in 0..=2048;
    /// For a quiet move, where the table's move is a capture.
    tt_capture_reduction = 1024 in 0..=2048;
    /// Where the moves before it were easily refuted.
    many_cutoffs_reduction = 700 in 0..=2048;
    /// These three are taken off the reduction.
    pv_relief = 1300 in 0..=2560;
    noisy_relief = 1024 in 0..=2560;
    forcing_relief = 950 in 0..=2560;
    /// A history score of this size is worth a ply of reduction.
    history_per_ply = 10_500 in 4_000..=24_000;

    history_bonus_per_depth = 600 in 150..=1_000;
    max_history_bonus = 2_500 in 800..=5_000;
    /// The share of the bonus that a move gets when every reply to it fails low.
    fail_low_bonus_percent = 85 in 0..=200;
    /// The history bonus for each centipawn of static evaluation that a quiet move gains.
    eval_gain_bonus = 5 in 0..=15;
    /// How much of the correction history is added to the static evaluation, in 4096ths.
    correction_weight = 40 in 0..=128;
}

pub const ASPIRATION_MIN_DEPTH: i32 = 4;
/// The most plies by which repeated fail-highs at the root shorten the search that follows.
pub const MAX_FAIL_HIGH_REDUCTION: i32 = 3;
pub const REVERSE_FUTILITY_MAX_DEPTH: i32 = 8;
pub const RAZOR_MAX_DEPTH: i32 = 3;
pub const NULL_MOVE_MIN_DEPTH: i32 = 2;
/// Internal iterative reduction: from this depth, a PV or cut node with no table move is
/// searched a ply less.
pub const IIR_MIN_DEPTH: i32 = 4;
pub const FUTILITY_MAX_DEPTH: i32 = 7;
pub const SINGULAR_MIN_DEPTH: i32 = 6;
/// This many cutoffs by a node's children and their cousins count as many.
pub const MANY_CUTOFFS: i32 = 3;
/// After this many plies, quiescence only recaptures.
pub const RECAPTURES_ONLY_AFTER: i32 = 5;

impl Parameters {
    /// Razoring: a node that is this far below alpha gets only a quiescence search.
    pub(super) fn razor_margin(&self, depth: i32) -> i32 {
        self.razor_base + self.razor_per_depth_squared * depth * depth
    }

    pub(super) fn null_move_reduction(&self, depth: i32, lead: i32) -> i32 {
        3 + depth / 3 + (lead / self.null_move_lead).min(3)
    }

    pub(super) fn futility_margin(&self, depth: i32) -> i32 {
        self.futility_base + self.futility_per_depth * depth
    }

    /// Move-count pruning: quiet moves after this many are skipped, if a policy has ordered them.
    pub(super) fn move_count_limit(&self, depth: i32, improving: bool) -> i32 {
        let sixteenths = self.move_count_base + self.move_count_per_depth_squared * depth * depth;
        (sixteenths << i32::from(improving)) / 16
    }

    /// SEE pruning: a quiet move that loses more than this is skipped.
    pub(super) fn quiet_see_threshold(&self, depth: i32) -> i32 {
        -self.quiet_see_base - self.quiet_see_per_depth_squared * depth * depth
    }

    /// The reduction of a late move, in [`PLY`]s, before its adjustments.
    pub(super) fn base_reduction(&self, depth: i32, move_count: i32) -> i32 {
        self.reduction_base + log2(depth) * log2(move_count) / self.reduction_divisor
    }

    pub(super) fn history_bonus(&self, depth: i32) -> i32 {
        (self.history_bonus_per_depth * depth - 80).min(self.max_history_bonus)
    }
}

/// The move-count limit if only the history tables have ordered the moves.
pub const fn move_count_limit_without_policy(depth: i32, improving: bool) -> i32 {
    if improving { 10 + 4 * depth * depth } else { 4 + 2 * depth * depth }
}

/// 256 times the logarithm, linear between powers of two, and the same on every machine.
fn log2(number: i32) -> i32 {
    let whole = number.max(1).ilog2() as i32;
    256 * whole + ((number.max(1) << 8) >> whole) - 256
}
