//! Pentanomial statistics, for a match in which each opening is played with both colours.
//!
//! The two games of an opening are not independent: a lopsided opening tends to give each engine
//! one win. So the unit here is the pair, which has five possible results.

use super::statistics::{Z_95, elo};
use super::{Decision, Elo, Sprt, Tally};

/// How often to halve an interval. That reaches the precision of an `f64`.
const BISECTIONS: u32 = 60;

/// One engine's results against another, counted by pairs of games with the same opening.
///
/// ```
/// use shogi_engine::matches::PairedTally;
///
/// // In most pairs, each engine won one game.
/// let results = PairedTally { pairs: [5, 0, 75, 0, 20], ..PairedTally::default() };
/// assert_eq!(results.score(), 0.575);
/// assert_eq!(results.elo().to_string(), "+53 [+20,+88]");
/// ```
#[doc(alias = "pentanomial")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PairedTally {
    /// The number of pairs in which the engine scored 0, ½, 1, 1½ and 2 points.
    pub pairs: [u32; 5],
    /// The games whose opening has not been played with the other colour.
    pub unpaired: Tally,
}

/// Results that gave the same share of the points.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// How many times the result occurred.
    pub count: f64,
    /// The games in one result: 2 for a pair, or else 1.
    pub games: f64,
    /// The share of the points, from 0 to 1.
    pub score: f64,
}

impl PairedTally {
    /// The number of games.
    pub fn games(self) -> u64 {
        2 * self.pairs.map(u64::from).iter().sum::<u64>() + self.unpaired.games()
    }

    /// The share of the points, from 0 to 1. Before the first game it is a half.
    pub fn score(self) -> f64 {
        let points: f64 = self.samples().map(|it| it.count * it.games * it.score).sum();
        if self.games() == 0 { 0.5 } else { points / self.games() as f64 }
    }

    /// The difference in strength.
    ///
    /// The interval holds each difference that a likelihood-ratio test does not reject. It works
    /// even if all pairs ended alike. An unpaired game counts as half a pair.
    pub fn elo(self) -> Elo {
        let score = self.score();
        let is_rejected = |other| -2.0 * self.log_likelihood(other) > Z_95 * Z_95;
        let [low, high] = [0.0, 1.0].map(|end| elo(bisect(score, end, is_rejected)));
        Elo { estimate: elo(score), low, high }
    }

    pub(super) fn samples(self) -> impl Iterator<Item = Sample> + Clone {
        let Tally { wins, losses, draws } = self.unpaired;
        let pairs = self.pairs.into_iter().zip([0.0, 0.25, 0.5, 0.75, 1.0]).map(|it| (it, 2.0));
        let singles = [(losses, 0.0), (draws, 0.5), (wins, 1.0)].map(|it| (it, 1.0));
        let counted = pairs.chain(singles).filter(|&((count, _), _)| count > 0);
        counted.map(|((count, score), games)| Sample { count: count.into(), games, score })
    }

    /// The log-likelihood of the results under the likeliest distribution whose mean is
    /// `expected`, less that under their own distribution.
    ///
    /// That distribution divides each observed frequency by `1 + lambda * (score - expected)`, and
    /// gives what is left to a score of 0 or 1. This finds the Lagrange multiplier `lambda`.
    fn log_likelihood(self, expected: f64) -> f64 {
        let terms = self.samples().map(|it| (it.count * it.games / 2.0, it.score - expected));
        let slope = |lambda: f64| -> f64 {
            terms.clone().map(|(weight, gap)| weight * gap / (1.0 + lambda * gap)).sum()
        };
        let end = if slope(0.0) > 0.0 { 1.0 / expected } else { 1.0 / (expected - 1.0) };
        // An end of the scale leaves `lambda` unbounded, and no interval extends past it anyway.
        let end = end.clamp(-1e12, 1e12);
        let lambda = bisect(0.0, end, |lambda| slope(lambda) * end <= 0.0);
        -terms.map(|(weight, gap)| weight * (lambda * gap).ln_1p()).sum::<f64>()
    }
}

/// The last point on the way from `start` to `end` before `is_past` becomes true.
fn bisect(mut start: f64, mut end: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..BISECTIONS {
        let middle = start.midpoint(end);
        *(if is_past(middle) { &mut end } else { &mut start }) = middle;
    }
    start
}

impl Sprt {
    /// The log-likelihood ratio of the complete pairs in `results`, as in a generalised SPRT.
    pub fn paired_log_likelihood_ratio(self, results: PairedTally) -> f64 {
        let pairs = PairedTally { unpaired: Tally::default(), ..results };
        let [h0, h1] = self.scores.map(|score| pairs.log_likelihood(score));
        h1 - h0
    }

    /// The decision on the complete pairs in `results`, or `None` while more games are needed.
    pub fn paired_decision(self, results: PairedTally) -> Option<Decision> {
        self.decision_at(self.paired_log_likelihood_ratio(results))
    }
}
