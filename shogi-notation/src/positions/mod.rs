//! One position as text: SFEN, FEN and links.

pub(crate) mod fen;
pub(crate) mod packed;
pub mod sfen;

/// The Japanese for what a position line or a link was `expected` to have.
pub(crate) fn in_japanese(expected: &str) -> Option<&'static str> {
    Some(match expected {
        "nothing more" => "行の終わり",
        "`startpos` or an SFEN" => "`startpos` か SFEN",
        "squares of this board" => "この盤にあるマス",
        "a position in USEN" => "USEN の局面",
        "a move in USEN" => "USEN の指し手",
        "a line of USEN, such as `0.7ku2jm.r`" => "`0.7ku2jm.r` のような USEN の手順",
        _ => return None,
    })
}
