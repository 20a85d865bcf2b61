//! Reading and writing the syntax of FEN. A variant gives its castling letters their meaning.

use alloc::string::String;
use core::fmt::{self, Write};

use super::Setup;
use super::sfen::{another_field, scan_board, scan_clock, scan_hand_piece, write_board};
use crate::syntax::{Expected, Scanner, SyntaxError};
use crate::{Color, Coordinates, Piece, PieceKind, Square};

/// Reads FEN, and the letters of its castling field. Every field after the side may be left out.
///
/// Past `ranks` ranks, one more stands for the hands, as lichess writes crazyhouse.
pub fn read_fen(text: &str, ranks: Option<u8>) -> Result<(Setup, &str), SyntaxError> {
    Scanner::whole(text, |scanner| {
        scanner.spaces();
        let mut setup = scan_board::<true>(scanner, ranks)?;
        if scanner.eat(b'/') {
            while scanner.peek().is_some_and(|byte| !byte.is_ascii_whitespace()) {
                scan_hand_piece(scanner, &mut setup)?;
            }
        }
        scanner.spaces();
        if scanner.eat(b'[') {
            scanner.eat(b'-');
            while !scanner.eat(b']') {
                scan_hand_piece(scanner, &mut setup)?;
            }
        }
        scanner.spaces();
        // Xiangqi programs also write `r`, for Red.
        setup.side_to_move = match scanner.take(|byte| b"wrb".contains(&byte)) {
            Some(b'b') => Color::White,
            Some(_) => Color::Black,
            None => return Err(scanner.expected(Expected::Side)),
        };
        let mut castling = "";
        // WinBoard leaves these two fields out in a game that has no use for them.
        if another_field(scanner) && !scanner.at_digit() {
            if !scanner.eat(b'-') {
                let is_file =
                    |byte: u8| byte.to_ascii_lowercase().wrapping_sub(b'a') < setup.size().files();
                castling = scanner.take_while(|byte| b"KQkq".contains(&byte) || is_file(byte));
                if scanner.peek().is_some_and(|byte| !byte.is_ascii_whitespace()) {
                    return Err(scanner.expected(Expected::Castling));
                }
            }
            if another_field(scanner) && !scanner.eat(b'-') {
                setup.en_passant = Some(scan_crossed_square(scanner, &setup)?);
            }
            another_field(scanner);
        }
        let mut full_moves = 1;
        if scanner.at_digit() {
            setup.halfmove_clock = scan_clock(scanner)?;
            if another_field(scanner) {
                full_moves =
                    scanner.number(0..=Setup::MAX_MOVE_NUMBER / 2, Expected::MoveNumber)?;
                scanner.spaces();
            }
        }
        // Some programs write 0 for the first move.
        setup.move_number = full_moves.max(1) * 2 - 1 + setup.side_to_move.index() as u32;
        Ok((setup, castling))
    })
}

fn scan_crossed_square(scanner: &mut Scanner<'_>, setup: &Setup) -> Result<Square, SyntaxError> {
    let start = *scanner;
    let name = scanner.take_while(|byte| byte.is_ascii_alphanumeric());
    let square = Coordinates::Chess.parse_square(name, setup.size());
    square.ok_or_else(|| start.expected(Expected::EnPassant))
}

/// Writes FEN with the given `castling` letters. The hands follow `hand_order`, and are left out if
/// that is empty. A `+` kind for which `has_tilde` is true is written as `Q~`.
pub fn write_fen(
    setup: &Setup,
    hand_order: &[PieceKind],
    castling: &str,
    has_tilde: impl Fn(PieceKind) -> bool,
) -> String {
    let mut text = String::new();
    write_fields(setup, hand_order, castling, has_tilde, &mut text)
        .expect("a string takes any text");
    text
}

fn write_fields(
    setup: &Setup,
    hand_order: &[PieceKind],
    castling: &str,
    has_tilde: impl Fn(PieceKind) -> bool,
    text: &mut String,
) -> fmt::Result {
    write_board(setup, text, |piece, text| {
        match piece.kind.is_promoted() && has_tilde(piece.kind) {
            true => write!(text, "{}~", Piece::new(piece.color, piece.kind.unpromoted())),
            false => piece.spell(text),
        }
    })?;
    if !hand_order.is_empty() {
        text.push('[');
        for color in Color::ALL {
            for &kind in hand_order {
                (0..setup.in_hand(color, kind))
                    .try_for_each(|_| Piece::new(color, kind).spell(text))?;
            }
        }
        text.push(']');
    }
    let side = ["w", "b"][setup.side_to_move.index()];
    write!(text, " {side} {} ", if castling.is_empty() { "-" } else { castling })?;
    match setup.en_passant {
        Some(square) => write!(text, "{}", Coordinates::Chess.square(square, setup.size()))?,
        None => text.push('-'),
    }
    write!(text, " {} {}", setup.halfmove_clock, setup.move_number.div_ceil(2).max(1))
}
