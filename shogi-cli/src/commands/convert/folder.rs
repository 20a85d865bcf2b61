//! Writes games into a folder: one file per input, or one per game for a single-game format.

use std::fs;
use std::path::Path;

use super::encode::Content;
use super::names::Names;
use super::sink::Converted;
use super::stream::Stream;
use crate::batch::{InputFile, Tally};
use crate::failure::Failure;
use crate::file_format::FileFormat;
use crate::output::Protected;

pub struct Folder {
    format: FileFormat,
    names: Names,
    protected: Protected,
    pending: Option<Pending>,
}

/// Output that cannot be finished until we know whether the next game is from the same input.
enum Pending {
    /// The open output file of the input with this index.
    Stream(usize, Stream),
    /// An input's first game. Its file name gets a number only if a second game follows.
    First(Converted),
}

impl Folder {
    pub fn new(
        path: &Path,
        format: FileFormat,
        inputs: &[InputFile],
        protected: Protected,
    ) -> Result<Folder, Failure> {
        let relative: Vec<_> = inputs.iter().map(InputFile::relative).collect();
        let names = Names::new(path, format, relative.iter().map(AsRef::as_ref));
        (0..inputs.len()).try_for_each(|file| protected.check(&names.of_file(file)))?;
        Ok(Folder { format, names, protected, pending: None })
    }

    pub fn add(&mut self, converted: Converted, tally: &Tally) -> Result<(), Failure> {
        let Converted { file, game, .. } = converted;
        match &mut self.pending {
            Some(Pending::Stream(open, stream)) if *open == file => {
                return stream.append(&converted.content);
            }
            _ => self.finish_pending(tally, Some(file))?,
        }
        if self.format.holds_many_games() {
            let stream = self.create_file(&self.names.of_file(file), &converted.content)?;
            self.pending = Some(Pending::Stream(file, stream));
        } else if game == 1 {
            self.pending = Some(Pending::First(converted));
        } else {
            self.create_file(&self.names.of_game(file, game), &converted.content)?.finish()?;
        }
        Ok(())
    }

    pub fn finish(mut self, tally: &Tally) -> Result<(), Failure> {
        self.finish_pending(tally, None)
    }

    /// Finishes the pending output. `next_file` is the input that the next game comes from.
    fn finish_pending(&mut self, tally: &Tally, next_file: Option<usize>) -> Result<(), Failure> {
        match self.pending.take() {
            None => Ok(()),
            Some(Pending::Stream(file, stream)) if tally.failed_files.contains(&file) => {
                stream.finish_incomplete()
            }
            Some(Pending::Stream(_, stream)) => stream.finish(),
            Some(Pending::First(Converted { content, file, game })) => {
                let has_more = next_file == Some(file) || tally.failed_files.contains(&file);
                let path = if has_more {
                    self.names.of_game(file, game)
                } else {
                    self.names.of_file(file)
                };
                self.create_file(&path, &content)?.finish()
            }
        }
    }

    fn create_file(&self, path: &Path, first: &Content) -> Result<Stream, Failure> {
        self.protected.check(path)?;
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(|why| Failure::file(folder, why))?;
        }
        Stream::with_content(first, Some(path), self.format)
    }
}
