//! Writing files atomically, and never over an input.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::failure::Failure;
use crate::interrupt::{self, Removal};
use crate::{input, report};

/// A temporary file that replaces its target on [`commit`](Self::commit). Dropping it deletes it,
/// and so does an interrupt.
pub struct AtomicFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// The temporary file and its target. `None` for a device or a pipe, which is written directly.
    pending: Option<(TempPath, Removal, PathBuf)>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<AtomicFile, Failure> {
        if input::has_packed_extension(path) {
            report::warning(format_args!(
                "{}: output is never compressed, whatever its name",
                path.display()
            ));
        }
        AtomicFile::open(path).map_err(|why| Failure::file(path, why))
    }

    fn open(path: &Path) -> io::Result<AtomicFile> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            let file = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(AtomicFile { path: path.to_owned(), file, pending: None });
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        // A symbolic link stays, and the file that it names is replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        // `tempfile` would make the file private to its owner, so we create it ourselves.
        let create = |path: &Path| Removal::create(path, || File::create_new(path));
        let ((file, removal), temporary) =
            tempfile::Builder::new().make_in(folder, create)?.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        let pending = Some((temporary, removal, target));
        Ok(AtomicFile { path: path.to_owned(), file: BufWriter::new(file), pending })
    }

    pub fn commit(mut self) -> Result<(), Failure> {
        self.flush()?;
        let Some((temporary, _removal, target)) = self.pending else { return Ok(()) };
        if target.exists() {
            self.file.get_ref().sync_all().map_err(|why| Failure::file(&self.path, why))?;
        }
        drop(self.file);
        // Ctrl-C also stops the program that feeds ours. That early end of input must not be saved.
        interrupt::handle_pending();
        temporary.persist(target).map_err(|why| Failure::file(&self.path, why.error))
    }

    fn with_path(&self, why: io::Error) -> io::Error {
        io::Error::new(why.kind(), format!("{}: {why}", self.path.display()))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|why| self.with_path(why))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|why| self.with_path(why))
    }
}

/// The canonical paths of the files that a command reads, and so must not overwrite.
#[derive(Default)]
pub struct Protected(HashSet<PathBuf>);

impl Protected {
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Protected {
        // On Unix, `/dev/stdin` leads to the file that the shell has redirected.
        let resolve = |path: &Path| match input::is_stdin(path) {
            true => fs::canonicalize("/dev/stdin").ok().filter(|path| path.is_file()),
            false => fs::canonicalize(path).ok(),
        };
        Protected(inputs.into_iter().filter_map(|path| resolve(path.as_ref())).collect())
    }

    pub fn check(&self, output: &Path) -> Result<(), Failure> {
        if fs::canonicalize(output).is_ok_and(|path| self.0.contains(&path)) {
            let why = format!("{} is an input, and will not be overwritten", output.display());
            return Err(Failure::Usage(why));
        }
        Ok(())
    }
}

/// Whether `-o` names an existing folder, or ends in a path separator.
pub fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// Whether `-o` can be the name of a new folder, if the games need one.
pub fn can_be_new_folder(path: &Path) -> bool {
    path.extension().is_none() && !path.exists()
}

pub fn refuse_to_overwrite(output: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    Protected::new(inputs).check(output)
}
