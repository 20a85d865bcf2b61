//! KIF and CSA as lishogi, 81Dojo, Shogi Club 24, Shogi Quest, cshogi and floodgate write them.

use shogi_core::{Color, Rules};
use shogi_notation::{Format, Record};

use crate::{ending, error, games, line_of, moves, record, shown, summaries};

const TWO_MOVES: &str = "1 ７六歩(77)\n2 ３四歩(33)\n";
const LISHOGI: &str = "場所：https://lishogi.org/abcd1234\n";
const HEADING: &str = "手数----指手---------消費時間--\n";

fn start(text: &str) -> String {
    record(text).start().to_string()
}

fn diagram(sfen: &str) -> String {
    shown(&record(sfen), Format::Bod) + "\n"
}

#[test]
fn every_sites_word_has_its_meaning() {
    for (word, meaning) in [
        ("27点宣言勝ち", "Black wins by entering-king declaration"),
        ("入玉宣言", "Black wins by entering-king declaration"),
        (" Time-up", "White wins on time"),
        ("反則手", "White wins by the opponent's foul"),
        ("接続切れ", "White wins"),
        ("先手 反則負け", "White wins by the opponent's foul"),
        ("後手　反則負け", "Black wins by the opponent's foul"),
        ("後手 時間切れ", "Black wins on time"),
        ("引分け", "Draw"),
    ] {
        assert_eq!(ending(&format!("{TWO_MOVES}3 {word}   ( 0:1/)")), meaning, "{word}");
    }
    assert_eq!(record(&format!("{TWO_MOVES}3 トライ!")).winner(), Some(Color::White));
    assert_eq!(record(&format!("場所：81Dojo\n{TWO_MOVES}3 接続切れ")).winner(), None);
    assert_eq!(ending(&format!("{TWO_MOVES}3 雨天\nまで2手で先手の勝ち")), "Black wins");
    assert_eq!(ending("▲７六歩△３四歩\nまで4手で持将棋"), "Draw by impasse");
}

#[test]
fn perpetual_check_is_lost_by_whoever_was_checking() {
    let checked = diagram("sfen 4k4/9/9/9/9/9/9/9/K4R3 b - 1") + "1 ５九飛(49)\n";
    for text in [format!("{checked}2 "), format!("{checked}2 ４一玉(51)\n3 ")] {
        assert_eq!(record(&format!("{text}連続王手の千日手")).winner(), Some(Color::White));
    }
}

#[test]
fn a_closing_comment_ends_the_game_unless_a_move_follows() {
    let text = format!("{TWO_MOVES}*時間切れにて終局\n");
    assert_eq!(ending(&text), "White wins on time");
    assert_eq!(ending(&format!("{text}変化：2手\n2 ８四歩(83)")), "White wins on time");
    assert_eq!(ending(&format!("{text}3 ２六歩(27)")), "");
    assert_eq!(ending(&format!("{text}3 中断")), "Interrupted");
    assert_eq!(record(&format!("{TWO_MOVES}*接続切れにて終局")).winner(), None);
}

#[test]
fn an_impossible_move_is_a_comment_only_before_a_foul_ending() {
    let (kif, csa) = ("1 ７六歩(77)\n2 ８八角成(22)\n", "PI\n+\n+7776FU\n-2288UM\n");
    for (text, jump) in [
        (format!("{kif}3 反則勝ち\nまで2手で先手の勝ち"), "８八角成(22)"),
        (format!("{kif}*反則手にて終局"), "８八角成(22)"),
        ("▲７六歩△８八角成\nまで2手で先手の反則勝ち".to_owned(), "△８八角成"),
        (format!("{csa}%ILLEGAL_MOVE"), "-2288UM"),
    ] {
        let record = record(&text);
        assert_eq!((&*line_of(&record), record.winner()), ("7g7f", Some(Color::Black)), "{text}");
        assert_eq!(record.main_line().last().unwrap().comment(), Some(jump));
    }
    for rest in ["", "3 投了", "3 ２六歩(27)\n4 反則勝ち", "変化：1手\n1 反則負け", "oops"]
    {
        assert!(error(&format!("{kif}{rest}")).starts_with("line 2, column 3"), "{rest}");
    }
    let text = "1 ７六歩(77)\n2 ３四歩(33)\n3 ２六歩(27)\n変化：2手\n2 ８八角成(22)\n3 反則勝ち\n変化：2手\n2 中断";
    assert_eq!(record(text).main_line().next().unwrap().children().count(), 3);
    assert!(error(&format!("{csa}%TORYO")).starts_with("line 4"));
}

