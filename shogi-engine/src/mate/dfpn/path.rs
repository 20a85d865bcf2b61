//! The positions from the root to the one being searched.

use std::iter;

use crate::mate::status::{Cycle, Key};

const SLOTS: usize = 4096;

pub struct Path {
    steps: Vec<Step>,
    /// For each slot, the last ply whose board hashes to it.
    latest: Vec<Option<u16>>,
}

struct Step {
    key: Key,
    /// The ply before this one that hashes to the same slot.
    earlier: Option<u16>,
    /// The sum of the hashes of the positions up to and including this one.
    sum: u64,
}

impl Path {
    pub fn new() -> Path {
        Path { steps: Vec::new(), latest: vec![None; SLOTS] }
    }

    /// The ply of a position that follows the path.
    #[inline]
    pub fn next_ply(&self) -> u16 {
        self.steps.len() as u16
    }

    /// `hash` is that of the whole position, hands included.
    pub fn push(&mut self, key: Key, hash: u64) {
        let ply = self.next_ply();
        let earlier = self.latest[slot(key)].replace(ply);
        self.steps.push(Step { key, earlier, sum: self.sum_before(ply).wrapping_add(hash) });
    }

    pub fn pop(&mut self) {
        if let Some(step) = self.steps.pop() {
            self.latest[slot(step.key)] = step.earlier;
        }
    }

    /// The last ply at which the attacker had this board with at least this hand. Returning to
    /// such a position gains nothing, so the search treats it as a repetition.
    #[inline]
    pub fn repeats(&self, key: Key) -> Option<u16> {
        let step = |ply: u16| &self.steps[usize::from(ply)];
        iter::successors(self.latest[slot(key)], |&ply| step(ply).earlier)
            .find(|&ply| step(ply).key.board == key.board && step(ply).key.hand.covers(key.hand))
    }

    /// A hash of the set of positions in `cycle`.
    pub fn signature(&self, cycle: Cycle) -> u32 {
        self.sum_before(cycle.last + 1).wrapping_sub(self.sum_before(cycle.first)) as u32
    }

    fn sum_before(&self, ply: u16) -> u64 {
        ply.checked_sub(1).map_or(0, |last| self.steps[usize::from(last)].sum)
    }
}

#[inline]
fn slot(key: Key) -> usize {
    key.board as usize % SLOTS
}
