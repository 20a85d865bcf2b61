//! Decompressing files and walking through archives, on a thread of their own.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::{iter, thread};

use flate2::read::MultiGzDecoder;
use lzma_rust2::XzReader;
use sevenz_rust2::{ArchiveReader, Password};
use zip::ZipArchive;

use super::is_stdin;
use super::member::{Member, read_chunk};
use super::packing::{Packing, decompressed_name};
use super::streams::{Exactly, Pipe, Rationed};
use crate::failure::Failure;

/// The most layers around a file. A `.tar.gz` is two.
const MAX_DEPTH: usize = 4;
/// The most memory for an xz or 7z decoder, in KiB. 7-Zip's strongest setting needs 256 MiB.
const MAX_DECODER_KIB: u32 = 300 << 10;
/// The most bytes that are decompressed only to get past them.
const MAX_SKIPPED: u64 = 256 << 20;
/// The most bytes of piped or nested zip and 7z archives, which are copied to a temporary file.
const MAX_COPIED: u64 = 1 << 30;
/// The most bytes in the name and attributes of one file in a tar archive.
const MAX_TAR_HEADER: u64 = 1 << 20;

/// How many members, or chunks of one, may wait for the reader.
const QUEUE_LENGTH: usize = 16;

/// The members of `packed`. There is at least one item.
pub fn spawn(mut packed: Member) -> impl Iterator<Item = Result<Member, Failure>> {
    let (sender, receiver) = mpsc::sync_channel(QUEUE_LENGTH);
    let path = packed.name.clone();
    let mut unpacker =
        Unpacker { path: path.clone(), sender, has_sent: false, skipped: 0, copied: 0 };
    let mut thread = Some(thread::spawn(move || {
        let stop = match unpacker.unpack(None, &mut packed, 0) {
            Ok(()) if unpacker.has_sent => return,
            Ok(()) => Stop::damaged("the archive has no files"),
            Err(stop) => stop,
        };
        let _ = unpacker.report(None, stop);
    }));
    // A decoder that panics must not look like the end of the archive.
    receiver.into_iter().chain(iter::from_fn(move || {
        thread.take()?.join().err().map(|_| Err(Failure::file(&path, "the archive is damaged")))
    }))
}

/// Why unpacking stops early.
enum Stop {
    Damaged(io::Error),
    /// The error has gone to the reader of the member in which it happened.
    Reported,
    /// Nobody wants more members.
    Closed,
}

impl Stop {
    fn damaged(why: impl ToString) -> Stop {
        Stop::Damaged(io::Error::other(why.to_string()))
    }
}

impl From<io::Error> for Stop {
    fn from(why: io::Error) -> Stop {
        Stop::Damaged(why)
    }
}

struct Unpacker {
    path: PathBuf,
    sender: SyncSender<Result<Member, Failure>>,
    has_sent: bool,
    skipped: u64,
    copied: u64,
}

impl Unpacker {
    /// Sends every file in `source`, which lies at `inner` under `depth` layers of packing.
    fn unpack(
        &mut self,
        inner: Option<&Path>,
        source: &mut dyn Read,
        depth: usize,
    ) -> Result<(), Stop> {
        let mut head = Vec::new();
        let is_whole = read_chunk(source, &mut head);
        let Some(packing) = Packing::of(&head) else {
            return self.send_file(inner, head, is_whole, source);
        };
        is_whole?;
        if depth == MAX_DEPTH {
            return Err(Stop::damaged(format!("packed in more than {MAX_DEPTH} layers")));
        }
        let (source, depth) = (&mut Cursor::new(head).chain(source), depth + 1);
        match packing {
            Packing::Gzip => self.unpack(inner, &mut MultiGzDecoder::new(source), depth),
            Packing::Xz => {
                let source = BufReader::new(source);
                let mut xz = XzReader::new_mem_limit(source, true, MAX_DECODER_KIB);
                self.unpack(inner, &mut xz, depth)
            }
            Packing::Tar => self.tar(inner, source, depth),
            Packing::Zip => self.seekable(source, depth).and_then(|it| self.zip(inner, it, depth)),
            Packing::SevenZip => {
                self.seekable(source, depth).and_then(|file| self.seven_zip(inner, file, depth))
            }
            Packing::Unsupported(kind) => {
                Err(Stop::damaged(format!("{kind} files cannot be read; unpack it first")))
            }
        }
    }

    fn tar(&mut self, at: Option<&Path>, source: &mut dyn Read, depth: usize) -> Result<(), Stop> {
        let left = Cell::new(MAX_TAR_HEADER);
        let mut archive = tar::Archive::new(Rationed { source, left: &left });
        for entry in archive.entries()? {
            let mut entry = entry?;
            left.set(u64::MAX);
            let is_file = entry.header().entry_type().is_file();
            if let Some(inner) = member_path(at, &entry.path_bytes()).filter(|_| is_file) {
                let size = entry.size();
                self.unpack(Some(&inner), &mut Exactly((&mut entry).take(size)), depth)?;
            }
            self.skip(&mut entry)?;
            left.set(MAX_TAR_HEADER);
        }
        // The checksum of a compressed archive comes after its padding.
        self.skip(archive.into_inner().source)
    }