#[test]
fn lishogi_has_handicaps_of_its_own() {
    let black = "PPPPPPPPP/1B5R1/LNSGKGSNL";
    for (name, white, hands) in [
        ("三枚落ち", "1nsgkgsnl/9/ppppppppp", "-"),
        ("兩香落ち", "1nsgkgsn1/1r5b1/ppppppppp", "-"),
        ("七枚落ち", "3gkgs2/9/ppppppppp", "-"),
        ("九枚落ち", "4kg3/9/ppppppppp", "-"),
        ("歩三兵", "4k4/9/9", "3p"),
        ("トンボ＋桂香", "ln2k2nl/1r5b1/ppppppppp", "-"),
        ("太閤落ち", "lnsgkgsnl/1r5b1/p1ppppppp", "-"),
        ("香得", "lnsgkgsn1/1r5b1/ppppppppp", "L"),
        ("兩香得", "1nsgkgsn1/1r5b1/ppppppppp", "2L"),
        ("飛車得", "lnsgkgsnl/7b1/ppppppppp", "R"),
        ("三枚得", "1nsgkgsnl/9/ppppppppp", "RBL"),
        ("九枚得", "4kg3/9/ppppppppp", "RBG2S2N2L"),
    ] {
        let sfen = format!("{white}/9/9/9/{black} w {hands} 1");
        assert_eq!(start(&format!("手合割：{name}\n{LISHOGI}")), sfen);
    }
    assert!(start("手合割：三枚落ち").starts_with("lnsgkgsn1/9/"));
    assert!(start("[Handicap \"7 piece\"]").starts_with("3gkgs2/9/"));
}

#[test]
fn the_moves_show_which_variant_a_handicap_is_of() {
    for (name, mv, variant, top) in [
        ("角落ち", "1 ３四歩(33)", "shogi", "lnsgkgsnl/1r7/"),
        ("角落ち", "1 １三歩(12)", "mini", "r1sgk/"),
        ("裸玉", "1 ３二玉(31)", "kyoto", "2k2/"),
        ("ひよこ落ち", "1 ２二玉(21)", "dobutsu", "rkb/3/1P1/BKR"),
        ("三枚獅子", "1手目 1五歩兵 （←1四）", "chu", "lfcsgekgscfl/a1b1txxt1b1a/mvr"),
    ] {
        let record = record(&format!("{LISHOGI}手合割：{name}\n{HEADING}{mv}"));
        assert_eq!(record.start().variant_name(), variant);
        assert!(record.start().to_string().starts_with(top));
    }
}

#[test]
fn only_lishogi_may_number_from_later_than_one() {
    let kings = diagram("sfen 4k4/9/9/9/9/9/9/9/4K4 b G 1") + HEADING;
    let later = "35 ５八玉(59)\n36 ５二玉(51)\n変化：36手\n36 ４二玉(51)\n";
    let record = record(&format!("{LISHOGI}{kings}{later}"));
    assert_eq!((record.start().move_number(), record.nodes().count()), (35, 4));
    assert_eq!(moves(&format!("{kings}  35   ５八玉(59)\n")), "5i5h");
    assert!(error(&format!("{kings}{later}")).ends_with("should be 1"));
    assert!(error(&format!("{LISHOGI}{HEADING}   3   ７六歩(77)")).ends_with("should be 1"));
}

#[test]
fn a_dobutsu_diagram_names_the_animals() {
    let text = "手合割：どうぶつしょうぎ\n後手の持駒：ぞう\n  ３ ２ １\n+---------+\n|vきvラ ・|一\n\
        | ・ ・ に\t|二\n| ・ ・ ・|三\n| ぞ ラ ・|四\n+---------+\n先手の持駒：きりん　ひよこ\n後手番";
    assert_eq!(start(text), "rk1/2+P/3/BK1 w RPb 1");
}

