//! CSA.

use std::time::Duration;

use shogi_core::Color;
use shogi_notation::{Format, Writer};

use crate::{ending, error, moves, record, shown, summaries};

const TWO_MOVES: &str = "PI\n+\n+7776FU\n-3334FU\n";

const ROWS: &str = "P1 *  *  *  * -OU *  *  *  * \nP2 *  *  *  *  *  *  *  *  * \nP3 *  *  *  * +FU *  *  *  * \n\
P4 *  *  *  *  *  *  *  *  * \nP5 *  *  *  *  *  *  *  *  * \nP6 *  *  *  *  *  *  *  *  * \n\
P7 *  *  *  *  *  *  *  *  * \nP8 *  *  *  *  *  *  *  *  * \nP9 *  *  *  *  *  *  *  *  * \n";

#[test]
fn each_ending_has_its_meaning() {
    for (word, meaning) in [
        ("TORYO", "White wins by resignation"),
        ("TIME_UP", "White wins on time"),
        ("ILLEGAL_MOVE", "White wins by the opponent's foul"),
        ("+ILLEGAL_ACTION", "White wins by the opponent's foul"),
        ("-ILLEGAL_ACTION", "Black wins by the opponent's foul"),
        ("KACHI", "Black wins by entering-king declaration"),
        ("HIKIWAKE", "Draw by entering-king declaration"),
        ("MAX_MOVES", "Draw at the move limit"),
        ("MATTA", "MATTA"),
        ("ERROR", "ERROR"),
    ] {
        let text = format!("{TWO_MOVES}%{word}");
        assert_eq!(ending(&text), meaning);
        assert_eq!(ending(&shown(&record(&text), Format::Csa)), meaning);
    }
}

#[test]
fn illegal_move_straight_after_a_foul_is_lost_by_whoever_made_it() {
    let record = record(&format!("{TWO_MOVES}+8833UM\n-8384FU\n%ILLEGAL_MOVE"));
    assert_eq!(record.ending().unwrap().winner(), Some(Color::Black));
}

#[test]
fn commas_do_not_split_names_values_or_comments() {
    let record = record(
        "N+Doe, J\n$EVENT:a,b\nPI,+\n+7776FU,T1.5,'*so,-3334FU\n'dropped\n$END_TIME:2002/01/01",
    );
    let first = record.main_line().last().unwrap();
    assert_eq!((record.player(Color::Black), record.event()), (Some("Doe, J"), Some("a,b")));
    assert_eq!(
        (first.comment(), first.time()),
        (Some("so,-3334FU"), Some(Duration::from_millis(1500)))
    );
    assert_eq!(record.header("EndDate"), Some("2002/01/01"));
}

#[test]
fn rows_survive_the_damage_of_web_pages() {
    let collapsed = ROWS.replace("  ", " ");
    for rows in [
        ROWS,
        &ROWS.replace(" \n", "\n"),
        &ROWS.replace(" \n", ".\n"),
        &collapsed,
        &ROWS.replace(" * ", " . "),
        &ROWS.replace(" * ", "   "),
    ] {
        assert_eq!(
            record(&format!("V2\n{rows}P+00KI\n-")).start().to_string(),
            "4k4/9/4P4/9/9/9/9/9/9 w G 1"
        );
    }
    assert!(error(&format!("{}+", ROWS.replacen(" * ", "", 1))).ends_with("a row of nine squares"));
}

#[test]
fn a_start_that_breaks_the_order_is_refused() {
    for text in [
        format!("PI\n{ROWS}+"),
        format!("{ROWS}PI\n+"),
        format!("{}+", &ROWS[..ROWS.len() - 30]),
        format!("{ROWS}P-00AL\nP+00KI\n+"),
        "PI\n+7776FU".to_owned(),
        "PI22HI\n-".to_owned(),
        "V2.2\n+\n+7776FU".to_owned(),
    ] {
        assert!(error(&text).contains("expected"), "{text}");
    }
}

#[test]
fn a_time_before_any_move_and_a_mail_around_the_game_are_passed_over() {
    assert_eq!(
        moves("To: you\nNice game -- see below\nPI\n+\nT5\n+7776FU\n%TORYO\nT3\n-- \nTaro"),
        "7g7f"
    );
}

#[test]
fn a_move_must_name_the_piece_and_the_side() {
    assert_eq!(error("PI\n+\n+7776KY"), "line 3, column 1: Black has no lance on 7g");
    assert!(error("PI\n+\n-7776FU").ends_with("it is Black's turn"));
    assert!(error("PI\n+\n+7776FU'note").ends_with("expected a comma or the end of the line"));
    assert_eq!(moves("ＰＩ\n＋\n＋７７７６ＦＵ，Ｔ３"), "7g7f");
}

#[test]
fn later_games_do_not_repeat_the_version() {
    let mut writer = Writer::new(Vec::new(), Format::Csa);
    for text in ["P-7f", "[Handicap \"rook\"] S-6b"] {
        writer.write(&record(text)).unwrap();
    }
    let file = String::from_utf8(writer.into_inner()).unwrap();
    assert_eq!(file, "'CSA encoding=UTF-8\nV3.0\nPI\n+\n+7776FU\n/\nPI82HI\n-\n-7162GI\n");
    assert_eq!(summaries(format!("{file}/\n\n")), ["7g7f", "7a6b"]);
    assert_eq!(summaries(file.replace("/\n", "")), ["7g7f", "7a6b"]);
}
