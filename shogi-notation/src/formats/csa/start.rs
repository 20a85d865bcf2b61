//! The `P` lines that lay out the start.

use shogi_core::{Color, Handicap, Piece, Position, Rules, Setup, Size, Square};
use shogi_variants::AnyPosition;

use crate::formats::{Draft, Fault, Parsed, fault_at, start};
use crate::moves::csa::{code_of, scan_piece, scan_place, scan_side, sign_of};
use crate::text::scan::{Scanner, narrowed};

const FILES: usize = 9;
const CELL_WIDTH: usize = 3;
const ALL_ROWS: u16 = (1 << 9) - 1;

type Row = [Option<Piece>; FILES];

/// The rows of an even game, as most files spell them. Comparing is faster than parsing.
const EVEN_ROWS: [&str; 9] = [
    "-KY-KE-GI-KI-OU-KI-GI-KE-KY",
    " * -HI *  *  *  *  * -KA * ",
    "-FU-FU-FU-FU-FU-FU-FU-FU-FU",
    " *  *  *  *  *  *  *  *  * ",
    " *  *  *  *  *  *  *  *  * ",
    " *  *  *  *  *  *  *  *  * ",
    "+FU+FU+FU+FU+FU+FU+FU+FU+FU",
    " * +KA *  *  *  *  * +HI * ",
    "+KY+KE+GI+KI+OU+KI+GI+KE+KY",
];

/// The start so far.
#[derive(Default)]
pub(super) struct Layout {
    /// `None` while the lines have been `PI` or rows of an even game, and nothing else.
    setup: Option<Setup>,
    has_pi: bool,
    /// A bit for each row that was given.
    rows: u16,
    has_rest: bool,
}

impl Layout {
    /// Reads `statement`, which begins with `P`.
    pub fn add<'t>(&mut self, statement: &'t str) -> Parsed<'t> {
        let mut scanner = Scanner::new(statement);
        scanner.eat('P');
        if let Some(color) = scan_side(&mut scanner) {
            return self.place(color, scanner);
        }
        let rank = scanner.digit().filter(|&rank| rank > 0);
        if rank.is_none() && !scanner.eat('I') {
            return Err(fault_at(scanner, "I, a rank, + or -"));
        }
        let bit = rank.map_or(ALL_ROWS, |rank| 1 << (rank - 1));
        if self.has_pi || self.has_rest || self.rows & bit != 0 {
            return Err(Fault::expected(statement, "either PI or each row once, before any 00AL"));
        }
        match rank {
            Some(rank) => self.row(rank, scanner.rest)?,
            None => self.remove(scanner)?,
        }
        (self.has_pi, self.rows) = (rank.is_none(), self.rows | bit);
        Ok(())
    }

    /// The setup. The first call places the rows of an even game that were only compared.
    fn setup(&mut self) -> &mut Setup {
        self.setup.get_or_insert_with(|| {
            let mut setup = Setup::empty(Size::STANDARD);
            for (square, piece) in Position::new().pieces() {
                let piece = (self.rows & 1 << (square.rank() - 1) != 0).then_some(piece);
                setup.set_piece_at(square, piece).expect("the boards are alike");
            }
            setup
        })
    }

    fn remove<'t>(&mut self, mut scanner: Scanner<'t>) -> Parsed<'t> {
        (self.setup, self.rows) = (None, ALL_ROWS);
        scanner.spaces();
        while !scanner.rest.is_empty() {
            let item = scanner;
            let removed = scan_place(&mut scanner).flatten().zip(scan_piece(&mut scanner));
            let setup = self.setup();
            let is_there =
                |&(square, kind): &_| setup.piece_at(square).is_some_and(|it| it.kind == kind);
            let (square, _) = removed
                .filter(is_there)
                .ok_or_else(|| fault_at(item, "a square and the piece on it"))?;
            setup.set_piece_at(square, None).map_err(|why| Fault::new(item.rest, why))?;
            scanner.spaces();
        }
        Ok(())
    }

    fn row<'t>(&mut self, rank: u8, text: &'t str) -> Parsed<'t> {
        if self.setup.is_none() && text.trim_end() == EVEN_ROWS[usize::from(rank) - 1].trim_end() {
            return Ok(());
        }
        let row = row_by_tokens(text).or_else(|| row_by_columns(&narrowed(text)));
        let row = row.ok_or_else(|| Fault::expected(text, "a row of nine squares"))?;
        let squares = (1..=FILES as u8).rev().filter_map(|file| Square::new(file, rank));
        for (square, piece) in squares.zip(row) {
            self.setup().set_piece_at(square, piece).map_err(|why| Fault::new(text, why))?;
        }
        Ok(())
    }

    fn place<'t>(&mut self, color: Color, mut scanner: Scanner<'t>) -> Parsed<'t> {
        scanner.spaces();
        while !scanner.rest.is_empty() {
            let item = scanner;
            if self.has_rest {
                return Err(fault_at(item, "no more pieces after 00AL"));
            }
            self.has_rest = scanner.eat_word("00AL");
            if self.has_rest {
                start::give_the_rest(self.setup(), &AnyPosition::default(), color);
            } else {
                let placed = scan_place(&mut scanner).zip(scan_piece(&mut scanner));
                let setup = self.setup();
                match placed.ok_or_else(|| fault_at(item, "a square and a piece"))? {
                    (None, kind) => {
                        setup.set_in_hand(
                            color,
                            kind,
                            setup.in_hand(color, kind).saturating_add(1),
                        );
                    }
                    (Some(square), kind) if setup.piece_at(square).is_none() => {
                        let piece = Some(Piece::new(color, kind));
                        setup
                            .set_piece_at(square, piece)
                            .map_err(|why| Fault::new(item.rest, why))?;
                    }
                    _ => return Err(fault_at(item, "an empty square")),
                }
            }
            scanner.spaces();
        }
        Ok(())
    }

    /// The position, once the line `at` has said that `color` is to move.
    pub fn finish(mut self, at: &str, color: Color) -> Parsed<'_, AnyPosition> {
        match (self.rows, &self.setup) {
            (ALL_ROWS, None) if color == Color::Black => return Ok(AnyPosition::default()),
            (ALL_ROWS, _) | (0, Some(_)) => {}
            _ => return Err(Fault::expected(at, "PI, all nine rows, or P+ and P- before this")),
        }
        self.setup().side_to_move = color;
        start::checked(at, &AnyPosition::default(), self.setup())
    }
}

