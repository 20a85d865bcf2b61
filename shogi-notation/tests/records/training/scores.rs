//! Scores in the comments of records.

use shogi_core::Color::{Black, White};
use shogi_notation::EvaluationScore::{Centipawns, Mate};
use shogi_notation::EvaluationSource::{Analysis, Player};
use shogi_notation::training::{Format, ScoredGame, Writer};
use shogi_notation::{Evaluation, Record};

/// A game with these comments on its start and its first moves.
fn commented(comments: &[&str]) -> Record {
    let mut record = crate::record("position startpos moves 7g7f 3c3d 2g2f 8c8d");
    let mut editor = record.edit();
    for comment in comments {
        editor.set_comment(comment);
        editor.forward();
    }
    record
}

/// The evaluation in a comment on White's first move.
fn evaluation(comment: &str) -> Option<Evaluation> {
    commented(&["", "", comment]).main_line().nth(1).unwrap().evaluation()
}

fn scores(comments: &[&str]) -> Vec<Option<i16>> {
    let game = ScoredGame::from_record(&commented(comments)).unwrap();
    game.plies().iter().map(|ply| ply.score).collect()
}

#[test]
fn each_programs_comment_is_read() {
    let mate = |winner, plies| Mate { winner, plies };
    for (comment, expected) in [
        ("* 30 +2726FU -8384FU #1234", (Player, Centipawns(30), None, Some(1234))),
        ("*-100000", (Player, Centipawns(-100_000), None, None)),
        (" 41 +2726FU", (Player, Centipawns(41), None, None)),
        (
            "互角\n*評価値=-35\n*読み筋=▲２五歩\n*深さ=8\n*ノード数=77",
            (Player, Centipawns(-35), Some(8), Some(77)),
        ),
        ("#評価値=-102\n#深さ=21", (Analysis, Centipawns(-102), Some(21), None)),
        ("#評価値=-60\n#深さ=9\n*評価値=80", (Player, Centipawns(80), None, None)),
        ("*詰み=先手勝ち:15手", (Player, mate(Black, Some(15)), None, None)),
        ("#詰み=後手勝ち", (Analysis, mate(White, None), None, None)),
        (
            "*対局 深さ 8/12 ノード数 123 評価値 -35↓ 読み筋 ▲２五歩(26)",
            (Player, Centipawns(-35), Some(8), Some(123)),
        ),
        (
            "*解析 0 ○ 候補1 深さ 9 評価値 50\n*解析 0 候補2 評価値 7",
            (Analysis, Centipawns(50), Some(9), None),
        ),
        ("*解析 0 評価値 -詰 4 読み筋", (Analysis, mate(White, Some(4)), None, None)),
        ("score -0.45, depth 9, nodes 12, line P-7f", (Player, Centipawns(-45), Some(9), Some(12))),
        ("Black wins in 5", (Player, mate(Black, Some(5)), None, None)),
        ("White wins, depth 3", (Player, mate(White, None), Some(3), None)),
        (
            "*Review: score +1.10, blunder ??. Best was P-8d, score +0.10",
            (Analysis, Centipawns(110), None, None),
        ),
        ("*Review: White wins in 5", (Analysis, mate(White, Some(4)), None, None)),
        (
            "*Review: 評価値 -45、悪手 ?。最善は △８四歩、評価値 +30",
            (Analysis, Centipawns(-45), None, None),
        ),
        ("*Review: 先手勝ち 5手", (Analysis, mate(Black, Some(4)), None, None)),
        ("+1.24/4 0.5", (Player, Centipawns(-124), Some(4), None)),
    ] {
        let found = evaluation(comment).map(|it| (it.source, it.score, it.depth, it.nodes));
        assert_eq!(found, Some(expected), "{comment}");
    }
}

#[test]
fn a_persons_remark_is_not_a_score() {
    for comment in [
        "1990",
        "*3 pawns up",
        "White wins",
        "1/2",
        "score 2",
        "評価値 300 くらい",
        "*深さ=8",
        "*NaN",
        "#1",
    ] {
        assert_eq!(evaluation(comment), None, "{comment}");
    }
}

#[test]
fn a_sample_is_scored_for_its_mover() {
    assert_eq!(
        scores(&["", "* 30", "* 25", "", "* 100000"]),
        [Some(30), Some(-25), None, Some(-32000)]
    );
    assert_eq!(
        scores(&["", "Black wins in 5", "Black wins in 4"])[..2],
        [Some(31995), Some(-31996)]
    );
}

#[test]
fn an_analysis_scores_the_next_move_unless_its_player_does() {
    let comments = ["#評価値=10", "#評価値=20", "#評価値=30", "*評価値=40"];
    assert_eq!(scores(&comments), [Some(10), Some(-20), Some(40), None]);
}

#[test]
fn moves_with_no_score_can_be_left_out() {
    for (format, bytes) in [(Format::Psv, 40), (Format::Hcpe3, 36 + 4 * 6 + 4)] {
        let mut writer = Writer::new(Vec::new(), format).searched_only();
        writer.write_record(&commented(&["", "", "* 5"])).unwrap();
        assert_eq!(writer.into_inner().len(), bytes);
    }
}
