//! Searching a collection: filters, patterns, fingerprints and the explorer.

use proptest::prelude::*;
use shogi_core::{Color, Position, Rules};
use shogi_notation::collection::{Explorer, Filter, Fingerprint, GameResult, Side};
use shogi_notation::opening::{Catalogue, Kind, ParsePatternError, Pattern};
use shogi_notation::{Date, Format, Record};
use shogi_variants::{AnyPosition, Variant};

use crate::{record, seeded};

fn game(moves: &str) -> Record {
    record(&format!("startpos moves {moves}"))
}

fn end_of(record: &Record) -> AnyPosition {
    record.positions().last().unwrap()
}

fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

fn place(filter: &Filter<'_>, record: &Record) -> Option<(u32, bool)> {
    filter.find(record).map(|found| (found.ply(), found.is_flipped()))
}

#[test]
fn a_position_is_found_by_any_move_order_at_the_start_or_the_end_but_not_in_a_variation() {
    let filter = Filter::new().position(end_of(&game("7g7f 3c3d 2g2f")));
    assert_eq!(place(&filter, &game("2g2f 3c3d 7g7f")), Some((3, false)));
    assert_eq!(place(&filter, &Record::new(end_of(&game("7g7f 3c3d 2g2f")))), Some((0, false)));
    assert_eq!(place(&filter, &record("1. P-7f P-3d 2. P-6f (2. P-2f)")), None);
}

#[test]
fn the_hands_and_the_turn_are_part_of_a_position() {
    let position = |rest: &str| format!("4k4/9/9/9/9/9/9/9/4K4 {rest} 1");
    let filter = Filter::new().position(position("b P").parse::<Position>().unwrap());
    let found = ["b P", "b p", "b 2P", "w P"].map(|it| filter.matches(&record(&position(it))));
    assert_eq!(found, [true, false, false, false]);
}

#[test]
fn a_flipped_match_turns_its_move_and_result_back() {
    let swapped = record("1. R-5h P-3d 2. R-3h R-4b 3. R-2h R-8b 4. P-2f 0-1");
    let filter = Filter::new().position(end_of(&game("7g7f")));
    assert_eq!(place(&filter, &swapped), None);
    let found = filter.or_flipped().find(&swapped).unwrap();
    assert_eq!((found.ply(), found.is_flipped()), (6, true));
    let next = found.continuation();
    assert_eq!((next.mv, next.result), ("8c8d".parse().ok(), GameResult::Win(Color::Black)));
}

#[test]
fn a_variants_game_is_found_only_by_a_position_of_that_variant() {
    let mini = record("[Variant \"mini\"]\n1. R-1d R-5b");
    assert_eq!(place(&Filter::new().position(end_of(&mini)), &mini), Some((2, false)));
    assert_eq!(place(&Filter::new().pattern(pattern("r5b")).or_flipped(), &mini), Some((1, true)));
    assert!(!Filter::new().position(Position::new()).matches(&mini));
    assert!(!Filter::new().pattern(pattern("!R9i")).matches(&mini));

    let same_board: Variant = "checkshogi".parse().unwrap();
    assert!(!Filter::new().position(same_board.clone()).matches(&game("7g7f")));
    let filter = Filter::new().variant(same_board.clone());
    assert!(filter.matches(&Record::new(same_board)) && !filter.matches(&game("7g7f")));
}

#[test]
fn each_form_of_condition_in_a_pattern_means_what_it_says() {
    let position: Position = "4k4/9/4+P4/9/9/9/9/9/4K4 b 2Pb 1".parse().unwrap();
    let game = Record::new(position.clone());
    for (texts, expected) in [
        ("K5i;k5a,+P5c;K9a-1i;K1i-9a;.5d-5h;!.5c;2P*;b*;!B*;K1a|K5i;!G5c", true),
        ("k5i;P5c;G5c;K9a-6i;.5c-5h;3P*;B*;K1a|K1b;K5i k5b;!K5i", false),
    ] {
        for text in texts.split(';') {
            assert_eq!(pattern(text).matches(&position), expected, "{text}");
            assert_eq!(Filter::new().pattern(pattern(text)).matches(&game), expected, "{text}");
        }
    }
}

#[test]
fn a_bad_pattern_is_refused() {
    for text in ["K", "5i", "K5", "K0a", "K5i-", "K5i|", "!!K5i", "0P*", "256P*", "玉5i", "K5ii"] {
        let error = text.parse::<Pattern>().unwrap_err();
        assert!(error.to_string().starts_with(&format!("`{text}` is not")), "{error}");
    }
    assert_eq!(" , ".parse::<Pattern>(), Err(ParsePatternError::EmptyPattern));
    assert_eq!(
        "K5i|".repeat(1_000).parse::<Pattern>(),
        Err(ParsePatternError::TooManyConditions { limit: 128 })
    );
    assert!("x".repeat(100_000).parse::<Pattern>().unwrap_err().to_string().len() < 400);
}

