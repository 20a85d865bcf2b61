//! Saving the games of a match as they finish.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use shogi_notation::{Format, Record, Writer, Written};
use shogi_variants::AnyPosition;

use crate::failure::Failure;
use crate::output::{self, AtomicFile};
use crate::{arguments, report};

/// How often a file of many games is rewritten, so that an interrupted match loses little.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct ArchiveArgs {
    /// A file for the games, or a folder for a file each
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Their format [default: by the name of the file, or psn]
    #[arg(long, value_name = "FORMAT", requires = "output")]
    #[arg(value_parser = arguments::formats(), ignore_case = true)]
    to: Option<Format>,
}

pub struct Archive {
    path: PathBuf,
    format: Format,
    /// The games by number if they share one file, and `None` for a folder.
    games: Option<BTreeMap<u32, Written>>,
    saved: Option<Instant>,
    reported_losses: BTreeSet<String>,
}

impl ArchiveArgs {
    /// Checks before the first game that the games can be saved.
    pub fn open(
        &self,
        start: &AnyPosition,
        games: u32,
        inputs: &[PathBuf],
    ) -> Result<Option<Archive>, Failure> {
        let Some(path) = self.output.clone() else { return Ok(None) };

        let format = self.to.or(arguments::format_of(&path)).unwrap_or(Format::Psn);
        Record::new(start.clone()).write(format).map_err(Failure::usage)?;
        let holds_all = format.holds_many_games() || games == 1;
        let is_folder =
            output::is_folder(&path) || (!holds_all && output::can_be_new_folder(&path));
        if is_folder {
            fs::create_dir_all(&path).map_err(|why| Failure::file(&path, why))?;
        } else if holds_all {
            output::refuse_to_overwrite(&path, inputs)?;
            AtomicFile::create(&path)?;
        } else {
            return Err(Failure::usage(format!("{format} holds one game a file: name a folder")));
        }
        let games = (!is_folder).then(BTreeMap::new);
        Ok(Some(Archive { path, format, games, saved: None, reported_losses: BTreeSet::new() }))
    }
}

impl Archive {
    pub fn add(&mut self, number: u32, record: &Record) -> Result<(), Failure> {
        let written = record.write(self.format).map_err(Failure::input)?;
        for loss in written.losses().iter().map(ToString::to_string) {
            if self.reported_losses.insert(loss.clone()) {
                report::warning(loss);
            }
        }
        let Some(games) = &mut self.games else {
            let name = format!("game-{number:04}.{}", self.format.extension());
            let mut file = AtomicFile::create(&self.path.join(name))?;
            file.write_all(written.bytes())?;
            return file.commit();
        };
        games.insert(number, written);
        let is_due = self.saved.is_none_or(|saved| saved.elapsed() >= SAVE_INTERVAL);
        // A pipe or a device cannot be rewritten.
        if is_due && !is_special(&self.path) { self.save() } else { Ok(()) }
    }

    pub fn save(&mut self) -> Result<(), Failure> {
        let Some(games) = self.games.as_ref().filter(|games| !games.is_empty()) else {
            return Ok(());
        };
        let mut writer = Writer::new(AtomicFile::create(&self.path)?, self.format);
        games.values().try_for_each(|game| writer.append(game)).map_err(Failure::input)?;
        self.saved = Some(Instant::now());
        writer.into_inner().commit()
    }
}

fn is_special(path: &Path) -> bool {
    path.exists() && !path.is_file()
}
