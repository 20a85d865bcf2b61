//! Files with their right values: our own small cases, and the real corpus.

use std::path::Path;
use std::{env, fs};

use serde::Deserialize;
use shogi_core::Rules;
use shogi_notation::{Format, Record, WriteError};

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
    /// A move that the piece cannot make is kept as a comment on the ending.
    #[serde(default)]
    foul_may_be_a_comment: bool,
    /// As in PSN: `1-0`.
    result: Option<String>,
    variant: Option<String>,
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
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/records");
    let lists = [("cases.jsonl", 40), ("field.jsonl", 41)];
    lists.into_iter().flat_map(|(name, least)| labelled(&folder.join(name), least)).collect()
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

/// What a label says about a game.
#[derive(Debug, PartialEq)]
struct Facts {
    start: Option<String>,
    variant: String,
    moves: String,
    illegal_ply: Option<usize>,
    nodes: Option<usize>,
    result: Option<String>,
}

impl Facts {
    fn in_label(label: &Label) -> Facts {
        let played = label.moves.len() - usize::from(label.foul_may_be_a_comment);
        Facts {
            start: label.start.clone(),
            variant: label.variant.clone().unwrap_or("shogi".to_owned()),
            moves: label.moves[..played].join(" "),
            illegal_ply: label.illegal_ply.filter(|&ply| ply <= played),
            nodes: label.nodes,
            result: label.result.clone(),
        }
    }

    /// The facts of `record`, without those that `label` leaves open.
    fn of(record: &Record, label: &Label) -> Facts {
        let result = match record.winner() {
            Some(winner) => ["1-0", "0-1"][winner.index()],
            None if record.is_draw() => "1/2-1/2",
            None => "*",
        };
        Facts {
            start: Some(record.start().to_string()),
            variant: record.start().variant_name().to_owned(),
            moves: line_of(record),
            illegal_ply: record.foul().map(|_| record.moves().count() + 1),
            nodes: label.nodes.map(|_| move_count(record)),
            result: label.result.as_ref().map(|_| result.to_owned()),
        }
    }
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
                let (found, wanted) = (Facts::of(record, label), Facts::in_label(label));
                wrong.extend(
                    (found != wanted).then(|| format!("{file}: {found:?}, not {wanted:?}")),
                );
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
            let written = match record.write(format) {
                Err(WriteError::Variant { .. }) if label.variant.is_some() => continue,
                written => written.unwrap(),
            };
            let copy = games(written.bytes()).swap_remove(0);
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
