//! Opening files, folders, archives and standard input.

mod member;
mod packing;
mod streams;
mod unpack;
mod walk;

use std::fs::File;
use std::io::{self, Read};
use std::iter;
use std::path::Path;

pub use self::member::Member;
use self::packing::Packing;
pub use self::packing::has_packed_extension;
pub use self::walk::{InputFile, walk};
use crate::failure::Failure;
pub use crate::file_name::{is_stdin, name};

/// The most bytes that [`read_text`] takes.
const MAX_TEXT: u64 = 16 << 20;

pub type Members = Box<dyn Iterator<Item = Result<Member, Failure>> + Send>;

/// Each file in the archive at `path`, or the file itself, decompressed if need be.
///
/// There is at least one item. Read or drop each member before asking for the next.
pub fn members(path: &Path) -> Members {
    let open = || -> io::Result<Member> {
        let mut source: Box<dyn Read + Send> =
            if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut head = Vec::new();
        let is_whole = member::read_chunk(&mut source, &mut head)?;
        Ok(Member::new(path.to_owned(), None, head, (!is_whole).then_some(source)))
    };
    match open() {
        Ok(member) if Packing::of(member.head()).is_some() => Box::new(unpack::spawn(member)),
        opened => Box::new(iter::once(opened.map_err(|why| Failure::file(path, why)))),
    }
}

/// The bytes of one file, which may be compressed or be the only file in an archive.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, Failure> {
    let mut members = members(path);
    let first = members.next().expect("every input has a first member")?;
    Ok(Box::new(first.chain(NoMore(members))))
}

/// Reads as empty, or fails if the archive has another member.
struct NoMore(Members);

impl Read for NoMore {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        match self.0.next() {
            None => Ok(0),
            Some(Ok(_)) => Err(io::Error::other("the archive holds more than one file")),
            Some(Err(why)) => Err(io::Error::other(why.to_string())),
        }
    }
}

/// Reads a whole small file in UTF-8, without its byte order mark.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    open(path)?
        .take(MAX_TEXT + 1)
        .read_to_end(&mut bytes)
        .map_err(|why| Failure::file(path, why))?;
    if bytes.len() as u64 > MAX_TEXT {
        return Err(Failure::file(path, format!("larger than {} MB", MAX_TEXT >> 20)));
    }
    let text = str::from_utf8(&bytes).map_err(|_| Failure::file(path, "not UTF-8 text"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
