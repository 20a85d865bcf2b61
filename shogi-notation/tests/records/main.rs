//! Game records: every format, read and written.

mod by_hand;
mod chess;
mod collection;
mod conformance;
mod csa;
mod editing;
mod encodings;
mod endings;
mod errors;
mod headers;
mod jkf;
mod kif;
mod kif_variants;
mod limits;
mod move_text;
mod openings;
mod released;
mod round_trips;
mod scores;
mod sites;
mod stored;
mod streams;
mod timed_games;
mod training;
mod typos;
mod western;

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
use shogi_notation::{Format, Loss, ReadError, Record};

#[track_caller]
fn record(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{error} in:\n{text}"))
}

/// The main line in USI, with any final foul.
fn line_of(record: &Record) -> String {
    let moves = record.main_line().filter_map(|node| node.mv());
    moves.map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn moves(text: &str) -> String {
    line_of(&record(text))
}

/// The stated ending of the main line, in words.
#[track_caller]
fn ending(text: &str) -> String {
    record(text).ending().map(ToString::to_string).unwrap_or_default()
}

#[track_caller]
fn error(text: &str) -> String {
    match text.parse::<Record>() {
        Ok(record) => panic!("read {record:?} from:\n{text}"),
        Err(error) => error.to_string(),
    }
}

fn games(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, ReadError>> {
    shogi_notation::read(bytes.as_ref()).collect()
}

/// Each game's main line, or its error.
fn summaries(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let summary =
        |game: Result<_, ReadError>| game.map_or_else(|it| it.to_string(), |it| line_of(&it));
    games(bytes).into_iter().map(summary).collect()
}

fn shown(record: &Record, format: Format) -> String {
    record.display(format).to_string()
}

#[track_caller]
fn losses(record: &Record, format: Format) -> Vec<Loss> {
    record.write(format).unwrap().losses().to_vec()
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(4);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}
