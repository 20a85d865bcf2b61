//! Text that people type or paste together is read whole, or refused.

use shogi_core::Color;
use shogi_notation::Format;

use crate::{ending, games, line_of, moves, record, shown, summaries};

const POST: &str = "[shogivariant][FEN \"Modernshogi\"]g7f7 c3d3[/shogivariant]";
const KI2: &str = "先手：a\n後手：b\n▲７六歩 △３四歩";

#[test]
fn a_post_is_found_under_markup_or_a_kif_line() {
    for above in ["[quote=\"Bob\"]Your move[/quote]", "手合割：平手"] {
        assert_eq!(moves(&format!("{above}\n{POST}")), "7g7f 3c3d");
    }
}

#[test]
fn moves_in_an_odd_place_or_spelling_are_never_dropped() {
    for text in [
        "1. P-7f P-3d 2. 26 84 3. G-7h G-3b",
        "1. P-7f P-3d 2. 26",
        "P-7f {a good move, played by nearly everyone} P-3d and then P-2f P-8d",
        "[Date 2001/01/01]\n[Sente \"a\"]\n1. P-7f P-3d",
        "棋譜：▲７六歩 △３四歩\n▲２六歩 △８四歩",
        "先手：a\n後手：b\n指し手：▲７六歩 △３四歩",
        "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n3 2726",
        "先手：a\n後手：b\n▲７六歩 △３四歩 まで2手で中断 ▲２六歩 △８四歩",
        "position startpos moves 7g7f 3c3d 8h2b+ 3a2b\nb*4e",
        "position startpos moves 7g7f 3c3d\n8h2b+3a2b",
        "手合割：平手\n1 ７六歩(77)\n2 投了\nV2.2\nPI\n+\n+2726FU\n%TORYO",
        "V2.2\nPI\n+\n+2726FU\n%TORYO\n手合割：平手\n1 ７六歩(77)\n2 投了",
    ] {
        assert!(games(text).iter().any(Result::is_err), "{:?} from {text}", summaries(text));
    }
}

#[test]
fn a_note_among_the_moves_does_not_begin_another_game() {
    assert_eq!(moves(&format!("{KI2}\n備考：封じ手\n▲２六歩 △８四歩")), "7g7f 3c3d 2g2f 8c8d");
}

#[test]
fn a_summary_in_other_words_names_the_same_ending() {
    let summed_up = |summary: &str| ending(&format!("{KI2}\nまで{summary}"));
    assert_eq!(summed_up("2手にて後手の勝ち"), summed_up("2手で後手の勝ち"));
    assert_eq!(summed_up("二手で後手の勝ち"), summed_up("2手で後手の勝ち"));
    assert_eq!(
        summed_up("2手で後手の勝ち（時間切れ）"),
        summed_up("2手で時間切れにより後手の勝ち")
    );
}

#[test]
fn a_score_may_say_who_resigns() {
    assert_eq!(
        ending("1. P-7f P-3d 2. P-2f White resigns"),
        ending("1. P-7f P-3d 2. P-2f {resign}")
    );
}

