//! The laws that the fuzz targets hold whatever has parsed to.

use shogi_core::{Move, Rules, Setup, Strictness};
use shogi_notation::diagram::Diagram;
use shogi_notation::western::{Style, Western};
use shogi_notation::{Format, Record};
use shogi_variants::{AnyPosition, Variant};

/// How many of a position's moves are tried, since a large board has thousands.
const MOVES_TRIED: usize = 8;

/// One of `choices` by the length of the input, so that any real file can be a seed.
pub fn pick<T>(mut choices: impl ExactSizeIterator<Item = T>, input: &[u8]) -> T {
    let index = input.len() % choices.len();
    choices.nth(index).expect("the index is in range")
}

/// `setup` in each built-in variant that can play it.
pub fn positions(setup: &Setup) -> impl Iterator<Item = AnyPosition> {
    Variant::built_in().filter_map(|it| it.start().with_setup(setup, Strictness::Lenient).ok())
}

/// A position survives its SFEN, can be drawn, and its moves can be written, played and undone.
pub fn check_position(position: &AnyPosition) {
    let setup: Setup = position.to_string().parse().expect("our SFEN parses");
    assert_eq!(position.with_setup(&setup, Strictness::Lenient).as_ref(), Ok(position));
    assert!(!Diagram::new(position).to_string().is_empty());

    let moves = position.legal_moves();
    for &mv in moves.iter().step_by(moves.len().div_ceil(MOVES_TRIED).max(1)) {
        check_move(position, mv);
    }
}

/// A legal move survives its Western text, and can be played and undone.
pub fn check_move(position: &AnyPosition, mv: Move) {
    let text = Western::from_move(position, mv, Style::Hodges).expect("a legal move has a text");
    let western: Western = text.to_string().parse().expect("our text parses");
    assert_eq!(western.to_move(position), Ok(mv), "{text} in {position}");

    let mut after = position.clone();
    let undo = after.play(mv).expect("a legal move plays");
    assert_eq!(after.undo(undo), Ok(()));
    assert_eq!(&after, position);
}

/// What is written of `record` reads back with the same start and main line.
pub fn check_record(record: &Record, format: Format) {
    let Ok(written) = record.write(format) else { return };
    let reader = shogi_notation::read(written.bytes()).with_format(format);
    let again = reader.with_variant(record.start().variant().clone()).next();
    let again = again.expect("a game was written").unwrap_or_else(|why| {
        panic!("{why} in our own {format}:\n{}", written.text());
    });
    if written.losses().is_empty() {
        assert_eq!(again.start(), record.start(), "{format}");
        assert!(again.moves().eq(record.moves()), "{format}");
    }
}

/// The lines for an engine, less those that ask for memory or threads by the gigabyte.
pub fn modest_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| {
        let line = line.to_ascii_lowercase();
        !["hash", "memory", "threads", "cores"].iter().any(|word| line.contains(word))
    })
}
