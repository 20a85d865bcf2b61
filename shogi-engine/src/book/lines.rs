//! Splitting a book's bytes into lines, in any of its encodings and line endings.

use std::io::{self, BufReader, Bytes, Chain, Cursor, Read};

use super::Cause;

/// The most characters in a line.
const LINE_LIMIT: usize = 65_536;

/// The size and byte order of a code unit. Outside its comments a book is ASCII, so UTF-8 and
/// Shift_JIS are read alike.
#[derive(Clone, Copy)]
enum CodeUnit {
    Byte,
    Utf16Le,
    Utf16Be,
}

pub struct Lines<R> {
    bytes: Bytes<BufReader<Chain<Cursor<Vec<u8>>, R>>>,
    code_unit: CodeUnit,
    after_carriage_return: bool,
    line: Vec<u8>,
}

impl<R: Read> Lines<R> {
    pub fn new(mut reader: R) -> io::Result<Lines<R>> {
        let mut start = Vec::new();
        reader.by_ref().take(2).read_to_end(&mut start)?;
        let (code_unit, start) = match start[..] {
            [0xff, 0xfe] => (CodeUnit::Utf16Le, Vec::new()),
            [0xfe, 0xff] => (CodeUnit::Utf16Be, Vec::new()),
            _ => (CodeUnit::Byte, start),
        };
        let bytes = BufReader::new(Cursor::new(start).chain(reader)).bytes();
        Ok(Lines { bytes, code_unit, after_carriage_return: false, line: Vec::new() })
    }

    /// The next line, without its line ending or a byte order mark.
    pub fn next_line(&mut self) -> Result<Option<&[u8]>, Cause> {
        self.line.clear();
        loop {
            let Some(byte) = self.next_character()? else {
                if self.line.is_empty() {
                    return Ok(None);
                }
                break;
            };
            let ends_crlf = self.after_carriage_return && byte == b'\n';
            self.after_carriage_return = byte == b'\r';
            match byte {
                b'\n' if ends_crlf => {}
                b'\n' | b'\r' => break,
                _ if self.line.len() == LINE_LIMIT => {
                    return Err(Cause::LongLine { limit: LINE_LIMIT });
                }
                _ => self.line.push(byte),
            }
        }
        // Joining two files can leave a byte order mark in the middle.
        Ok(Some(self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line)))
    }

    /// The next code unit as a byte. In UTF-16, anything outside ASCII becomes `?`.
    fn next_character(&mut self) -> io::Result<Option<u8>> {
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        let join = match self.code_unit {
            CodeUnit::Byte => return Ok(Some(first)),
            CodeUnit::Utf16Le => u16::from_le_bytes,
            CodeUnit::Utf16Be => u16::from_be_bytes,
        };
        let second = self.bytes.next().ok_or(io::ErrorKind::UnexpectedEof)??;
        Ok(Some(u8::try_from(join([first, second])).ok().filter(u8::is_ascii).unwrap_or(b'?')))
    }
}
