//! Checking move numbers that may count pairs or single moves.

use shogi_core::{Color, Rules};

use super::token::Number;
use crate::formats::Cause;

/// Tracks which ways of numbering fit all the move numbers so far.
pub(super) struct Numbering {
    white_starts: bool,
    /// For each way in [`Numbering::counts`], the number of the first move, or `None` if that way
    /// is ruled out. A game from a set position may start at any number, so there the whole array
    /// is `None` until a number is seen.
    firsts: Option<[Option<i64>; 3]>,
}

impl Numbering {
    pub fn new(start: &impl Rules) -> Numbering {
        let is_fresh = start.move_number() == 1 && *start == start.initial();
        Numbering {
            white_starts: start.side_to_move() == Color::White,
            firsts: is_fresh.then_some([Some(1); 3]),
        }
    }

    /// How far the number has risen after `played` moves: in pairs that Black begins, singly, and
    /// in pairs that the first player begins.
    fn counts(&self, played: u32) -> [i64; 3] {
        [(played + u32::from(self.white_starts)) / 2, played, played / 2].map(i64::from)
    }

    /// The number of the move after `played` others, in each way that is still open. With it goes
    /// whether that move is the second of its pair.
    fn due(&self, played: u32) -> impl Iterator<Item = (i64, bool)> {
        let (counts, before) = (self.counts(played), self.counts(played.saturating_sub(1)));
        let firsts = self.firsts.unwrap_or_default();
        (0..3).filter_map(move |way| {
            Some((firsts[way]? + counts[way], played > 0 && counts[way] == before[way]))
        })
    }

    /// Whether `number` is that of the next move. The second move of a pair needs its dots here.
    pub fn is_due(&self, number: Number, played: u32) -> bool {
        let fits = |(due, is_second): (i64, bool)| {
            due == i64::from(number.value) && (number.has_ellipsis || !is_second)
        };
        self.firsts.is_none() || self.due(played).any(fits)
    }

    /// Whether `number` is that of a move that has been played.
    pub fn is_past(&self, number: Number, played: u32) -> bool {
        let value = i64::from(number.value);
        !self.is_due(number, played) && self.due(played).all(|(due, _)| value <= due)
    }

    pub fn least_due(&self, played: u32) -> u32 {
        self.due(played).filter_map(|(due, _)| u32::try_from(due).ok()).min().unwrap_or(0)
    }

    pub fn check(&mut self, found: u32, played: u32) -> Result<(), Cause> {
        let counts = self.counts(played);
        let implied = counts.map(|count| Some(i64::from(found) - count));
        let firsts = self.firsts.get_or_insert(implied);
        let open = firsts.iter().zip(counts).find_map(|(first, count)| Some((*first)? + count));
        for (first, implied) in firsts.iter_mut().zip(implied) {
            first.take_if(|first| Some(*first) != implied);
        }
        match open.filter(|_| *firsts == [None; 3]) {
            Some(expected) => {
                Err(Cause::Numbering { expected: expected.try_into().unwrap_or(0), found })
            }
            None => Ok(()),
        }
    }
}
