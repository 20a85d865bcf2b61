//! XBoard's FEN, which has the hands in brackets.

use shogi_core::{Color, Piece, Rules, Setup, Square, SyntaxError};
use shogi_variants::Variant;

/// The FEN of `position`: `lnsgkgsnl/.../LNSGKGSNL[PPb] w 0 1`.
///
/// `w` is Black to move. The last number counts pairs of moves. A game with no drops has no brackets.
/// The chess family has the six fields of its own FEN, which [`Variant::read_fen`] reads.
pub fn write_fen(position: &impl Rules) -> String {
    if position.is_chess_family() {
        return Variant::of(position).write_fen(&position.to_setup());
    }
    let mut fen = position.to_string();
    fen.truncate(fen.find(' ').unwrap_or(fen.len()));
    if !position.hand_kinds().is_empty() {
        let held = Color::ALL.into_iter().flat_map(|color| {
            let repeated =
                move |(kind, count)| Piece::new(color, kind).to_string().repeat(usize::from(count));
            position.hand(color).map(repeated)
        });
        let held: String = held.collect();
        fen += &format!("[{}]", if held.is_empty() { "-" } else { &held });
    }
    format!("{fen} {} 0 {}", ["w", "b"][position.side_to_move().index()], pair_number(position))
}

/// The move number as chess counts it, in pairs of moves.
pub(crate) fn pair_number(position: &impl Rules) -> u32 {
    position.move_number().div_ceil(2).max(1)
}

/// Reads a FEN of the shogi family, with or without holdings and counters. If White (gote) is to move in the first
/// pair of moves, it is read as a handicap game, whose move number is 1.
///
/// # Errors
///
/// If `text` is not a FEN. The error's offset points into `text` only for an error in the board.
pub fn read_fen(text: &str) -> Result<Setup, SyntaxError> {
    let text = text.trim();
    let (board, rest) = text.split_at(text.find([' ', '\t', '[']).unwrap_or(text.len()));
    let holdings = rest.trim_start().strip_prefix('[').and_then(|inside| inside.split_once(']'));
    let (hands, rest) = holdings.unwrap_or(("", rest));
    let mut fields = rest.split_whitespace();
    let side = match fields.next().unwrap_or_default() {
        "w" => "b",
        "b" => "w",
        other => other,
    };
    // In chu, the next field can be the square of the counter-strike rule, as in SFEN.
    let square = fields.clone().next().filter(|field| field.parse::<Square>().is_ok());
    let hands = if hands.trim_matches('-').is_empty() { square.unwrap_or("-") } else { hands };
    let is_number = |field: &&str| field.bytes().all(|byte| byte.is_ascii_digit());
    let pair = fields.next_back().filter(is_number).map(|it| it.parse().unwrap_or(u64::MAX));
    let number = match pair {
        Some(pair @ 2..) => pair.saturating_mul(2) - u64::from(side == "b"),
        _ => 1,
    };
    format!("{board} {side} {hands} {number}").parse()
}
