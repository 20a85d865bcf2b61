//! Gives each file in an output folder a unique name.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::file_format::FileFormat;

pub struct Names {
    folder: PathBuf,
    extension: &'static str,
    /// For each input, the path of its output in the folder, without the extension.
    stems: Vec<OsString>,
    /// The stems in lower case.
    taken: HashSet<String>,
}

impl Names {
    /// An output is named after its input. The input's extension is dropped, unless another input
    /// differs from it only by extension.
    pub fn new<'a>(
        folder: &Path,
        format: FileFormat,
        inputs: impl Iterator<Item = &'a Path> + Clone,
    ) -> Names {
        let bare = |input: &Path| input.with_extension("").into_os_string();
        let mut stem_counts = HashMap::<String, usize>::new();
        for input in inputs.clone() {
            *stem_counts.entry(fold_case(&bare(input))).or_default() += 1;
        }
        let mut taken = HashSet::new();
        let mut copies = HashMap::<String, usize>::new();
        let stem_of = |input: &Path| {
            let wanted =
                if stem_counts[&fold_case(&bare(input))] == 1 { bare(input) } else { input.into() };
            let mut stem = wanted.clone();
            while !taken.insert(fold_case(&stem)) {
                let copy = copies.entry(fold_case(&wanted)).or_insert(1);
                *copy += 1;
                stem = suffixed(&wanted, &format!("~{copy}"));
            }
            stem
        };
        let stems = inputs.map(stem_of).collect();
        Names { folder: folder.to_owned(), extension: format.extension(), stems, taken }
    }

    /// The path for all the games of the input with index `file`.
    pub fn of_file(&self, file: usize) -> PathBuf {
        self.path(&self.stems[file])
    }

    /// The path for one game of an input that is split into a file per game.
    pub fn of_game(&self, file: usize, game: u64) -> PathBuf {
        let mut stem = suffixed(&self.stems[file], &game_suffix(game));
        while self.taken.contains(&fold_case(&stem)) {
            stem.push("~");
        }
        self.path(&stem)
    }

    fn path(&self, stem: &OsStr) -> PathBuf {
        self.folder.join(stem).with_added_extension(self.extension)
    }
}

/// `-0001` to `-9999`, then `-a10000`, `-b100000` and so on. The letter grows with the number of
/// digits, so that the names sort in game order although the total is not known in advance.
fn game_suffix(game: u64) -> String {
    match game.max(1).ilog10().checked_sub(4) {
        None => format!("-{game:04}"),
        Some(extra_digits) => format!("-{}{game}", char::from(b'a' + extra_digits as u8)),
    }
}

/// Folds the case, because some file systems ignore it.
fn fold_case(stem: &OsStr) -> String {
    stem.to_string_lossy().to_lowercase()
}

fn suffixed(stem: &OsStr, suffix: &str) -> OsString {
    [stem, OsStr::new(suffix)].join(OsStr::new(""))
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbered_files_sort_in_game_order() {
        let games = [1, 1000, 1001, 9999, 10_000, 10_001, 99_999, 100_000, 1_000_000, u64::MAX];
        let suffixes = games.map(super::game_suffix);
        assert!(suffixes.is_sorted());
        assert_eq!(suffixes[3..5], ["-9999", "-a10000"]);
    }
}
