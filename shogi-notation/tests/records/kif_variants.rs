//! KIF for mini, chu and lishogi's other variants.

use shogi_core::Rules;
use shogi_notation::{Format, Record};
use shogi_variants::Variant;

use crate::{error, line_of, moves, record, shown};

/// Black's lion on 6d stands beside a pawn on 5d, and White's gold has a move.
fn lion_diagram() -> String {
    let start = Variant::chu().position("k10g/12/12/6Np4/12/12/12/12/12/12/+F+G+P+O8/11K b - 1");
    shown(&Record::new(start.unwrap()), Format::Bod) + "\n"
}

#[test]
fn mini_is_known_by_its_name_or_by_five_rows() {
    for name in ["5五将棋", "５五将棋", "五々将棋"] {
        let record = record(&format!("手合割：{name}\n1 ５三歩(54) (00:03/00:00:03)\n* good"));
        assert_eq!((record.start().variant_name(), &*line_of(&record)), ("mini", "5d5c"));
        assert_eq!(record.main_line().next().unwrap().comment(), Some("good"));
        assert!(shown(&record, Format::Kif).ends_with(
            "5五将棋\n手数----指手---------消費時間--\n   1 ５三歩(54)   (00:03/00:00:03)\n* good"
        ));
    }
    let diagram = shown(&Record::new(Variant::mini().start()), Format::Bod);
    assert_eq!(*record(diagram.split_once('\n').unwrap().1).start(), Variant::mini().start());
}

#[test]
fn the_other_variants_have_their_marks() {
    for (name, variant, mv, usi) in [
        ("京都将棋", "kyoto", "１四歩(15)", "1e1d+"),
        ("安南将棋", "annan", "７六歩(77)", "7g7f"),
        ("王手将棋", "checkshogi", "７六歩(77)", "7g7f"),
        ("どうぶつしょうぎ", "dobutsu", "１三飛(14)", "1d1c"),
    ] {
        let record = record(&format!("手合割：{name}\n1 {mv}"));
        assert_eq!((record.start().variant_name(), &*line_of(&record)), (variant, usi));
        assert_eq!(record.foul(), None);
    }
}

#[test]
fn chu_is_known_by_its_moves() {
    for head in ["", "手合割：\n", "手合割：平手\n", "手合割：中将棋\n"] {
        let text =
            format!("{head}   1手目   ▲10八歩兵 （←10九）\n   2手目   6五獅 （←6三）\n3手目 投了");
        assert_eq!(record(&text).start().variant_name(), "chu");
        assert_eq!(moves(&text), "10i10h 6c6e");
    }
}

#[test]
fn a_move_in_two_steps_takes_its_middle_square_from_the_second_line() {
    let steps = |first, second| {
        format!("{}1手目一歩目 {first}\n1手目二歩目 {second} (00:03/00:00:03)", lion_diagram())
    };
    assert_eq!(moves(&steps("5四獅子 （←6四）", "6三獅子 （←5四）")), "6d5d6c");
    assert_eq!(moves(&steps("5四獅子 （←6四）", "6四獅子（居食い） （←5四）")), "6d5d6d");
    assert_eq!(moves(&steps("7四獅子 （←6四）", "6四獅子(じっと) （←7四）")), "6d7d6d");
    assert!(
        error(&steps("7四獅子 （←6四）", "6三獅子 （←5四）"))
            .ends_with("ends where this one begins")
    );
    let unfinished = format!("{}1手目一歩目 5四獅子 （←6四）", lion_diagram());
    assert!(error(&unfinished).ends_with("expected a second step after this"));
}

#[test]
fn both_steps_may_be_marked_as_the_same_square() {
    let text = "1手目 3二獅子 （←6四）".replace("3二", "4二");
    let text = format!(
        "{}{text}\n2手目 2一金将 （←1一）\n3手目一歩目 仝獅子 （←4二）\n3手目二歩目 仝獅子 （←3二）",
        lion_diagram()
    );
    assert_eq!(moves(&text), "6d4b 1a2a 4b3b2a");
}

#[test]
fn a_cell_names_what_the_piece_has_become() {
    let text = lion_diagram();
    assert!(text.contains("| 成角 成飛  杏 成獅  ・"), "{text}");
    assert!(!text.contains("持駒") && !text.contains("手合割"));
    assert_eq!(record(&text.replace("  杏", " 成歩")).start(), record(&text).start());
    assert_eq!(moves(&format!("{text}1手目 11十小角 （←12十一）")), "12k11j");
}

#[test]
fn a_format_that_cannot_hold_a_variant_says_so() {
    let why = Record::new(Variant::tori().start()).write(Format::Kif).unwrap_err();
    assert_eq!(why.to_string(), "kif cannot hold a game of tori; psn can");
}
