//! Games into a folder: a file for each input, or for each game if the format holds only one.

use std::fs;
use std::path::Path;

use shogi_notation::{Format, Written};

use super::Converted;
use super::names::Names;
use super::stream::Stream;
use crate::batch::{InputFile, Tally};
use crate::failure::Failure;
use crate::output::Protected;

pub struct Folder<'a> {
    format: Format,
    names: Names,
    protected: &'a Protected,
    unfinished: Option<Unfinished>,
}

/// What waits to learn whether the next game is from the same input.
enum Unfinished {
    /// The output for the input with this index.
    Stream(usize, Stream),
    /// An input's first game, which is numbered only if another follows.
    First(Converted),
}

impl<'a> Folder<'a> {
    pub fn new(
        path: &Path,
        format: Format,
        inputs: &[InputFile],
        protected: &'a Protected,
    ) -> Result<Folder<'a>, Failure> {
        let names = Names::new(path, format, inputs.iter().map(|input| input.relative.as_path()));
        (0..inputs.len()).try_for_each(|file| protected.check(&names.of_file(file)))?;
        Ok(Folder { format, names, protected, unfinished: None })
    }

    pub fn add(&mut self, converted: Converted, tally: &Tally) -> Result<(), Failure> {
        let Converted { file, game, .. } = converted;
        match &mut self.unfinished {
            Some(Unfinished::Stream(open, stream)) if *open == file => {
                return stream.append(&converted.written);
            }
            _ => self.close(tally, Some(file))?,
        }
        if self.format.holds_many_games() {
            let stream = self.start(&self.names.of_file(file), &converted.written)?;
            self.unfinished = Some(Unfinished::Stream(file, stream));
        } else if game == 1 {
            self.unfinished = Some(Unfinished::First(converted));
        } else {
            self.start(&self.names.of_game(file, game), &converted.written)?.finish()?;
        }
        Ok(())
    }

    pub fn finish(mut self, tally: &Tally) -> Result<(), Failure> {
        self.close(tally, None)
    }

    /// Finishes what waits, now that the next game is known to be from `next_file`.
    fn close(&mut self, tally: &Tally, next_file: Option<usize>) -> Result<(), Failure> {
        match self.unfinished.take() {
            None => Ok(()),
            Some(Unfinished::Stream(file, stream)) if tally.failed_files.contains(&file) => {
                stream.finish_incomplete()
            }
            Some(Unfinished::Stream(_, stream)) => stream.finish(),
            Some(Unfinished::First(Converted { written, file, game })) => {
                let has_more = next_file == Some(file) || tally.failed_files.contains(&file);
                let path = if has_more {
                    self.names.of_game(file, game)
                } else {
                    self.names.of_file(file)
                };
                self.start(&path, &written)?.finish()
            }
        }
    }

    fn start(&self, path: &Path, first: &Written) -> Result<Stream, Failure> {
        self.protected.check(path)?;
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(|why| Failure::file(folder, why))?;
        }
        Stream::starting_with(first, Some(path), self.format)
    }
}
