//! A hash table with several entries for each board. It grows to a cap, and then collects garbage.

use std::{iter, mem};

/// The number of slots at first. Most problems are small, and a small table stays in the cache.
const FIRST_SIZE: usize = 1 << 12;
const GROWTH: usize = 4;
/// The share of the slots, in percent, that may be in use.
const LOAD_LIMIT: u64 = 60;
/// About how many entries garbage collection samples to find the median priority.
const SAMPLE_SIZE: usize = 4096;
/// The tag of a slot that is not in use.
const VACANT: u16 = 0;

/// What the table holds.
pub trait Entry: Copy {
    /// What fills a slot that was never used.
    const BLANK: Self;

    /// The hash by which the entry is found.
    fn board(&self) -> u64;

    /// Garbage collection removes the entries with the lowest priority.
    fn priority(&self) -> u32;
}

/// Open addressing: a board's entries lie between its home slot and the next vacant one.
pub struct Slots<E> {
    /// Part of each entry's hash, so that a miss reads only this short array.
    tags: Vec<u16>,
    entries: Vec<E>,
    used: usize,
    /// The largest number of slots allowed.
    cap: usize,
}

impl<E: Entry> Slots<E> {
    pub fn new(bytes: usize) -> Slots<E> {
        // The last growth needs room for the old table beside the new.
        let cap = bytes / (size_of::<E>() + size_of::<u16>()) / (GROWTH + 1) * GROWTH;
        let (tags, entries) = (vec![VACANT; FIRST_SIZE], vec![E::BLANK; FIRST_SIZE]);
        Slots { tags, entries, used: 0, cap }
    }

    /// The entries for `board`.
    #[inline]
    pub fn of(&self, board: u64) -> impl Iterator<Item = &E> {
        let mut index = self.home(board);
        iter::from_fn(move || {
            let found = self.find(board, index)?;
            index = self.after(found);
            Some(&self.entries[found])
        })
    }

    /// Adds `entry`, and removes each entry for the same board for which `supersedes` returns
    /// true. `supersedes` may copy data from the old entry into the new one.
    #[inline]
    pub fn insert(&mut self, mut entry: E, mut supersedes: impl FnMut(&mut E, &E) -> bool) {
        let mut index = self.home(entry.board());
        let mut place = None;
        while let Some(found) = self.find(entry.board(), index) {
            index = self.after(found);
            if !supersedes(&mut entry, &self.entries[found]) {
                continue;
            }
            if place.is_none() {
                place = Some(found);
            } else {
                self.remove(found);
                index = found;
            }
        }
        match place {
            Some(place) => self.entries[place] = entry,
            None => {
                if self.used as u64 * 100 >= self.tags.len() as u64 * LOAD_LIMIT {
                    self.make_room();
                }
                self.add(entry);
            }
        }
    }

    /// The first entry for `board` from `index` on.
    #[inline]
    fn find(&self, board: u64, mut index: usize) -> Option<usize> {
        loop {
            match self.tags[index] {
                VACANT => return None,
                it if it == tag(board) && self.entries[index].board() == board => {
                    return Some(index);
                }
                _ => index = self.after(index),
            }
        }
    }

    #[inline]
    fn add(&mut self, entry: E) {
        let mut index = self.home(entry.board());
        while self.tags[index] != VACANT {
            index = self.after(index);
        }
        (self.tags[index], self.entries[index]) = (tag(entry.board()), entry);
        self.used += 1;
    }

    fn take(&mut self, index: usize) -> Option<E> {
        (mem::replace(&mut self.tags[index], VACANT) != VACANT).then(|| {
            self.used -= 1;
            self.entries[index]
        })
    }

    /// Vacates a slot, and closes the gap so that the entries behind it can still be found.
    fn remove(&mut self, mut index: usize) {
        self.take(index);
        loop {
            index = self.after(index);
            let Some(entry) = self.take(index) else { return };
            self.add(entry);
        }
    }

    #[cold]
    fn make_room(&mut self) {
        // Each size is the cap over a power of the growth, so that the last step ends on the cap.
        let sizes = iter::successors(Some(self.cap), |size| Some(size / GROWTH));
        match sizes.take_while(|&size| size > self.tags.len()).last() {
            Some(size) => self.grow(size),
            None => self.collect_garbage(),
        }
    }

    fn grow(&mut self, size: usize) {
        let (mut tags, mut entries) = (Vec::new(), Vec::new());
        if tags.try_reserve_exact(size).and(entries.try_reserve_exact(size)).is_err() {
            self.cap = self.tags.len();
            return self.collect_garbage();
        }
        tags.resize(size, VACANT);
        entries.resize(size, E::BLANK);
        let old = mem::replace(self, Slots { tags, entries, used: 0, cap: self.cap });
        old.in_use(1).for_each(|&entry| self.add(entry));
    }

    fn collect_garbage(&mut self) {
        // The hash breaks ties, of which there are many among the cheapest entries.
        let rank = |entry: &E| (entry.priority(), entry.board() as u32);
        let mut sample: Vec<_> = self.in_use(self.used.div_ceil(SAMPLE_SIZE)).map(rank).collect();
        sample.sort_unstable();
        let median = sample.get(sample.len() / 2).copied();

        // No run of entries crosses a vacant slot, so a sweep that starts at one only moves
        // entries into slots that it has already passed.
        let mut index = self.tags.iter().position(|&tag| tag == VACANT).unwrap_or(0);
        for _ in 0..self.tags.len() {
            index = self.after(index);
            if let Some(entry) = self.take(index)
                && median.is_some_and(|median| rank(&entry) > median)
            {
                self.add(entry);
            }
        }
    }

    /// The entries in every `step`th slot.
    fn in_use(&self, step: usize) -> impl Iterator<Item = &E> {
        let slots = self.tags.iter().zip(&self.entries).step_by(step);
        slots.filter(|&(&tag, _)| tag != VACANT).map(|(_, entry)| entry)
    }

    #[inline]
    fn home(&self, board: u64) -> usize {
        ((u128::from(board) * self.tags.len() as u128) >> 64) as usize
    }

    #[inline]
    fn after(&self, index: usize) -> usize {
        if index + 1 == self.tags.len() { 0 } else { index + 1 }
    }
}

#[inline]
fn tag(board: u64) -> u16 {
    (board as u16).max(VACANT + 1)
}
