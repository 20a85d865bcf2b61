//! What the commands write in one way for the shogi family, and in another for the chess family.

use shogi_core::{Color, Move, Rules};
use shogi_notation::{Format, Notation};

use crate::language;

/// The format for games where the user has named none.
pub fn default_format(like: &impl Rules) -> Format {
    if like.is_chess_family() { Format::Pgn } else { Format::Psn }
}

/// The word for a side in output for programs. The chess family's first player is `white`.
pub fn side_word(color: Color, like: &impl Rules) -> &'static str {
    if (color == Color::Black) != like.is_chess_family() { "black" } else { "white" }
}

/// A legal move or a foul in `position`, in USI or UCI.
pub fn move_code(position: &impl Rules, mv: Move) -> String {
    Notation::for_programs(position).spell(position, mv, None).unwrap_or_else(|_| mv.to_string())
}

/// A line of play from `position` in USI or UCI.
pub fn line_code(position: &impl Rules, line: &[Move]) -> String {
    let words = Notation::for_programs(position).spell_line(position, None, line.to_vec());
    words.unwrap_or_else(|_| line.iter().map(Move::to_string).collect()).join(" ")
}

/// The notation that the user reads.
pub fn notation(like: &impl Rules) -> Notation {
    Notation::for_readers(language::current(), like)
}
