//! The search's tuned numbers. Values are centipawns, and depths are plies.
//!
//! A move's surprisal is minus the logarithm of the probability that the move picker gives it.
//! The imbalance is the size of the evaluation, whichever side it favours.

use super::logarithm::log2;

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
            const WITH_POLICY: Parameters = Parameters { $($name: $value,)* };

            /// The name, range and value of each parameter.
            #[cfg(feature = "tuning")]
            pub fn each(&mut self) -> Vec<(&'static str, std::ops::RangeInclusive<i32>, &mut i32)> {
                vec![$((stringify!($name), $range, &mut self.$name),)*]
            }
        }
    };
}

parameters! {
    aspiration_window = 60 in 20..=200;
    /// Scores swing more when one side leads. The aspiration window and the razoring margin grow
    /// by this much for each 1,000 of imbalance.
    widening_percent = 110 in 0..=250;

    /// A node fails high if its evaluation is this far above beta for each ply of depth.
    reverse_futility_margin = 85 in 40..=250;
    reverse_futility_base = 50 in 0..=200;
    /// Taken off the margin at an improving node.
    reverse_futility_relief = 48 in 0..=150;
    reverse_futility_widening_percent = 45 in 0..=150;
    razor_base = 155 in 0..=900;
    razor_per_depth_squared = 130 in 50..=600;
    /// The null move is tried from this far below beta.
    null_move_margin = 35 in 0..=200;
    /// The null move is reduced by another ply for each lead of this size over beta.
    null_move_lead = 250 in 80..=600;

    futility_base = 100 in 0..=400;
    futility_per_depth = 157 in 50..=300;
    /// The futility margin shrinks by this much for each nat of a move's surprisal.
    futility_per_nat = 18 in 0..=80;
    /// Move-count pruning, in sixteenths of a move.
    move_count_base = 100 in 16..=144;
    move_count_per_depth_squared = 6 in 2..=16;
    move_count_improving_percent = 150 in 100..=250;
    /// The lower this is, the more the limit follows the evaluation's lead over alpha.
    move_count_lead = 950 in 500..=3_000;
    /// Policy pruning: a quiet move is skipped above this surprisal, in hundredths of a nat.
    quiet_surprisal_base = 345 in 150..=700;
    quiet_surprisal_per_depth = 62 in 10..=120;
    quiet_surprisal_improving = 70 in 0..=200;
    /// The same for a losing capture.
    capture_surprisal_base = 440 in 200..=900;
    capture_surprisal_per_depth = 88 in 20..=200;
    /// The same at the root, where an iteration that is deep enough searches every move.
    root_surprisal_base = 350 in 100..=900;
    root_surprisal_per_depth_squared = 14 in 3..=40;
    quiet_see_base = 360 in 0..=700;
    quiet_see_per_depth_squared = 30 in 0..=100;
    noisy_see_per_depth = 615 in 150..=1_000;
    /// A check may lose this much more than a capture.
    forcing_see_bonus = 350 in 0..=900;
    /// A check is extended if it loses no more than this.
    extension_see_margin = 150 in 0..=600;

    /// A capture counts as losing only if it loses more than this.
    losing_capture_margin = 180 in 0..=450;
    /// The weight of a quiet move's history beside its policy score, in 64ths.
    history_weight = 48 in 8..=128;
    /// The policy's shortlist reaches this far below the best move, in hundredths of a nat.
    shortlist_base = 200 in 100..=600;
    shortlist_per_depth = 35 in 0..=100;
    root_shortlist = 900 in 400..=2_000;

    /// Delta pruning: what a capture may gain in quiescence beyond its material.
    delta_margin = 220 in 0..=500;
    /// A stand pat above beta is drawn back towards it by this much.
    stand_pat_damping_percent = 33 in 0..=80;

    singular_margin_per_depth = 6 in 1..=15;

    /// The parts of a late move's reduction are in [`PLY`]s.
    reduction_base = 180 in -512..=1024;
    reduction_divisor = 205 in 130..=450;
    cut_node_reduction = 1050 in 0..=2560;
    not_improving_reduction = 1030 in 0..=2048;
    /// For a quiet move, where the table's move is a capture.
    tt_capture_reduction = 1060 in 0..=2048;
    /// Where the moves before it were easily refuted.
    many_cutoffs_reduction = 700 in 0..=2048;
    losing_capture_reduction = 400 in 0..=1536;
    reduction_per_nat = 200 in 0..=600;
    /// Where the evaluation is [`FAR`] below alpha. As far above it, this is taken off.
    shortfall_reduction = 500 in 0..=1280;
    /// The rest are taken off the reduction.
    pv_relief = 1500 in 0..=2560;
    root_relief = 750 in 0..=2560;
    /// For every move below the root.
    interior_relief = 0 in -512..=2560;
    noisy_relief = 1200 in 0..=2560;
    forcing_relief = 1050 in 0..=2560;
    evasion_relief = 250 in 0..=1536;
    /// For each 1,000 of imbalance.
    imbalance_relief = 430 in 0..=1024;
    /// A history score of this size is worth a ply of reduction.
    history_per_ply = 10_000 in 4_000..=24_000;

    history_bonus_per_depth = 800 in 150..=1_400;
    max_history_bonus = 2_550 in 800..=5_000;
    /// The share of the bonus that a move gets when every reply to it fails low.
    fail_low_bonus_percent = 85 in 0..=200;
    /// The history bonus for each centipawn of static evaluation that a quiet move gains.
    eval_gain_bonus = 8 in 0..=15;
    /// How much of the correction history is added to the static evaluation, in 4096ths.
    correction_weight = 44 in 0..=128;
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
/// After this many plies, or this many captures at one node, quiescence only recaptures.
pub const RECAPTURES_ONLY_AFTER: i32 = 5;
pub const MAX_QUIESCENCE_CAPTURES: i32 = 3;
/// An evaluation that is further than this from alpha counts as this far.
const FAR: i32 = 300;
/// A greater imbalance widens the margins no more than this one.
const MAX_IMBALANCE: i32 = 2_000;
/// The imbalance at which reductions are not adjusted for it.
const USUAL_IMBALANCE: i32 = 600;
/// The surprisals at which the futility margin and the reduction are those of a move without one.
const FUTILITY_SURPRISAL: i32 = 250;
const REDUCTION_SURPRISAL: i32 = 300;

impl Parameters {
    /// The values that the engine plays with, which depend on whether a policy orders the moves.
    pub const fn built_in(has_policy: bool) -> Parameters {
        if has_policy {
            Parameters::WITH_POLICY
        } else {
            // Where only the history tables order the moves, a late one is more often the best.
            Parameters { interior_relief: 900, ..Parameters::WITH_POLICY }
        }
    }

    pub(super) fn aspiration_width(&self, guess: i32) -> i32 {
        widened(self.aspiration_window, guess, self.widening_percent)
    }

    /// Razoring: a node that is this far below alpha gets only a quiescence search.
    pub(super) fn razor_margin(&self, depth: i32, eval: i32) -> i32 {
        let margin = self.razor_base + self.razor_per_depth_squared * depth * depth;
        widened(margin, eval, self.widening_percent)
    }

    pub(super) fn reverse_futility(&self, depth: i32, eval: i32, improving: bool) -> i32 {
        let margin = self.reverse_futility_base + self.reverse_futility_margin * depth
            - self.reverse_futility_relief * i32::from(improving);
        widened(margin.max(0), eval, self.reverse_futility_widening_percent)
    }

    pub(super) fn null_move_reduction(&self, depth: i32, lead: i32) -> i32 {
        3 + depth / 3 + (lead / self.null_move_lead).clamp(0, 3)
    }

    pub(super) fn futility_margin(&self, depth: i32, surprisal: Option<i32>) -> i32 {
        let doubt =
            surprisal.map_or(0, |it| self.futility_per_nat * (it - FUTILITY_SURPRISAL) / 100);
        (self.futility_base + self.futility_per_depth * depth - doubt).max(0)
    }

    /// Move-count pruning: quiet moves after this many are skipped, if a policy has ordered them.
    /// `lead` is the evaluation less alpha.
    pub(super) fn move_count_limit(&self, depth: i32, improving: bool, lead: i32) -> i32 {
        let sixteenths = self.move_count_base + self.move_count_per_depth_squared * depth * depth;
        let percent = if improving { self.move_count_improving_percent } else { 100 };
        let (scale, lead) = (self.move_count_lead, lead.clamp(-FAR, FAR));
        sixteenths * percent / 100 * (scale + lead) / (16 * (scale - lead))
    }

    pub(super) fn max_surprisal(&self, depth: i32, improving: bool, is_noisy: bool) -> i32 {
        if is_noisy {
            return self.capture_surprisal_base + self.capture_surprisal_per_depth * depth;
        }
        self.quiet_surprisal_base
            + self.quiet_surprisal_per_depth * depth
            + self.quiet_surprisal_improving * i32::from(improving)
    }

    pub(super) fn max_root_surprisal(&self, depth: i32) -> i32 {
        self.root_surprisal_base + self.root_surprisal_per_depth_squared * depth * depth
    }

    pub(super) fn shortlist(&self, depth: i32) -> i32 {
        self.shortlist_base + self.shortlist_per_depth * depth
    }

    /// SEE pruning: a quiet move that loses more than this is skipped.
    pub(super) fn quiet_see_threshold(&self, depth: i32) -> i32 {
        -self.quiet_see_base - self.quiet_see_per_depth_squared * depth * depth
    }

    /// The same for a capture or a check.
    pub(super) fn noisy_see_threshold(&self, depth: i32, is_forcing: bool) -> i32 {
        -self.noisy_see_per_depth * depth - self.forcing_see_bonus * i32::from(is_forcing)
    }

    /// The reduction of a late move, in [`PLY`]s, before its adjustments.
    pub(super) fn base_reduction(&self, depth: i32, move_count: i32) -> i32 {
        self.reduction_base + log2(depth) * log2(move_count) / self.reduction_divisor
    }

    /// The adjustment for the static evaluation, which is `None` in check.
    pub(super) fn eval_reduction(&self, eval: Option<i32>, alpha: i32) -> i32 {
        let Some(eval) = eval else { return -self.evasion_relief };
        self.shortfall_reduction * (alpha - eval).clamp(-FAR, FAR) / FAR
            - self.imbalance_relief * (eval.abs().min(MAX_IMBALANCE) - USUAL_IMBALANCE) / 1_000
    }

    pub(super) fn surprisal_reduction(&self, surprisal: Option<i32>) -> i32 {
        surprisal.map_or(0, |it| self.reduction_per_nat * (it - REDUCTION_SURPRISAL) / 100)
    }

    /// The reduction of a late move at the root, in whole plies.
    pub(super) fn root_reduction(
        &self,
        depth: i32,
        move_count: i32,
        surprisal: Option<i32>,
    ) -> i32 {
        let doubt = self.surprisal_reduction(surprisal);
        (self.base_reduction(depth, move_count) + doubt - self.root_relief) / PLY
    }

    pub(super) fn history_bonus(&self, depth: i32) -> i32 {
        (self.history_bonus_per_depth * depth - 80).min(self.max_history_bonus)
    }
}

/// `margin`, and `percent` more for each 1,000 by which `eval` favours either side.
fn widened(margin: i32, eval: i32, percent: i32) -> i32 {
    margin + margin * (eval.abs().min(MAX_IMBALANCE) * percent / 1_000) / 100
}

/// The move-count limit if only the history tables have ordered the moves.
pub const fn move_count_limit_without_policy(depth: i32, improving: bool) -> i32 {
    if improving { 10 + 4 * depth * depth } else { 4 + 2 * depth * depth }
}
