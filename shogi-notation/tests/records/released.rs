//! Files that version 0.1.0 wrote must always read whole. Never regenerate them.

use std::fs;
use std::path::Path;
use std::time::Duration;

use shogi_core::{Color, Outcome, Reason, Rules, TimeControl};
use shogi_notation::{Ending, Record};

use crate::{games, line_of};

fn released(name: &str, extension: &str) -> Record {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/records/released");
    let mut games = games(fs::read(folder.join(name).with_extension(extension)).unwrap());
    assert_eq!(games.len(), 1, "{name}.{extension}");
    games.remove(0).unwrap_or_else(|error| panic!("{name}.{extension}: {error}"))
}

/// Runs `check` on the game in each of `formats`.
fn in_each(formats: &str, check: impl Fn(&Record, &str)) {
    formats.split(' ').for_each(|format| check(&released("game", format), format));
}

#[test]
fn moves_and_variations_are_read() {
    in_each("kif kifu ki2 ki2u csa jkf usi psn pgn forum", |record, format| {
        assert_eq!(line_of(record), "7g7f 3c3d 8h2b+ 3a2b", "{format}");
    });
    in_each("kif kifu ki2 ki2u jkf psn pgn", |record, format| {
        let variation = record.main_line().nth(1).unwrap().children().nth(1).unwrap();
        assert_eq!(variation.mv(), "2g2f".parse().ok(), "{format}");
        let ending = match format {
            "jkf" => Ending::Interrupted,
            _ => Outcome::draw(Reason::MoveLimit).into(),
        };
        assert_eq!(variation.line().last().unwrap().ending(), Some(&ending), "{format}");
    });
}

#[test]
fn headers_are_read() {
    let control = TimeControl::new(Duration::from_secs(180)).with_increment(Duration::from_secs(2));
    in_each("kif kifu ki2 ki2u bod csa jkf psn pgn forum", |record, format| {
        assert_eq!(
            Color::ALL.map(|it| record.player(it)),
            [Some("甲野"), Some("乙野")],
            "{format}"
        );
        assert_eq!(record.event(), Some("月例会"), "{format}");
        assert_eq!(record.date(), "2026-03-14".parse().ok(), "{format}");
        assert_eq!(record.time_of_day(), "10:00".parse().ok(), "{format}");
        assert_eq!(record.time_control(Color::White), Some(control), "{format}");
        assert_eq!(record.start(), Record::default().start(), "{format}");
    });
}

#[test]
fn comments_bookmarks_and_times_are_read() {
    in_each("kif kifu ki2 ki2u csa jkf psn pgn", |record, format| {
        let comments: Vec<_> = record.nodes().filter_map(|it| it.comment()).collect();
        assert_eq!(comments, ["Before the game", "角道を開ける"], "{format}");
    });
    in_each("kif kifu ki2 ki2u", |record, format| {
        assert!(record.main_line().nth(1).unwrap().bookmarks().eq(["opening"]), "{format}");
    });
    in_each("kif kifu csa jkf psn pgn", |record, format| {
        let times = record.main_line().filter_map(|it| it.time());
        assert!(times.eq([3, 5, 7, 1].map(Duration::from_secs)), "{format}");
    });
}

#[test]
fn the_ending_is_read() {
    in_each("kif kifu ki2 ki2u csa jkf psn pgn forum", |record, format| {
        let reason = match format {
            "csa" | "jkf" => Reason::Foul,
            _ => Reason::PerpetualCheck,
        };
        assert_eq!(record.outcome(), Some(Outcome::win(Color::Black, reason)), "{format}");
    });
}

#[test]
fn a_variant_is_read() {
    for format in ["kifu", "ki2u", "usi", "psn", "pgn", "forum"] {
        let record = released("mini", format);
        assert_eq!(record.start().variant_name(), "mini", "{format}");
        assert_eq!(line_of(&record), "5d5c 1b1c 5c5b", "{format}");
        assert_eq!(record.winner(), (format != "usi").then_some(Color::Black), "{format}");
    }
}
