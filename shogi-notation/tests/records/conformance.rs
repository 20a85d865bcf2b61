//! Files with their right values: our own small cases, and the real corpus.

use std::path::Path;
use std::{env, fs};

use serde::Deserialize;
use shogi_notation::{Format, Record};

use crate::{games, line_of};

#[derive(Deserialize)]
pub struct Label {
    pub file: String,
    #[serde(default)]
    game: usize,
    start: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    nodes: Option<usize>,
    illegal_ply: Option<usize>,
    pub error: Option<String>,
}

/// Each label with the bytes of its file.
type Labelled = Vec<(Label, Vec<u8>)>;

/// Reads `list`, which must have at least `least` labels.
fn labelled(list: &Path, least: usize) -> Labelled {
    let with_bytes = |line| {
        let label: Label = serde_json::from_str(line).unwrap();
        let bytes = fs::read(list.with_file_name(&label.file)).unwrap();
        (label, bytes)
    };
    let text = fs::read_to_string(list).unwrap();
    let all: Labelled = text.lines().map(with_bytes).collect();
    assert!(all.len() >= least, "{} has only {} labels", list.display(), all.len());
    all
}

pub fn own_cases() -> Labelled {
    labelled(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/records/cases.jsonl"), 40)
}

fn corpus() -> Labelled {
    let folder = env::var_os("SHOGI_TEST_DATA").expect("SHOGI_TEST_DATA is set");
    labelled(&Path::new(&folder).join("records/corpus.jsonl"), 207)
}

fn move_count(record: &Record) -> usize {
    record.nodes().filter(|node| node.mv().is_some()).count()
}

#[test]
fn our_cases_read_as_labelled_and_survive_every_format() {
    assert_read_as_labelled(&own_cases());
    assert_moves_and_winner_survive_every_format(own_cases());
}

#[test]
#[ignore = "needs SHOGI_TEST_DATA"]
fn the_corpus_reads_as_labelled_and_survives_every_format() {
    assert_read_as_labelled(&corpus());
    assert_moves_and_winner_survive_every_format(corpus());
}

fn assert_read_as_labelled(all: &Labelled) {
    let mut wrong = Vec::new();
    for (label, bytes) in all {
        let (file, games) = (&label.file, games(bytes));
        assert_eq!(
            games.len(),
            all.iter().filter(|it| it.0.file == *file).map(|it| it.0.game + 1).max().unwrap(),
            "{file}"
        );
        match (&games[label.game], &label.error) {
            (Err(_), Some(_)) => {}
            (Err(error), None) => wrong.push(format!("{file}: {error}")),
            (Ok(_), Some(why)) => wrong.push(format!("{file} was read, though {why}")),
            (Ok(record), None) => {
                assert_eq!(Some(record.start().to_string()), label.start, "{file}");
                assert_eq!(line_of(record), label.moves.join(" "), "{file}");
                assert_eq!(record.foul().map(|_| label.moves.len()), label.illegal_ply, "{file}");
                assert!(label.nodes.is_none_or(|nodes| nodes == move_count(record)), "{file}");
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn assert_moves_and_winner_survive_every_format(all: Labelled) {
    for (label, bytes) in all.into_iter().filter(|it| it.0.error.is_none()) {
        let record = games(bytes).swap_remove(label.game).unwrap();
        for &format in Format::ALL.iter().filter(|it| {
            !matches!(it, Format::Bod | Format::Forum | Format::Usen | Format::Lishogi)
        }) {
            let context = format!("{} as {format}", label.file);
            let copy = games(record.write(format).unwrap().bytes()).swap_remove(0);
            let copy = copy.unwrap_or_else(|error| panic!("{context}: {error}"));
            assert_eq!(
                (copy.start(), line_of(&copy)),
                (record.start(), line_of(&record)),
                "{context}"
            );
            if format != Format::Usi {
                assert_eq!(copy.winner(), record.winner(), "{context}");
                assert_eq!(copy.date(), record.date(), "{context}");
            }
            if !matches!(format, Format::Usi | Format::Csa | Format::Csa22) {
                assert_eq!(move_count(&copy), move_count(&record), "{context}");
            }
        }
    }
}
