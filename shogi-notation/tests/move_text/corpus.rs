//! Real games, from the folder that `SHOGI_TEST_DATA` names.

use std::path::Path;
use std::{env, fs};

use serde::Deserialize;
use shogi_core::{Position, Rules};
use shogi_notation::sfen::{PositionLine, ReplayError};

use crate::round_trips::{STYLES, round_trip};

#[derive(Deserialize)]
struct Label {
    file: String,
    start: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    illegal_ply: Option<usize>,
}

/// Each labelled game, with its moves as a position line.
fn games() -> Vec<(Label, PositionLine)> {
    let folder = env::var_os("SHOGI_TEST_DATA").expect("SHOGI_TEST_DATA names the data folder");
    let labels = fs::read_to_string(Path::new(&folder).join("records/corpus.jsonl")).unwrap();
    let games: Vec<_> = (labels.lines())
        .map(|line| serde_json::from_str::<Label>(line).unwrap())
        .filter_map(|label| {
            let line = format!("sfen {} moves {}", label.start.as_ref()?, label.moves.join(" "));
            Some((label, line.parse().unwrap()))
        })
        .collect();
    assert!(!games.is_empty());
    games
}

#[test]
#[ignore = "needs SHOGI_TEST_DATA"]
fn a_real_game_is_refused_exactly_at_its_foul() {
    for (label, line) in games() {
        let refused_at = match line.to_game(&Position::new()) {
            Ok(_) => None,
            Err(ReplayError::Move { ply, .. }) => Some(ply),
            Err(why) => panic!("{}: {why}", label.file),
        };
        assert_eq!(refused_at, label.illegal_ply, "{}", label.file);
    }
}

#[test]
#[ignore = "needs SHOGI_TEST_DATA"]
fn a_real_game_survives_western_in_every_style() {
    for (label, line) in games() {
        let mut position = line.start(&Position::new()).unwrap();
        for (ply, &mv) in (1..).zip(line.moves()) {
            for style in STYLES {
                assert_eq!(round_trip(&position, mv, style), mv, "{} at {ply}", label.file);
            }
            assert_eq!(position.play(mv).is_err(), label.illegal_ply == Some(ply));
        }
    }
}
