//! Posts through the reader and writer that every format shares.

use shogi_core::{Color, Rules};
use shogi_notation::forum::Fault;
use shogi_notation::{Cause, Format, Record, Writer, read};

const GAME: &str = "[shogivariant][FEN \"Modernshogi\"] g7f7 [/shogivariant]";
const BOARD: &str = "[shogivarboard]Tori[/shogivarboard]";

/// Each game's variant, or its error.
fn games(post: &str) -> Vec<String> {
    let name = |record: Record| record.start().variant_name().to_owned();
    read(post.as_bytes()).map(|it| it.map_or_else(|error| error.to_string(), name)).collect()
}

#[test]
fn a_post_is_detected_behind_prose_that_quotes_moves() {
    assert_eq!(
        games(&format!("1. P-7f P-3d\r\nwas my plan, but {GAME}, and {GAME}")),
        ["shogi"; 2]
    );
}

#[test]
fn a_record_that_quotes_a_forum_tag_is_not_a_post() {
    let mut record: Record = "position startpos moves 2g2f".parse().unwrap();
    record.set_header("Event", BOARD);
    record.set_player(Color::Black, BOARD);
    record.edit().set_comment(BOARD);
    for format in [Format::Kif, Format::Ki2, Format::Csa, Format::Jkf, Format::Psn, Format::Pgn] {
        assert_eq!(games(record.write(format).unwrap().text()), ["shogi"], "{format}");
    }
}

#[test]
fn a_bare_board_counts_as_a_game_only_in_a_post_without_one() {
    assert_eq!(games(&format!("{BOARD} {GAME} {BOARD}")), ["shogi"]);
    assert_eq!(games(&format!("{BOARD} or {BOARD}")), ["tori"; 2]);
    assert_eq!(
        games(&format!("{GAME}\n[shogivarboard]27[/shogivarboard]")),
        ["shogi", "line 2, column 16: more than 26 squares in a row"]
    );
}

#[test]
fn a_fault_is_placed_in_the_whole_post_and_hides_no_other_game() {
    let faulty = GAME.replace("g7f7", "e5d5");
    assert_eq!(
        games(&format!("Hi\n将棋 {GAME} {faulty}{GAME}")),
        ["shogi", "line 2, column 93: there is no piece on e5", "shogi"]
    );
    let error = faulty.parse::<Record>().unwrap_err();
    assert!(matches!(error.cause(), Cause::Forum(Fault::EmptySquare { .. })));
    let place = error.place().unwrap();
    assert_eq!(&place.excerpt[place.span.clone()], "e5d5");
}

#[test]
fn one_file_holds_many_games() {
    let mut writer = Writer::new(Vec::new(), Format::Forum);
    for post in [GAME, BOARD] {
        writer.write(&post.parse().unwrap()).unwrap();
    }
    assert_eq!(games(&String::from_utf8(writer.into_inner()).unwrap()), ["shogi", "tori"]);
}