#[test]
fn conditions_on_the_player_all_apply_to_one_side() {
    let game = record("先手：甲野 太郎\n後手：Ｚoë\n▲２六歩 △４二飛 ▲２五歩\nまで3手で先手の勝ち");
    let ranging = Catalogue::built_in().get(Kind::Opening, "ranging rook").unwrap();
    let player = |name| Filter::new().player(Side::Player, name);
    assert!(player("甲野太郎").winner(Side::Player).name(Side::Opponent, ranging).matches(&game));
    assert!(player("zoË").name(Side::Player, ranging).winner(Side::Opponent).matches(&game));
    assert!(player("甲野").name(Side::Either, ranging).matches(&game));
    assert!(!player("甲野").name(Side::Player, ranging).matches(&game));
    assert!(!player("甲野").player(Side::Opponent, "甲野").matches(&game));
    assert!(!Filter::new().name(Side::Player, ranging).winner(Side::Player).matches(&game));
    assert!(!Filter::new().player(Side::White, "甲野").matches(&game));
    assert!(!Filter::new().name(Side::Black, ranging).matches(&game));
}

#[test]
fn dates_and_lengths_are_ranges_and_an_undated_game_is_in_none() {
    let dated = record("開始日時：2024/03/15\n▲７六歩 △３四歩");
    let day = |day| Date::new(2024, 3, day).unwrap();
    assert!(Filter::new().dates(day(15)..=day(15)).plies(2..=2).matches(&dated));
    assert!(!Filter::new().dates(..day(15)).matches(&dated));
    assert!(!Filter::new().plies(3..).matches(&dated));
    assert!(!Filter::new().dates(..).matches(&game("7g7f")));
}

#[test]
fn a_result_is_stated_or_else_shown_by_the_last_move() {
    for (text, result) in [
        ("1. P-7f 0-1", "0-1"),
        ("1. P-7f 1/2-1/2", "1/2-1/2"),
        ("1. P-7f", "*"),
        ("1 ７六歩(77)\n2 中断", "*"),
        ("sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*5b", "1-0"),
        ("sfen 4k4/9/4P4/9/9/9/9/9/4K4 b P 1 moves P*5e", "0-1"),
    ] {
        assert_eq!(GameResult::of(&record(text)).to_string(), result, "{text}");
    }
}

#[test]
fn a_fingerprint_ignores_the_format_but_not_the_moves_or_the_variant() {
    let original = record("先手：甲\n▲７六歩 △３四歩 ▲２二角成\nまで3手で先手の勝ち");
    let copy = record(&original.display(Format::Usi).to_string());
    assert_eq!(Fingerprint::of(&original), Fingerprint::of(&copy));

    let lines = ["", "7g7f 3c3d 8h2b+", "7g7f 3c3d 8h2b", "7g7f 3c3d 2g2f", "2g2f 3c3d 7g7f"];
    let drops = ["G*5e", "S*5e"].map(|mv| format!("sfen 4k4/9/9/9/9/9/9/9/4K4 b GS 1 moves {mv}"));
    let mut games = [lines.map(game).to_vec(), drops.map(|it| record(&it)).to_vec()].concat();
    games.push(Record::new("checkshogi".parse::<Variant>().unwrap()));
    let different: std::collections::HashSet<_> = games.iter().map(Fingerprint::of).collect();
    assert_eq!(different.len(), games.len());
}

#[test]
fn the_explorer_counts_a_game_once_and_puts_the_commonest_move_first() {
    let filter = Filter::new().position(Position::new());
    let repeating = "1. R-3h R-7b 2. R-2h R-8b 3. P-7f 1-0";
    let mut explorer = Explorer::new();
    for text in [repeating, "1. P-7f 1-0", "1. P-7f 0-1", "1. P-7f 1/2-1/2", "startpos"] {
        explorer.add(filter.find(&record(text)).unwrap().continuation());
    }
    let rows = explorer.moves().into_iter().map(|(mv, it)| {
        (mv.to_string(), [it.games, it.wins(Color::Black), it.wins(Color::White), it.draws])
    });
    assert!(rows.eq([("7g7f".into(), [3, 1, 1, 1]), ("2h3h".into(), [1, 1, 0, 0])]));
    assert_eq!(explorer.total().games, 5);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_bitboard_search_finds_what_a_plain_search_finds(
        choices in prop::collection::vec(any::<prop::sample::Index>(), 60),
        text in "(!?([PSGBRpsgbr]|\\+[Bb]|\\.)[1-9][a-i](-[1-9][a-i])?[ |]){1,3}!?[12]?[Pp]\\*",
    ) {
        let (mut game, mut position) = (Record::default(), Position::new());
        let mut editor = game.edit();
        for choice in choices {
            let moves = position.legal_moves();
            let Some(&mv) = moves.get(choice.index(moves.len().max(1))) else { break };
            position.play(mv).unwrap();
            editor.play(mv).unwrap();
        }
        let pattern = pattern(&text);
        let expected = game.positions().zip(0..).find_map(|(it, ply)| {
            let is_flipped = !pattern.matches(&it);
            (!is_flipped || pattern.matches(&it.flipped())).then_some((ply, is_flipped))
        });
        prop_assert_eq!(place(&Filter::new().pattern(pattern).or_flipped(), &game), expected);
    }
}
