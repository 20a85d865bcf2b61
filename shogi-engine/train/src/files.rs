//! Reading and writing the trainer's files.
//!
//! Games are lines of text in gzip files. Such files stay valid when they are concatenated, and
//! each part has its own checksum.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use tempfile::NamedTempFile;

use crate::games::ScoredGame;
use crate::{Failure, Fallible};

pub const GAMES_EXTENSION: &str = "gz";
const MAX_LINE_BYTES: u64 = 1 << 20;

/// Returns a function that prefixes an error message with `path`.
pub fn at<E: Display>(path: &Path) -> impl Fn(E) -> Failure {
    move |why| format!("{}: {why}", path.display()).into()
}

/// Replaces a file atomically, so that a run can be stopped at any moment.
pub fn replace(path: &Path, contents: &[u8]) -> Fallible<()> {
    let mut file = temporary_file_for(path)?;
    file.write_all(contents).and_then(|()| file.as_file().sync_all()).map_err(at(path))?;
    file.persist(path).map(drop).map_err(at(path))
}

/// Checks that [`replace`] can write `path`, so that a bad path fails before hours of training.
pub fn check_writable(path: &Path) -> Fallible<()> {
    if path.is_dir() {
        return Err(at(path)("it is a folder"));
    }
    temporary_file_for(path).map(drop)
}

fn temporary_file_for(path: &Path) -> Fallible<NamedTempFile> {
    // `tempfile` would make the file private to its owner, so we create it ourselves.
    let folder = path.parent().unwrap_or(Path::new("."));
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path)).map_err(at(path))
}

/// Reads a file that takes less than a megabyte.
pub fn read_small(path: &Path) -> Fallible<Vec<u8>> {
    const MAX_BYTES: u64 = 1 << 20;
    let (file, mut bytes) = (File::open(path).map_err(at(path))?, Vec::new());
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(at(path))?;
    if bytes.len() as u64 > MAX_BYTES { Err(at(path)("the file is over 1 MB")) } else { Ok(bytes) }
}

/// Reads a text file of weights or parameters.
pub fn read_settings(path: &Path) -> Fallible<String> {
    String::from_utf8(read_small(path)?).map_err(at(path))
}

pub fn write_games(path: &Path, games: &[ScoredGame]) -> Fallible<()> {
    let text: String = games.iter().map(|game| format!("{game}\n")).collect();
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes())?;
    replace(path, &encoder.finish()?)
}

/// Reads the games in `paths`, which are files or folders, and maps each through `convert`.
pub fn read_games<T: Send>(
    paths: &[PathBuf],
    convert: impl Fn(ScoredGame) -> Fallible<T> + Sync,
) -> Fallible<Vec<T>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            let entries = fs::read_dir(path).map_err(at(path))?.map(|it| Ok(it?.path()));
            let mut found: Vec<_> = entries.collect::<Fallible<_>>().map_err(at(path))?;
            found.retain(|file| file.extension().is_some_and(|it| it == GAMES_EXTENSION));
            found.sort();
            files.append(&mut found);
        } else {
            files.push(path.clone());
        }
    }
    let parts = files.par_iter().map(|file| read_file(file, &convert).map_err(at(file)));
    Ok(parts.collect::<Fallible<Vec<_>>>()?.into_iter().flatten().collect())
}

fn read_file<T>(path: &Path, convert: impl Fn(ScoredGame) -> Fallible<T>) -> Fallible<Vec<T>> {
    let mut reader = BufReader::new(MultiGzDecoder::new(File::open(path)?));
    let mut games = Vec::new();
    loop {
        let mut next = || {
            let mut line = String::new();
            match reader.by_ref().take(MAX_LINE_BYTES).read_line(&mut line)? as u64 {
                0 => Ok(None),
                MAX_LINE_BYTES => Err("the line is longer than a megabyte".into()),
                _ => convert(line.parse()?).map(Some),
            }
        };
        match next().map_err(|why| format!("line {}: {why}", games.len() + 1))? {
            Some(game) => games.push(game),
            None => return Ok(games),
        }
    }
}
