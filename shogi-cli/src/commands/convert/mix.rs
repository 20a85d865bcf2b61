//! `--unique` and `--shuffle`: dropping repeated positions and reordering samples, by sorting.

use std::path::Path;
use std::{env, io, mem};

use super::sorter::{Row, Sorter};
use crate::failure::Failure;
use crate::file_format::FileFormat;

const POSITION_BYTES: usize = 32;
const KEY_BYTES: usize = 8;
/// How many bytes of samples are handed on at once.
const CHUNK_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
#[command(next_help_heading = "Samples of psv and hcpe")]
pub struct MixArgs {
    /// Keep only the first sample of each position
    #[arg(long)]
    unique: bool,
    /// Write the samples in random order
    #[arg(long)]
    shuffle: bool,
    /// The same seed gives the same order
    #[arg(long, value_name = "N", default_value_t = 0, requires = "shuffle")]
    seed: u64,
    /// The most memory for --unique and --shuffle. Samples past it wait in temporary files
    #[arg(long, value_name = "MB", default_value_t = 256)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

/// The result does not depend on the memory that is allowed.
pub struct Mixer {
    sample_bytes: usize,
    count: u64,
    /// For `--unique`. Its rows are a position, the sample's index, and the rest of the sample.
    by_position: Option<Sorter>,
    output: Output,
}

/// Puts the samples in their final order. Its rows are a key and a sample.
struct Output {
    sorter: Sorter,
    /// `None` keeps the order of the input.
    seed: Option<u64>,
}

impl Mixer {
    /// `None` if there is nothing to do. Temporary files go beside `output`, if that is a file.
    pub fn new(
        args: &MixArgs,
        format: FileFormat,
        output: Option<&Path>,
    ) -> Result<Option<Mixer>, Failure> {
        if !args.unique && !args.shuffle {
            return Ok(None);
        }
        let sample_bytes = match format {
            FileFormat::Training(format) => format.sample_bytes(),
            FileFormat::Record(_) => None,
        };
        let sample_bytes = sample_bytes
            .ok_or_else(|| Failure::usage("--unique and --shuffle need --to psv or --to hcpe"))?;
        let file = output.filter(|path| path.is_file() || !path.exists());
        let beside =
            file.and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
        let folder = beside.unwrap_or_else(env::temp_dir);
        let budget = (u64::from(args.memory) << 20) / if args.unique { 2 } else { 1 };
        let sorter = || Sorter::new(budget, folder.clone());
        let output = Output { sorter: sorter(), seed: args.shuffle.then_some(args.seed) };
        Ok(Some(Mixer { sample_bytes, count: 0, by_position: args.unique.then(sorter), output }))
    }

    pub fn add(&mut self, samples: &[u8]) -> Result<(), Failure> {
        for sample in samples.chunks(self.sample_bytes) {
            let (position, rest) = sample.split_at(POSITION_BYTES);
            match &mut self.by_position {
                Some(sorter) => sorter.push(row([position, &self.count.to_be_bytes(), rest]))?,
                None => self.output.push(self.count, position, rest)?,
            }
            self.count += 1;
        }
        Ok(())
    }

    /// Hands the samples to `write`, many at a time.
    pub fn finish(
        mut self,
        mut write: impl FnMut(Vec<u8>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let Some(sorter) = self.by_position {
            let mut previous: Option<Row> = None;
            for row in sorter.into_sorted()? {
                let row = row?;
                let (position, rest) = row.split_at(POSITION_BYTES);
                if !previous.replace(row).is_some_and(|previous| previous.starts_with(position)) {
                    let (index, rest) = rest.split_first_chunk().expect("a row has an index");
                    self.output.push(u64::from_be_bytes(*index), position, rest)?;
                }
            }
        }
        let mut chunk = Vec::new();
        for row in self.output.sorter.into_sorted()? {
            chunk.extend(&row?[KEY_BYTES..][..self.sample_bytes]);
            if chunk.len() >= CHUNK_BYTES {
                write(mem::take(&mut chunk))?;
            }
        }
        write(chunk)
    }
}

impl Output {
    fn push(&mut self, index: u64, position: &[u8], rest: &[u8]) -> io::Result<()> {
        let key = self.seed.map_or(index, |seed| split_mix(seed, index));
        self.sorter.push(row([&key.to_be_bytes(), position, rest]))
    }
}

/// The parts one after another, padded with zeros.
fn row(parts: [&[u8]; 3]) -> Row {
    let (mut row, mut at): (Row, _) = ([0; _], 0);
    for part in parts {
        row[at..at + part.len()].copy_from_slice(part);
        at += part.len();
    }
    row
}

/// Output number `index` of the SplitMix64 generator. No two indexes give the same number.
fn split_mix(seed: u64, index: u64) -> u64 {
    let bits = seed.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
