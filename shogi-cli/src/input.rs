//! Opening files, folders and standard input.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::failure::Failure;
pub use crate::file_name::{is_stdin, name};

/// The most bytes that [`read_text`] takes.
const MAX_TEXT: u64 = 16 << 20;

pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, Failure> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|why| Failure::file(path, why))?))
}

/// Reads a whole small file in UTF-8, without its byte order mark.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    open(path)?
        .take(MAX_TEXT + 1)
        .read_to_end(&mut bytes)
        .map_err(|why| Failure::file(path, why))?;
    if bytes.len() as u64 > MAX_TEXT {
        return Err(Failure::file(path, format!("larger than {} MB", MAX_TEXT >> 20)));
    }
    let text = str::from_utf8(&bytes).map_err(|_| Failure::file(path, "not UTF-8 text"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// `path` itself, or if it is a folder the files at any depth under it, sorted by name.
///
/// Hidden entries are left out, and so are links to folders, which could form a loop.
pub fn walk(path: &Path) -> Vec<Result<PathBuf, Failure>> {
    if is_stdin(path) || !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let mut found = Vec::new();
    add_folder(path, &mut found);
    if found.is_empty() {
        found.push(Err(Failure::file(path, "the folder has no files")));
    }
    found
}

fn add_folder(folder: &Path, found: &mut Vec<Result<PathBuf, Failure>>) {
    let mut entries = match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Ok(entries) => entries,
        Err(why) => return found.push(Err(Failure::file(folder, why))),
    };
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        match entry.file_type() {
            Ok(kind) if kind.is_dir() => add_folder(&path, found),
            // A pipe would block. A broken link is kept, to be reported when it is opened.
            Ok(kind) if !kind.is_file() && path.metadata().is_ok_and(|it| !it.is_file()) => {}
            _ => found.push(Ok(path)),
        }
    }
}
