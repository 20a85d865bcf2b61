//! Opening books.

mod binary;
mod on_disk;

use std::collections::HashSet;

use shogi_core::{Game, Move, Position, Rules};
use shogi_engine::book::{Book, Cause};

const START: &str = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b -";

fn moves(text: &str) -> Vec<Move> {
    text.split(' ').map(|mv| mv.parse().unwrap()).collect()
}

fn game(text: &str) -> Game {
    let mut game = Game::new();
    moves(text).into_iter().for_each(|mv| game.play(mv).unwrap());
    game
}

/// A book with `lines` under the start position.
fn at_start(lines: &str) -> Book {
    format!("{START} 1\n{lines}\n").parse().unwrap()
}

fn times_chosen(book: &Book, mv: &str) -> usize {
    (0..1000).filter(|&random| book.choose(&Position::new(), random) == mv.parse().ok()).count()
}

#[test]
fn every_built_in_line_is_legal_and_comes_to_an_end() {
    fn walk(book: &Book, position: &Position, seen: &mut HashSet<Position>) {
        assert!(position.move_number() < 50);
        seen.insert(position.clone());
        for entry in book.entries(position) {
            let mut next = position.clone();
            next.play(entry.mv).unwrap();
            walk(book, &next, seen);
        }
    }
    let (book, mut seen) = (Book::built_in(), HashSet::new());
    walk(&book, &Position::new(), &mut seen);
    assert!(book.len() > 400 && seen.len() > book.len());
}

#[test]
fn the_built_in_book_prefers_the_main_first_moves_but_has_others() {
    let book = Book::built_in();
    assert!((900..990).contains(&(times_chosen(&book, "7g7f") + times_chosen(&book, "2g2f"))));
}

#[test]
fn a_book_is_written_sorted_and_reads_back_the_same() {
    let text = Book::built_in().to_string();
    assert!(text.starts_with("#YANEURAOU-DB2016 1.00\nsfen "));
    assert!(text.lines().filter(|line| line.starts_with("sfen")).is_sorted());
    assert_eq!(text.parse::<Book>().unwrap(), Book::built_in());
}

#[test]
fn every_writers_form_of_a_move_line_is_read() {
    for (line, clean) in [
        ("7g7f", "7g7f none 0 0 1"),
        ("7g7f None", "7g7f none 0 0 1"),
        ("7g7f resign -30", "7g7f none -30 0 1"),
        ("7g7f 3c3d +40 24", "7g7f 3c3d 40 24 1"),
        ("7g7f 3c3d none none 9", "7g7f 3c3d 0 0 9"),
        ("7g7f 3c3d   9", "7g7f 3c3d 0 0 9"),
        ("7g7f 3c3d 40  9", "7g7f 3c3d 40 0 9"),
        ("7g7f 3c3d   9 a good move", "7g7f 3c3d 0 0 9"),
        ("7g7f 3c3d none none  a good move", "7g7f 3c3d 0 0 1"),
        ("7g7f 3c3d 40 24 9 1990s style", "7g7f 3c3d 40 24 9"),
        ("7g7f 3c3d 40 #comment", "7g7f 3c3d 40 0 1"),
        ("7g7f 3c3d // comment", "7g7f 3c3d 0 0 1"),
        ("  7g7f 3c3d   40  24    9 ", "7g7f 3c3d 40 24 9"),
        ("7g7f\t3c3d\t40\t24\t9", "7g7f 3c3d 40 24 9"),
        ("7g7f 7f7e 40 24 9", "7g7f none 40 24 9"),
        ("resign none 0 0 1\n7g7f", "7g7f none 0 0 1"),
    ] {
        assert_eq!(at_start(line).to_string().lines().nth(2), Some(clean), "{line}");
    }
}

