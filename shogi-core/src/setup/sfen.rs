//! Reading and writing SFEN, for boards of every size.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use super::Setup;
use crate::syntax::{Expected, Scanner, SyntaxError};
use crate::{Color, Piece, PieceKind, Size, Square};

impl FromStr for Setup {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Setup, SyntaxError> {
        Scanner::whole(text, |scanner| {
            scanner.spaces();
            let mut setup = scan_board::<false>(scanner, None)?;
            setup.side_to_move = scan_side(scanner)?;
            if another_field(scanner) {
                scan_hands(scanner, &mut setup)?;
                if another_field(scanner) {
                    let numbers = 0..=Setup::MAX_MOVE_NUMBER;
                    setup.move_number = scanner.number(numbers, Expected::MoveNumber)?;
                    if scanner.peek() == Some(b',') {
                        scan_chess_state(scanner, &mut setup)?;
                    }
                    scanner.spaces();
                }
            }
            Ok(setup)
        })
    }
}

fn scan_chess_state(scanner: &mut Scanner<'_>, setup: &mut Setup) -> Result<(), SyntaxError> {
    if scanner.eat_word(",castling=") {
        setup.castling.insert(Square::scan(scanner)?);
        while scanner.at_digit() {
            setup.castling.insert(Square::scan(scanner)?);
        }
    }
    if scanner.eat_word(",en-passant=") {
        setup.en_passant = Some(Square::scan(scanner)?);
    }
    if scanner.eat_word(",clock=") {
        setup.halfmove_clock = scan_clock(scanner)?;
    }
    if scanner.eat(b',') { Err(scanner.expected(Expected::State)) } else { Ok(()) }
}

pub(super) fn scan_clock(scanner: &mut Scanner<'_>) -> Result<u16, SyntaxError> {
    Ok(scanner.number(0..=Setup::MAX_HALFMOVE_CLOCK.into(), Expected::Clock)? as u16)
}

pub(super) fn another_field(scanner: &mut Scanner<'_>) -> bool {
    scanner.spaces() && scanner.peek().is_some()
}

/// In `FEN`, a `~` after a piece marks it as promoted, and a `[` ends the board. It stops
/// after `last_rank`.
pub(super) fn scan_board<const FEN: bool>(
    scanner: &mut Scanner<'_>,
    last_rank: Option<u8>,
) -> Result<Setup, SyntaxError> {
    let mut board = Vec::with_capacity(81);
    let files = scan_rank::<FEN>(scanner, &mut board)?;
    let mut ranks = 1;
    while last_rank != Some(ranks) && scanner.eat(b'/') {
        let start = *scanner;
        if ranks == Size::MAX_SIDE {
            return Err(start.expected(Expected::FewerRanks));
        }
        if scan_rank::<FEN>(scanner, &mut board)? != files {
            return Err(start.expected(Expected::EqualRank));
        }
        ranks += 1;
    }
    let size = Size::new(files, ranks).ok_or_else(|| scanner.expected(Expected::Board))?;
    Ok(Setup::with_board(size, board))
}

/// Adds one rank to `board` and returns its width.
fn scan_rank<const FEN: bool>(
    scanner: &mut Scanner<'_>,
    board: &mut Vec<Option<Piece>>,
) -> Result<u8, SyntaxError> {
    let first = board.len();
    loop {
        let start = *scanner;
        if scanner.at_digit() {
            let run = scanner.number(1..=Size::MAX_SIDE.into(), Expected::EmptySquares)?;
            board.resize(board.len() + run as usize, None);
        } else {
            let Piece { color, kind } = Piece::scan(scanner)?;
            let kind = if FEN && scanner.eat(b'~') { kind.promoted() } else { kind };
            board.push(Some(Piece::new(color, kind)));
        }
        let width = board.len() - first;
        if width > Size::MAX_SIDE.into() {
            return Err(start.expected(Expected::FewerFiles));
        }
        let ends_rank =
            |byte: u8| byte == b'/' || byte.is_ascii_whitespace() || (FEN && byte == b'[');
        if scanner.peek().is_none_or(ends_rank) {
            return Ok(width as u8);
        }
    }
}

fn scan_side(scanner: &mut Scanner<'_>) -> Result<Color, SyntaxError> {
    scanner.spaces();
    match scanner.take(|byte| byte == b'b' || byte == b'w') {
        Some(b'b') => Ok(Color::Black),
        Some(_) => Ok(Color::White),
        None => Err(scanner.expected(Expected::Side)),
    }
}

