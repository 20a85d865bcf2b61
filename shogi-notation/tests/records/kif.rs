//! KIF, KI2 and BOD for standard shogi.

use std::time::Duration;

use shogi_core::{Color, Handicap, Rules};
use shogi_notation::{Format, Loss, Record};

use crate::{ending, error, losses, moves, record, shown, summaries};

const TWO_MOVES: &str = "1 ７六歩(77)\n2 ３四歩(33)\n";

fn diagram(sfen: &str) -> String {
    shown(&record(sfen), Format::Bod) + "\n"
}

#[test]
fn a_numbered_ending_speaks_of_the_side_to_move() {
    for (word, meaning) in [
        ("投了", "White wins by resignation"),
        ("中断", "Interrupted"),
        ("千日手", "Draw by repetition"),
        ("持将棋", "Draw by impasse"),
        ("詰み", "White wins by checkmate"),
        ("不詰", "No mate"),
        ("切れ負け", "White wins on time"),
        ("時間切れ", "White wins on time"),
        ("反則勝ち", "Black wins by the opponent's foul"),
        ("反則負け", "White wins by the opponent's foul"),
        ("入玉勝ち", "Black wins by entering-king declaration"),
        ("不戦勝", "Black wins by default"),
        ("不戦敗", "White wins by default"),
        ("封じ手", "封じ手"),
    ] {
        assert_eq!(ending(&format!("{TWO_MOVES}3 {word} ( 0:01/00:00:02)")), meaning);
    }
}

#[test]
fn in_ki2_the_summary_is_the_ending() {
    for (summary, meaning) in [
        ("で後手の勝ち", "White wins by resignation"),
        ("で先手の勝ち", "Black wins"),
        ("で中断", "Interrupted"),
        ("で時間切れにより後手の勝ち", "White wins on time"),
        ("で先手の反則勝ち", "Black wins by the opponent's foul"),
        ("で先手の反則負け", "White wins by the opponent's foul"),
        ("詰", "White wins by checkmate"),
    ] {
        assert_eq!(ending(&format!("▲７六歩△３四歩\nまで2手{summary}")), meaning);
    }
}

#[test]
fn a_summary_that_counts_more_moves_shows_that_some_are_missing() {
    let why = "line 2, column 1: the summary counts 8 moves, but the line has 2";
    assert_eq!(error("▲７六歩△３四歩\nまで8手で後手の勝ち"), why);
}

#[test]
fn a_move_line_may_be_spelt_loosely() {
    for line in [
        "1 ▲７六歩(77)",
        "1\t76歩(77)\t(0:3/0:0:3)",
        "１　７６歩（７７）（０：０３／００：００：０３）",
        "1７六歩(77)+",
        "1. ７六歩 (77)",
        "1 ７六歩",
    ] {
        assert_eq!(moves(&format!("手数----指手-- # remark\n{line}")), "7g7f", "{line}");
        assert_eq!(moves(line), "7g7f", "{line}");
    }
}

#[test]
fn minutes_can_pass_fifty_nine() {
    let record = record("1 ７六歩(77) (125:03/02:05:04)");
    let node = record.main_line().next().unwrap();
    assert_eq!(node.time(), Some(Duration::from_secs(7503)));
    assert_eq!(node.total_time(), Some(Duration::from_secs(7504)));
    assert_eq!(losses(&record, Format::Csa), [Loss::TotalTimes]);
}

#[test]
fn a_fault_has_its_line_column_and_cause() {
    for (last, why) in [
        ("4 ２六歩(27)", "line 3, column 1: the move is numbered 4, but should be 3"),
        ("3 ２六步(27)", "line 3, column 5: expected a piece"),
        ("3 ２六銀(27)", "line 3, column 3: Black has no silver general on 2g"),
        (
            "3 △２六歩(27)",
            "line 3, column 3: the move is marked as White's, but it is Black's turn",
        ),
        ("3 ２六歩(27) x", "line 3, column 11: expected the times or the end of the line"),
        ("3 投了\n4 ２六歩(27)", "line 4, column 3: a move cannot follow the ending"),
        (
            "変化：4手\n4 ８四歩(83)",
            "line 3, column 1: there is no move here for the variation to replace",
        ),
    ] {
        assert_eq!(error(&format!("{TWO_MOVES}{last}")), why);
    }
}

#[test]
fn a_fault_on_the_only_line_has_its_place() {
    assert_eq!(error("▲７六歩 △３四步"), "line 1, column 9: expected a piece");
    assert_eq!(error("1 ７六步(77)"), "line 1, column 5: expected a piece");
}

#[test]
fn a_foul_is_kept_only_as_the_last_move() {
    let text = "▲７六歩△３四歩▲３三角成△８四歩";
    assert_eq!(record(text).foul().unwrap().1.to_string(), "the king would be in check from 3c");
    assert_eq!(record(text).winner(), Some(Color::Black));
    assert_eq!(
        error(&format!("{text}▲２六歩")),
        "line 1, column 14: the king would be in check from 3c"
    );
}

