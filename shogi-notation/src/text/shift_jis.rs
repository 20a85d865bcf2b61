//! The fast path for decoding Shift_JIS, which most KIF files are in.
//!
//! `encoding_rs` searches a table of ranges for each kanji and symbol. Here it decodes each character
//! once, and a lookup does the rest.

use std::sync::atomic::{AtomicU32, Ordering};

const BLOCK_BYTES: usize = 2048;

/// For each pair of bytes, its UTF-8 in the low three bytes and the length of that in the highest.
/// An entry is 0 until its character is met.
static CHARACTERS: [AtomicU32; 1 << 15] = [const { AtomicU32::new(0) }; 1 << 15];

/// Adds `bytes` to `text` and returns true, unless they are not all Shift_JIS. `has_utf8` says
/// whether some of them are UTF-8. It is asked only at a character that begins as a kanji does there.
pub(crate) fn decode(bytes: &[u8], text: &mut String, has_utf8: impl Fn() -> bool) -> bool {
    let (mut rest, length) = (bytes, text.len());
    text.reserve(bytes.len() * 3 / 2);
    let mut block = [0; BLOCK_BYTES];
    while !rest.is_empty() {
        let written = fill(&mut block, &mut rest, &has_utf8);
        let codec = encoding_rs::UTF_8;
        match written
            .and_then(|it| codec.decode_without_bom_handling_and_without_replacement(&block[..it]))
        {
            Some(decoded) => text.push_str(&decoded),
            None => {
                text.truncate(length);
                return false;
            }
        }
    }
    true
}

/// Moves characters from `source` to `block` until one of them runs out, and returns the bytes written.
fn fill(
    block: &mut [u8; BLOCK_BYTES],
    source: &mut &[u8],
    has_utf8: impl Fn() -> bool,
) -> Option<usize> {
    let (mut rest, mut written) = (*source, 0);
    while written < block.len() - 4 {
        let entry;
        (entry, rest) = match *rest {
            [] => break,
            [ascii @ 0..=0x7f, ref after @ ..] => {
                block[written] = ascii;
                (written, rest) = (written + 1, after);
                continue;
            }
            [0xe0..=0xff, ..] if has_utf8() => return None,
            [lead @ (0x81..=0x9f | 0xe0..=0xff), trail, ref after @ ..] => {
                let known = &CHARACTERS[usize::from(lead & 0x7f) << 8 | usize::from(trail)];
                match known.load(Ordering::Relaxed) {
                    0 => (
                        look_up(&[lead, trail])
                            .inspect(|&it| known.store(it, Ordering::Relaxed))?,
                        after,
                    ),
                    entry => (entry, after),
                }
            }
            [single, ref after @ ..] => (look_up(&[single])?, after),
        };
        block[written..written + 4].copy_from_slice(&entry.to_le_bytes());
        written += (entry >> 24) as usize;
    }
    *source = rest;
    Some(written)
}

#[cold]
fn look_up(character: &[u8]) -> Option<u32> {
    let codec = encoding_rs::SHIFT_JIS;
    let utf8 = codec.decode_without_bom_handling_and_without_replacement(character)?;
    let mut entry = [0, 0, 0, utf8.len() as u8];
    entry[..3].get_mut(..utf8.len())?.copy_from_slice(utf8.as_bytes());
    Some(u32::from_le_bytes(entry))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_pair_of_bytes_decodes_as_in_encoding_rs() {
        // The second round finds each character in the table.
        for bytes in (0..=u16::MAX).chain(0..=u16::MAX).map(u16::to_be_bytes) {
            let mut text = String::new();
            let ours = super::decode(&bytes, &mut text, || false).then_some(text);
            let codec = encoding_rs::SHIFT_JIS;
            let theirs = codec.decode_without_bom_handling_and_without_replacement(&bytes);
            assert_eq!(ours.as_deref(), theirs.as_deref(), "{bytes:x?}");
        }
    }
}
