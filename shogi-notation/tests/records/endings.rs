//! Endings are written in words that other programs know, and read back exactly.

use shogi_core::{Color, Outcome, Reason};
use shogi_notation::{Ending, Format, Loss, Record};

use crate::{losses, record, shown};

/// Sente is to move.
fn ended(ending: impl Into<Ending>) -> Record {
    let mut record = record("P-7f P-3d");
    let mut editor = record.edit();
    while editor.forward().is_some() {}
    editor.end(ending).unwrap();
    record
}

#[test]
fn each_format_uses_the_nearest_word_with_the_same_winner() {
    use Reason::{Declaration, Foul, MoveLimit, PerpetualCheck, Resignation, Time};
    let (black, white) = (Some(Color::Black), Some(Color::White));
    for (winner, reason, numbered, kif, ki2, csa) in [
        (white, Foul, "反則負け", "先手の反則負け", "先手の反則負け", "ILLEGAL_MOVE"),
        (white, PerpetualCheck, "反則負け", "先手の反則負け", "先手の反則負け", "ILLEGAL_MOVE"),
        (black, PerpetualCheck, "反則勝ち", "先手の反則勝ち", "先手の反則勝ち", "-ILLEGAL_ACTION"),
        (black, Declaration, "入玉勝ち", "先手の勝ち", "先手の反則勝ち", "KACHI"),
        (black, Resignation, "反則勝ち", "先手の反則勝ち", "先手の反則勝ち", "KACHI"),
        (white, Time, "切れ負け", "後手の勝ち", "時間切れにより後手の勝ち", "TIME_UP"),
        (None, MoveLimit, "持将棋", "持将棋", "持将棋", "JISHOGI"),
    ] {
        let original = ended(Outcome { winner, reason });
        assert!(shown(&original, Format::Kif).contains(&format!("   3 {numbered}\n")));
        assert!(shown(&original, Format::Kif).ends_with(&format!("まで2手で{kif}")));
        assert!(shown(&original, Format::Ki2).ends_with(&format!("まで2手で{ki2}")));
        assert!(shown(&original, Format::Csa22).contains(&format!("\n%{csa}")));
        for format in [Format::Kif, Format::Ki2, Format::Csa, Format::Csa22, Format::Jkf] {
            assert_eq!(record(&shown(&original, format)), original, "{format}");
            assert_eq!(losses(&original, format), []);
        }
    }
}

#[test]
fn a_remark_that_contradicts_the_ending_is_ignored() {
    let text = shown(&ended(Outcome::draw(Reason::MoveLimit)), Format::Csa22);
    assert_eq!(record(&text.replace("JISHOGI", "TORYO")).winner(), Some(Color::White));
}

#[test]
fn a_comment_that_looks_like_a_remark_stays_a_comment() {
    let mut original = ended(Outcome::draw(Reason::Impasse));
    let mut editor = original.edit();
    while editor.forward().is_some() {}
    editor.set_comment("Result: Draw: agreement");
    for format in [Format::Kif, Format::Ki2, Format::Csa, Format::Jkf] {
        assert_eq!(record(&shown(&original, format)), original, "{format}");
    }
}

#[test]
fn a_final_foul_or_mate_is_written_with_its_result() {
    for (text, reason) in [
        ("▲７六歩△３四歩▲３三角成△８四歩", Reason::Foul),
        ("sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1 moves G*5b", Reason::Checkmate),
    ] {
        for format in [Format::Psn, Format::Pgn, Format::Forum, Format::Kif, Format::Csa] {
            let copy = record(&shown(&record(text), format));
            assert_eq!(copy.ending(), Some(&Outcome::win(Color::Black, reason).into()), "{format}");
        }
        assert_eq!(losses(&record(text), Format::Usi), []);
    }
}

#[test]
fn version_two_of_csa_has_whole_seconds_and_a_time_limit() {
    let game = record("$TIME:1500+30+0\nPI\n+\n+7776FU\nT1.5\n%MAX_MOVES");
    let text =
        "V2.2\n$TIME_LIMIT:00:25+30\nPI\n+\n+7776FU\nT1\n%JISHOGI\n'Result: Draw: move-limit";
    assert_eq!(shown(&game, Format::Csa22), text);
    assert_eq!(losses(&game, Format::Csa22), [Loss::Fractions]);
}

#[test]
fn a_win_on_time_has_its_winner_however_it_is_worded() {
    for text in [
        "1 ７六歩(77)\n2 ３四歩(33)\n3 時間切れ勝ち",
        "▲７六歩\nまで1手で先手の時間切れ勝ち",
        "PI\n+\n+7776FU\n%-TIME_UP",
        "PI\n+\n+7776FU\n-3334FU\n%-TIME_UP",
    ] {
        assert_eq!(crate::ending(text), "Black wins on time", "{text}");
    }
}

#[test]
fn a_recorded_result_stands_where_lishogi_ends_a_game_by_other_rules() {
    // The player who started loses a repetition of mini there, even if that is White.
    let cycle = ["5a5b", "1e1d", "5b5a", "1d1e"].repeat(3).join(" ");
    let mini = format!("position sfen rbsgk/4p/5/P4/KGSBR w - 1 moves {cycle}");
    // In chu, attacking a piece with every move of a repetition loses.
    let cycle = ["1l2l", "1c2c", "2l1l", "2c1c"].repeat(3).join(" ");
    let chase =
        format!("position sfen k11/12/11g/12/12/12/12/12/12/g11/12/K10R b - 1 moves {cycle}");
    // King, prince and another piece beat a bare king.
    let bare = "position sfen k11/12/12/12/12/12/12/12/12/11g/11G/K+E10 b - 1 moves 1k1j";
    for (line, winner) in [(&*mini, "先手"), (&*chase, "後手"), (bare, "先手")] {
        let kif = crate::shown(&crate::record(line), Format::Kifu);
        let plies = crate::record(line).moves().count();
        let record = crate::record(&format!("{kif}\nまで{plies}手で{winner}の勝ち"));
        let winner: Color = winner.parse().unwrap();
        for format in [Format::Kifu, Format::Psn, Format::Pgn, Format::Forum] {
            let copy = crate::record(&crate::shown(&record, format));
            assert_eq!((copy.winner(), copy.is_draw()), (Some(winner), false), "{format} {line}");
        }
    }
}

#[test]
fn lishogis_repetition_in_mini_is_lost_by_the_player_who_started() {
    let cycle = ["5a5b", "1e1d", "5b5a", "1d1e"].repeat(3).join(" ");
    let mut mini = record(&format!("position sfen rbsgk/4p/5/P4/KGSBR w - 1 moves {cycle}"));
    mini.set_header("Site", "https://lishogi.org/AAAAAAAA");
    let kif = format!("{}\n  13 千日手", shown(&mini, Format::Kifu));
    assert_eq!(crate::ending(&kif), "Black wins by repetition");
    assert_eq!(crate::ending(&format!("{kif}\nまで12手で千日手")), "Draw by repetition");
}
