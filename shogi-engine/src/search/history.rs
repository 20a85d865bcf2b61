//! The history heuristic: butterfly, continuation, capture and correction histories.

use shogi_core::Color;

use crate::boards::{MoveFeatures, SearchBoard};

/// No entry goes past this, either way.
const LIMIT: i32 = 16_384;
/// The bits of a key that choose its entry in the correction history.
const CORRECTION_BITS: u32 = 13;

/// Where the continuation histories of the moves one, two and four plies back begin.
pub type Continuations = [u32; 3];

/// A position's entries in the correction history.
pub type Corrections = [u32; 4];

/// A move that was searched.
#[derive(Clone, Copy)]
pub struct Tried {
    pub features: MoveFeatures,
    pub is_noisy: bool,
}

impl Tried {
    #[inline(always)]
    pub fn new<B: SearchBoard>(board: &B, mv: B::Move) -> Tried {
        Tried { features: board.features(mv), is_noisy: board.is_noisy(mv) }
    }
}

/// `N` running scores. An index wraps round, so that one size serves every board.
struct Scores<const N: usize>(Box<[i16; N]>);

impl<const N: usize> Scores<N> {
    fn new() -> Self {
        Scores(vec![0; N].try_into().expect("the length is N"))
    }

    #[inline(always)]
    fn get(&self, index: u32) -> i32 {
        i32::from(self.0[index as usize % N])
    }

    /// Adds `bonus` with history gravity, which keeps the score within the limit.
    #[inline]
    fn update(&mut self, index: u32, bonus: i32) {
        let score = self.get(index);
        self.0[index as usize % N] = (score + bonus - score * bonus.abs() / LIMIT) as i16;
    }
}

pub struct HistoryTables {
    butterfly: Scores<{ 1 << 15 }>,
    continuations: Scores<{ 1 << 20 }>,
    captures: Scores<{ 1 << 16 }>,
    corrections: Scores<{ 8 << CORRECTION_BITS }>,
}

impl HistoryTables {
    pub fn new() -> HistoryTables {
        HistoryTables {
            butterfly: Scores::new(),
            continuations: Scores::new(),
            captures: Scores::new(),
            corrections: Scores::new(),
        }
    }

    /// Hashes each earlier move to the start of a run of entries, so that its replies share cache lines.
    pub fn continuations(piece_tos: [u32; 3]) -> Continuations {
        piece_tos.map(|piece_to| piece_to.wrapping_mul(0x9e37_79b1) >> 12)
    }

    #[inline(always)]
    pub fn score(&self, mv: Tried, continuations: Continuations) -> i32 {
        if mv.is_noisy { self.noisy(mv.features) } else { self.quiet(mv.features, continuations) }
    }

    #[inline(always)]
    fn quiet(&self, mv: MoveFeatures, continuations: Continuations) -> i32 {
        let [one_back, two_back, four_back] =
            continuations.map(|start| self.continuations.get(start + mv.piece_to));
        self.butterfly.get(mv.from_to) + one_back + two_back + four_back / 2
    }

    #[inline(always)]
    pub fn noisy(&self, mv: MoveFeatures) -> i32 {
        self.captures.get(capture_index(mv))
    }

    pub fn reward_quiet(&mut self, mv: MoveFeatures, continuations: Continuations, bonus: i32) {
        self.butterfly.update(mv.from_to, bonus);
        for start in continuations {
            self.continuations.update(start + mv.piece_to, bonus);
        }
    }

    /// Rewards a quiet move whatever came before it.
    pub fn reward_butterfly(&mut self, mv: MoveFeatures, bonus: i32) {
        self.butterfly.update(mv.from_to, bonus);
    }

    /// Hashes each of a position's `keys` to an entry in its own part of the correction history.
    #[inline]
    pub fn corrections(keys: [u64; 4], mover: Color) -> Corrections {
        std::array::from_fn(|index| {
            let hash = keys[index].wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CORRECTION_BITS);
            ((2 * index + mover.index()) as u32) << CORRECTION_BITS | hash as u32
        })
    }

    /// A measure of how far searches have lately ended above the static evaluation in like positions.
    #[inline]
    pub fn correction(&self, entries: Corrections) -> i32 {
        entries.map(|entry| self.corrections.get(entry)).iter().sum()
    }

    pub fn correct(&mut self, entries: Corrections, bonus: i32) {
        for entry in entries {
            self.corrections.update(entry, bonus.clamp(-LIMIT / 4, LIMIT / 4));
        }
    }

    pub fn reward_noisy(&mut self, mv: MoveFeatures, bonus: i32) {
        self.captures.update(capture_index(mv), bonus);
    }
}

fn capture_index(mv: MoveFeatures) -> u32 {
    mv.piece_to * 15 + u32::from(mv.victim)
}
