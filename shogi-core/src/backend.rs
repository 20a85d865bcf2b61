//! What a board supplies so that it can implement [`Rules`](crate::Rules).
//!
//! Only this workspace's crates may use it, because it can change in any release.

use core::fmt;

#[cfg(feature = "serde")]
pub use crate::serde_text::Code;
pub use crate::setup::{read_fen, write_fen, write_sfen};
pub use crate::syntax::expected_in_japanese;
use crate::{Move, PieceNames, SquareList};

/// A token with which the caller promises that a move is legal. A `Rules` bound brings the methods
/// of [`Backend`] into scope, and having to pass this keeps them from being called by accident.
#[derive(Clone, Copy, Debug)]
pub struct Unchecked;

/// The part of [`Rules`](crate::Rules) that callers never need.
pub trait Backend {
    /// Makes a legal move, and returns whatever `revert` needs besides the move.
    fn apply(&mut self, mv: Move, _: Unchecked) -> u64;

    /// Takes back `mv`, which was the last move applied and returned `trace`.
    fn revert(&mut self, mv: Move, trace: u64, _: Unchecked);

    /// Calls `visit` with each legal move.
    fn visit_legal_moves(&self, visit: impl FnMut(Move));

    /// A hash of the rules. Positions of two variants can have the same key, so an `Undo` includes
    /// this to stay tied to the variant that made it.
    fn rules_key(&self) -> u64;

    /// The pieces that the legal move `mv` chases, in a variant where a perpetual chase loses.
    fn chased_by(&self, _mv: Move) -> SquareList {
        SquareList::new()
    }
}

/// Builds the names of a piece.
pub fn piece_names<'a>(
    english: &'a str,
    kanji: &'a str,
    symbol: &'a str,
    abbreviation: &'a str,
) -> PieceNames<'a> {
    PieceNames { english, kanji, symbol, abbreviation }
}

/// The kanji for 1 to 9.
pub const KANJI_NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// `number` in kanji, or past 99 in digits.
pub fn kanji_number(number: u8) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let numeral = |digit: u8| KANJI_NUMERALS[usize::from(digit) - 1];
        match number / 10 {
            0 => {}
            1 => f.write_str("十")?,
            tens @ 2..=9 => write!(f, "{}十", numeral(tens))?,
            _ => return write!(f, "{number}"),
        }
        match number % 10 {
            0 => Ok(()),
            units => write!(f, "{}", numeral(units)),
        }
    })
}

/// 2^64 over the golden ratio: the step between the states of SplitMix64.
pub const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// The finaliser of SplitMix64. It keeps zero as it is.
#[inline(always)]
pub const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