    /// The files of a zip archive are compressed separately, so a damaged one costs no others.
    fn zip(&mut self, at: Option<&Path>, file: BufReader<File>, depth: usize) -> Result<(), Stop> {
        let mut archive = ZipArchive::new(file).map_err(Stop::damaged)?;
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(Stop::damaged)?;
            let inner = member_path(at, entry.name_raw()).filter(|_| entry.is_file());
            drop(entry);
            let Some(inner) = inner else { continue };
            let entry = archive.by_index(index).map_err(Stop::damaged);
            if let Err(stop) = entry.and_then(|mut it| self.unpack(Some(&inner), &mut it, depth)) {
                self.report(Some(&inner), stop)?;
            }
        }
        Ok(())
    }

    fn seven_zip(
        &mut self,
        at: Option<&Path>,
        file: BufReader<File>,
        depth: usize,
    ) -> Result<(), Stop> {
        let limit = MAX_DECODER_KIB as usize;
        let mut archive = ArchiveReader::new_with_memory_limit(file, Password::empty(), limit)
            .map_err(seven_zip_error)?;
        // With several threads the decoder holds whole blocks in memory.
        archive.set_thread_count(1);
        let mut result = Ok(());
        let walked = archive.for_each_entries(|entry, source| {
            if let Some(inner) = member_path(at, entry.name.as_bytes())
                && !entry.is_directory
            {
                result = self.unpack(Some(&inner), source, depth);
            }
            if result.is_ok() {
                result = self.skip(source);
            }
            // Only an error stops the walk; `Ok(false)` would go on to the next block.
            if result.is_ok() { Ok(true) } else { Err(io::Error::other("stopped").into()) }
        });
        result.and(walked.map_err(seven_zip_error))
    }

    /// Zip and 7z keep their index at the end, so they cannot be read from a stream.
    fn seekable(&mut self, source: &mut dyn Read, depth: usize) -> Result<BufReader<File>, Stop> {
        if depth == 1 && !is_stdin(&self.path) && self.path.is_file() {
            return Ok(BufReader::new(File::open(&self.path)?));
        }
        let mut file = tempfile::tempfile()?;
        self.copied += io::copy(&mut source.take(MAX_COPIED + 1 - self.copied), &mut file)?;
        if self.copied > MAX_COPIED {
            let limit = MAX_COPIED >> 20;
            return Err(Stop::damaged(format!("over {limit} MB of piped or nested archives")));
        }
        file.rewind()?;
        Ok(BufReader::new(file))
    }

    fn skip(&mut self, source: &mut dyn Read) -> Result<(), Stop> {
        let mut rest = source.take(MAX_SKIPPED + 1 - self.skipped);
        self.skipped += io::copy(&mut rest, &mut io::sink())?;
        if self.skipped > MAX_SKIPPED {
            let limit = MAX_SKIPPED >> 20;
            return Err(Stop::damaged(format!("gave up after {limit} MB that hold no games")));
        }
        Ok(())
    }

    /// Sends a file that begins with `head`, and then the rest of it as long as it is being read.
    fn send_file(
        &mut self,
        inner: Option<&Path>,
        head: Vec<u8>,
        mut has_ended: io::Result<bool>,
        source: &mut dyn Read,
    ) -> Result<(), Stop> {
        let name = decompressed_name(self.path_of(inner));
        let inner = inner.map(|inner| decompressed_name(inner.to_owned()));
        if let Ok(true) = has_ended {
            return self.send(Ok(Member::new(name, inner, head, None)));
        }
        let (sender, chunks) = mpsc::sync_channel(QUEUE_LENGTH);
        let pipe = Box::new(Pipe { chunks, chunk: Cursor::default() });
        self.send(Ok(Member::new(name, inner, head, Some(pipe))))?;
        while let Ok(false) = has_ended {
            let mut chunk = Vec::new();
            has_ended = read_chunk(source, &mut chunk);
            if sender.send(Ok(chunk)).is_err() {
                return Ok(());
            }
        }
        has_ended.map(drop).map_err(|why| {
            // The reader may already have given this file up.
            let _ = sender.send(Err(io::Error::other(cannot_unpack(&why))));
            Stop::Reported
        })
    }

    /// Reports damage at `inner`. It fails only if nobody is listening.
    fn report(&mut self, inner: Option<&Path>, stop: Stop) -> Result<(), Stop> {
        match stop {
            Stop::Damaged(why) => {
                self.send(Err(Failure::file(&self.path_of(inner), cannot_unpack(&why))))
            }
            Stop::Reported => Ok(()),
            Stop::Closed => Err(Stop::Closed),
        }
    }

    fn send(&mut self, item: Result<Member, Failure>) -> Result<(), Stop> {
        self.has_sent = true;
        self.sender.send(item).map_err(|_| Stop::Closed)
    }

    fn path_of(&self, inner: Option<&Path>) -> PathBuf {
        inner.map_or_else(|| self.path.clone(), |inner| self.path.join(inner))
    }
}

fn cannot_unpack(why: &io::Error) -> String {
    match why.kind() {
        io::ErrorKind::UnexpectedEof => "cannot unpack: the file is cut short".to_owned(),
        _ => format!("cannot unpack: {why}"),
    }
}

fn seven_zip_error(why: sevenz_rust2::Error) -> Stop {
    match why {
        sevenz_rust2::Error::Io(why, _) => Stop::Damaged(why),
        why => Stop::damaged(why),
    }
}

/// The safe relative path of the file called `name` in the archive `at`, unless it is hidden.
///
/// Archives made on Japanese Windows have their names in Shift_JIS.
fn member_path(at: Option<&Path>, name: &[u8]) -> Option<PathBuf> {
    let name = str::from_utf8(name)
        .map_or_else(|_| encoding_rs::SHIFT_JIS.decode_without_bom_handling(name).0, Into::into);
    let mut path = at.map(Path::to_owned).unwrap_or_default();
    for part in name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")) {
        if part.starts_with('.') {
            return None;
        }
        path.push(part.replace(|it: char| it.is_control() || it == ':', "_"));
    }
    Some(path)
}
