//! Recognising compressed files and archives by their first bytes.

use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    Gzip,
    Xz,
    Tar,
    Zip,
    SevenZip,
    /// A kind that is recognised only to be named in the error.
    Unsupported(&'static str),
}

/// Each signature with its offset in the file.
const SIGNATURES: [(usize, &[u8], Packing); 11] = [
    (0, b"\x1f\x8b\x08", Packing::Gzip),
    (0, b"\xfd7zXZ\0", Packing::Xz),
    (0, b"PK\x03\x04", Packing::Zip),
    (0, b"PK\x05\x06", Packing::Zip),
    (0, b"7z\xbc\xaf\x27\x1c", Packing::SevenZip),
    (257, b"ustar\0", Packing::Tar),
    (257, b"ustar  \0", Packing::Tar),
    (4, b"1AY&SY", Packing::Unsupported("bzip2")),
    (0, b"\x28\xb5\x2f\xfd", Packing::Unsupported("zstd")),
    (0, b"Rar!\x1a\x07", Packing::Unsupported("RAR")),
    (2, b"-lh5-", Packing::Unsupported("LZH")),
];

const COMPRESSED_EXTENSIONS: [&str; 2] = ["gz", "xz"];
const ARCHIVE_EXTENSIONS: [&str; 5] = ["tar", "tgz", "txz", "zip", "7z"];

impl Packing {
    pub fn of(head: &[u8]) -> Option<Packing> {
        let found = SIGNATURES.iter().find(|(offset, signature, _)| {
            head.get(*offset..).is_some_and(|bytes| bytes.starts_with(signature))
        });
        found.map(|&(.., packing)| packing)
    }
}

fn has_extension(path: &Path, among: &[&str]) -> bool {
    path.extension().is_some_and(|own| among.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Whether the name suggests that the file's size is not that of its text.
pub fn has_packed_extension(path: &Path) -> bool {
    has_extension(path, &COMPRESSED_EXTENSIONS) || has_extension(path, &ARCHIVE_EXTENSIONS)
}

/// `path` without a final `.gz` or `.xz`.
pub fn decompressed_name(mut path: PathBuf) -> PathBuf {
    if has_extension(&path, &COMPRESSED_EXTENSIONS) {
        path.set_extension("");
    }
    path
}
