//! Western scores, PSN and XBoard's PGN.

use shogi_core::{Color, Handicap, Rules};
use shogi_notation::{Format, Record};
use shogi_variants::Variant;

use crate::{ending, error, games, line_of, moves, record, shown, summaries};

const TWO_PIECE: &str = "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL";

#[test]
fn numbers_count_pairs_or_single_moves_or_are_absent() {
    for text in [
        "1.P7f P3d 2.P2f",
        "1) P-7f P-3d 2) P-2f",
        "1.P7f 2.P3d 3.P2f",
        "P-7f, P-3d; P-2f",
        "1 P7g-7f ( 0:12/00:00:12)\n2 P3c-3d\n3 P2g-2f",
        "1. P-7f 1... P-3d 2.\nP-2f",
        "１．Ｐ－７ｆ　Ｐ－３ｄ　２．Ｐ－２ｆ",
        "Club night, game 1\nHabu v Tanigawa, 2nd of May\n\n1. P-7f P-3d 2. P-2f 1-0\nSent from my phone",
    ] {
        assert_eq!(moves(text), "7g7f 3c3d 2g2f", "{text}");
    }
    assert_eq!(
        error("1. P-7f P-3d 2. P-2f P-8d 4. P-2e"),
        "line 1, column 27: the move is numbered 4, but should be 3"
    );
    assert!(error("3. P-7f P-3d").ends_with("should be 1"));
}

#[test]
fn a_handicap_may_be_worded_many_ways() {
    for name in [
        "2 piece",
        "2p",
        "Two-Piece",
        "2 pieces",
        "rook and bishop",
        "二枚落ち",
        "Two piece handicap",
    ] {
        for score in
            ["1.... S-6b 2. P-7f", "1. ... S-6b 2. P-7f", "1. S-6b 2. P-7f", "1. S-6b P-7f"]
        {
            let record = record(&format!("[Handicap \"{name}\"]\n{score}"));
            assert_eq!(
                (record.start(), &*line_of(&record)),
                (&Handicap::TwoPiece.into(), "7a6b 7g7f")
            );
        }
    }
    assert_eq!(*record("[Handicap \"Rook & Lance\"]").start(), Handicap::RookLance.into());
    assert_eq!(*record("[Handicap \"Even\"]").start(), *Record::default().start());
}

#[test]
fn a_board_alone_takes_its_turn_from_the_context() {
    assert_eq!(moves(&format!("[SFEN \"{TWO_PIECE}\"] S-6b")), "7a6b");
    assert_eq!(moves("[SFEN \"4k4/9/9/9/9/9/9/9/4K4\"] 1... K-4a"), "5a4a");
    assert_eq!(moves("[SFEN \"4k4/9/9/9/9/9/9/9/4K4\"] 1. K-4i"), "5i4i");
}

#[test]
fn black_is_sente_in_psn_and_gote_in_pgn() {
    let tags = "[Black \"b\"]\n[White \"w\"]\n[Variant \"shogi\"]\n";
    assert_eq!(record(&format!("{tags}1. P-7f")).player(Color::Black), Some("b"));
    assert_eq!(record(&format!("{tags}1. c4")).player(Color::Black), Some("w"));
    assert_eq!(record(&format!("{tags}1. Pc4 1-0")).winner(), Some(Color::Black));
}

#[test]
fn a_game_closes_with_a_result_or_a_word() {
    for (close, meaning) in [
        ("1-0", "Black wins"),
        ("1/2-1/2", "Draw"),
        ("{resign}", "Black wins by resignation"),
        ("Resigns", "Black wins by resignation"),
        ("{resign} 0-1", "White wins by resignation"),
        ("*", ""),
        ("{resign} P-3d", ""),
    ] {
        assert_eq!(ending(&format!("1. P-7f {close}")), meaning, "{close}");
    }
    assert_eq!(ending("[Result \"0-1\"] 1. P-7f"), "White wins");
}

#[test]
fn a_comment_can_hold_anything() {
    let comment = "see (1. P-2f; 1-0\n\n[Sente \"x\"]\n手合割：平手\n1. P-5f";
    for tags in ["", "[Sente \"a\"]\n"] {
        let record = record(&format!("{tags}1. P-7f {{{comment}}} P-3d!? $1"));
        let comments: Vec<_> = record.main_line().map(|node| node.comment().unwrap()).collect();
        assert_eq!(comments, [comment, "!?\n!"]);
    }
}

#[test]
fn variations_nest_and_recaptures_look_along_their_own_line() {
    let text = "1. P-7f P-3d 2. Bx2b+ ({quiet} 2. P-2f Bx8h+ (2... P-8d) 3. xS) xS";
    let written =
        "1. P-7f P-3d 2. Bx2b+ (2. P-2f {quiet} 2... Bx8h+ (2... P-8d) 3. Sx8h)\n2... Sx2b *";
    assert!(
        shown(&record(text), Format::Psn).ends_with(written),
        "{}",
        shown(&record(text), Format::Psn)
    );
}

#[test]
fn one_bad_game_does_not_lose_the_next() {
    for bad in ["1. P-7z", "1. P-7f {never closed", "1. P-7f (1. P-2f", "1. P-7f {open 1-0"] {
        for gap in ["\n", "\n\n"] {
            let read =
                summaries(format!("[Sente \"a\"]\n{bad}{gap}[Sente \"b\"]\n1. P-2f {{fine}}\n"));
            assert!(read[0].starts_with("line 2"), "{bad}: {read:?}");
            assert_eq!(read[1..], ["2g2f"], "{bad}");
        }
    }
}

#[test]
fn scores_without_tags_are_parted_by_their_results() {
    assert_eq!(summaries("1. P-7f P-3d 1-0\n\nGame two\n1. P-2f 0-1\n"), ["7g7f 3c3d", "2g2f"]);
    assert_eq!(games("[Sente \"a\"]\n\n[Sente \"b\"]\n").len(), 2);
}

#[test]
fn a_tag_may_have_quotes_and_backslashes_that_are_not_escaped() {
    let record = record("[Sente \"Joe \"Rook\" Doe\"]\n[Site \"C:\\\"]\nP-7f");
    assert_eq!(
        (record.player(Color::Black), record.header("Site")),
        (Some("Joe \"Rook\" Doe"), Some("C:\\"))
    );
}

#[test]
fn pgn_has_the_roster_the_variant_and_a_fen() {
    let text =
        "開始日時：2020/01/02 10:00\n持ち時間：各10分\n手合割：二枚落ち\n下手：甲\n△６二銀▲７六歩";
    let pgn = format!(
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"2020.01.02\"]\n[Round \"?\"]\n[White \"甲\"]\n[Black \"?\"]\n[Result \"*\"]
[Variant \"shogi\"]\n[FEN \"{TWO_PIECE}[-] b 0 1\"]\n[SetUp \"1\"]\n[Time \"10:00:00\"]\n[TimeControl \"600\"]\n\n1... Sd8 2. c4 *"
    );
    assert_eq!(shown(&record(text), Format::Pgn), pgn);
    assert_eq!(record(&pgn).time_of_day(), record(text).time_of_day());
}

#[test]
fn a_variant_of_ones_own_is_read_when_it_is_given() {
    let own = Variant::new(Variant::mini().derive("house-mini")).unwrap();
    let text = "[Variant \"house-mini\"]\n1. P-5c";
    assert!(error(text).ends_with("there is no variant named \"house-mini\""));
    let record = shogi_notation::read(text.as_bytes()).with_variant(own.clone()).next().unwrap();
    assert_eq!(record.unwrap().start().variant_name(), "house-mini");
}