#[test]
fn every_handicap_has_its_name() {
    for &handicap in Handicap::ALL {
        let text = shown(&Record::new(handicap), Format::Kif);
        assert!(text.starts_with("手合割："));
        assert_eq!(*record(&text).start(), handicap.into());
    }
    for (name, top_rank) in [
        ("五枚落ち", "2sgkgsn1"),
        ("左五枚落ち", "1nsgkgs2"),
        ("左七枚落ち", "2sgkg3"),
        ("右七枚落ち", "3gkgs2"),
        ("右香落ち", "1nsgkgsnl"),
        ("２枚落", "lnsgkgsnl"),
    ] {
        assert!(
            record(&format!("手合割：{name}")).start().to_string().starts_with(top_rank),
            "{name}"
        );
    }
    assert_eq!(
        error("手合割：その他\n1 ７六歩(77)"),
        "line 1, column 5: there is no handicap named \"その他\""
    );
    assert_eq!(moves("手合割:角落ち\n1 ６二銀(71)"), "7a6b");
}

#[test]
fn a_diagram_must_be_whole() {
    let text = diagram("sfen 4k4/9/9/9/9/9/9/9/4K4 w 18Pr 1");
    assert!(text.contains("先手の持駒：歩十八\n後手番"));
    assert!(error(&text.replace("・v玉", "v玉")).ends_with("expected a row of 9 squares"));
    assert!(error(&text.replace("・v玉", "・ ・v玉")).ends_with("expected a row of 9 squares"));
    assert!(error(&text.replace("後手の持駒", "御手の持駒")).ends_with("先手の持駒 or 後手の持駒"));
    let rows = |count: usize| text.lines().take(3 + count).collect::<Vec<_>>().join("\n");
    for count in [4, 5, 8] {
        assert!(error(&rows(count)).ends_with("expected a diagram of 9 rows"));
    }
}

#[test]
fn a_problem_can_give_the_defender_all_the_rest() {
    let text = diagram("sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1").replace("なし", "残り全部");
    assert!(record(&text).start().to_string().ends_with("b G2r2b3g4s4n4l17p 1"));
}

#[test]
fn moves_after_a_diagram_count_from_one_or_from_its_number() {
    let text =
        diagram("sfen 4k4/9/9/4p4/4P4/9/9/9/4K4 w - 8").replace("手数＝7", "手数＝7 ▲５五歩 まで");
    for first in [1, 8] {
        let record =
            record(&format!("{text}{first} 同　歩(54)\n変化：{first}手\n{first} ４一玉(51)"));
        assert_eq!((record.start().move_number(), record.root().children().count()), (8, 2));
    }
}

#[test]
fn a_variation_hangs_on_the_nearest_line_that_has_its_move() {
    let text = "▲７六歩△３四歩▲２六歩\nまで3手で中断\n変化：2手\n△８四歩\n変化：4手\n△４四歩\n変化：3手\n▲６六歩";
    let score = "1. P-7f P-3d (1... P-8d) 2. P-2f (2. P-6f) 2... {Interrupted} (2... P-4d) *";
    assert!(shown(&record(text), Format::Psn).ends_with(score));
}

#[test]
fn a_repeated_number_is_forgiven_only_in_a_variation() {
    let repeated = "1 ２六歩(27)\n1 ８四歩(83)";
    assert_eq!(record(&format!("{TWO_MOVES}変化：1手\n{repeated}")).nodes().count(), 5);
    assert!(error(repeated).ends_with("should be 2"));
}

#[test]
fn a_variation_that_repeats_the_main_line_does_not_lengthen_it() {
    assert_eq!(moves("1 ７六歩(77)\n変化：1手\n1 ７六歩(77)\n2 ３四歩(33)"), "7g7f");
}

#[test]
fn a_mail_may_surround_the_record() {
    let mail = "Subject: 2 games\n▲羽生 vs △谷川\n▲７六歩から始まる将棋です\n1 回戦\n\n";
    for (body, ended) in [(TWO_MOVES, "3 投了"), ("▲７六歩 △３四歩\n", "まで2手で後手の勝ち")]
    {
        assert_eq!(
            moves(&format!("{mail}先手：甲\n{body}{ended}\n--\n山田\n090 1234 5678\n")),
            "7g7f 3c3d"
        );
    }
}

#[test]
fn joined_files_are_separate_games() {
    let one = "対局ID：1\n先手：甲\n手数----指手--\n1 ７六歩(77)\n";
    let text = format!("{one}{}{one}", one.replace("(77)", "(78)"));
    assert_eq!(summaries(text), ["7g7f", "line 8, column 3: there is no piece on 7h", "7g7f"]);
    assert_eq!(summaries("先手：甲\n▲７六歩\n先手：乙\n▲２六歩"), ["7g7f", "2g2f"]);
}

#[test]
fn kif_and_ki2_are_laid_out_as_other_programs_expect() {
    let record = record(
        "[Sente \"甲\"] 1. P-7f (0:03/0:00:03) P-3d 2. Bx2b= {note} (2. P-2f) Sx2b 3. P-2f B*6e {resign}",
    );
    let kif = "先手：甲\n手合割：平手\n手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:03/00:00:03)
   2 ３四歩(33)
   3 ２二角(88)   +
*note
   4 同　銀(31)
   5 ２六歩(27)
   6 ６五角打
   7 投了
まで6手で後手の勝ち\n\n変化：3手\n   3 ２六歩(27)";
    assert_eq!(shown(&record, Format::Kif), kif);
    let ki2 = "先手：甲\n手合割：平手\n\n▲７六歩    △３四歩    ▲２二角不成\n*note
△同　銀    ▲２六歩    △６五角\nまで6手で後手の勝ち\n\n変化：3手\n▲２六歩";
    assert_eq!(shown(&record, Format::Ki2), ki2);
}
