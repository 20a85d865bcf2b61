//! Saving the games of a match as they finish, and reading them back.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use shogi_notation::{Format, Record, Writer, Written};
use shogi_variants::AnyPosition;

use super::resume::{self, SavedGame};
use crate::failure::Failure;
use crate::language::localized;
use crate::output::{self, AtomicFile};
use crate::{arguments, family, input, report};

/// How often a file of many games is rewritten, so that even a killed match loses little.
pub const SAVE_INTERVAL: Duration = Duration::from_secs(5);
const FILE_PREFIX: &str = "game-";

#[derive(clap::Args)]
pub struct ArchiveArgs {
    /// A file for the games, or a folder for a file each
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Their format [default: by the name of the file, or psn, or pgn in the chess family]
    #[arg(long, value_name = "FORMAT", requires = "output")]
    #[arg(value_parser = arguments::formats(), ignore_case = true)]
    to: Option<Format>,
    /// Continue the match whose games are saved there. Repeat its other arguments
    #[arg(long, requires = "output")]
    resume: bool,
}

pub struct Archive {
    path: PathBuf,
    format: Format,
    /// The games by number if they share one file, and `None` for a folder.
    games: Option<BTreeMap<u32, Written>>,
    /// How many digits the numbers in file names have, so that the names sort in order.
    digits: usize,
    is_resumed: bool,
    is_changed: bool,
    saved: Option<Instant>,
    reported_losses: BTreeSet<String>,
}

impl ArchiveArgs {
    /// Checks before the first game that the games can be saved.
    pub fn open(
        &self,
        start: &AnyPosition,
        last_number: u32,
        inputs: &[PathBuf],
    ) -> Result<Option<Archive>, Failure> {
        let Some(path) = self.output.clone() else { return Ok(None) };

        let format =
            self.to.or(arguments::format_of(&path)).unwrap_or(family::default_format(start));
        Record::new(start.clone()).write(format).map_err(|why| Failure::usage(localized(&why)))?;
        if self.resume && !resume::is_supported(format, start) {
            return Err(Failure::usage(format!("{format} does not keep what --resume needs")));
        }
        let holds_all = format.holds_many_games() || last_number == 1;
        let is_folder =
            output::is_folder(&path) || (!holds_all && output::can_be_new_folder(&path));
        if is_folder {
            fs::create_dir_all(&path).map_err(|why| Failure::file(&path, why))?;
        } else if self.resume && is_special(&path) {
            return Err(Failure::usage("--resume needs an ordinary file or a folder"));
        } else if holds_all {
            output::refuse_to_overwrite(&path, inputs)?;
            AtomicFile::create(&path)?;
        } else {
            return Err(Failure::usage(format!("{format} holds one game a file: name a folder")));
        }
        Ok(Some(Archive {
            path,
            format,
            games: (!is_folder).then(BTreeMap::new),
            digits: last_number.to_string().len().max(4),
            is_resumed: self.resume,
            is_changed: false,
            saved: None,
            reported_losses: BTreeSet::new(),
        }))
    }
}

impl Archive {
    /// The games of an earlier run, if the match is resumed.
    pub fn saved_games(&self, start: &AnyPosition) -> Result<Vec<SavedGame>, Failure> {
        let mut games = Vec::new();
        if !self.is_resumed {
            return Ok(games);
        }
        for path in self.files().map_err(|why| Failure::file(&self.path, why))? {
            let reader = shogi_notation::read(input::open(&path)?).with_format(self.format);
            for record in reader.with_variant(start.variant().clone()) {
                let record = record.map_err(|why| report::unreadable(&path, &why))?;
                games.push(SavedGame { path: path.clone(), record });
            }
        }
        Ok(games)
    }

    fn files(&self) -> io::Result<Vec<PathBuf>> {
        if self.games.is_some() {
            let has_games = self.path.try_exists()? && self.path.metadata()?.len() > 0;
            return Ok(has_games.then(|| self.path.clone()).into_iter().collect());
        }
        let extension = format!(".{}", self.format.extension());
        let mut paths = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            let name = entry?.file_name();
            let text = name.to_string_lossy();
            if text.starts_with(FILE_PREFIX) && text.ends_with(&extension) {
                paths.push(self.path.join(name));
            }
        }
        paths.sort();
        Ok(paths)
    }

    /// Notes a game that is saved already, so that rewriting the file keeps it.
    pub fn keep(&mut self, number: u32, record: &Record) -> Result<(), Failure> {
        if let Some(games) = &mut self.games {
            games.insert(
                number,
                record.write(self.format).map_err(|why| Failure::input(localized(&why)))?,
            );
        }
        Ok(())
    }

    pub fn add(&mut self, number: u32, record: &Record) -> Result<(), Failure> {
        let written = record.write(self.format).map_err(|why| Failure::input(localized(&why)))?;
        for loss in written.losses().iter().map(|loss| localized(loss).to_string()) {
            if self.reported_losses.insert(loss.clone()) {
                report::warning(loss);
            }
        }
        let Some(games) = &mut self.games else {
            let (digits, extension) = (self.digits, self.format.extension());
            let name = format!("{FILE_PREFIX}{number:0digits$}.{extension}");
            let mut file = AtomicFile::create(&self.path.join(name))?;
            file.write_all(written.bytes())?;
            return file.commit();
        };
        games.insert(number, written);
        self.is_changed = true;
        Ok(())
    }

    pub fn save_if_due(&mut self) -> Result<(), Failure> {
        let is_due = self.saved.is_none_or(|saved| saved.elapsed() >= SAVE_INTERVAL);
        // A pipe or a device cannot be rewritten.
        if is_due && !is_special(&self.path) { self.save() } else { Ok(()) }
    }

    pub fn save(&mut self) -> Result<(), Failure> {
        let Some(games) = self.games.as_ref().filter(|_| self.is_changed) else { return Ok(()) };
        let mut writer = Writer::new(AtomicFile::create(&self.path)?, self.format);
        games
            .values()
            .try_for_each(|game| writer.append(game))
            .map_err(|why| Failure::input(localized(&why)))?;
        writer.into_inner().commit()?;
        (self.is_changed, self.saved) = (false, Some(Instant::now()));
        Ok(())
    }
}

fn is_special(path: &Path) -> bool {
    path.exists() && !path.is_file()
}