fn scan_owned_piece(scanner: &mut Scanner<'_>) -> Option<Piece> {
    Some(Piece::new(scan_side(scanner)?, scan_piece(scanner)?))
}

/// Reads a row whose spaces may have been trimmed, collapsed or replaced by dots.
fn row_by_tokens(text: &str) -> Option<Row> {
    let mut scanner = Scanner::new(text);
    let skip_gap = |scanner: &mut Scanner<'_>| _ = scanner.take_while(|it| matches!(it, ' ' | '.'));
    let mut row = Row::default();
    for cell in &mut row {
        skip_gap(&mut scanner);
        if !scanner.eat('*') {
            *cell = Some(scan_owned_piece(&mut scanner)?);
        }
    }
    skip_gap(&mut scanner);
    scanner.rest.is_empty().then_some(row)
}

/// Reads a row by the standard, under which a cell with no sign is empty whatever it holds.
fn row_by_columns(text: &str) -> Option<Row> {
    let width = FILES * CELL_WIDTH;
    let characters: Vec<_> = text.chars().take(2 * width).collect();
    if characters.len() < width - 1 || text.trim_end().chars().count() > width {
        return None;
    }
    let mut row = Row::default();
    for (cell, characters) in row.iter_mut().zip(characters.chunks(CELL_WIDTH)) {
        if matches!(characters[0], '+' | '-') {
            *cell = Some(scan_owned_piece(&mut Scanner::new(&String::from_iter(characters)))?);
        } else if matches!(
            characters,
            [_, '+' | '-', 'A'..='Z'] | [_, 'A'..='Z', '+' | '-'] | [_, '*' | ' ', '+' | '-']
        ) {
            // The columns have slipped, and a piece would vanish.
            return None;
        }
    }
    Some(row)
}

pub(super) fn write(position: &Position, out: &mut Draft) {
    let code = |kind| code_of(kind).expect("the piece is standard");
    let handicap = Handicap::of(position);
    if handicap.is_some() || *position == Position::new() {
        write!(out, "PI");
        for (square, kind) in handicap.into_iter().flat_map(Handicap::removed) {
            write!(out, "{}{}{}", square.file(), square.rank(), code(kind));
        }
    } else {
        for square in Size::STANDARD.squares() {
            if usize::from(square.file()) == FILES {
                write!(out, "{}P{}", if square.rank() > 1 { "\n" } else { "" }, square.rank());
            }
            match position.piece_at(square) {
                Some(piece) => write!(out, "{}{}", sign_of(piece.color), code(piece.kind)),
                None => write!(out, " * "),
            }
        }
        for color in Color::ALL.into_iter().filter(|&color| position.hand(color).next().is_some()) {
            write!(out, "\nP{}", sign_of(color));
            for (kind, count) in position.hand(color) {
                (0..count).for_each(|_| write!(out, "00{}", code(kind)));
            }
        }
    }
    writeln!(out, "\n{}", sign_of(position.side_to_move()));
}
