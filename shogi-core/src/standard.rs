//! The piece set of standard shogi.

use alloc::string::{String, ToString};

use crate::PieceKind as Kind;
use crate::{Color, PieceNames, Rules};

/// Every face, the king first.
pub const KINDS: [Kind; 14] = [
    Kind::KING,
    Kind::ROOK,
    Kind::BISHOP,
    Kind::GOLD,
    Kind::SILVER,
    Kind::KNIGHT,
    Kind::LANCE,
    Kind::PAWN,
    Kind::DRAGON,
    Kind::HORSE,
    Kind::PROMOTED_SILVER,
    Kind::PROMOTED_KNIGHT,
    Kind::PROMOTED_LANCE,
    Kind::TOKIN,
];

/// What a hand can hold, in the order that SFEN writes.
pub const HAND_KINDS: [Kind; 7] =
    [Kind::ROOK, Kind::BISHOP, Kind::GOLD, Kind::SILVER, Kind::KNIGHT, Kind::LANCE, Kind::PAWN];

/// How many of each of [`HAND_KINDS`] a set has.
pub const IN_SET: [u32; 7] = [2, 2, 4, 4, 4, 4, 18];

pub fn names(kind: Kind) -> Option<PieceNames<'static>> {
    let (english, kanji, symbol, abbreviation) = match kind {
        Kind::KING => ("king", "玉将", "玉", "K"),
        Kind::ROOK => ("rook", "飛車", "飛", "R"),
        Kind::BISHOP => ("bishop", "角行", "角", "B"),
        Kind::GOLD => ("gold general", "金将", "金", "G"),
        Kind::SILVER => ("silver general", "銀将", "銀", "S"),
        Kind::KNIGHT => ("knight", "桂馬", "桂", "N"),
        Kind::LANCE => ("lance", "香車", "香", "L"),
        Kind::PAWN => ("pawn", "歩兵", "歩", "P"),
        Kind::DRAGON => ("dragon king", "龍王", "龍", "+R"),
        Kind::HORSE => ("dragon horse", "龍馬", "馬", "+B"),
        Kind::PROMOTED_SILVER => ("promoted silver", "成銀", "全", "+S"),
        Kind::PROMOTED_KNIGHT => ("promoted knight", "成桂", "圭", "+N"),
        Kind::PROMOTED_LANCE => ("promoted lance", "成香", "杏", "+L"),
        Kind::TOKIN => ("tokin", "と金", "と", "+P"),
        _ => return None,
    };
    Some(PieceNames { english, kanji, symbol, abbreviation })
}

/// The name of `kind` for a message, or its spelling if standard shogi lacks it.
pub fn english(kind: Kind) -> String {
    names(kind).map_or_else(|| kind.to_string(), |names| names.english.into())
}

/// How many pieces of `kind` there are on the board, promoted or not, and in both hands.
pub fn in_play(position: &impl Rules, kind: Kind) -> u32 {
    let on_board = position.pieces().filter(|(_, piece)| piece.kind.unpromoted() == kind).count();
    let held = Color::ALL.map(|color| u32::from(position.in_hand(color, kind)));
    on_board as u32 + held[0] + held[1]
}
