//! The names of the files in an output folder, no two alike.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use shogi_notation::Format;

pub struct Names {
    folder: PathBuf,
    extension: &'static str,
    /// For each input, the path of its output in the folder, without the extension.
    stems: Vec<OsString>,
    /// The [`key`] of each stem.
    taken: HashSet<String>,
}

impl Names {
    /// An input gives up its extension, unless that alone tells it from another.
    pub fn new<'a>(
        folder: &Path,
        format: Format,
        inputs: impl Iterator<Item = &'a Path> + Clone,
    ) -> Names {
        let bare = |input: &Path| input.with_extension("").into_os_string();
        let mut claims = HashMap::<String, usize>::new();
        for input in inputs.clone() {
            *claims.entry(key(&bare(input))).or_default() += 1;
        }
        let mut taken = HashSet::new();
        let mut copies = HashMap::<String, usize>::new();
        let stem_of = |input: &Path| {
            let wanted = if claims[&key(&bare(input))] == 1 { bare(input) } else { input.into() };
            let mut stem = wanted.clone();
            while !taken.insert(key(&stem)) {
                let copy = copies.entry(key(&wanted)).or_insert(1);
                *copy += 1;
                stem = suffixed(&wanted, &format!("~{copy}"));
            }
            stem
        };
        let stems = inputs.map(stem_of).collect();
        Names { folder: folder.to_owned(), extension: format.extension(), stems, taken }
    }

    /// Where all the games of the input with index `file` go.
    pub fn of_file(&self, file: usize) -> PathBuf {
        self.path(&self.stems[file])
    }

    /// Where one of its several games goes.
    pub fn of_game(&self, file: usize, game: u64) -> PathBuf {
        let mut stem = suffixed(&self.stems[file], &format!("-{game:04}"));
        while self.taken.contains(&key(&stem)) {
            stem.push("~");
        }
        self.path(&stem)
    }

    fn path(&self, stem: &OsStr) -> PathBuf {
        self.folder.join(stem).with_added_extension(self.extension)
    }
}

/// Equal for names that some file system takes for one.
fn key(stem: &OsStr) -> String {
    stem.to_string_lossy().to_lowercase()
}

fn suffixed(stem: &OsStr, suffix: &str) -> OsString {
    [stem, OsStr::new(suffix)].join(OsStr::new(""))
}