#[test]
fn a_book_reads_the_same_however_it_was_saved() {
    let text = format!("#YANEURAOU-DB2016 1.00\n# NOE:1\n// 定跡\n\n{START} 1\n7g7f 3c3d 4 2 3");
    let marked = format!("\u{feff}{text}");
    for bytes in [
        marked.clone().into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace("- 1", "-").into_bytes(),
        text.replace("- 1", "- 0").into_bytes(),
        [b"# \x92\xe8\x90\xd5\n", text.as_bytes()].concat(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(Book::read(&bytes[..]).unwrap(), at_start("7g7f 3c3d 4 2 3"));
    }
}

#[test]
fn duplicates_merge_under_the_lowest_move_number() {
    let text = format!("{START} 5\n2g2f none 1 9 2\n7g7f none 0 0 3\n{START} 1\n2g2f 8c8d 7 20 2");
    assert_eq!(text.parse::<Book>().unwrap(), at_start("2g2f 8c8d 7 20 4\n7g7f none 0 0 3"));
}

#[test]
fn an_error_gives_the_line_and_the_cause() {
    let error = |text: &str| text.parse::<Book>().unwrap_err().to_string();
    assert_eq!(
        error(&format!("{START}\r\n\r\n7g7f none x")),
        "line 3: expected a score, found \"x\""
    );
    assert_eq!(
        error(&format!("{START}\n7g7f none 0 0 -1")),
        "line 2: expected a count, found \"-1\""
    );
    assert_eq!(
        error(&format!("{START}\nP*5e")),
        "line 2: P*5e is illegal: Black has no pawn in hand"
    );
    assert!(error("#\nsfen 9/9 x").starts_with("line 2: in the SFEN, expected"));
    assert!(error(&format!("{START}\n{}", "x".repeat(9000))).len() < 80);
}

#[test]
fn what_is_not_a_book_is_refused_even_when_skipping() {
    for text in ["", "# notes\n", "hello world", "7g7f none 0 0 1"] {
        let error = Book::read_skipping(text.as_bytes(), drop).unwrap_err();
        assert!(matches!(error.cause, Cause::NotABook), "{text}");
    }
    let endless = Book::read_skipping(std::io::repeat(0), drop).unwrap_err();
    assert!(matches!(endless.cause, Cause::LongLine { .. }));
    let junk = format!("{START}\n{}", "junk\n".repeat(2000));
    assert_eq!(Book::read_skipping(junk.as_bytes(), drop).unwrap_err().line, 1002);
    assert_eq!(Book::new().to_string().parse::<Book>().unwrap(), Book::new());
}

#[test]
fn skipping_reports_bad_lines_and_keeps_the_rest() {
    let text = format!("{START}\n7g7e\n7g7f\nsfen nonsense\n2g2f");
    let mut lines = Vec::new();
    let book = Book::read_skipping(text.as_bytes(), |error| lines.push(error.line)).unwrap();
    assert_eq!((book, lines), (at_start("7g7f"), vec![2, 4]));
}

#[test]
fn a_flipped_position_gets_flipped_moves() {
    let book: Book = "sfen 4k4/9/9/9/9/9/2P6/9/4K4 b Gp\nG*2c P*1d\n7g7f".parse().unwrap();
    let entries = book.entries(&"4k4/9/6p2/9/9/9/9/9/4K4 w Pg 30".parse().unwrap());
    let found: HashSet<_> = entries.iter().map(|it| format!("{} {:?}", it.mv, it.reply)).collect();
    assert_eq!(found, HashSet::from(["G*8g Some(P*9f)".into(), "3c3d None".into()]));
}

#[test]
fn moves_are_chosen_by_count() {
    let book = at_start("7g7f none 0 0 3\n2g2f none 0 0 1\n1g1f none 0 0 0");
    assert!((700..800).contains(&times_chosen(&book, "7g7f")));
    assert_eq!(times_chosen(&book, "1g1f"), 0);
    assert_eq!(book.choose(game("7g7f").position(), 0), None);

    for count in [0, u64::MAX] {
        let even = at_start(&format!("7g7f none 0 0 {count}\n2g2f none 0 0 {count}"));
        assert!((450..550).contains(&times_chosen(&even, "7g7f")));
    }
}

#[test]
fn a_move_with_a_much_worse_score_is_not_chosen() {
    assert_eq!(times_chosen(&at_start("7g7f none 40 9 1\n8g8f none -200 9 1"), "8g8f"), 0);
}

#[test]
fn games_add_their_first_plies_without_changing_a_clone() {
    let mut book = Book::new();
    book.add_game(&game("7g7f 3c3d 2g2f"), 1);
    let before = book.clone();
    book.add_game(&game("7g7f 8c8d"), 1);
    book.add_game(&game("2g2f"), 9);
    assert_eq!(before, at_start("7g7f 3c3d"));
    assert_eq!(book, at_start("7g7f 3c3d 0 0 2\n2g2f"));
    book.retain(|entry| entry.count > 2);
    assert!(book.is_empty());
}

#[test]
fn an_illegal_line_adds_nothing() {
    let mut book = Book::new();
    assert!(book.add_line(&Position::new(), &moves("7g7f 7f7e"), 1).is_err());
    assert!(book.is_empty());
}

#[test]
fn a_move_number_of_zero_is_one_after_any_space() {
    for number in [" 0", "\t0"] {
        let book: Book = format!("{START}{number}\n7g7f\n").parse().unwrap();
        assert_eq!(book.to_string(), at_start("7g7f").to_string());
    }
}

#[test]
fn a_book_written_by_version_0_1_reads_whole() {
    let text = include_str!("released.db");
    let book: Book = text.parse().unwrap();
    assert_eq!((book.len(), book.to_string().as_str()), (8, text));
    let first = book.entries(&Position::new())[0];
    assert_eq!((first.mv, first.reply, first.count), (moves("7g7f")[0], "3c3d".parse().ok(), 2));
}

#[test]
fn merging_sums_the_counts_and_keeps_the_deeper_score() {
    let mut book = at_start("7g7f none 0 0 3\n2g2f 8c8d 5 20 1");
    book.merge(&at_start("7g7f 3c3d 40 0 1\n2g2f 3c3d 9 10 1\n5g5f"));
    assert_eq!(book, at_start("7g7f 3c3d 40 0 4\n2g2f 8c8d 5 20 2\n5g5f"));
}
