//! Listing the files under a folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::is_stdin;
use super::packing::decompressed_name;
use crate::failure::Failure;

/// A file to read. It shares its folder's path, so that a list of a million stays small.
pub struct InputFile {
    folder: Arc<Folder>,
    name: Box<OsStr>,
}

#[derive(Default)]
struct Folder {
    path: PathBuf,
    /// The path below the folder that the user named.
    relative: PathBuf,
}

impl InputFile {
    pub fn path(&self) -> PathBuf {
        self.folder.path.join(&*self.name)
    }

    /// The path below the folder that the user named, or else the name of the file. A final `.gz`
    /// or `.xz` is left out.
    pub fn relative(&self) -> PathBuf {
        let path = self.path();
        let name = path.file_name().filter(|_| !is_stdin(&path)).unwrap_or("game".as_ref());
        decompressed_name(self.folder.relative.join(name))
    }
}

/// Gives `found` the file `path`, or if it is a folder the files at any depth under it, by name.
///
/// Hidden entries are left out, and so are links to folders, which could form a loop.
pub fn walk(path: &Path, found: &mut dyn FnMut(Result<InputFile, Failure>)) {
    if is_stdin(path) || !path.is_dir() {
        return found(Ok(InputFile { folder: Arc::default(), name: path.as_os_str().into() }));
    }
    let mut is_empty = true;
    walk_folder(Folder { path: path.to_owned(), relative: PathBuf::new() }, &mut |item| {
        is_empty = false;
        found(item);
    });
    if is_empty {
        found(Err(Failure::file(path, "the folder has no files")));
    }
}

fn walk_folder(folder: Folder, found: &mut dyn FnMut(Result<InputFile, Failure>)) {
    let entries = match list(&folder.path) {
        Ok(entries) => entries,
        Err(why) => return found(Err(Failure::file(&folder.path, why))),
    };
    let folder = Arc::new(folder);
    for (name, is_folder) in entries {
        if is_folder {
            let (path, relative) = (folder.path.join(&*name), folder.relative.join(&*name));
            walk_folder(Folder { path, relative }, found);
        } else {
            found(Ok(InputFile { folder: folder.clone(), name }));
        }
    }
}

/// The sorted names in `folder`, each with whether it is a folder.
fn list(folder: &Path) -> io::Result<Vec<(Box<OsStr>, bool)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, kind) = (entry.file_name(), entry.file_type().ok());
        let is_folder = kind.is_some_and(|kind| kind.is_dir());
        // A pipe would block. A broken link is kept, to be reported when it is opened.
        let is_special = !is_folder
            && !kind.is_some_and(|kind| kind.is_file())
            && entry.path().metadata().is_ok_and(|it| !it.is_file());
        if !is_special && !name.as_encoded_bytes().starts_with(b".") {
            entries.push((name.into_boxed_os_str(), is_folder));
        }
    }
    entries.sort_unstable();
    Ok(entries)
}