/// Reads the third field: `-`, the hands, or chu's lion square.
fn scan_hands(scanner: &mut Scanner<'_>, setup: &mut Setup) -> Result<(), SyntaxError> {
    if scanner.eat(b'-') {
        return Ok(());
    }
    // `2p` is both two white pawns and a square. Chu has no hands and other games no lion square,
    // so the text is read as a hand here, and a variant that wants a square takes it as one.
    while scanner.peek().is_some_and(|byte| !byte.is_ascii_whitespace()) {
        scan_hand_piece(scanner, setup)?;
    }
    Ok(())
}

/// Adds a piece, with its count if it has one, to its owner's hand.
pub(super) fn scan_hand_piece(
    scanner: &mut Scanner<'_>,
    setup: &mut Setup,
) -> Result<(), SyntaxError> {
    let start = *scanner;
    let count = if scanner.at_digit() { scanner.number(1..=255, Expected::Count)? } else { 1 };
    let Piece { color, kind } = Piece::scan(scanner)?;
    let total = setup.in_hand(color, kind).checked_add(count as u8);
    let total = total.ok_or_else(|| start.expected(Expected::FewerPieces))?;
    setup.set_in_hand(color, kind, total);
    Ok(())
}

/// Writes `setup` with the kinds of `hand_order` first in each hand, in that order.
pub fn write_sfen(setup: &Setup, hand_order: &[PieceKind], out: &mut impl Write) -> fmt::Result {
    // One write to a formatter costs far less than one for each character.
    let mut text = String::with_capacity(setup.board.len() + 48);
    write_board(setup, &mut text, Piece::spell)?;
    text.push_str([" b ", " w "][setup.side_to_move.index()]);
    let hands_start = text.len();
    for color in Color::ALL {
        let listed = hand_order.iter().map(|&kind| (kind, setup.in_hand(color, kind)));
        let others = setup.hand(color).filter(|(kind, _)| !hand_order.contains(kind));
        for (kind, count) in listed.chain(others).filter(|&(_, count)| count > 0) {
            if count > 1 {
                write!(text, "{count}")?;
            }
            Piece::new(color, kind).spell(&mut text)?;
        }
    }
    if text.len() == hands_start {
        match setup.lion_square {
            Some(square) => write!(text, "{square}")?,
            None => text.push('-'),
        }
    }
    write!(text, " {}", setup.move_number)?;
    for (place, rook) in setup.castling.iter().enumerate() {
        write!(text, "{}{rook}", if place == 0 { ",castling=" } else { "" })?;
    }
    if let Some(square) = setup.en_passant {
        write!(text, ",en-passant={square}")?;
    }
    if setup.halfmove_clock > 0 {
        write!(text, ",clock={}", setup.halfmove_clock)?;
    }
    out.write_str(&text)
}

/// Writes the ranks to `text`, which is empty.
#[inline]
pub(super) fn write_board(
    setup: &Setup,
    text: &mut String,
    spell: impl Fn(Piece, &mut String) -> fmt::Result,
) -> fmt::Result {
    for row in setup.board.chunks(setup.size.files().into()) {
        if !text.is_empty() {
            text.push('/');
        }
        for run in row.chunk_by(|left, right| left.is_none() && right.is_none()) {
            match run[0] {
                Some(piece) => spell(piece, text)?,
                None if run.len() < 10 => text.push(char::from(b'0' + run.len() as u8)),
                None => write!(text, "{}", run.len())?,
            }
        }
    }
    Ok(())
}

impl Setup {
    /// Moves a hand that is spelt like a square of this board to [`lion_square`](Self::lion_square).
    ///
    /// In SFEN, `8j` is both eight white `J` pieces and chu's counter-strike square. Parsing reads
    /// it as a hand; a variant with the counter-strike rule calls this to take the other meaning.
    #[doc(hidden)]
    pub fn take_hand_as_lion_square(&mut self) {
        if let ([], &[(kind, count)]) = (&self.hands[0][..], &self.hands[1][..])
            && let Some(square) = Square::new(count, kind.index() as u8)
            && self.size.contains(square)
        {
            self.hands[1].clear();
            self.lion_square = Some(square);
        }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_sfen(self, &[], f)
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Setup({self})")
    }
}
