//! Splitting a book's bytes into lines, however the file was saved.

use std::io::{self, BufReader, Bytes, Chain, Cursor, Read};

use super::Cause;

/// The most characters in a line.
const LINE_LIMIT: usize = 65_536;

/// How characters are laid out in bytes. All that matters in a book is ASCII, so UTF-8 and
/// Shift_JIS need not be told apart.
#[derive(Clone, Copy)]
enum Width {
    Byte,
    LittleEndian,
    BigEndian,
}

pub struct Lines<R> {
    bytes: Bytes<BufReader<Chain<Cursor<Vec<u8>>, R>>>,
    width: Width,
    after_carriage_return: bool,
    line: Vec<u8>,
}

impl<R: Read> Lines<R> {
    pub fn new(mut reader: R) -> io::Result<Lines<R>> {
        let mut start = Vec::new();
        reader.by_ref().take(2).read_to_end(&mut start)?;
        let (width, start) = match start[..] {
            [0xff, 0xfe] => (Width::LittleEndian, Vec::new()),
            [0xfe, 0xff] => (Width::BigEndian, Vec::new()),
            _ => (Width::Byte, start),
        };
        let bytes = BufReader::new(Cursor::new(start).chain(reader)).bytes();
        Ok(Lines { bytes, width, after_carriage_return: false, line: Vec::new() })
    }

    /// The next line, without its end or a byte order mark.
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
        // Joining two files leaves a mark in the middle.
        Ok(Some(self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line)))
    }

    /// A character of UTF-16 that is not ASCII comes as `?`.
    fn next_character(&mut self) -> io::Result<Option<u8>> {
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        let join = match self.width {
            Width::Byte => return Ok(Some(first)),
            Width::LittleEndian => u16::from_le_bytes,
            Width::BigEndian => u16::from_be_bytes,
        };
        let second = self.bytes.next().ok_or(io::ErrorKind::UnexpectedEof)??;
        Ok(Some(u8::try_from(join([first, second])).ok().filter(u8::is_ascii).unwrap_or(b'?')))
    }
}
