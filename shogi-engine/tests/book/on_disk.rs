//! Searching large books where they lie.

use std::cell::Cell;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::LazyLock;

use shogi_core::{Game, Position, Rules};
use shogi_engine::book::{Book, BookFile, Cause, Loader, MemoryLimit};

use crate::binary::ybb;

/// About 7,000 positions from random games, and some positions of those games.
static LARGE: LazyLock<(Book, Vec<Position>)> = LazyLock::new(|| {
    let (mut book, mut positions, mut rng) = (Book::new(), Vec::new(), fastrand::Rng::with_seed(1));
    for _ in 0..120 {
        let mut game = Game::new();
        for _ in 0..70 {
            let moves = game.position().legal_moves();
            let _ = rng.choice(&moves[..]).map(|&mv| game.play(mv));
        }
        book.add_game(&game, 60);
        positions.extend(game.positions().iter().step_by(23).cloned());
    }
    let text = book.to_string();
    let sfens: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("sfen ")).collect();
    positions.extend([sfens[0], sfens[sfens.len() - 1]].map(|sfen| sfen.parse().unwrap()));
    positions.push(positions[1].flipped());
    (book, positions)
});

/// Counts the bytes that are read.
struct Metered<'a>(Cursor<&'a [u8]>, &'a Cell<usize>);

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|count| self.1.set(self.1.get() + count))
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

/// Checks that the file gives `book`'s moves, and returns the bytes read to open it and the most
/// for one probe.
fn probe_all(bytes: &[u8], book: &Book) -> (usize, usize) {
    let read = Cell::new(0);
    let mut file = BookFile::open(Metered(Cursor::new(bytes), &read)).unwrap();
    let to_open = read.take();
    let probe = |position| {
        assert_eq!(file.entries(position).unwrap(), book.entries(position), "{position}");
        read.take()
    };
    (to_open, LARGE.1.iter().map(probe).max().unwrap())
}

#[test]
fn a_sorted_book_is_searched_on_disk_however_it_was_saved() {
    let text = LARGE.0.to_string();
    for text in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        text.replace("\nsfen", "\n\n# sfen note\n sfen").trim_end().to_owned(),
        text,
    ] {
        assert!((1..200_000).contains(&probe_all(text.as_bytes(), &LARGE.0).1));
    }
    let binary = ybb(&LARGE.0);
    let in_memory = Loader::new().load(&binary[..]).unwrap();
    assert_eq!(in_memory.len(), LARGE.0.len());
    assert!((1..2000).contains(&probe_all(&binary, &in_memory).1));
}

#[test]
fn opening_a_very_large_book_reads_little_of_it() {
    let padded = LARGE.0.to_string().replace("\nsfen", &format!("\n#{}\nsfen", "x".repeat(1300)));
    assert!(padded.len() > 8 << 20);
    let (to_open, to_probe) = probe_all(padded.as_bytes(), &LARGE.0);
    assert!(to_open < 400_000 && to_probe < 400_000);
}

#[test]
fn a_book_that_bisection_would_misread_is_loaded_whole() {
    let text = LARGE.0.to_string();
    let (front, back) =
        text.split_at(text.len() / 2 + text[text.len() / 2..].find("sfen").unwrap());
    for bytes in [
        [back, front].concat().into_bytes(),
        text.replace(" Pp ", " pP ").into_bytes(),
        text.replace(" w ", "  w ").into_bytes(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(probe_all(&bytes, &LARGE.0).1, 0);
    }
}

#[test]
fn a_fault_on_disk_is_reported_with_its_offset() {
    let start = format!("sfen {}\n", Position::new());
    let text = LARGE.0.to_string().replace(&start, &format!("{start}5e5d\n"));
    let offset = (text.find(&start).unwrap() + start.len()) as u64;
    let error = BookFile::open(Cursor::new(&text)).unwrap().entries(&Position::new()).unwrap_err();
    assert_eq!((error.code(), error.offset), ("illegal-move", Some(offset)));
    let mut file = Loader::new().skipping(drop).open(Cursor::new(&text)).unwrap();
    assert_eq!(file.entries(&Position::new()).unwrap(), LARGE.0.entries(&Position::new()));

    let binary = ybb(&LARGE.0);
    let error = BookFile::open(Cursor::new(&binary[..binary.len() - 1])).unwrap_err();
    assert_eq!(error.code(), "cut-off");
}

#[test]
fn a_book_past_the_memory_limit_is_refused_but_can_be_searched_on_disk() {
    for bytes in [LARGE.0.to_string().into_bytes(), ybb(&LARGE.0)] {
        let mut loader = Loader::new().with_memory_limit(MemoryLimit::megabytes(1)).skipping(drop);
        assert!(matches!(
            loader.load(&bytes[..]).unwrap_err().cause,
            Cause::TooLarge { megabytes: 1 }
        ));
        assert!(
            loader.open(Cursor::new(bytes)).unwrap().choose(&Position::new(), 0).unwrap().is_some()
        );
    }
}
