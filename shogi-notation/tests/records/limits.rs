//! Very long and very deep records, and input past the limits.

use std::io::{self, Read};

use shogi_notation::{Cause, Ending, Format, Loss, limits};

use crate::{error, games, record};

const CYCLE: [&str; 4] = ["R-3h", "R-7b", "R-2h", "R-8b"];

/// A score whose variations are each inside the last.
fn nested(depth: usize) -> String {
    let level = |ply: usize| format!("{} ({} ", ["P-1f", "P-1d"][ply % 2], CYCLE[ply % 4]);
    (0..depth).map(level).collect::<String>() + &")".repeat(depth)
}

#[test]
fn depth_costs_no_stack_in_any_format() {
    let deep = record(&nested(20_000));
    for format in [Format::Kifu, Format::Ki2u, Format::Jkf, Format::Psn, Format::Pgn] {
        assert!(games(deep.write(format).unwrap().bytes()).remove(0).unwrap() == deep, "{format}");
    }
}

#[test]
fn nesting_past_the_limit_is_refused() {
    assert!(error(&nested(limits::NESTING + 1)).ends_with("limit of 100000 nested variations"));
    let forks =
        format!("{{\"header\":{{}},\"moves\":[{}", "{\"forks\":[[".repeat(limits::NESTING + 2));
    assert!(error(&forks).ends_with("limit of 100000 nested variations"));
}

#[test]
fn moves_and_headers_past_the_limits_are_refused() {
    let moves = "+2838HI\n-8272HI\n+3828HI\n-7282HI\n".repeat(limits::MOVES / 4);
    assert_eq!(record(&format!("PI\n+\n{moves}")).moves().count(), limits::MOVES);
    assert!(error(&format!("PI\n+\n{moves}+7776FU")).ends_with("limit of 1000000 moves"));
    assert!(
        error(&"[Key \"value\"]\n".repeat(limits::HEADERS + 1)).ends_with("limit of 10000 headers")
    );
}

#[test]
fn endless_input_is_refused() {
    let endless_line = "PI\n+\n".as_bytes().chain(io::repeat(b'x'));
    let read: Vec<_> = shogi_notation::read(endless_line).collect();
    assert!(matches!(&read[..], [Err(error)] if matches!(error.cause(), Cause::PastLimit { .. })));
    let read: Vec<_> = shogi_notation::read(io::repeat(b'\n')).collect();
    assert!(matches!(&read[..], [Err(error)] if matches!(error.cause(), Cause::NoRecord)));
}

#[test]
fn a_post_that_could_not_be_read_back_is_not_written() {
    let long = record(&format!("PI\n+\n{}", "+2838HI\n-8272HI\n+3828HI\n-7282HI\n".repeat(50_001)));
    let why = long.write(Format::Forum).unwrap_err();
    assert_eq!(why.to_string(), "forum cannot hold more than 200000 moves in a game");
}

#[test]
fn a_csa_line_may_hold_any_number_of_statements() {
    let (versions, times) = ("V2，".repeat(300_000), ",T1".repeat(300_000));
    let read = record(&format!("V2\n{versions}PI,+,+7776FU,%TORYO{times}"));
    assert_eq!(read.moves().count(), 1);
}

#[test]
fn a_time_tag_joins_one_date_and_is_not_copied_to_the_others() {
    let tags = "[Date \"2001.02.03\"]\n[Time \"04:05\"]\n[Date \"later\"]\n[Time \"noon\"]\n";
    let read = record(&format!("{tags}1. P-7f"));
    assert!(read.headers().eq([("Date", "2001.02.03 04:05"), ("Date", "later"), ("Time", "noon")]));
}

#[test]
fn any_number_of_first_moves_can_be_deleted_at_once() {
    let mut wide = record(&format!("1. P-7f {}", "(P-2f) ".repeat(100_000)));
    let last = wide.nodes().last().unwrap().id();
    wide.edit().delete();
    assert_eq!(wide.nodes().count(), 1);
    assert!(wide.node(last).is_none());
}

#[test]
fn empty_jkf_entries_count_towards_the_limit_of_moves() {
    let entries = format!("{{\"header\":{{}},\"moves\":[{}", "{},".repeat(limits::MOVES + 2));
    assert!(error(&entries).ends_with("limit of 1000000 moves"));
}

#[test]
fn a_warning_clips_the_text_that_it_quotes() {
    let long = || "x".repeat(1000);
    for loss in
        [Loss::Header(long()), Loss::LineBreaks(long()), Loss::Ending(Ending::Other(long()))]
    {
        assert!(loss.to_string().len() < 100);
    }
}
