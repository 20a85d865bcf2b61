//! The transposition table, in which a result also serves the same board with other hands.

use shogi_core::raw::Hand;

use super::path::Path;
use super::slots::{self, Slots};
use crate::mate::status::{Cycle, Disproof, Key, Proof, ProofNumbers, Status};

/// Multiplies the priority of a proof, since the mating line is read from the proofs.
const PROOF_PRIORITY: u32 = 16;

pub struct Table {
    slots: Slots<Entry>,
    /// Proof numbers from an earlier generation were for another root or depth, and are ignored.
    generation: u8,
}

#[derive(Clone, Copy)]
struct Entry {
    board: u64,
    hand: Hand,
    /// The nodes that were searched to learn the fact.
    work: u32,
    fact: Fact,
}

#[derive(Clone, Copy)]
enum Fact {
    /// `ply` is the position's minimum distance from the root.
    Open {
        numbers: ProofNumbers,
        ply: u16,
        generation: u8,
    },
    Proof {
        plies: u16,
        strict_plies: u16,
    },
    Disproof {
        within: u16,
    },
    /// A disproof by repetition. It holds only if the positions from `farthest` to `nearest` plies
    /// back on the path hash to `signature`. This avoids the graph history interaction problem.
    Cycle {
        within: u16,
        farthest: u16,
        nearest: u16,
        signature: u32,
    },
}

/// What the table says about a position.
pub enum Probe {
    /// A proof or a disproof.
    Solved(Status),
    /// The position has been searched, and `ply` is its minimum distance from the root.
    Searched { numbers: ProofNumbers, ply: u16 },
    /// The position is new. The same board with other hands gives lower bounds on its numbers.
    New { floor: ProofNumbers },
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table { slots: Slots::new(bytes), generation: 0 }
    }

    /// Keeps the proofs and disproofs, and invalidates all proof numbers.
    pub fn next_generation(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    /// Looks up the position that follows `path`, with `remaining` plies left to mate in.
    #[inline]
    pub fn probe(&self, key: Key, remaining: u16, path: &Path) -> Probe {
        let mut floor = ProofNumbers::both(0);
        let mut own_ply = None;
        let mut shortest: Option<Proof> = None;
        let mut cyclic = None;
        for &Entry { hand, fact, .. } in self.slots.of(key.board) {
            let (has_more, has_less) = (key.hand.covers(hand), hand.covers(key.hand));
            match fact {
                Fact::Proof { plies, strict_plies } if has_more => {
                    let proof = Proof { plies, strict_plies, hand };
                    shortest = Some(shortest.map_or(proof, |it| it.or(proof)));
                }
                Fact::Disproof { within } if has_less && within >= remaining => {
                    return Probe::Solved(Status::disproven(within, hand));
                }
                Fact::Cycle { within, farthest, nearest, signature }
                    if has_less && within >= remaining && farthest <= path.next_ply() =>
                {
                    let ply = path.next_ply();
                    let cycle = Cycle { first: ply - farthest, last: ply - nearest };
                    if path.signature(cycle) == signature {
                        cyclic = Some(Disproof { within, hand: key.hand, cycle: Some(cycle) });
                    }
                }
                Fact::Open { numbers, ply, generation } if generation == self.generation => {
                    if has_less {
                        floor.proof = floor.proof.max(numbers.proof);
                    }
                    if has_more {
                        floor.disproof = floor.disproof.max(numbers.disproof);
                    }
                    if hand == key.hand {
                        own_ply = Some(ply);
                    }
                }
                _ => {}
            }
        }
        match (shortest, cyclic, own_ply) {
            (Some(mate), ..) if mate.plies <= remaining => Probe::Solved(Status::Proven(mate)),
            (_, Some(disproof), _) => Probe::Solved(Status::Disproven(disproof)),
            (.., Some(ply)) => Probe::Searched { numbers: floor, ply },
            _ => Probe::New { floor },
        }
    }

    /// Records what a search of `work` nodes found for the position that follows `path`.
    pub fn store(&mut self, key: Key, status: Status, work: u64, path: &Path) {
        let ply = path.next_ply();
        let (hand, fact) = match status {
            Status::Unknown(numbers) => {
                (key.hand, Fact::Open { numbers, ply, generation: self.generation })
            }
            Status::Proven(Proof { plies, strict_plies, hand }) => {
                (hand, Fact::Proof { plies, strict_plies })
            }
            Status::Disproven(Disproof { within, hand, cycle: None }) => {
                (hand, Fact::Disproof { within })
            }
            Status::Disproven(Disproof { within, cycle: Some(cycle), .. }) => {
                let (farthest, nearest) = (ply - cycle.first, ply - cycle.last);
                let signature = path.signature(cycle);
                (key.hand, Fact::Cycle { within, farthest, nearest, signature })
            }
        };
        let work = u32::try_from(work).unwrap_or(u32::MAX);
        self.slots.insert(Entry { board: key.board, hand, work, fact }, Entry::absorb);
    }
}

impl Entry {
    /// Returns whether this entry makes `old` redundant, and if so adds its work to this one.
    #[inline]
    fn absorb(&mut self, old: &Entry) -> bool {
        let (needs_less, allows_more) = (old.hand.covers(self.hand), self.hand.covers(old.hand));
        let supersedes = match (&mut self.fact, old.fact) {
            (
                Fact::Open { ply, generation, .. },
                Fact::Open { ply: old_ply, generation: old_generation, .. },
            ) => {
                if self.hand == old.hand && *generation == old_generation {
                    *ply = old_ply.min(*ply);
                }
                self.hand == old.hand
            }
            (
                Fact::Proof { plies, strict_plies },
                Fact::Proof { plies: old, strict_plies: old_strict },
            ) => needs_less && *plies <= old && *strict_plies <= old_strict,
            (Fact::Proof { .. }, Fact::Open { .. }) => needs_less,
            (Fact::Disproof { .. }, Fact::Open { .. }) => allows_more,
            (
                Fact::Disproof { within },
                Fact::Disproof { within: old } | Fact::Cycle { within: old, .. },
            ) => allows_more && *within >= old,
            (Fact::Cycle { .. }, Fact::Cycle { .. }) => self.hand == old.hand,
            _ => false,
        };
        if supersedes {
            self.work = self.work.saturating_add(old.work);
        }
        supersedes
    }
}

impl slots::Entry for Entry {
    const BLANK: Entry =
        Entry { board: 0, hand: Hand::EMPTY, work: 0, fact: Fact::Disproof { within: 0 } };

    #[inline]
    fn board(&self) -> u64 {
        self.board
    }

    fn priority(&self) -> u32 {
        match self.fact {
            Fact::Proof { .. } => self.work.saturating_mul(PROOF_PRIORITY),
            _ => self.work,
        }
    }
}
