//! Searching a file's sorted table of fixed-size rows.

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

use super::{BookError, Cause};

/// The order of up to this many bytes is checked in full.
pub const FULL_CHECK_BYTES: u64 = 8 << 20;
/// Past that, it is checked in this many evenly spaced windows, the first and last bytes included.
const WINDOWS: u64 = 32;
const WINDOW_BYTES: u64 = 4 << 10;

/// The parts of `len` bytes in which the order is checked.
pub fn windows(len: u64) -> impl Iterator<Item = Range<u64>> {
    let (count, size) = if len <= FULL_CHECK_BYTES { (1, len) } else { (WINDOWS, WINDOW_BYTES) };
    let step = (len - size).div_ceil(WINDOWS - 1);
    (0..count)
        .map(move |index| (index * step).min(len - size))
        .map(move |start| start..start + size)
}

/// `count` rows of `N` bytes, from byte `start` of a file that is known to hold them.
pub struct Table<const N: usize> {
    pub start: u64,
    pub count: u64,
}

impl<const N: usize> Table<N> {
    pub fn offset(&self, index: u64) -> u64 {
        self.start + index * N as u64
    }

    pub fn row(&self, file: &mut (impl Read + Seek), index: u64) -> Result<[u8; N], BookError> {
        let mut row = [0; N];
        read_at(file, self.offset(index), &mut row).map(|()| row)
    }

    /// The index of the first row for which `is_before` is false.
    pub fn partition_point(
        &self,
        file: &mut (impl Read + Seek),
        is_before: impl Fn(&[u8; N]) -> bool,
    ) -> Result<u64, BookError> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            if is_before(&self.row(file, middle)?) { low = middle + 1 } else { high = middle }
        }
        Ok(low)
    }

    /// The offset of the first row that is out of order, of those that the [`windows`] show.
    pub fn find_unsorted<K: Ord>(
        &self,
        file: &mut (impl Read + Seek),
        key: impl Fn(&[u8; N]) -> K,
    ) -> Result<Option<u64>, BookError> {
        let mut previous = None;
        for window in windows(self.count * N as u64) {
            let indexes = window.start / N as u64..window.end / N as u64;
            let mut rows = vec![[0; N]; (indexes.end - indexes.start) as usize];
            read_at(file, self.offset(indexes.start), rows.as_flattened_mut())?;
            for (index, row) in indexes.zip(&rows) {
                if previous.replace(key(row)) > previous {
                    return Ok(Some(self.offset(index)));
                }
            }
        }
        Ok(None)
    }
}

pub fn read_at(
    file: &mut (impl Read + Seek),
    offset: u64,
    bytes: &mut [u8],
) -> Result<(), BookError> {
    let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(bytes));
    read.map_err(|why| Cause::of_read(why).at_byte(offset))
}

/// The `N` bytes of a field that starts at byte `at` of `row`.
pub fn field<const N: usize>(row: &[u8], at: usize) -> [u8; N] {
    *row[at..].first_chunk().expect("the field is inside the row")
}
