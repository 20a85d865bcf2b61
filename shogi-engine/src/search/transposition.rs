//! The transposition table, shared between threads without locks.

use std::alloc::{Layout, alloc_zeroed, handle_alloc_error};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{memory, value};
use crate::evaluation::Evaluation;

const GENERATIONS: u8 = 32;
/// How many plies of depth one search of age is worth when choosing what to replace.
const DEPTH_PER_AGE: i32 = 4;

/// What a stored value says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Nothing: only the static evaluation is stored.
    Unknown,
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The best move's tag, or zero.
    pub tag: u32,
    pub value: i32,
    pub static_eval: i32,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position was ever on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// An entry that only saves evaluating its position again.
    pub fn unsearched(static_eval: i32) -> Entry {
        Entry { tag: 0, value: 0, static_eval, depth: 0, bound: Bound::Unknown, was_pv: false }
    }

    /// Whether the bound proves that the true value is on the same side of `threshold` as the stored one.
    pub fn bounds(&self, threshold: i32) -> bool {
        let needed = if self.value >= threshold { Bound::Lower } else { Bound::Upper };
        self.bound == needed || self.bound == Bound::Exact
    }

    /// The stored static evaluation. A position with a mate in one is never stored.
    pub fn evaluation<M>(&self) -> Evaluation<M> {
        Evaluation { static_eval: self.static_eval, mate: None }
    }

    /// The stored value where that is a better guess than `static_eval`.
    pub fn refine(&self, static_eval: i32) -> i32 {
        if self.bounds(static_eval) && !value::is_decisive(self.value) {
            self.value
        } else {
            static_eval
        }
    }

    fn pack(&self, generation: u8) -> u64 {
        let flags = self.bound as u8 | u8::from(self.was_pv) << 2 | generation << 3;
        u64::from(self.tag as u16)
            | u64::from(self.value as u16) << 16
            | u64::from(self.static_eval as u16) << 32
            | u64::from(self.depth as u8) << 48
            | u64::from(flags) << 56
    }

    fn unpack(data: u64) -> Entry {
        Entry {
            tag: u32::from(data as u16),
            value: i32::from((data >> 16) as i16),
            static_eval: i32::from((data >> 32) as i16),
            depth: i32::from((data >> 48) as u8),
            bound: [Bound::Unknown, Bound::Upper, Bound::Lower, Bound::Exact]
                [(data >> 56 & 3) as usize],
            was_pv: data >> 58 & 1 != 0,
        }
    }
}

/// An entry in two words.
///
/// `check` has 48 bits of the key XORed with the data, so a slot that two threads tore matches no
/// key, and below them the upper half of the tag. A torn tag does no harm, as moves are validated.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// The entry for `key`, and the word that it came from.
    #[inline]
    fn read(&self, key: u64) -> Option<(Entry, u64)> {
        let (check, data) = (self.check.load(Relaxed), self.data.load(Relaxed));
        ((check ^ data ^ key << 16) >> 16 == 0).then(|| {
            let entry = Entry::unpack(data);
            (Entry { tag: entry.tag | (check as u32) << 16, ..entry }, data)
        })
    }

    #[inline]
    fn write(&self, key: u64, entry: &Entry, generation: u8) {
        let data = entry.pack(generation);
        self.data.store(data, Relaxed);
        self.check.store((key ^ data >> 16) << 16 | u64::from(entry.tag >> 16), Relaxed);
    }
}

/// A bucket has four slots, and is one cache line.
const BUCKET: usize = 4;

pub struct Table {
    /// The buckets, and a few slots before them so that the first starts a cache line.
    slots: Box<[Slot]>,
    first: usize,
    buckets: usize,
    generation: u8,
}

/// `count` empty slots, or `None` if the allocator refuses. The system supplies zeroed pages only
/// when they are first used, so a table costs nothing while the engine plays from its book.
#[allow(unsafe_code, reason = "safe code has no zeroed allocation that can fail")]
fn empty_slots(count: usize) -> Option<Box<[Slot]>> {
    let layout = Layout::array::<Slot>(count).ok().filter(|it| it.size() > 0)?;
    // SAFETY: the layout is not empty.
    let start = NonNull::new(unsafe { alloc_zeroed(layout) })?.cast::<Slot>();
    #[cfg(target_os = "linux")]
    memory::prefer_huge_pages(start.cast(), layout.size());
    // SAFETY: the global allocator gave this memory for `count` slots, and zeros are a valid slot.
    Some(unsafe { Box::from_raw(NonNull::slice_from_raw_parts(start, count).as_ptr()) })
}

