//! What a repeated position leads to.

use crate::{Color, Outcome, Reason};

/// A variant's rule on repeated positions.
#[doc(alias = "sennichite")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields, rename_all = "kebab-case"))]
#[non_exhaustive]
pub struct RepetitionRule {
    /// The game ends when a position occurs this many times.
    pub occurrences: u8,
    /// How it ends.
    pub result: RepetitionResult,
    /// Whether perpetual check loses: one player, and not the other, gave check with every move
    /// since the position first occurred.
    pub perpetual_check_loses: bool,
}

/// How a repetition without perpetual check ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum RepetitionResult {
    /// A draw, as in shogi.
    Draw,
    /// Black loses, as in mini.
    BlackLoses,
    /// The player whose move completes the repetition loses, as in tori.
    RepeaterLoses,
}

impl RepetitionRule {
    /// The outcome of a repetition that `repeater` completed. `always_checked` says whether a
    /// player gave check with every move since the position first occurred.
    pub fn outcome(self, repeater: Color, always_checked: impl Fn(Color) -> bool) -> Outcome {
        let [black, white] = Color::ALL.map(always_checked);
        if self.perpetual_check_loses && black != white {
            let winner = if black { Color::White } else { Color::Black };
            return Outcome::win(winner, Reason::PerpetualCheck);
        }
        let winner = match self.result {
            RepetitionResult::Draw => None,
            RepetitionResult::BlackLoses => Some(Color::White),
            RepetitionResult::RepeaterLoses => Some(!repeater),
        };
        Outcome { winner, reason: Reason::Repetition }
    }
}

impl Default for RepetitionRule {
    /// Shogi's rule: the fourth occurrence is a draw, and perpetual check loses.
    fn default() -> RepetitionRule {
        RepetitionRule {
            occurrences: 4,
            result: RepetitionResult::Draw,
            perpetual_check_loses: true,
        }
    }
}
