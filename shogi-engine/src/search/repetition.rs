//! Finding repetitions among the positions of the game and of the line under search.

use shogi_core::{Color, RepetitionRule};

use super::value::{CYCLE_WIN, is_from_cycle, sign, win_at};
use crate::boards::RepetitionKey;

const FILTER_SIZE: usize = 1 << 12;

#[derive(Clone, Copy)]
pub struct Visit {
    repetition_key: RepetitionKey,
    in_check: bool,
    /// Whether a null move led here, which no repetition may span.
    after_null_move: bool,
    /// Whether a repetition in the search below here went back to a position before this one. Its
    /// value then depends on the path that led here.
    depends_on_path: bool,
}

impl Visit {
    #[inline]
    pub fn new(repetition_key: RepetitionKey, in_check: bool) -> Visit {
        Visit { repetition_key, in_check, after_null_move: false, depends_on_path: false }
    }

    pub fn after_null_move(repetition_key: RepetitionKey) -> Visit {
        Visit { after_null_move: true, ..Visit::new(repetition_key, false) }
    }
}

#[derive(Clone)]
pub struct Repetitions {
    rule: RepetitionRule,
    /// Whether a cycle that only seems to win gets [`CYCLE_WIN`]. If not, the search goes on.
    pub predicts_wins: bool,
    visits: Vec<Visit>,
    /// How many visits have each value of the board hash's low bits. It spares most scans.
    filter: Box<[u32; FILTER_SIZE]>,
}

impl Repetitions {
    pub fn new(rule: RepetitionRule) -> Repetitions {
        Repetitions {
            rule,
            predicts_wins: true,
            visits: Vec::new(),
            filter: Box::new([0; FILTER_SIZE]),
        }
    }

    #[inline]
    pub fn push(&mut self, visit: Visit) {
        self.filter[visit.repetition_key.board as usize % FILTER_SIZE] += 1;
        self.visits.push(visit);
    }

    #[inline]
    pub fn pop(&mut self) {
        if let Some(visit) = self.visits.pop() {
            self.filter[visit.repetition_key.board as usize % FILTER_SIZE] -= 1;
        }
    }

    #[inline]
    pub fn in_check(&self) -> bool {
        self.visits.last().is_some_and(|visit| visit.in_check)
    }

    /// Whether the search of the last position has met a repetition of an earlier one.
    #[inline]
    pub fn depends_on_path(&self) -> bool {
        self.visits.last().is_some_and(|visit| visit.depends_on_path)
    }

    /// The value of the last position for `mover`, if it closes a cycle. It is `ply` from the root.
    ///
    /// The occurrence that ends the game is scored by the rule. A cycle within the search is scored
    /// as if it were repeated, since both sides' alternatives are searched too. The same board with
    /// a better hand counts as winning (hand superiority).
    #[inline]
    pub fn cycle_value(&mut self, mover: Color, ply: usize) -> Option<i32> {
        let (value, first) = self.find_cycle(mover, ply)?;
        if is_from_cycle(value) {
            return self.predicts_wins.then_some(value);
        }
        let root = self.visits.len() - 1 - ply;
        self.visits[first.max(root) + 1..].iter_mut().for_each(|it| it.depends_on_path = true);
        Some(value)
    }

    /// The value of a cycle that the last position closes, and the visit at which it began.
    #[inline]
    fn find_cycle(&self, mover: Color, ply: usize) -> Option<(i32, usize)> {
        let now = self.visits.last()?.repetition_key;
        if self.filter[now.board as usize % FILTER_SIZE] < 2 {
            return None;
        }
        let last = self.visits.len() - 1;
        let (mut occurrences, mut value) = (1, None);
        for index in (0..last).rev().take_while(|&index| !self.visits[index + 1].after_null_move) {
            let then = self.visits[index].repetition_key;
            if then.board != now.board {
                continue;
            }
            let plies_ago = last - index;
            if then.hand == now.hand {
                occurrences += 1;
                if occurrences >= self.rule.occurrences {
                    return Some((self.repetition_sign(mover, index) * win_at(ply), index));
                }
                if plies_ago < ply {
                    value = Some((self.repetition_sign(mover, index) * CYCLE_WIN, index));
                }
            } else if plies_ago <= ply && value.is_none() {
                let lead =
                    i32::from(now.hand.covers(then.hand)) - i32::from(then.hand.covers(now.hand));
                value = (lead != 0).then_some((lead * CYCLE_WIN, index));
            }
        }
        value
    }

    /// 1 if a repetition since visit `first` wins for `mover`, -1 if it loses, and 0 for a draw.
    fn repetition_sign(&self, mover: Color, first: usize) -> i32 {
        let always_checked = |color| {
            let cycle = self.visits[first + 1..].iter().skip(usize::from(color != mover));
            cycle.step_by(2).all(|visit| visit.in_check)
        };
        sign(self.rule.outcome(!mover, always_checked), mover)
    }
}
