//! Western games as people type them, and as pychess and other sites write them.

mod links;
mod posts;
mod pychess;

use std::time::Duration;

use shogi_core::{Color, Handicap};
use shogi_notation::{Format, Record};

use crate::{ending, error, games, line_of, moves, record, shown, summaries};

const FOUR_MOVES: &str = "7g7f 3c3d 8h2b+ 3a2b";

fn comments(record: &Record) -> Vec<&str> {
    record.root().line().filter_map(|node| node.comment()).collect()
}

fn seconds(record: &Record) -> Vec<Option<u64>> {
    record.main_line().map(|node| node.time().map(|time| time.as_secs())).collect()
}

#[test]
fn the_same_game_is_read_however_it_is_typed() {
    for text in [
        "1. p-7f p-3d 2. bx2b+ sx2b",
        "1. P7F P3D\n2. B(8H)X2B+ SX2B",
        "p76 p34 b22+ s22",
        "☗P-76 ☖P-34 ☗Bx22+ ☖Sx22",
        "1. ▲P-7f△P-3d 2. ▲Bx2b+△Sx2b",
        "1 P7g-7f\n2 P3c-3d\n3 B8h-2b+\n4 S3a-2b",
        "(1) P-7f P-3d (2) Bx2b+ Sx2b",
        "1: P-7f P-3d\n2: Bx2b+ Sx2b.",
        "1;P-7f;P-3d\n2;Bx2b+;Sx2b",
        "No.\tBlack\tWhite\n1\tP-7f\tP-3d\n2\tBx2b+\tSx2b",
        "[Event \"a\"]\n| # | Black | White |\n|---|:-:|---|\n| 1 | P-7f | P-3d |\n|2|Bx2b+|Sx2b|",
        "{| class=\"wikitable\"\n! No !! Black !! White\n|-\n| 1 || P-7f || P-3d\n|-\n| 2 || Bx2b+ || Sx2b\n|}",
    ] {
        let record = record(text);
        assert_eq!((&*line_of(&record), comments(&record)), (FOUR_MOVES, vec![]), "{text}");
    }
}

#[test]
fn clock_columns_and_minutes_are_times() {
    let columns = record(
        "1.P2g-2f 00:01:00 00:00:00\n2.P8c-8d 00:01:00 00:02:00\n3.P2f-2e 00:04:00 00:02:00\n\
         4.Resigns 00:04:00 00:02:30",
    );
    assert_eq!(seconds(&columns), [Some(60), Some(120), Some(180), Some(30)]);
    assert_eq!(columns.main_line().nth(2).unwrap().total_time(), Some(Duration::from_secs(240)));
    let minutes = record("1.P7f P3d(2) 2.P2f (14 min) P4d(30s)");
    assert_eq!(seconds(&minutes), [None, Some(120), Some(840), Some(30)]);
}

#[test]
fn a_clock_whose_meaning_is_not_clear_is_a_comment() {
    let record = record("1.P7f 08:00:00 08:00:00\n2.P3d 0:03");
    assert_eq!(comments(&record), ["08:00:00 08:00:00", "0:03"]);
    assert_eq!(seconds(&record), [None, None]);
}

#[test]
fn prose_is_a_comment_and_the_moves_in_it_are_not_played() {
    for prose in [
        "Black opens the diagonal. The other way is 1.P2f, which\nkeeps the rook at home.",
        "3.P2f is the usual move here.",
        "2.P8d would be quieter.",
        "It is often said that White does best to carry on quietly with\n3.P2f P8d 4.P2e P8e\nand so on.",
        "Black could have gone for the side pawn with 3.P2f P8d 4.P2e P8e 5.G7h G3b\n\
         6.P2d Px2d 7.Rx2d P8f 8.Px8f Rx8f 9.Rx3d B3c 10.R3f R8d 11.R2f S2b\n12.P*8g K5b and so on.",
        "A trap: after\n3.P6f.",
        "Habu leads the match 1-0",
        "Black wins.",
        "One paragraph.\n\nAnd another (in 1997; see the book).",
        "ここで角交換。",
        "9  8  7  6  5\n|wL |wN |wS |wG |wK |",
    ] {
        let record =
            record(&format!("[Black \"a\"]\n1.P7g-7f\n2.P3c-3d\n\n{prose}\n\n3.B8hx2b+\n4.S3ax2b"));
        assert_eq!((&*line_of(&record), comments(&record)), (FOUR_MOVES, vec![prose]));
        assert_eq!(record.ending(), None);
    }
}

