//! Walking and changing a record, and going to and from a game.

use shogi_core::{Color, Game, Outcome, Position, Reason, Regulations};
use shogi_notation::{Date, EditError, Format, NotAGame, PlayText, Record, Time};
use shogi_variants::Variant;

use crate::{line_of, record, shown};

const TREE: &str = "1. P-7f P-3d (1... P-8d 2. S-6h (2. P-2f)) 2. P-6f";

fn score(record: &Record) -> String {
    shown(record, Format::Psn).lines().last().unwrap().to_owned()
}

#[test]
fn a_walk_gives_each_node_its_position() {
    let record = record(TREE);
    assert_eq!(record.walk().count(), 7);
    assert!(record.walk().all(|(node, position)| node.position() == position));
    assert!(record.positions().eq(record.to_game().unwrap().positions().iter().cloned()));
}

#[test]
fn promoting_makes_the_whole_line_main() {
    let mut record = record(TREE);
    let last = record.nodes().last().unwrap().id();
    let mut editor = record.edit();
    editor.go_to(last).unwrap();
    editor.make_main_line();
    assert_eq!(score(&record), "1. P-7f P-8d (1... P-3d 2. P-6f) 2. P-2f (2. S-6h) *");
}

#[test]
fn deleting_a_move_deletes_what_follows_it() {
    let mut record = record(TREE);
    let ids: Vec<_> = record.main_line().map(|node| node.id()).collect();
    let mut editor = record.edit();
    editor.go_to(ids[1]).unwrap();
    editor.delete();
    assert_eq!(editor.id(), ids[0]);
    assert_eq!(editor.go_to(ids[2]), Err(EditError::NoSuchNode));
    assert_eq!(score(&record), "1. P-7f P-8d 2. S-6h (2. P-2f) *");
}

#[test]
fn playing_a_known_move_follows_it() {
    let mut record = record("1. P-7f {resign}");
    let mut editor = record.edit();
    editor.play("7g7f".parse().unwrap()).unwrap();
    assert!(matches!(editor.play("3c3e".parse().unwrap()), Err(EditError::Illegal(_))));
    editor.forward();
    assert_eq!(editor.play("3c3d".parse().unwrap()), Err(EditError::LineIsOver));
    assert_eq!(record.nodes().count(), 3);
}

#[test]
fn a_game_comes_back_from_its_record() {
    let mut resigned = Game::new();
    resigned.play_western("P-7f").unwrap();
    let mut fouled = resigned.clone();
    resigned.resign(Color::Black).unwrap();
    fouled.play_or_foul("3c3d+".parse().unwrap()).unwrap();
    for game in [Game::new(), resigned, fouled] {
        assert_eq!(Game::<Position>::try_from(&Record::from(&game)), Ok(game));
    }
    let tori = Game::from(Variant::tori());
    assert_eq!(Record::from(&tori).to_game(), Ok(tori.clone()));
    assert!(matches!(
        Game::<Position>::try_from(&Record::from(tori)),
        Err(NotAGame::OtherVariant { .. })
    ));
}

#[test]
fn a_record_can_go_on_past_a_repetition_and_a_game_cannot() {
    let line = ["2h3h 8b7b 3h2h 7b8b"; 4].join(" ");
    let record = record(&format!("position startpos moves {line}"));
    assert_eq!(line_of(&record), line);
    let outcome = Outcome::draw(Reason::Repetition);
    assert_eq!(record.to_game(), Err(NotAGame::GoesOn { plies: 12, outcome }));
}

#[test]
fn a_record_replays_under_the_regulations_that_it_is_given() {
    let mut regulations = Regulations::default();
    regulations.move_limit = Some(2);
    let game = record("1. P-7f P-3d").to_game_under(regulations).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::draw(Reason::MoveLimit)));
}

#[test]
fn a_draw_is_told_from_a_win_and_from_no_result() {
    let is_draw = |result| record(&format!("1. P-7f P-3d {result}")).is_draw();
    assert_eq!(["1/2-1/2", "1-0", "*"].map(is_draw), [true, false, false]);
}

#[test]
fn the_board_gives_a_bare_result_its_reason() {
    let record = record("[SFEN \"4k4/9/4P4/9/9/9/9/9/9 b G 1\"] G*5b 1-0");
    assert_eq!(record.outcome(), Some(Outcome::win(Color::Black, Reason::Checkmate)));
}

#[test]
fn a_date_that_is_set_reads_back_with_or_without_its_time() {
    let (mut record, date) = (Record::default(), Date::constant(2024, 1, 2));
    for time in [Some(Time::constant(9, 30, 5, 0)), None] {
        record.set_date(date, time);
        assert_eq!((record.date(), record.time_of_day()), (Some(date), time));
    }
}
