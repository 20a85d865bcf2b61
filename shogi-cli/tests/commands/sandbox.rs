//! A scratch folder in which to run the program, and the games that the tests put there.

use std::fs;
use std::path::PathBuf;

use snapbox::cmd::{Command, OutputAssert};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_shogi");

pub const GAME: &str = "position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e\n";
pub const OTHER_GAME: &str = "position startpos moves 2g2f 8c8d\n";
/// Its last move puts a second pawn on a file.
pub const FOUL: &str = "position sfen 4k4/9/9/9/9/9/4P4/9/4K4 b P 1 moves 5i4i 5a4a P*5e\n";
pub const TYPO: &str = "position startpos moves 7g7f 3c3 2g2f\n";

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn with(files: &[(&str, &str)]) -> Sandbox {
        let sandbox = Sandbox(tempfile::tempdir().unwrap());
        for (name, text) in files {
            let path = sandbox.path(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in `folder`, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn run(&self, words: &str) -> OutputAssert {
        shogi(words).current_dir(self.0.path()).assert()
    }
}

/// The program with the arguments in `words`.
pub fn shogi(words: &str) -> Command {
    Command::new(PROGRAM).args(words.split_whitespace())
}

pub fn stdout(run: &OutputAssert) -> &str {
    str::from_utf8(&run.get_output().stdout).unwrap()
}

pub fn stderr(run: &OutputAssert) -> &str {
    str::from_utf8(&run.get_output().stderr).unwrap()
}
