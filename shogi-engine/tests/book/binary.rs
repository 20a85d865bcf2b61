//! `.ybb`, Apery and ShogiGUI books.

use std::io::Cursor;
use std::path::Path;

use shogi_core::{Handicap, Position};
use shogi_engine::book::{Book, BookFile, Format, Loader, Loss, apery_key};
use shogi_notation::training::MoveCode;

use crate::{at_start, game};

pub fn ybb(book: &Book) -> Vec<u8> {
    let mut bytes = Vec::new();
    book.write_ybb(&mut bytes).unwrap();
    bytes
}

/// A book with a count of 3 and a score of -7 for each move.
pub fn apery(moves: &[(&Position, &str)]) -> Vec<u8> {
    let mut rows: Vec<_> = moves.iter().map(|&(position, mv)| (apery_key(position), mv)).collect();
    rows.sort();
    let row = |(key, mv): (u64, &str)| {
        let code = MoveCode::Apery.encode(mv.parse().unwrap()).unwrap();
        [&key.to_le_bytes()[..], &code.to_le_bytes(), &[3, 0], &(-7_i32).to_le_bytes()].concat()
    };
    rows.into_iter().flat_map(row).collect()
}

fn losses(bytes: &[u8]) -> Vec<Loss> {
    Loader::new().load_into(&mut Book::new(), bytes).unwrap()
}

#[test]
fn a_text_book_loses_its_comments_but_its_header_is_none() {
    let book =
        format!("#YANEURAOU-DB2016 1.00\n# NOE:1\nsfen {}\n7g7f none 0 0 1", Position::new());
    assert_eq!(losses(book.as_bytes()), []);
    for comment in [" # good", "\n// good", " good"] {
        assert_eq!(losses(format!("{book}{comment}").as_bytes()), [Loss::Comments], "{comment}");
    }
}

/// The book, and the code of each fault that was skipped.
fn load_skipping(bytes: &[u8]) -> (Book, Vec<&'static str>) {
    let mut codes = Vec::new();
    let book = Loader::new().skipping(|why| codes.push(why.code())).load(bytes).unwrap();
    (book, codes)
}

fn error(bytes: &[u8], format: Format) -> &'static str {
    let loader = Loader::new().with_format_hint(format);
    let code = loader.clone().load(bytes).unwrap_err().code();
    assert!(loader.open(Cursor::new(bytes)).is_err(), "{code}");
    code
}

fn shared(name: &str) -> Vec<u8> {
    let folder = std::env::var_os("SHOGI_TEST_DATA").expect("SHOGI_TEST_DATA is set");
    std::fs::read(Path::new(&folder).join("ecosystem").join(name)).unwrap()
}

#[test]
fn ybb_has_yaneuraous_layout_and_reports_what_it_drops() {
    let mut bytes = Vec::new();
    let losses = at_start("2g2f none -99999 0 5\n7g7f 3c3d 40 24 1").write_ybb(&mut bytes).unwrap();
    assert_eq!(losses, [Loss::Counts, Loss::Replies, Loss::ClampedNumbers]);
    assert_eq!(&bytes[..32], b"YANE-BINBOOK-V1\0\x01\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0");
    assert_eq!(bytes[32..36], [0x58, 0xa4, 0x51, 0x22]);
    assert_eq!(bytes[64..82], [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 0x3b, 0x1e, 40, 0, 24, 0]);
    assert_eq!(load_skipping(&bytes), (at_start("2g2f none -32000\n7g7f none 40 24"), vec![]));

    let problem: Book = "sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1\nG*5b".parse().unwrap();
    assert_eq!(problem.write_ybb(Vec::new()).unwrap(), [Loss::Positions { count: 1 }]);
    assert!(load_skipping(&ybb(&problem)).0.is_empty());
}