impl Table {
    /// A table of `megabytes`, or a smaller one if the machine lacks the memory.
    pub fn new(megabytes: usize) -> Table {
        const LINE: usize = size_of::<[Slot; BUCKET]>();
        let mut buckets = memory::affordable(megabytes.max(1)).saturating_mul(1 << 20) / LINE;
        let slots = loop {
            match empty_slots(BUCKET * (buckets + 1)) {
                Some(slots) => break slots,
                None if buckets > 1 => buckets /= 2,
                None => handle_alloc_error(Layout::new::<[Slot; 2 * BUCKET]>()),
            }
        };
        let first = slots.as_ptr().addr().wrapping_neg() % LINE / size_of::<Slot>();
        Table { slots, first, buckets, generation: 0 }
    }

    pub fn clear(&mut self) {
        self.slots.fill_with(Slot::default);
        self.generation = 0;
    }

    /// Makes everything stored so far one search older.
    pub fn age(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    /// Starts to bring the entries for `key` into the cache, where the processor can be asked to.
    #[inline(always)]
    #[allow(unsafe_code, unused_variables, reason = "only x86-64 has the instruction")]
    pub fn prefetch(&self, key: u64) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: it is a hint that touches no memory, and every x86-64 processor has it.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.bucket(key).as_ptr().cast());
        }
    }

    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let (entry, _) = self.bucket(key).iter().find_map(|slot| slot.read(key))?;
        Some(Entry { value: value::rebase(entry.value, -(ply as i32)), ..entry })
    }

    #[inline]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let bucket = self.bucket(key);
        let (mut slot, mut least_worth) = (&bucket[0], i32::MAX);
        for candidate in bucket {
            if let Some((old, data)) = candidate.read(key) {
                let is_shallower = entry.bound != Bound::Exact && entry.depth + 3 < old.depth;
                if is_shallower && self.age_of(data) == 0 {
                    return;
                }
                entry.tag = if entry.tag == 0 { old.tag } else { entry.tag };
                slot = candidate;
                break;
            }
            let worth = match candidate.data.load(Relaxed) {
                0 => i32::MIN,
                data => Entry::unpack(data).depth - DEPTH_PER_AGE * self.age_of(data),
            };
            if worth < least_worth {
                (slot, least_worth) = (candidate, worth);
            }
        }
        entry.value = value::rebase(entry.value, ply as i32);
        slot.write(key, &entry, self.generation);
    }

    /// How many of the first thousand slots this search has written.
    pub fn hashfull(&self) -> u32 {
        let sample = self.slots[self.first..].iter().take(1000);
        let data = sample.map(|slot| slot.data.load(Relaxed));
        data.filter(|&data| data != 0 && self.age_of(data) == 0).count() as u32
    }

    fn age_of(&self, data: u64) -> i32 {
        i32::from(self.generation.wrapping_sub((data >> 59) as u8) % GENERATIONS)
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[Slot; BUCKET] {
        let index = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        &self.slots[self.first..].as_chunks().0[index]
    }
}

#[cfg(test)]
mod tests {
    use super::value::win_at;
    use super::{Bound, Entry, GENERATIONS, Slot, Table};

    const ENTRY: Entry =
        Entry { tag: 7, value: 0, static_eval: 0, depth: 1, bound: Bound::Exact, was_pv: false };

    #[test]
    fn a_slot_gives_back_every_field_and_only_for_its_key() {
        let rng = &mut fastrand::Rng::with_seed(6);
        for _ in 0..10_000 {
            let entry = Entry {
                tag: rng.u32(..),
                value: rng.i16(..).into(),
                static_eval: rng.i16(..).into(),
                depth: rng.u8(..).into(),
                bound: [Bound::Unknown, Bound::Upper, Bound::Lower, Bound::Exact][rng.usize(..4)],
                was_pv: rng.bool(),
            };
            let (slot, key) = (Slot::default(), rng.u64(..));
            slot.write(key, &entry, rng.u8(..GENERATIONS));
            assert_eq!(slot.read(key).map(|it| it.0), Some(entry));
            assert!(slot.read(key ^ 1 << rng.u8(..48)).is_none());
        }
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_position_at_any_ply() {
        let table = Table::new(1);
        table.store(1, 4, Entry { value: win_at(9), ..ENTRY });
        table.store(2, 4, Entry { value: -win_at(10), ..ENTRY });
        assert_eq!(table.probe(1, 10).map(|it| it.value), Some(win_at(15)));
        assert_eq!(table.probe(2, 2).map(|it| it.value), Some(-win_at(8)));
    }
}