#[test]
fn a_remark_can_share_a_line_with_moves() {
    for (text, remarks) in [
        ("1. P-7f P-3d A quiet start. 2. Bx2b+ Sx2b", &["A quiet start."][..]),
        (
            "1. P-7f opens the long diagonal\n1... P-3d so does this\n2. Bx2b+ Sx2b",
            &["opens the long diagonal", "so does this"],
        ),
        ("1. P-7f (the usual move) P-3d 2. Bx2b+ Sx2b", &["the usual move"]),
        (
            "1.P7f P3d\n[Black can play 2.P2f, or\n go for \"tsume\"]\n2.Bx2b+ Sx2b",
            &["Black can play 2.P2f, or\n go for \"tsume\""],
        ),
        ("| 1 | P-7f | P-3d | a quiet start |\n| 2 | Bx2b+ | Sx2b | |", &["a quiet start"]),
        (
            "P-7f P-3d\nNow the bishops go.\nBx2b+ Sx2b\nAfter 3.B*4e it is sharp.",
            &["Now the bishops go.", "After 3.B*4e it is sharp."],
        ),
    ] {
        let record = record(text);
        let found: Vec<_> =
            comments(&record).iter().map(|it| it.trim_end_matches([' ', '|'])).collect();
        assert_eq!((&*line_of(&record), &found[..]), (FOUR_MOVES, remarks), "{text}");
    }
    let variation = record("1. P-7f P-3d (1... P-8d is also good) 2. P-2f");
    assert!(shown(&variation, Format::Psn).ends_with("(1... P-8d {is also good}) 2. P-2f *"));
}

#[test]
fn without_numbers_prose_swallows_no_move() {
    for text in
        ["P-7f P-3d A quiet start. Bx2b+ Sx2b.", "P-7f P-3d\nNow they go. Bx2b+ Sx2b That is all."]
    {
        assert_eq!(moves(text), FOUR_MOVES, "{text}");
    }
    for prose in ["Then came Bx2b+ Sx2b.", "Now Bx2b+ and Sx2b followed."] {
        assert!(error(&format!("P-7f P-3d\n{prose}")).contains("braces around"), "{prose}");
    }
}

#[test]
fn a_result_tag_must_agree_with_the_closing_result() {
    let game = |tag, closing| format!("[Result \"{tag}\"]\n1. P-7f P-3d {closing}");
    assert!(error(&game("1-0", "0-1")).contains("the same result"));
    assert!(error(&game("1/2-1/2", "1-0")).contains("the same result"));
    assert_eq!([ending(&game("*", "1-0")), ending(&game("1-0", "*"))], ["Black wins"; 2]);
}

#[test]
fn a_long_title_does_not_make_prose_of_the_moves_under_it() {
    let title = "[Event \"Open\"]\nThe first game of the club championship, as played last spring";
    for line in
        ["1.  P7g-7f      P3c-3d      2.  B8hx2b+      S3ax2b   ", "1. P-7f P-3d 2. Bx2b+ Sx2b."]
    {
        assert_eq!(moves(&format!("{title}\n{line}\nBlack resigns.")), FOUR_MOVES);
    }
}

#[test]
fn a_mistyped_or_missing_move_never_becomes_prose() {
    for tail in [
        "3.P2g-2z\n4.P8c-8d",
        "3.P2g-2z",
        "3.P2g-2z A good move.",
        "3.Pawn forward",
        "3.",
        "5.P2g-2f\n6.P8c-8d",
        "5.P2g-2f A good move.",
        "So it went. 5.P2g-2f",
        "Then came 3.P2f",
        "3.P2f Pxe",
        "3.P2f oops",
        "3.P2f P 8d",
        "3.P2f nice P8d",
        "3. 26 84",
        "▲２六歩",
        "☖P-8d",
        "[never closed 3.P2f",
    ] {
        let text = format!("1.P7g-7f\n2.P3c-3d\n\nA quiet start.\n\n{tail}\n");
        // A number with nothing after it is where a game stopped.
        assert_eq!(games(&text).iter().any(Result::is_err), tail != "3.", "{tail}");
    }
    assert!(error("[Black North]\n1. P-7f").contains("a tag such as"));
}