#[test]
fn a_file_cut_off_in_its_diagram_is_refused() {
    let text = format!("手合割：平手\n{}", diagram("sfen 4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g 1"));
    let (first, last) = (text.find("持駒：").unwrap() + "持駒：".len(), text.rfind('：').unwrap());
    for end in (first..last).filter(|&end| text.is_char_boundary(end)) {
        assert!(games(&text[..end])[0].is_err(), "{}", &text[..end]);
    }
    assert!(error(&format!("後手の持駒：飛二\n先手の持駒：金\n{TWO_MOVES}")).contains("a diagram"));
    assert_eq!(moves(&format!("後手の持駒：なし\n先手の持駒：なし\n{TWO_MOVES}")), "7g7f 3c3d");
}

#[test]
fn headers_below_the_heading_belong_to_the_game() {
    let (first, second) = ("1 ３四歩(33)\n", "2 ７六歩(77)\n");
    for text in [
        format!("下手：甲\n{HEADING}手合割：角落ち\n上手：乙\n対局ID：7\n{first}{second}"),
        format!("下手：甲\n手合割：角落ち\n{HEADING}上手：乙\n{HEADING}{first}{second}"),
        format!("下手：甲\n手合割：角落ち\n{HEADING}{HEADING}{first}上手：乙\n{second}"),
        format!("下手：甲\n上手：乙\n手合割：角落ち\n{HEADING}{first}{HEADING}{second}"),
    ] {
        let record = record(&text);
        assert_eq!(Color::ALL.map(|it| record.player(it)), [Some("甲"), Some("乙")], "{text}");
        assert_eq!(line_of(&record), "3c3d 7g7f");
    }
    let empty = format!("先手：甲\n{HEADING}");
    assert_eq!(summaries(format!("{empty}{empty}{TWO_MOVES}")), ["", "7g7f 3c3d"]);
    assert_eq!(summaries(format!("{HEADING}{TWO_MOVES}").repeat(2)), ["7g7f 3c3d"; 2]);
}

#[test]
fn japanese_headers_do_not_hide_moves_in_another_notation() {
    assert!(
        "先手：甲\n後手：乙\n1. P-7f P-3d"
            .parse::<Record>()
            .map_or(true, |it| it.moves().count() == 2)
    );
}

#[test]
fn the_summary_of_shogi_server_has_the_last_word() {
    for (word, summary, meaning) in [
        ("%KACHI", "illegal kachi:a lose:b win", "White wins as the opponent declared falsely"),
        ("%TORYO", "abnormal:a win:b lose", "Black wins"),
        ("%TORYO", "toryo:b win:a lose", "White wins by resignation"),
        ("", "uchifuzume:a lose:b win", "White wins by the opponent's foul"),
        ("", "oute_kaihimore:a lose:b win", "White wins by the opponent's foul"),
        ("", "oute_sennichite:a win:b lose", "Black wins as the opponent gave perpetual check"),
        ("", "sennichite:a draw:b draw", "Draw by repetition"),
    ] {
        let text = format!("N+a\nN-b\nPI\n+\n+7776FU\n-3334FU\n{word}\n'summary:{summary}\n");
        assert_eq!(ending(&text), meaning);
    }
}

#[test]
fn a_written_foul_overrules_the_sign_of_illegal_action() {
    let text = "PI\n+\n+7776FU\n-3334FU\n+8833UM\n-8384FU\n%+ILLEGAL_ACTION";
    assert_eq!(record(text).winner(), Some(Color::Black));
}

#[test]
fn the_fast_paths_read_as_the_general_ones_do() {
    let game =
        record("P-7f (61:02/1:01:02) P-3d Bx2b+ {a} (P-2f) Sx2b B*4e (0:03/1:01:05) {resign}");
    for format in [Format::Kifu, Format::Csa] {
        let text = shown(&game, format) + "\n";
        let spaced: String = text
            .lines()
            .map(|it| it.to_owned() + if it.contains('*') { "\n" } else { "\t\n" })
            .collect();
        assert_eq!(record(&spaced), record(&text));
    }
}

#[test]
fn a_defender_who_drops_an_unlisted_piece_holds_all_the_spare_ones() {
    let problem = "sfen 4k4/9/9/9/9/9/9/9/5R3 b - 1";
    let (kif, csa) = (diagram(problem), shown(&record(problem), Format::Csa));
    for text in [format!("{kif}▲５九飛△５二歩"), format!("{csa}\n+4959HI\n-0052FU")] {
        assert!(start(&text).ends_with("b r2b4g4s4n4l18p 1"));
    }
    assert!(start(&format!("{kif}▲５九飛△４一玉")).ends_with("b - 1"));
}