#[test]
fn the_moves_of_a_ybb_can_lie_in_any_order() {
    let mut book = Book::new();
    book.add_game(&game("7g7f"), 1);
    book.add_line(&Handicap::ALL[0].into(), &crate::moves("3c3d"), 1).unwrap();
    let mut bytes = ybb(&book);
    let moves = bytes.split_off(32 + 2 * 44);
    bytes.extend([&moves[4..], &[0xee; 3], &moves[..4]].concat());
    (bytes[32 + 32], bytes[32 + 44 + 32]) = (7, 0);
    assert_eq!(load_skipping(&bytes), (book, vec![]));
}

#[test]
fn a_damaged_ybb_says_what_is_wrong() {
    let good = ybb(&at_start("7g7f none 40 24"));
    (0..good.len()).for_each(|len| assert_eq!(error(&good[..len], Format::Ybb), "cut-off"));
    for (at, patch, code) in [
        (0, &b"X"[..], "malformed"),
        (16, &[255; 8], "malformed"),
        (16, &[255; 6], "cut-off"),
        (24, &[2], "unknown-flags"),
        (32, &[0, 0], "kings-on-one-square"),
        (64, &[255; 8], "cut-off"),
        (74, &[255, 255], "too-many-moves"),
        (76, &[0x3a], "illegal-move"),
        (76, &[0x7f], "bad-move-code"),
    ] {
        let mut bytes = good.clone();
        bytes[at..][..patch.len()].copy_from_slice(patch);
        assert_eq!(error(&bytes, Format::Ybb), code, "byte {at}");
    }
}

#[test]
fn the_start_has_aperys_key() {
    assert_eq!(apery_key(&Position::new()), 0xeebe_8ee7_e1ad_7e15);
}

