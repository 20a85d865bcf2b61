//! Elo differences and the sequential test (SPRT), from the results of a match.
//!
//! A draw counts as half a win and half a loss. That is exact if there are no draws. With draws,
//! intervals are wider and decisions come later than necessary.

use std::fmt;

use serde::{Deserialize, Serialize};
use shogi_core::{Glossary, Localize};

/// The z-score of a 95% confidence interval.
pub(super) const Z_95: f64 = 1.96;
const DEFAULT_ERROR_RATE: f64 = 0.05;
/// Beyond this difference, the expected score is too close to 0 or 1 to compute with.
const MAX_ELO: f64 = 2000.0;

/// One engine's results against another. It displays as `+12 -7 =1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Tally {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Tally {
    /// The number of games.
    pub fn games(self) -> u64 {
        [self.wins, self.losses, self.draws].map(u64::from).iter().sum()
    }

    /// The share of the points, from 0 to 1. Before the first game it is a half.
    pub fn score(self) -> f64 {
        let [won, lost] = self.points();
        if self.games() == 0 { 0.5 } else { won / (won + lost) }
    }

    /// The difference in strength, with Wilson's interval, which also works at a score of 0 or 1.
    pub fn elo(self) -> Elo {
        let (games, score) = (self.games() as f64, self.score());
        let squared = Z_95 * Z_95;
        let centre = (games * score + squared / 2.0) / (games + squared);
        let radius =
            Z_95 * (games * score * (1.0 - score) + squared / 4.0).sqrt() / (games + squared);
        Elo { estimate: elo(score), low: elo(centre - radius), high: elo(centre + radius) }
    }

    fn points(self) -> [f64; 2] {
        [self.wins, self.losses].map(|games| f64::from(games) + f64::from(self.draws) / 2.0)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} -{} ={}", self.wins, self.losses, self.draws)
    }
}

pub(super) fn elo(score: f64) -> f64 {
    // Rounding must not turn a score of 0 or 1 into a large finite number.
    const EPSILON: f64 = 1e-12;
    match score {
        ..EPSILON => f64::NEG_INFINITY,
        _ if score > 1.0 - EPSILON => f64::INFINITY,
        _ => 400.0 * (score / (1.0 - score)).log10(),
    }
}

/// A difference in strength with its 95% interval. It displays as `+108 [+57,+158]`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// The difference that fits the results. In a match, it is infinite if one side won every game.
    pub estimate: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        let [estimate, low, high] = [self.estimate, self.low, self.high].map(|it| it.round() + 0.0);
        write!(f, "{estimate:+} [{low:+},{high:+}]")
    }
}

/// A sequential probability ratio test, which ends a match as soon as the results are clear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The expected scores under the lower and the higher hypothesis.
    pub(super) scores: [f64; 2],
    alpha: f64,
    beta: f64,
}

/// The result of an [`Sprt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decision {
    /// The higher hypothesis, H1, is accepted.
    Stronger,
    /// The lower hypothesis, H0, is accepted.
    NotStronger,
}

/// Why some numbers do not define an [`Sprt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum InvalidSprt {
    /// The hypotheses are out of order or out of range.
    #[error("the first Elo bound must be below the second, and both within {MAX_ELO} of zero")]
    Hypotheses,
    /// An error rate is out of range.
    #[error("each error rate must be above 0 and below 0.5")]
    ErrorRates,
}

impl InvalidSprt {
    /// A stable name for the kind of error: `hypotheses` or `error-rates`.
    pub fn code(&self) -> &'static str {
        match self {
            InvalidSprt::Hypotheses => "hypotheses",
            InvalidSprt::ErrorRates => "error-rates",
        }
    }
}

impl Localize for InvalidSprt {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        match self {
            InvalidSprt::Hypotheses => {
                write!(f, "Elo差は小さい方を先に、どちらも±{MAX_ELO}以内で指定してください")
            }
            InvalidSprt::ErrorRates => f.write_str("誤り率は0より大きく0.5未満にしてください"),
        }
    }
}

impl Sprt {
    /// Tests a difference of `elo0` (H0) against one of `elo1` (H1). Both error rates are 5%.
    ///
    /// # Errors
    ///
    /// If `elo0` is not below `elo1`, or either is more than 2000 from zero.
    pub fn new(elo0: f64, elo1: f64) -> Result<Sprt, InvalidSprt> {
        if !(-MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO) {
            return Err(InvalidSprt::Hypotheses);
        }
        let scores = [elo0, elo1].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        Ok(Sprt { scores, alpha: DEFAULT_ERROR_RATE, beta: DEFAULT_ERROR_RATE })
    }

    /// Sets the chance `alpha` of wrongly accepting H1, and `beta` of wrongly accepting H0.
    ///
    /// # Errors
    ///
    /// If either is not between 0 and 0.5.
    pub fn with_error_rates(self, alpha: f64, beta: f64) -> Result<Sprt, InvalidSprt> {
        let are_valid = [alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5);
        are_valid.then_some(Sprt { alpha, beta, ..self }).ok_or(InvalidSprt::ErrorRates)
    }

    /// The natural logarithm of how much likelier `tally` is under H1 than under H0.
    #[doc(alias = "llr")]
    pub fn log_likelihood_ratio(self, tally: Tally) -> f64 {
        let ([won, lost], [low, high]) = (tally.points(), self.scores);
        won * (high / low).ln() + lost * ((1.0 - high) / (1.0 - low)).ln()
    }

    /// The log-likelihood ratios at which the test ends, the lower first.
    pub fn bounds(self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The decision, or `None` while more games are needed.
    pub fn decision(self, tally: Tally) -> Option<Decision> {
        self.decision_at(self.log_likelihood_ratio(tally))
    }

    pub(super) fn decision_at(self, log_likelihood_ratio: f64) -> Option<Decision> {
        let (lower, upper) = self.bounds();
        match log_likelihood_ratio {
            ratio if ratio >= upper => Some(Decision::Stronger),
            ratio if ratio <= lower => Some(Decision::NotStronger),
            _ => None,
        }
    }
}
