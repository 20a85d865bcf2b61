//! Saving the games from a server, a file each.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use shogi_core::Position;
use shogi_notation::{Format, Record};

use crate::failure::Failure;
use crate::language::localized;
use crate::output::AtomicFile;
use crate::{arguments, report};

/// How much of a game's id goes into the name of its file.
const MAX_NAME_CHARS: usize = 160;

#[derive(clap::Args)]
pub struct FolderArgs {
    /// The folder for the games
    #[arg(long, short, value_name = "FOLDER", default_value = ".")]
    output: PathBuf,
    /// Their format
    #[arg(long, value_name = "FORMAT", default_value = "csa")]
    #[arg(value_parser = arguments::formats(), ignore_case = true)]
    to: Format,
}

pub struct Folder {
    path: PathBuf,
    format: Format,
}

impl FolderArgs {
    /// Checks before the first game that games can be saved.
    pub fn open(&self) -> Result<Folder, Failure> {
        Record::new(Position::new())
            .write(self.to)
            .map_err(|why| Failure::usage(localized(&why)))?;
        fs::create_dir_all(&self.output).map_err(|why| Failure::file(&self.output, why))?;
        let folder = Folder { path: self.output.clone(), format: self.to };
        AtomicFile::create(&folder.unused_path(None))?;
        Ok(folder)
    }
}

impl Folder {
    pub fn save(&self, record: &Record) -> Result<PathBuf, Failure> {
        let written = record.write(self.format).map_err(|why| Failure::input(localized(&why)))?;
        written.losses().iter().for_each(report::warning);
        let path = self.unused_path(record.event());
        let mut file = AtomicFile::create(&path)?;
        file.write_all(written.bytes())?;
        file.commit()?;
        Ok(path)
    }

    /// The server chooses `id`, so it must not be able to name a path or to replace a file.
    fn unused_path(&self, id: Option<&str>) -> PathBuf {
        let is_safe = |it: char| it.is_ascii_alphanumeric() || "+-_@".contains(it);
        let id = id.unwrap_or("game").chars().take(MAX_NAME_CHARS);
        let stem: String = id.map(|it| if is_safe(it) { it } else { '_' }).collect();
        let extension = self.format.extension();
        let copies = (2_u64..).map(|copy| format!("{stem}-{copy}.{extension}"));
        let mut paths =
            [format!("{stem}.{extension}")].into_iter().chain(copies).map(|it| self.path.join(it));
        paths.find(|path| path.symlink_metadata().is_err()).expect("the names never run out")
    }
}
