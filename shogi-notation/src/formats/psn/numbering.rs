//! Checking move numbers that may count pairs or single moves.

use shogi_core::{Color, Rules};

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
