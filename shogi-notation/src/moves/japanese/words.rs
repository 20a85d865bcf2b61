//! The Japanese for sides, numbers, squares and the pieces of standard shogi.

use shogi_core::backend::KANJI_NUMERALS as NUMERALS;
pub(crate) use shogi_core::backend::kanji_number;
use shogi_core::{Color, PieceKind, Rules, Square};

use super::name::standard_piece;
use crate::text::scan::Scanner;

/// Each piece with its name in a move and its one character in a diagram.
const PIECES: [(PieceKind, &str, &str); 14] = [
    (PieceKind::PAWN, "歩", "歩"),
    (PieceKind::LANCE, "香", "香"),
    (PieceKind::KNIGHT, "桂", "桂"),
    (PieceKind::SILVER, "銀", "銀"),
    (PieceKind::GOLD, "金", "金"),
    (PieceKind::BISHOP, "角", "角"),
    (PieceKind::ROOK, "飛", "飛"),
    (PieceKind::KING, "玉", "玉"),
    (PieceKind::TOKIN, "と", "と"),
    (PieceKind::PROMOTED_LANCE, "成香", "杏"),
    (PieceKind::PROMOTED_KNIGHT, "成桂", "圭"),
    (PieceKind::PROMOTED_SILVER, "成銀", "全"),
    (PieceKind::HORSE, "馬", "馬"),
    (PieceKind::DRAGON, "龍", "龍"),
];

pub(crate) fn piece_name(kind: PieceKind) -> Option<&'static str> {
    PIECES.iter().find(|it| it.0 == kind).map(|it| it.1)
}

pub(crate) fn piece_symbol(kind: PieceKind) -> Option<&'static str> {
    PIECES.iter().find(|it| it.0 == kind).map(|it| it.2)
}

#[inline]
pub(crate) fn piece_of(symbol: char) -> Option<PieceKind> {
    Some(match symbol {
        '歩' => PieceKind::PAWN,
        '香' => PieceKind::LANCE,
        '桂' => PieceKind::KNIGHT,
        '銀' => PieceKind::SILVER,
        '金' => PieceKind::GOLD,
        '角' => PieceKind::BISHOP,
        '飛' => PieceKind::ROOK,
        '玉' | '王' => PieceKind::KING,
        'と' => PieceKind::TOKIN,
        '杏' => PieceKind::PROMOTED_LANCE,
        '圭' => PieceKind::PROMOTED_KNIGHT,
        '全' => PieceKind::PROMOTED_SILVER,
        '馬' => PieceKind::HORSE,
        '龍' | '竜' => PieceKind::DRAGON,
        _ => return None,
    })
}

#[inline]
pub(crate) fn scan_piece(scanner: &mut Scanner<'_>) -> Option<PieceKind> {
    scanner.take(piece_of).or_else(|| {
        scanner.attempt(|it| it.eat('成').then(|| it.take(piece_of))?.map(PieceKind::promoted))
    })
}

/// The standard piece under whose name the variant's `kind` is written.
#[inline]
pub(crate) fn written_as(position: &impl Rules, kind: PieceKind) -> Option<PieceKind> {
    standard_piece(position.names(kind)?)
}

/// The variant's piece that is written as the standard piece `written`.
#[inline]
pub(crate) fn meant_by(position: &impl Rules, written: PieceKind) -> PieceKind {
    if super::name::is_standard_shogi(position) {
        return written;
    }
    let mut kinds = std::iter::once(written).chain(position.kinds().iter().copied());
    kinds.find(|&kind| written_as(position, kind) == Some(written)).unwrap_or(written)
}

#[inline]
pub(crate) fn side_of(mark: char) -> Option<Color> {
    match mark {
        '▲' | '☗' | '▼' | '⛊' => Some(Color::Black),
        '△' | '☖' | '▽' | '⛉' => Some(Color::White),
        _ => None,
    }
}

pub(crate) fn side_mark(color: Color) -> char {
    ['▲', '△'][color.index()]
}

#[inline]
pub(crate) fn numeral_of(character: char) -> Option<u8> {
    NUMERALS.iter().position(|&numeral| numeral == character).map(|index| index as u8 + 1)
}

/// Reads a number up to 99 in kanji: `八`, `十`, `十八`, `二十一`.
pub(crate) fn scan_kanji_number(scanner: &mut Scanner<'_>) -> Option<u8> {
    let first = scanner.take(numeral_of);
    if !scanner.eat('十') {
        return first;
    }
    Some(first.unwrap_or(1) * 10 + scanner.take(numeral_of).unwrap_or(0))
}

pub(crate) fn wide_digit(digit: u8) -> char {
    char::from_u32(u32::from('０') + u32::from(digit)).expect("these are all characters")
}

/// Reads `７六`, `７６` or `76`.
#[inline]
pub(crate) fn scan_square(scanner: &mut Scanner<'_>) -> Option<Square> {
    scanner.attempt(|it| Square::new(it.digit()?, it.take(numeral_of).or_else(|| it.digit())?))
}
