//! What is written reads back, in any position.

use proptest::prelude::{ProptestConfig, Strategy, any};
use proptest::test_runner::{RngSeed, TestRunner};
use shogi_core::{Move, Position, Rules, strategies};
use shogi_notation::sfen::PositionLine;
use shogi_notation::western::{ResolveError, Style, Western};
use shogi_variants::Variant;

pub const STYLES: [Style; 5] =
    [Style::Hodges, Style::Numeric, Style::Hosking, Style::Long, Style::LongNumeric];

/// Writes a legal move or a foul, and reads the text back.
pub fn round_trip(position: &impl Rules, mv: Move, style: Style) -> Move {
    let text = Western::from_move(position, mv, style).unwrap().to_string();
    let western = text.parse::<Western>().unwrap_or_else(|why| panic!("{text}: {why}"));
    match western.to_move(position) {
        Ok(mv) | Err(ResolveError::Foul { mv, .. }) => mv,
        Err(why) => panic!("{mv} as {text} in {position}: {why}"),
    }
}

pub fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    let rng_seed = RngSeed::Fixed(1);
    let config =
        ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() };
    let test = |value| {
        check(value);
        Ok(())
    };
    TestRunner::new(config).run(&strategy, test).unwrap();
}

fn legal_moves_survive<P: Rules>(cases: u32, start: P) {
    legal_moves_survive_in(cases, strategies::position(start));
}

fn legal_moves_survive_in<P: Rules>(cases: u32, positions: impl Strategy<Value = P>) {
    for_all(cases, positions, |position| {
        for mv in position.legal_moves() {
            for style in STYLES {
                assert_eq!(round_trip(&position, mv, style), mv, "{style:?} in {position}");
            }
        }
    });
}

fn games_survive_as_lines<P: Rules>(cases: u32, like: P) {
    // An SFEN cannot say that a missing king was captured, so such a position starts no game here.
    let starts = strategies::position(like.clone()).prop_filter("a king was captured", |it| {
        it.outcome().is_none_or(|outcome| outcome.reason != shogi_core::Reason::RoyalCaptured)
    });
    let games = starts.prop_flat_map(|it| strategies::game(it, 12));
    for_all(cases, games, |game| {
        let line = PositionLine::from(&game);
        let read: PositionLine = line.to_string().parse().unwrap();
        assert_eq!(read, line);
        assert_eq!(read.to_game(&like).unwrap(), game);
    });
}

#[test]
fn every_legal_move_survives_every_style() {
    legal_moves_survive(200, Position::new());
}

#[test]
fn every_legal_move_of_every_variant_survives_every_style() {
    Variant::built_in().for_each(|variant| legal_moves_survive(60, variant.start()));
}

/// Its board has a rank `x`, and its abbreviations run into marks, ranks and each other.
#[test]
fn every_legal_move_survives_on_awkward_boards_with_awkward_names() {
    for (files, ranks) in [(9, 9), (26, 26), (3, 26), (12, 5)] {
        let board = vec![files.to_string(); ranks].join("/");
        let definition = format!(
            r#"
            name = "awkward"
            start = "{board} b 4A4B4C4D4E4a4b4c4d4e 1"
            drops.hand = ["A", "B", "C", "D", "E"]
            pieces = [
                {{ kind = "A", name = "a", abbreviation = "O", moves = "R B" }},
                {{ kind = "B", name = "b", abbreviation = "Ox", moves = "L" }},
                {{ kind = "C", name = "c", abbreviation = "Oa", moves = "R" }},
                {{ kind = "D", name = "d", abbreviation = "O'", moves = "B" }},
                {{ kind = "E", name = "e", abbreviation = "O!", moves = "L" }},
            ]
            "#
        );
        let start = Variant::from_toml(&definition).unwrap().start();
        legal_moves_survive_in(30, strategies::constructed_position(start));
    }
}

#[test]
fn every_foul_survives_every_style() {
    for_all(60, strategies::position(Position::new()), |position| {
        for to in position.size().squares() {
            let drops = position.hand_kinds().iter().map(|&kind| Move::Drop { kind, to });
            let origins = position.attackers(to, position.side_to_move()).into_iter();
            let others = origins
                .flat_map(|from| [false, true].map(|promote| Move::Board { from, to, promote }));
            let is_foul = |&mv: &Move| position.validate(mv).is_err_and(|why| why.is_foul());
            for mv in drops.chain(others).filter(is_foul) {
                for style in STYLES {
                    assert_eq!(round_trip(&position, mv, style), mv, "{style:?} in {position}");
                }
            }
        }
    });
}

#[test]
fn a_game_survives_as_a_position_line() {
    games_survive_as_lines(100, Position::new());
    Variant::built_in().for_each(|variant| games_survive_as_lines(10, variant.start()));
}

#[test]
fn any_text_gives_a_legal_move_or_an_error() {
    const LETTERS: [&str; 20] = [
        "P", "G", "+", "x", "-", "*", "'", "!", "=", "0", "1", "5", "7", "a", "f", "z", "７", "歩",
        " ", "/",
    ];
    let position = Position::new();
    for_all(20_000, proptest::collection::vec(any::<u8>(), 0..8), |picks| {
        let text: String =
            picks.iter().map(|&it| LETTERS[usize::from(it) % LETTERS.len()]).collect();
        match text.parse::<Western>() {
            Ok(western) => {
                assert!(western.to_move(&position).iter().all(|&mv| position.validate(mv).is_ok()))
            }
            Err(why) => assert!(text.is_char_boundary(why.offset())),
        }
        if let Err(why) = text.parse::<PositionLine>() {
            assert!(text.get(why.span()).is_some());
        }
    });
}