#[test]
fn an_ending_can_be_in_words() {
    let (black, white) = ("Black wins by resignation", "White wins by resignation");
    for (words, meaning) in [
        ("Black resigns", white),
        ("White resigns.", black),
        ("and Gote resigned", black),
        ("\n3. Resigns\nA short game, as 3.B*4e fails", white),
        ("\nThere is no defence, so Tanigawa resigned here.", black),
        ("{Black resigns}", white),
        ("(White resigns)", black),
        ("Black resigns 0-1", white),
        ("0:1", "White wins"),
        ("1-0 White resigned", black),
        ("\n--Black Won--", "Black wins"),
        ("\nResult: 0-1", "White wins"),
        ("\nHabu won in 4 moves.", "Black wins"),
        ("\nWhite wins on time", "White wins on time"),
        ("\nBlack ran out of time", "White wins on time"),
        ("\nDraw by repetition", "Draw by repetition"),
        ("\nGame adjourned", "Interrupted"),
        ("\nBlack wins a pawn.", ""),
        ("\nMate is far off.", ""),
        ("{Black resigns} *", ""),
    ] {
        let text = format!(
            "Black: Yoshiharu Habu\nWhite: Koji Tanigawa\n1. P-7f P-3d 2. Bx2b+ Sx2b {words}"
        );
        assert_eq!(moves(&text), FOUR_MOVES);
        assert_eq!(ending(&text), meaning, "{words}");
    }
}

#[test]
fn a_resignation_out_of_turn_and_a_foul_keep_their_winner() {
    let resigned = record("1. P-7f Black resigns");
    let foul = record("position sfen 4k4/9/9/9/9/9/4P4/9/4K4 b P 1 moves P*5e");
    for format in [Format::Psn, Format::Pgn, Format::Forum] {
        assert_eq!(ending(&shown(&resigned, format)), "White wins by resignation", "{format}");
        assert_eq!(record(&shown(&foul, format)).winner(), Some(Color::White), "{format}");
    }
}

#[test]
fn plain_lines_are_headers() {
    for head in [
        "Black: North\nWhite: South",
        "# Black: North.  White: South.",
        "Sente (Black): North\nGote (White): South\n\nNo. Black White",
        "From: a@example.org\nDate: Mon, 2 May\n\nblack: North\nwhite: South",
        "[Event \"Open\"]\nBlack: North\nWhite: South",
        "**Black:** North\n**White**: South",
        "**Black:** North, **White:** South",
        "**Black: North**\nWhite: **South**",
        "- Black：North\n- White：South",
        "Black - North\nWhite – South\n\nBlack - White",
    ] {
        let record = record(&format!("{head}\n1. P-7f P-3d"));
        assert_eq!(
            Color::ALL.map(|it| record.player(it)),
            [Some("North"), Some("South")],
            "{head}"
        );
        assert_eq!((record.header("Date"), comments(&record)), (None, vec![]), "{head}");
    }
    assert_eq!(*record("Handicap: 2 piece\n1... S-6b").start(), Handicap::TwoPiece.into());
}

#[test]
fn games_without_tags_are_separated_by_their_headers_or_endings() {
    let two =
        games("Black: A\nWhite: B\n1. P-7f P-3d\n\nEvent: Final\nBlack: C\nWhite: D\n1. P-2f\n");
    let players: Vec<_> =
        two.iter().map(|game| game.as_ref().unwrap().player(Color::Black)).collect();
    assert_eq!(players, [Some("A"), Some("C")]);
    let text = "1. P-7f P-3d Black resigns\n\nGame two\n1. P-2f White resigns\n";
    assert_eq!(summaries(text), ["7g7f 3c3d", "2g2f"]);
}

#[test]
fn a_seven_piece_handicap_lacks_the_silver_that_the_moves_do_not_use() {
    let start = |mv| record(&format!("[Handicap \"7 piece\"]\n1... {mv}")).start().clone();
    assert_eq!(start("S-2b"), Handicap::SevenPieceRight.into());
    assert_eq!(start("S-8b"), Handicap::SevenPieceLeft.into());
}
