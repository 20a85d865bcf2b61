//! The reader as a stream: detection, USI lines, and failures of the source.

use std::io::{self, Read};

use shogi_core::Rules;
use shogi_notation::{Cause, Format, ReadError, Reader, Record, Unparsed, WriteError, Writer};
use shogi_variants::Variant;

use crate::{ending, error, games, losses, moves, record, shown, summaries};

#[test]
fn prose_is_not_a_record_in_any_format() {
    for text in [
        "",
        " \n\n",
        "hello world",
        "1. Buy milk\n2. Call Joe at 5pm",
        "場所：東京\n備考：雨天中止\n▲７六歩が良い手でした。",
        "[section]\nkey = \"value\"\n{ braces }",
        "name,score\nAnn,24\nBob,7",
        "See https://example.org/a/b/c/d or src/a/b/c/d",
        "The position after these moves is fine.",
        "I think that P-7f is the best way to begin a game.",
    ] {
        let named = Format::ALL
            .iter()
            .flat_map(|&it| shogi_notation::read(text.as_bytes()).with_format(it));
        assert!(named.into_iter().all(|game| game.is_err()), "{text}");
        assert!(
            matches!(&games(text)[..], [Err(error)] if matches!(error.cause(), Cause::NoRecord)),
            "{text}"
        );
    }
}

#[test]
fn a_usi_line_may_lack_any_keyword() {
    let sfen = Record::default().start().to_string();
    for text in [
        format!("sfen {sfen} moves 7g7f"),
        format!("{sfen} 7g7f"),
        "startpos 7g7f".into(),
        "7g7f".into(),
    ] {
        assert_eq!(moves(&text), "7g7f");
    }
    assert_eq!(moves(sfen.strip_suffix(" 1").unwrap()), "");
    assert_eq!(ending("position startpos moves 7g7f resign"), "Black wins by resignation");
    assert_eq!(
        ending("position startpos moves 7g7f win"),
        "White wins by entering-king declaration"
    );
}

#[test]
fn a_damaged_usi_line_is_an_error_and_a_title_is_not() {
    let read = summaries(
        "My openings\n\nposition startpos moves 7g7f\npositon startpos moves 2g2f\nstartpos moves 5g5f\n",
    );
    assert_eq!(read, ["7g7f", "line 4, column 1: expected `startpos` or an SFEN", "5g5f"]);
}

#[test]
fn a_usi_line_may_be_wrapped() {
    assert_eq!(
        summaries("position startpos moves 7g7f\n3c3d 2g2f\nstartpos\n"),
        ["7g7f 3c3d 2g2f", ""]
    );
    assert_eq!(summaries("7g7f 3c3d\n2g2f 8c8d\n"), ["7g7f 3c3d", "2g2f 8c8d"]);
}

#[test]
fn a_usi_line_shows_its_variant_by_its_board() {
    for variant in Variant::built_in() {
        let original = Record::new(variant.start());
        let is_shown = !matches!(variant.name(), "wa-drops" | "checkshogi");
        assert_eq!(losses(&original, Format::Usi).is_empty(), is_shown, "{}", variant.name());
        assert_eq!(
            record(&shown(&original, Format::Usi)).start().variant_name() == variant.name(),
            is_shown
        );
    }
}

#[test]
fn line_numbers_hold_across_blocks_and_threads() {
    let file = "position startpos moves 7g7f\r\n".repeat(5000) + "position startpos moves 7g7e\r\n";
    let last = shogi_notation::read(file.as_bytes()).unparsed().last().unwrap().unwrap();
    let error = std::thread::spawn(move || last.parse()).join().unwrap().unwrap_err();
    let place = error.place().unwrap();
    assert_eq!((place.line, place.column, &place.excerpt[place.span.clone()]), (5001, 25, "7g7e"));
}

#[test]
fn an_excerpt_is_clipped_around_the_fault() {
    let filler = "2h3h 8b7b 3h2h 7b8b ".repeat(100);
    let error = format!("startpos moves {filler}7g7e {filler}").parse::<Record>().unwrap_err();
    let place = error.place().unwrap();
    assert!(place.excerpt.len() < 200);
    assert_eq!((place.column, &place.excerpt[place.span.clone()]), (2016, "7g7e"));
}

#[test]
fn a_failing_source_ends_the_games_with_its_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let read: Vec<_> = shogi_notation::read("PI\n+\n+7776FU\n".as_bytes().chain(Broken)).collect();
    assert!(matches!(&read[..], [Err(error)] if error.to_string() == "unplugged"));
}

#[test]
fn one_game_is_asked_for_and_one_is_written_where_one_fits() {
    assert_eq!(error("startpos\nstartpos"), "there is more than one game here");
    let mut writer = Writer::new(Vec::new(), Format::Kif);
    writer.write(&Record::default()).unwrap();
    assert!(matches!(writer.write(&Record::default()), Err(WriteError::OneGameAFile { .. })));
}

#[test]
fn records_errors_and_readers_cross_threads() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Record, ReadError, Unparsed, Reader<std::fs::File>)>();
}
