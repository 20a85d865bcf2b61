//! Where the inputs of a position go as they are found: straight into a sum, or into a list.

use std::hint::select_unpredictable;

use shogi_core::backend::GOLDEN_RATIO;

use super::Input;
use crate::evaluation::network::weights::{Row, WIDTH};

const CACHED_GROUPS: usize = 256;

/// All that a group of inputs depends on, with something that tells it from other groups.
type GroupKey = [u64; 8];

/// Takes the inputs of one side.
pub trait Inputs {
    /// Takes the input at `place` if `condition` holds, which may be hard to predict.
    fn push_if(&mut self, condition: bool, place: usize);

    #[inline(always)]
    fn push(&mut self, place: usize) {
        self.push_if(true, place);
    }

    /// Takes the inputs that `list` gives, which depend on nothing but `key`.
    #[inline(always)]
    fn push_group(&mut self, _key: GroupKey, list: impl FnOnce(&mut Self)) {
        list(self);
    }
}

impl Inputs for Vec<Input> {
    #[inline(always)]
    fn push_if(&mut self, condition: bool, place: usize) {
        if condition {
            Vec::push(self, place as Input);
        }
    }
}

/// The sums of the groups of inputs that were seen lately. A move leaves most groups as they were.
#[derive(Clone)]
pub struct GroupCache {
    keys: Box<[GroupKey; CACHED_GROUPS]>,
    sums: Box<[Row; CACHED_GROUPS]>,
}

impl GroupCache {
    pub fn new() -> GroupCache {
        GroupCache {
            keys: Box::new([[u64::MAX; 8]; CACHED_GROUPS]),
            sums: Box::new([Row::ZERO; CACHED_GROUPS]),
        }
    }

    #[inline(always)]
    fn slot(key: GroupKey) -> usize {
        let folded = key.into_iter().fold(0_u64, |all, word| all.rotate_left(7).wrapping_add(word));
        (folded.wrapping_mul(GOLDEN_RATIO) >> (64 - CACHED_GROUPS.ilog2())) as usize
    }
}

/// Adds up the inputs' rows. The vector units do that while the next input is being worked out,
/// so it costs less than making a list.
pub struct Sum<'a> {
    pub rows: &'a [Row],
    pub total: Row,
    pub cache: Option<&'a mut GroupCache>,
}

impl Sum<'_> {
    #[inline(always)]
    fn add(&mut self, row: &Row) {
        // With iterators, the compiler does not keep the total in vector registers.
        for lane in 0..WIDTH {
            self.total.0[lane] = self.total.0[lane].wrapping_add(row.0[lane]);
        }
    }
}

impl Inputs for Sum<'_> {
    #[inline(always)]
    fn push_if(&mut self, condition: bool, place: usize) {
        self.add(select_unpredictable(condition, &self.rows[place], &Row::ZERO));
    }

    #[inline(always)]
    fn push_group(&mut self, key: GroupKey, list: impl FnOnce(&mut Self)) {
        let Some(cache) = self.cache.take() else { return list(self) };
        let slot = GroupCache::slot(key);
        let differences = (0..key.len()).fold(0, |all, it| all | key[it] ^ cache.keys[slot][it]);
        if differences != 0 {
            let mut group = Sum { rows: self.rows, total: Row::ZERO, cache: None };
            list(&mut group);
            (cache.keys[slot], cache.sums[slot]) = (key, group.total);
        }
        self.add(&cache.sums[slot]);
        self.cache = Some(cache);
    }
}
