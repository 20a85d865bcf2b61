//! Splitting a book's bytes into lines, in any of its encodings and line endings.

use std::io::{self, BufRead, BufReader, Cursor, Read};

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
    input: BufReader<R>,
    code_unit: CodeUnit,
    after_carriage_return: bool,
    line: Vec<u8>,
    offset: u64,
}

/// The lines of a whole file, in the encoding that its byte order mark gives.
pub fn decode(mut reader: impl Read) -> io::Result<Lines<impl Read>> {
    let mut start = Vec::new();
    reader.by_ref().take(2).read_to_end(&mut start)?;
    let (code_unit, start) = match start[..] {
        [0xff, 0xfe] => (CodeUnit::Utf16Le, Vec::new()),
        [0xfe, 0xff] => (CodeUnit::Utf16Be, Vec::new()),
        _ => (CodeUnit::Byte, start),
    };
    Ok(Lines { code_unit, ..Lines::of_bytes(Cursor::new(start).chain(reader), 0) })
}

impl<R: Read> Lines<R> {
    /// The lines of UTF-8 or Shift_JIS from a reader that is at byte `offset` of its file.
    pub fn of_bytes(reader: R, offset: u64) -> Lines<R> {
        let (input, code_unit) = (BufReader::new(reader), CodeUnit::Byte);
        Lines { input, code_unit, after_carriage_return: false, line: Vec::new(), offset }
    }

    /// The offset of the first byte that has not been read.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The next line, without its line ending or a byte order mark.
    pub fn next_line(&mut self) -> Result<Option<&[u8]>, Cause> {
        self.line.clear();
        loop {
            self.take_buffered_text();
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

    /// Takes in one step what the buffer has of the line, as far as the limit.
    fn take_buffered_text(&mut self) {
        let (CodeUnit::Byte, buffer) = (self.code_unit, self.input.buffer()) else { return };
        let len = memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
        let len = len.min(LINE_LIMIT - self.line.len());
        self.line.extend_from_slice(&buffer[..len]);
        self.after_carriage_return &= len == 0;
        self.input.consume(len);
        self.offset += len as u64;
    }

    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.input.by_ref().bytes().next().transpose()?;
        self.offset += u64::from(byte.is_some());
        Ok(byte)
    }

    /// The next code unit as a byte. In UTF-16, anything outside ASCII becomes `?`.
    fn next_character(&mut self) -> io::Result<Option<u8>> {
        let Some(first) = self.next_byte()? else { return Ok(None) };
        let join = match self.code_unit {
            CodeUnit::Byte => return Ok(Some(first)),
            CodeUnit::Utf16Le => u16::from_le_bytes,
            CodeUnit::Utf16Be => u16::from_be_bytes,
        };
        let second = self.next_byte()?.ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(Some(u8::try_from(join([first, second])).ok().filter(u8::is_ascii).unwrap_or(b'?')))
    }
}