#[test]
fn a_carriage_return_in_a_key_stays_text() {
    let jkf = record(r#"{"header":{"a\r手数----指手--\r1 ２六歩(27)\r*":"x"},"moves":[{}]}"#);
    for format in [Format::Kifu, Format::Csa] {
        assert_eq!(line_of(&record(&shown(&jkf, format))), "");
    }
}

#[test]
fn a_carriage_return_in_any_header_stays_text() {
    let post = record(&POST.replace("]g7f7", r#"][Event "a\u{d}1 ２六歩(27)"]g7f7"#));
    assert_eq!(post.event(), Some("a\n1 ２六歩(27)"));
    let mut edited = record(POST);
    edited.set_header("a\r1 ２六歩(27)\r*", "x");
    for original in [post, edited] {
        assert_eq!(moves(&shown(&original, Format::Kifu)), "7g7f 3c3d");
    }
}

#[test]
fn nul_characters_do_not_make_a_file_pass_for_utf16() {
    let mut original = record(POST);
    original.set_header("Event", "a\0b\0c\0d\0e");
    for format in [Format::Kif, Format::Ki2u, Format::Csa, Format::Psn] {
        let written = original.write(format).unwrap();
        assert!(written.losses().contains(&shogi_notation::Loss::Nuls));
        let again = shogi_notation::read(written.bytes()).next().unwrap().unwrap();
        assert_eq!(again.event(), Some("a b c d e"));
    }
}

#[test]
fn a_game_in_another_format_is_not_taken_for_a_signature() {
    let (csa, usi) = ("PI\n+\n+7776FU\n%TORYO", "position startpos moves 2g2f");
    let (kif, psn) = ("手合割：平手\n1 ７六歩(77)\n2 投了", "[Sente \"a\"]\n1. P-7f 1-0");
    let jkf = r#"{"header":{},"moves":[{}]}"#;
    for (first, second) in [
        (csa, usi),
        (csa, "1. P-2f P-8d"),
        (csa, POST),
        (csa, "/\n▲２六歩 △８四歩"),
        (kif, usi),
        (psn, "PI\n+\n+2726FU"),
        (jkf, usi),
    ] {
        let text = format!("{first}\n{second}\n");
        assert!(games(&text).iter().any(Result::is_err), "{:?} from {text}", summaries(&text));
    }
}

#[test]
fn reading_goes_on_after_a_game_in_another_format() {
    let jkf = r#"{"header":{},"moves":[{}]}"#;
    let why =
        "line 3, column 1: this looks like a game, but is not in the format of those before it";
    assert_eq!(summaries(format!("{jkf}\nRegards\nstartpos moves 2g2f\n{jkf}\n")), ["", why, ""]);
}

#[test]
fn the_winner_in_a_sentence_does_not_depend_on_the_turn() {
    for sentence in [
        "Illegal move by White",
        "Resignation by White",
        "Loss by White",
        "Checkmate by Black",
        "Black checkmated White",
        "White is mated by Black",
        "White is mated",
        "Black wins by mate in 3 moves",
        "Winner: Habu",
        "Win for Black",
        "Won by Yoshiharu Habu",
    ] {
        for line in ["1. P-7f", "1. P-7f P-3d"] {
            let text = format!("Black: Yoshiharu Habu\nWhite: Akira Watanabe\n{line}\n{sentence}");
            assert_eq!(record(&text).winner(), Some(Color::Black), "{text}");
        }
    }
}

#[test]
fn a_remark_in_the_words_of_an_ending_ends_nothing() {
    for remark in [
        "Mate in 3",
        "Black to move and win",
        "White loses a move",
        "Black has lost time",
        "If Black resigns here it is early.",
    ] {
        let record = record(&format!("1. P-7f P-3d\n{remark}"));
        assert_eq!(record.winner(), None, "{remark}");
        assert_eq!(record.main_line().last().unwrap().comment(), Some(remark));
    }
}

#[test]
fn words_and_a_result_that_name_different_winners_are_refused() {
    for text in ["1. P-7f P-3d Black resigns 1-0", "[Result \"0-1\"]\n1. P-7f P-3d\nBlack won"] {
        assert!(games(text)[0].is_err(), "{text}");
    }
}

#[test]
fn a_summary_may_name_the_winner_as_the_press_does() {
    let winner = |name: &str| {
        let players = "先手：藤井 聡太竜王\n後手：藤田綾女流二段";
        record(&format!("{players}\n▲７六歩 △３四歩\nまで2手で{name}の勝ち")).winner()
    };
    assert_eq!(winner("藤井竜王"), Some(Color::Black));
    assert_eq!(winner("藤田女流二段"), Some(Color::White));
    assert_eq!(winner("藤森五段"), None);
}