#[test]
#[ignore = "needs SHOGI_TEST_DATA"]
fn apery_keys_are_cshogis() {
    let table = String::from_utf8(shared("vectors/training.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 200);
    for row in rows {
        assert_eq!(Ok(apery_key(&row[0].parse().unwrap())), u64::from_str_radix(row[9], 16));
    }
}

#[test]
fn an_apery_book_is_probed_by_key_and_loaded_by_following_moves() {
    let (start, reply, far) = (Position::new(), game("7g7f 3c3d"), game("1g1f 1c1d 9g9f 9c9d"));
    let rows =
        [(&start, "7g7f"), (&start, "5e5d"), (reply.position(), "2g2f"), (far.position(), "2g2f")];
    let bytes = apery(&rows);
    let mut file = BookFile::open(Cursor::new(&bytes)).unwrap();
    assert_eq!(file.entries(&start).unwrap(), at_start("7g7f none -7 0 3").entries(&start));
    assert_eq!(file.choose(far.position(), 0).unwrap(), "2g2f".parse().ok());

    let (book, faults) = load_skipping(&bytes);
    assert_eq!(
        (book.len(), book.entries(reply.position()).len(), faults),
        (2, 1, vec!["unreachable"])
    );
    assert_eq!(error(&bytes[..40], Format::Apery), "cut-off");
    assert_eq!(error(&[&bytes[48..], &bytes[..48]].concat(), Format::Apery), "unsorted");
    assert_eq!(error(&[0; 160], Format::Apery), "bad-move-code");
}

#[cfg(feature = "sbk")]
mod sbk {
    use super::*;

    fn field(number: u8, content: &[u8]) -> Vec<u8> {
        [&[number << 3 | 2, content.len().try_into().unwrap()], content].concat()
    }

    /// Each move is its word and the next state's id, and has a weight of 5.
    fn state(id: u8, sfen: &str, moves: &[(u32, u8)]) -> Vec<u8> {
        let mv = |&(word, next): &(u32, u8)| {
            let digits = [0, 7, 14, 21].map(|shift| (word >> shift) as u8 | 0x80);
            field(9, &[&[8][..], &digits, &[(word >> 28) as u8, 24, 5, 32, next]].concat())
        };
        let moves: Vec<_> = moves.iter().flat_map(mv).collect();
        field(3, &[&[8, id][..], &field(7, sfen.as_bytes()), &moves].concat())
    }

    #[test]
    fn states_are_reached_through_drops_promotions_and_cycles() {
        let sfen = "4k4/9/9/8P/9/9/9/9/4K4 b G 1";
        let bytes = [
            field(1, b"author"),
            state(0, sfen, &[(0x0500_5500, 9), (0x0108_1314, 99), (0x0100_9899, 0)]),
            state(9, "", &[(0x9800_4151, 0)]),
            state(4, "", &[(0x0100_7677, 0)]),
        ]
        .concat();
        let expected = format!(
            "sfen {sfen}\nG*5e none 0 0 5\n1d1c+ none 0 0 5\n\
             sfen 4k4/9/9/8P/4G4/9/9/9/4K4 w - 2\n5a4a none 0 0 5"
        );
        let faults = vec!["illegal-move", "unreachable"];
        assert_eq!(load_skipping(&bytes), (expected.parse().unwrap(), faults));
        assert_eq!(error(&bytes[..30], Format::Sbk), "cut-off");
        assert_eq!(error(&[0; 30], Format::Sbk), "malformed");
        assert_eq!(error(&state(1, "", &[]).repeat(2), Format::Sbk), "malformed");
    }

    #[test]
    fn comments_and_statistics_are_reported_as_lost() {
        let root = field(7, b"4k4/9/9/9/9/9/9/9/4K4 b G 1");
        let with = |more: &[u8]| losses(&field(3, &[&root, more].concat()));
        assert_eq!(with(&[]), []);
        assert_eq!(with(&field(8, b"a comment")), [Loss::Comments]);
        assert_eq!(with(&[4 << 3, 12]), [Loss::Statistics]);
        assert_eq!(with(&field(10, &[8, 30])), [Loss::Statistics]);
        assert_eq!(losses(&[field(1, b"author"), field(3, &root)].concat()), [Loss::Comments]);
    }

    #[test]
    #[ignore = "needs SHOGI_TEST_DATA"]
    fn shogiguis_books_open_with_every_move() {
        for (name, first, count) in [("shogigui01.sbk", "2g2f", 1), ("shogigui02.sbk", "2g2f", 175)]
        {
            let book = Loader::new().load(&shared(&format!("books/{name}"))[..]).unwrap();
            let best = book.entries(&Position::new())[0];
            assert_eq!((best.mv.to_string().as_str(), best.count), (first, count), "{name}");
        }
    }
}

#[test]
#[ignore = "needs SHOGI_TEST_DATA"]
fn shogihomes_books_open_and_agree() {
    let moves = |name: &str, position: &Position| {
        let mut file = BookFile::open(Cursor::new(shared(&format!("books/{name}")))).unwrap();
        let entries = file.entries(position).unwrap();
        let mut moves: Vec<_> = entries.iter().map(|entry| entry.mv).collect();
        moves.sort();
        moves
    };
    for position in [Position::new(), game("7g7f").position().clone()] {
        let expected = moves("yaneuraou.db", &position);
        assert!(expected.len() >= 3);
        for name in ["yaneuraou-bom-crlf.db", "yaneuraou-no-header.db", "yaneuraou.ybb"] {
            assert_eq!(moves(name, &position), expected, "{name}");
        }
    }
    let (theirs, text) = (shared("books/yaneuraou.ybb"), shared("books/yaneuraou.db"));
    let ours = ybb(&Book::read(&text[..]).unwrap());
    assert_eq!(load_skipping(&ours), load_skipping(&theirs));
    assert_eq!(ours[..32 + 5 * 44], theirs[..32 + 5 * 44]);
}

#[test]
#[ignore = "needs SHOGI_TEST_DATA"]
fn shogihomes_apery_book_opens_with_every_move() {
    let bytes = shared("books/apery.bin");
    let book = Loader::new().load(&bytes[..]).unwrap();
    assert_eq!(book.to_string().lines().count(), 1 + book.len() + 21);
    let entries = BookFile::open(Cursor::new(bytes)).unwrap().entries(&Position::new()).unwrap();
    assert_eq!(entries.iter().map(|entry| entry.mv).collect::<Vec<_>>(), crate::moves("2g2f"));
}
