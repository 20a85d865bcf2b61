//! Reading the `position` command.

use shogi_notation::sfen::{ParseLineError, PositionLine, ReplayError};
use shogi_variants::AnyPosition;

use crate::transcript::Transcript;

/// The fields of an SFEN before the move number.
const SFEN_FIELDS: usize = 3;

#[derive(Debug, thiserror::Error)]
pub(super) enum BadPosition {
    #[error(transparent)]
    Syntax(#[from] ParseLineError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

/// The game that the words after `position` describe, in the variant of `like`.
pub(super) fn read_position(text: &str, like: &AnyPosition) -> Result<Transcript, BadPosition> {
    let line: PositionLine =
        text.parse().or_else(|why| without_unknown_words(text).parse().map_err(|_| why))?;
    let mut transcript = Transcript::new(line.start(like)?);
    for (ply, &mv) in (1..).zip(line.moves()) {
        transcript.play(mv).map_err(|reason| ReplayError::Move { ply, mv, reason })?;
    }
    Ok(transcript)
}

/// USI says to skip unknown words. One that may stand for a move stays and is refused, since
/// skipping it would give the turn to the wrong side.
fn without_unknown_words(text: &str) -> String {
    let mut kept = Vec::new();
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        let is_keyword = matches!(word, "startpos" | "sfen" | "moves");
        let may_be_move = matches!(word, "pass" | "null")
            || word.contains(|it: char| !it.is_ascii_alphabetic() && it != '_');
        if is_keyword || may_be_move {
            kept.push(word);
        }
        if word == "sfen" {
            kept.extend(words.by_ref().take(SFEN_FIELDS));
        }
    }
    kept.join(" ")
}
