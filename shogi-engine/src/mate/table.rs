//! The transposition table: what one position tells about others with the same board.

use super::finding::{Cycle, Escape, Finding, Key, Mate, Numbers};
use super::path::Path;
use super::slots::{self, Slots};
use super::stock::Stock;

/// How many times its work a proof is worth. The mating line is read from the proofs.
const PROOF_WORTH: u32 = 16;

pub struct Table {
    slots: Slots<Entry>,
    /// Numbers from another round were for another question, and are ignored.
    round: u8,
}

#[derive(Clone, Copy)]
struct Entry {
    board: u64,
    hand: Stock,
    /// The nodes that were searched to learn the fact.
    work: u32,
    fact: Fact,
}

#[derive(Clone, Copy)]
enum Fact {
    /// `ply` is the least at which the position was met.
    Open {
        numbers: Numbers,
        ply: u16,
        round: u8,
    },
    Mate {
        plies: u16,
    },
    Escape {
        within: u16,
    },
    /// An escape that holds only where the path has the positions with this `signature` from
    /// `farthest` to `nearest` plies back.
    Cycle {
        within: u16,
        farthest: u16,
        nearest: u16,
        signature: u32,
    },
}

/// What the table says about a position.
pub enum Probe {
    /// A mate or an escape.
    Settled(Finding),
    /// The position has been searched, and was first met at `ply`.
    Searched { numbers: Numbers, ply: u16 },
    /// It has not, but positions with other hands show that its numbers are at least these.
    New { floor: Numbers },
}

impl Table {
    pub fn new(bytes: usize) -> Table {
        Table { slots: Slots::new(bytes), round: 0 }
    }

    /// Keeps what is settled, and drops all estimates.
    pub fn start_round(&mut self) {
        self.round = self.round.wrapping_add(1);
    }

    /// Looks up the position that follows `path`, with `remaining` plies left to mate in.
    #[inline]
    pub fn probe(&self, key: Key, remaining: u16, path: &Path) -> Probe {
        let mut floor = Numbers { proof: 0, disproof: 0 };
        let mut own_ply = None;
        let mut shortest: Option<Mate> = None;
        let mut cyclic = None;
        for &Entry { hand, fact, .. } in self.slots.of(key.board) {
            let (has_more, has_less) = (key.hand.covers(hand), hand.covers(key.hand));
            match fact {
                Fact::Mate { plies } if has_more && shortest.is_none_or(|it| plies < it.plies) => {
                    shortest = Some(Mate { plies, hand });
                }
                Fact::Escape { within } if has_less && within >= remaining => {
                    return Probe::Settled(Finding::Escape(Escape { within, hand, cycle: None }));
                }
                Fact::Cycle { within, farthest, nearest, signature }
                    if has_less && within >= remaining && farthest <= path.next_ply() =>
                {
                    let ply = path.next_ply();
                    let cycle = Cycle { first: ply - farthest, last: ply - nearest };
                    if path.signature(cycle) == signature {
                        cyclic = Some(Escape { within, hand: key.hand, cycle: Some(cycle) });
                    }
                }
                Fact::Open { numbers, ply, round } if round == self.round => {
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
            (Some(mate), ..) if mate.plies <= remaining => Probe::Settled(Finding::Mate(mate)),
            (_, Some(escape), _) => Probe::Settled(Finding::Escape(escape)),
            (.., Some(ply)) => Probe::Searched { numbers: floor, ply },
            _ => Probe::New { floor },
        }
    }

    /// Records what `work` nodes showed about the position that follows `path`.
    pub fn store(&mut self, key: Key, finding: Finding, work: u64, path: &Path) {
        let ply = path.next_ply();
        let (hand, fact) = match finding {
            Finding::Open(numbers) => (key.hand, Fact::Open { numbers, ply, round: self.round }),
            Finding::Mate(Mate { plies, hand }) => (hand, Fact::Mate { plies }),
            Finding::Escape(Escape { within, hand, cycle: None }) => {
                (hand, Fact::Escape { within })
            }
            Finding::Escape(Escape { within, cycle: Some(cycle), .. }) => {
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
    /// Takes over from `old` and returns true, if this entry makes it needless.
    #[inline]
    fn absorb(&mut self, old: &Entry) -> bool {
        let (needs_less, allows_more) = (old.hand.covers(self.hand), self.hand.covers(old.hand));
        let supersedes = match (&mut self.fact, old.fact) {
            (Fact::Open { ply, round, .. }, Fact::Open { ply: old_ply, round: old_round, .. }) => {
                if self.hand == old.hand && *round == old_round {
                    *ply = old_ply.min(*ply);
                }
                self.hand == old.hand
            }
            (Fact::Mate { plies }, Fact::Mate { plies: old }) => needs_less && *plies <= old,
            (Fact::Mate { .. }, Fact::Open { .. }) => needs_less,
            (Fact::Escape { .. }, Fact::Open { .. }) => allows_more,
            (
                Fact::Escape { within },
                Fact::Escape { within: old } | Fact::Cycle { within: old, .. },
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
        Entry { board: 0, hand: Stock::EMPTY, work: 0, fact: Fact::Mate { plies: 0 } };

    #[inline]
    fn board(&self) -> u64 {
        self.board
    }

    fn worth(&self) -> u32 {
        match self.fact {
            Fact::Mate { .. } => self.work.saturating_mul(PROOF_WORTH),
            _ => self.work,
        }
    }
}
