//! Encoding as Shift_JIS, and reporting the characters that it lacks.

use encoding_rs::{EncoderResult, SHIFT_JIS};

use crate::formats::{Loss, Losses};

/// The most characters that one loss lists.
const LISTED_CHARACTERS: usize = 64;

/// The encoder replaces these with a look-alike without reporting it.
const ALTERED: [char; 3] = ['¥', '‾', '−'];

pub(super) fn encode(text: &str, losses: &mut Losses) -> Vec<u8> {
    let mut lacking = Vec::new();
    let mut note = |character: char| {
        if lacking.len() < LISTED_CHARACTERS && !lacking.contains(&character) {
            lacking.push(character);
        }
    };
    ALTERED.into_iter().filter(|&character| text.contains(character)).for_each(&mut note);

    let mut encoder = SHIFT_JIS.new_encoder();
    // No character is longer in Shift_JIS than in UTF-8, and the encoder wants room for one more.
    let mut bytes = vec![0; text.len() + 2];
    let (mut rest, mut length) = (text, 0);
    while !rest.is_empty() {
        let (result, read, written) =
            encoder.encode_from_utf8_without_replacement(rest, &mut bytes[length..], false);
        (rest, length) = (&rest[read..], length + written);
        if let EncoderResult::Unmappable(character) = result {
            note(character);
            let stand_in = SHIFT_JIS.encode(stand_in(character)).0;
            bytes[length..][..stand_in.len()].copy_from_slice(&stand_in);
            length += stand_in.len();
        }
    }
    bytes.truncate(length);
    if !lacking.is_empty() {
        losses.add(Loss::Characters(lacking.into_iter().collect()));
    }
    bytes
}

fn stand_in(character: char) -> &'static str {
    match character {
        '☗' => "▲",
        '☖' => "△",
        '〜' => "～",
        '—' => "―",
        _ => "?",
    }
}
