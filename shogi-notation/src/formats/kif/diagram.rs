//! The board diagram, BOD.

use shogi_core::{Color, Piece, PieceKind, Rules, Setup, Square};
use shogi_variants::AnyPosition;

use super::chu;
use crate::formats::{Draft, Fault, Parsed, fault_at};
use crate::moves::japanese::words;
use crate::text::scan::Scanner;

/// Fills a board of `like`'s variant from `rows`, each the text after its first bar.
pub(super) fn read_rows<'t>(rows: &[&'t str], like: &AnyPosition) -> Parsed<'t, Setup> {
    let size = like.size();
    if rows.len() != usize::from(size.ranks()) {
        let at = rows[rows.len().min(usize::from(size.ranks()) + 1) - 1];
        return Err(Fault::expected(at, &format!("a diagram of {} rows", size.ranks())));
    }
    let mut setup = Setup::empty(size);
    for (&row, rank) in rows.iter().zip(1..) {
        let mut scanner = Scanner::new(row);
        let uneven = || Fault::expected(row, &format!("a row of {} squares", size.files()));
        for square in (1..=size.files()).rev().filter_map(|file| Square::new(file, rank)) {
            scanner.spaces();
            if matches!(scanner.peek(), None | Some('|')) {
                return Err(uneven());
            }
            let piece = read_cell(&mut scanner, like)?;
            setup.set_piece_at(square, piece).map_err(|why| Fault::new(row, why))?;
        }
        if !scanner.eat_spaced('|') && !scanner.rest.is_empty() {
            return Err(uneven());
        }
        if words::scan_kanji_number(&mut scanner).is_some_and(|label| label != rank) {
            return Err(Fault::expected(row, &format!("row {}", words::kanji_number(rank))));
        }
    }
    Ok(setup)
}

fn read_cell<'t>(scanner: &mut Scanner<'t>, like: &AnyPosition) -> Parsed<'t, Option<Piece>> {
    if scanner.eat('・') || scanner.eat('･') {
        return Ok(None);
    }
    let color = if scanner.eat('v') || scanner.eat('V') { Color::White } else { Color::Black };
    scanner.eat('^');
    let kind = if chu::is_chu(like) {
        chu::scan_cell(scanner)
    } else {
        scan_piece(scanner, like).map(|written| words::meant_by(like, written))
    };
    Ok(Some(Piece::new(color, kind.ok_or_else(|| fault_at(*scanner, "a piece or ・"))?)))
}

/// Dobutsu's animals as lishogi names them. A cell has the first character.
const ANIMALS: [(PieceKind, &str); 5] = [
    (PieceKind::KING, "ライオン"),
    (PieceKind::ROOK, "きりん"),
    (PieceKind::BISHOP, "ぞう"),
    (PieceKind::PAWN, "ひよこ"),
    (PieceKind::TOKIN, "にわとり"),
];

fn scan_piece(scanner: &mut Scanner<'_>, like: &AnyPosition) -> Option<PieceKind> {
    let mut animals = ANIMALS.iter().filter(|_| like.variant_name() == "dobutsu");
    let is_next = |(_, name): &&(_, &str)| {
        scanner.eat_word(name) || name.chars().next().is_some_and(|initial| scanner.eat(initial))
    };
    animals.find(is_next).map(|it| it.0).or_else(|| words::scan_piece(scanner))
}

/// Reads `飛　歩十二` into the hand of `color`.
pub(super) fn read_hand<'t>(
    text: &'t str,
    color: Color,
    setup: &mut Setup,
    like: &AnyPosition,
) -> Parsed<'t> {
    let mut scanner = Scanner::new(text);
    if scanner.eat_word("なし") || scanner.eat_word("無し") {
        scanner.spaces();
    }
    while !scanner.rest.is_empty() {
        let item = scanner;
        let written = scan_piece(&mut scanner, like).ok_or_else(|| fault_at(item, "a piece"))?;
        let kind = held_as(like, words::meant_by(like, written));
        let count = words::scan_kanji_number(&mut scanner).map(u32::from);
        let count = count.or_else(|| scanner.number()).unwrap_or(1);
        let total =
            u8::try_from(count).ok().and_then(|it| it.checked_add(setup.in_hand(color, kind)));
        setup.set_in_hand(color, kind, total.ok_or_else(|| fault_at(item, "fewer pieces"))?);
        scanner.take_while(|character| matches!(character, ' ' | '、' | ','));
    }
    Ok(())
}

/// In kyoto either face can name a piece in hand.
fn held_as(like: &AnyPosition, kind: PieceKind) -> PieceKind {
    let other_face = like.turned(kind).filter(|_| !like.hand_kinds().contains(&kind));
    other_face.unwrap_or(kind)
}

/// Writes `position`, calling the sides `sides`.
pub(super) fn write(position: &AnyPosition, sides: [&str; 2], out: &mut Draft) {
    let (size, is_chu) = (position.size(), chu::is_chu(position));
    let symbol = |kind| {
        let standard = || words::piece_symbol(words::written_as(position, kind)?);
        if is_chu { chu::cell(kind) } else { standard() }.expect("KIF holds this variant")
    };
    let write_hand = |color: Color, out: &mut Draft| {
        let held = position.hand(color).map(|(kind, count)| match count {
            1 => symbol(kind).to_owned(),
            _ => format!("{}{}", symbol(kind), words::kanji_number(count)),
        });
        let held = held.collect::<Vec<_>>().join("　");
        if !is_chu {
            let held = if held.is_empty() { "なし" } else { &held };
            writeln!(out, "{}の持駒：{held}", sides[color.index()]);
        }
    };
    let cell_width = if is_chu { 3 } else { 2 };
    let border = "-".repeat(usize::from(size.files()) * (cell_width + 1));

    write_hand(Color::White, out);
    write!(out, " ");
    for file in (1..=size.files()).rev() {
        let label = if file > 9 { file.to_string() } else { words::wide_digit(file).to_string() };
        write!(out, "{}{label}", " ".repeat(cell_width - 1));
    }
    writeln!(out, "\n+{border}+");
    for rank in 1..=size.ranks() {
        write!(out, "|");
        for square in size.squares().filter(|square| square.rank() == rank) {
            let cell = position.piece_at(square).map_or("・".to_owned(), |piece| {
                format!("{}{}", ["", "v"][piece.color.index()], symbol(piece.kind))
            });
            write!(out, "{cell:>cell_width$}");
        }
        writeln!(out, "|{}", words::kanji_number(rank));
    }
    writeln!(out, "+{border}+");
    write_hand(Color::Black, out);
    if position.move_number() > 1 {
        writeln!(out, "手数＝{}", position.move_number() - 1);
    }
    if position.side_to_move() == Color::White {
        writeln!(out, "{}番", sides[1]);
    }
}
