//! An external merge sort of fixed-size rows, within a budget of memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::{iter, vec};

/// Rows sort by their bytes. One holds a sample of up to 40 bytes and a key of 8.
pub type Row = [u8; ROW_BYTES];
const ROW_BYTES: usize = 48;

pub struct Sorter {
    rows: Vec<Row>,
    /// The most rows in memory.
    capacity: usize,
    folder: PathBuf,
    /// Holds the sorted runs that did not fit in memory. It has no name, so nothing is left behind.
    file: Option<File>,
    /// The rows of each run in the file.
    runs: Vec<Range<u64>>,
}

/// The part of a run that has not been merged yet.
struct Run {
    buffered: vec::IntoIter<Row>,
    in_file: Range<u64>,
}

impl Sorter {
    pub fn new(budget_bytes: u64, folder: PathBuf) -> Sorter {
        let mut capacity = usize::try_from(budget_bytes).unwrap_or(usize::MAX) / ROW_BYTES;
        // Pages that are never written cost nothing, and a refusal only means shorter runs.
        let mut rows = Vec::new();
        while rows.try_reserve_exact(capacity).is_err() {
            capacity /= 2;
        }
        Sorter { rows, capacity, folder, file: None, runs: Vec::new() }
    }

    pub fn push(&mut self, row: Row) -> io::Result<()> {
        if self.rows.len() >= self.capacity {
            self.spill()?;
        }
        self.rows.push(row);
        Ok(())
    }

    pub fn into_sorted(mut self) -> io::Result<Box<dyn Iterator<Item = io::Result<Row>>>> {
        if self.file.is_some() {
            self.spill()?;
        }
        let Some(mut file) = self.file else {
            self.rows.sort_unstable();
            return Ok(Box::new(self.rows.into_iter().map(Ok)));
        };
        drop(self.rows);
        let share = (self.capacity / self.runs.len()).max(1);
        let start = |in_file| Run { buffered: Vec::new().into_iter(), in_file };
        let mut runs: Vec<_> = self.runs.into_iter().map(start).collect();
        let mut heads = BinaryHeap::new();
        for (index, run) in runs.iter_mut().enumerate() {
            heads.extend(run.next(&mut file, share)?.map(|row| Reverse((row, index))));
        }
        Ok(Box::new(iter::from_fn(move || {
            let Reverse((row, index)) = heads.pop()?;
            Some(runs[index].next(&mut file, share).map(|next| {
                heads.extend(next.map(|next| Reverse((next, index))));
                row
            }))
        })))
    }

    fn spill(&mut self) -> io::Result<()> {
        let named = |why: io::Error| {
            io::Error::other(format!("a temporary file in {}: {why}", self.folder.display()))
        };
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(tempfile::tempfile_in(&self.folder).map_err(named)?),
        };
        self.rows.sort_unstable();
        file.write_all(self.rows.as_flattened()).map_err(named)?;
        let start = self.runs.last().map_or(0, |run| run.end);
        self.runs.push(start..start + self.rows.len() as u64);
        self.rows.clear();
        Ok(())
    }
}

impl Run {
    /// Reads up to `share` rows at a time.
    fn next(&mut self, file: &mut File, share: usize) -> io::Result<Option<Row>> {
        if self.buffered.len() == 0 && !self.in_file.is_empty() {
            self.buffered = Vec::new().into_iter();
            let count = (self.in_file.end - self.in_file.start).min(share as u64);
            let mut rows = vec![[0; ROW_BYTES]; count as usize];
            file.seek(SeekFrom::Start(self.in_file.start * ROW_BYTES as u64))?;
            file.read_exact(rows.as_flattened_mut())?;
            self.in_file.start += count;
            self.buffered = rows.into_iter();
        }
        Ok(self.buffered.next())
    }
}
