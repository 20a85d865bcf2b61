//! Documents to and from checked records and positions.

use proptest::prelude::{Just, Strategy, any, prop_oneof, proptest};
use proptest::prop_assert_eq;
use proptest::test_runner::TestRunner;
use shogi_core::{Color, Handicap, IllegalMove, Outcome, Position, Reason, Rules, strategies};
use shogi_notation::forum::{self, Block, Document};
use shogi_notation::{Ending, Format, Loss, Record};
use shogi_variants::{AnyPosition, Variant};

use crate::{FOUR_PLAYERS, game, seeded};

fn assert_plays(body: &str, usi: &str, sfen: &str) {
    let document = game(body);
    let record = document.to_record().unwrap();
    assert_eq!(record.moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" "), usi);
    let end = record.positions().last().unwrap();
    assert_eq!(end.to_string(), sfen);
    assert_eq!(document.end().to_string(), forum::ffen(&end));
}

/// Writes `record` without loss, and reads it back by detection.
fn round_trip(record: &Record) -> Record {
    let written = record.write(Format::Forum).unwrap();
    assert_eq!(written.losses(), []);
    written.text().parse().unwrap_or_else(|error| panic!("{error}\n{}", written.text()))
}

fn played(start: impl Into<AnyPosition>, moves: &str) -> Record {
    let mut record = Record::new(start);
    let mut editor = record.edit();
    for mv in moves.split_whitespace() {
        editor.play_or_foul(mv.parse().unwrap()).unwrap();
    }
    record
}

#[test]
fn the_shogi_example_gives_its_moves_with_or_without_aliases() {
    for turns in [
        "g7f7 c3d3 h8b2=+Bx=B a3b2x=B B*e4",
        "g7f7 c3d3 h8b2=(bdragonhorse)x=(bbishop) a3b2 (bbishop)@e4",
    ] {
        assert_plays(
            &format!("[FEN \"Modernshogi\"][UseDrops] {turns}"),
            "7g7f 3c3d 8h2b+ 3a2b B*4e",
            "lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b 6",
        );
    }
}

#[test]
fn the_mini_example_gives_its_moves() {
    assert_plays(
        "[FEN \"Mini\"][UseDrops] e1b1x=P a1b1x=R e2b5 R*e1 b5a4=+Bx=B e1e3=+Rx=S",
        "1e1b 1a1b 2e5b R*1e 5b4a+ 1e3e+",
        "r+Bsg1/4k/5/P4/KG+r2 b BPs 7",
    );
}

#[test]
fn the_tori_example_gives_its_moves_with_or_without_the_compulsory_promotion() {
    for promotion in ["=+Sw", "=(bgoose)", ""] {
        assert_plays(
            &format!("[FEN \"Tori\"][UseDrops] d3c3x=Sw d5e5x=Sw c3b3{promotion} b4b3x=Sw Sw*d5"),
            "3d3c 5d5e 3c3b+ 4b3b S*5d",
            "rpckcpl/4f2/ssss1ss/2S4/SSsSSSS/3F3/LPCKCPR w 2s 6",
        );
    }
}

#[test]
fn the_chu_example_gives_its_lion_moves() {
    assert_plays(
        "[FEN \"Chu\"] j7h7 d1e1 h7f8 e1f1 f8e9+e9f9{Lnxe9-f9} e4f4 f9e9 f1g1 e9d9+d9e9{Lnx!d9} \
         d2e2 e9f9+f9e9{pass}",
        "7j7h 1d1e 7h8f 1e1f 8f9e9f 4e4f 9f9e 1f1g 9e9d9e 2d2e 9e9f9e",
        "lfcsgekgscfl/a1b1txot1b1a/mvrhdqndhrvm/ppp1pppppp2/3N6p1/8i3/11p/3I4I3/PPPPPPPPPPPP/\
         MVRHD1QDHRVM/A1B1TOXT1B1A/LFCSGKEGSCFL w - 12",
    );
}

#[test]
fn a_record_is_written_with_western_display_text() {
    let mut record = played(Position::new(), "7g7f 3c3d 8h2b+ 3a2b B*4e");
    record.set_player(Color::Black, "Sente");
    let mut editor = record.edit();
    while editor.forward().is_some() {}
    editor.end(Outcome::win(Color::Black, Reason::Resignation)).unwrap();
    insta::assert_snapshot!(Document::from_record(&record).unwrap(), @r#"
    [shogivariant]
    [FEN "Modernshogi"]
    [UseDrops]
    [Black "Sente"]
    [Result "0-1"]
    [Termination "resign"]
    g7f7{P-7f} c3d3{P-3d} h8b2=+Bx=B{Bx2b+} a3b2x=B{Sx2b} B*e4{B*4e}
    [/shogivariant]
    "#);
}

#[test]
fn a_turn_that_is_no_legal_move_is_refused_at_its_place() {
    let refusals = [
        "g7e7",
        "c3d3",
        "g7f7 c3d3 h8b2=+R",
        "g7f7 c3d3 h8b2x=R",
        "g7f7x=P",
        "g7f7 c3d3 h8b2x=(wbishop)",
        "i5h5=+R",
        "g7f7=+P c3d3",
        "P*e5",
        "q*e5",
        "xa1",
        "g7f7+g2f2",
        "g7f7+f7e7",
    ]
    .map(|turns| {
        game(&format!("[FEN \"Modernshogi\"]\n{turns}")).to_record().unwrap_err().to_string()
    });
    insta::assert_snapshot!(refusals.join("\n"), @r"
    line 2, column 1: move 1, `g7e7`, is illegal: the pawn on 7g does not move to 7e
    line 2, column 1: move 1, `c3d3`, is illegal: the piece on 3c is White's, and it is not White's turn
    line 2, column 11: the bishop promotes to the dragon horse, not to `+R`
    line 2, column 11: the move puts the bishop in the hand, not `R`
    line 2, column 1: the move puts nothing in the hand, not `P`
    line 2, column 11: `h8b2x=(wbishop)` names a piece of White's, and it is not White's turn
    line 2, column 1: move 1, `i5h5=+R`, is illegal: the king does not promote
    line 2, column 1: move 1, `g7f7=+P`, is illegal: this move gives no right to promote
    line 2, column 1: move 1, `P*e5`, is illegal: Black has no pawn in hand
    line 2, column 1: shogi has no piece `queen`
    line 2, column 1: `xa1` edits the board, and is not a move
    line 2, column 1: `g7f7+g2f2` edits the board, and is not a move
    line 2, column 1: move 1, `g7f7+f7e7`, is illegal: the pawn on 7g does not move in two steps by way of 7f
    ");
}

#[test]
fn a_board_without_rules_is_a_document_but_no_record() {
    let documents = [
        FOUR_PLAYERS.parse().unwrap(),
        game("[FEN \"k1K\"]"),
        game("[FEN \"K8/9/9/9/9/9/9/p8/kq6r\"]"),
        game("[FEN \"K4/5/5/5/r3k\"]"),
        game("[FEN \"Mini\"][Variant \"taikyoku\"]"),
        game("[FEN \"Mini\"][Variant \"tori\"]"),
    ];
    let refusals = documents.map(|it| it.to_record().unwrap_err().to_string());
    insta::assert_snapshot!(refusals.join("\n"), @r"
    line 13, column 11: a record has two players, but this game has 4
    line 1, column 21: no known variant is played with these pieces on this 3x1 board
    line 1, column 21: shogi has no piece `queen`
    line 1, column 21: the start position cannot be played: White is in check from 5e, but it is not White's turn
    line 1, column 37: the variant `taikyoku` is not known
    line 1, column 37: the Variant tag does not agree with the FEN tag
    ");
}

#[test]
fn a_last_foul_survives_even_where_it_is_a_promotion_left_out() {
    let start: Position = "4k4/P8/9/9/9/9/9/9/4K4 b P 1".parse().unwrap();
    for (mv, why) in
        [("9b9a", IllegalMove::MustPromote), ("P*9e", IllegalMove::TwoPawnsOnFile { file: 9 })]
    {
        let record = round_trip(&played(start.clone(), mv));
        assert_eq!(record.foul(), Some((mv.parse().unwrap(), why)));
    }
}

#[test]
fn every_handicap_survives() {
    for handicap in Handicap::ALL {
        let start = Position::from(*handicap);
        let record = played(start.clone(), &start.legal_moves()[0].to_string());
        assert_eq!(round_trip(&record), record);
    }
}

#[test]
fn every_ending_survives() {
    for ending in [
        Outcome::win(Color::White, Reason::Time).into(),
        Outcome::win(Color::White, Reason::Resignation).into(),
        Outcome::draw(Reason::Repetition).into(),
        Ending::Win(Color::Black),
        Ending::Draw,
        Ending::WinByDefault(Color::White),
        Ending::Interrupted,
        Ending::NoMate,
        Ending::Other("封じ手 \"]".to_owned()),
    ] {
        let mut record = Record::default();
        record.edit().end(ending).unwrap();
        assert_eq!(round_trip(&record), record);
    }
}

#[test]
fn a_score_is_whites_first_and_other_words_stay_a_header() {
    let record = |result| game(&format!("[FEN Mini][Result \"{result}\"]")).to_record().unwrap();
    assert_eq!(record("1-0").winner(), Some(Color::White));
    assert_eq!(record("0-1").winner(), Some(Color::Black));
    assert_eq!(record("*").ending(), None);
    assert_eq!(round_trip(&record("adjourned")).header("Result"), Some("adjourned"));
}

#[test]
fn what_a_post_cannot_hold_is_reported() {
    let mut record: Record = "1. P-7f {Usual} (1. P-2f)".parse().unwrap();
    for (key, value) in [("FEN", "Tori"), ("two words", "x"), ("Result", "1-0"), ("Round", "2")] {
        record.set_header(key, value);
    }
    let written = record.write(Format::Forum).unwrap();
    let [fen, words, result] = ["FEN", "two words", "Result"].map(|it| Loss::Header(it.to_owned()));
    assert_eq!(written.losses(), [fen, words, result, Loss::Variations, Loss::Comments]);
    assert!(written.text().parse::<Record>().unwrap().headers().eq([("Round", "2")]));
}

#[test]
fn a_variant_of_ones_own_replays_anywhere_and_is_checked_where_it_is_known() {
    let variant = Variant::from_toml(
        r#"
        name = "queen-mini"
        base = "mini"
        start = "rbsgk/4p/5/P4/KGSBR b Qq 1"
        drops.hand = ["Q", "R", "B", "G", "S", "P"]
        pieces = [{ kind = "Q", name = "Mad Queen (2)", moves = "R B" }]
        "#,
    )
    .unwrap();
    let record = played(variant.start(), "Q*4c Q*2c 4c2c");
    let text = record.display(Format::Forum).to_string();
    let document: Document = text.parse().unwrap();
    assert_eq!(document.end().to_string(), forum::ffen(&record.positions().last().unwrap()));
    assert!(document.to_record().is_err());
    let mut reader = shogi_notation::read(text.as_bytes()).with_variant(variant.clone());
    assert_eq!(reader.next().unwrap().unwrap(), record);
}

#[test]
fn a_position_is_a_bare_board_only_if_that_says_everything() {
    let block = |variant: Variant| Document::from_position(&variant.start()).unwrap().block();
    assert_eq!([Variant::wa(), Variant::annan()].map(block), [Block::Board; 2]);
    assert_eq!([Variant::wa_drops(), Variant::checkshogi()].map(block), [Block::Game; 2]);
}

#[test]
fn a_position_that_sfen_cannot_hold_is_an_error() {
    let mut position: Position = "4k4/9/9/9/9/9/9/9/4K4 b - 999999999".parse().unwrap();
    position.play("5i5h".parse().unwrap()).unwrap();
    let is_held = position.to_string().parse::<Position>().is_ok();
    assert_eq!(Document::from_position(&position).is_ok(), is_held);
}

#[test]
fn a_piece_is_found_again_when_its_name_grows_in_lower_case() {
    let variant = Variant::from_toml(
        r#"
        name = "dotted"
        base = "mini"
        start = "rbsgk/4p/2Q2/P4/KGSBR b - 1"
        drops.hand = ["Q", "R", "B", "G", "S", "P"]
        pieces = [{ kind = "Q", name = "İmam", moves = "R" }]
        "#,
    )
    .unwrap();
    let document = Document::from_position(&variant.start()).unwrap();
    assert_eq!(document.to_record().unwrap(), Record::new(variant.start()));
}

#[test]
fn games_of_every_variant_survive_from_any_start() {
    for variant in crate::shogi_family() {
        let starts = prop_oneof![Just(variant.start()), strategies::position(variant.start())];
        let games = starts.prop_flat_map(|start| strategies::game(start, 100));
        let outcome = TestRunner::new(seeded(16)).run(&games, |game| {
            let record = Record::from(&game);
            prop_assert_eq!(&round_trip(&record), &record);
            let (end, position) = (Document::from_record(&record)?.end(), game.position());
            prop_assert_eq!(end.to_string(), forum::ffen(position));
            for color in Color::ALL {
                let held: Vec<_> = end.hand(color.into()).map(|(_, count)| count).collect();
                let expected: Vec<u32> = position.hand(color).map(|it| it.1.into()).collect();
                prop_assert_eq!(held, expected);
            }
            let again: Document = Document::from_position(position)?.to_string().parse()?;
            prop_assert_eq!(again.to_record()?, Record::new(position.clone()));
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{}: {failure}", variant.name()));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_name_survives_and_is_never_markup(
        name in r#"(\[/shogivariant\]|\[shogivarboard\]|\\u\{41\}|[\\"\[\]{}n \n])*"#,
        event in any::<String>().prop_map(|it| it.replace('\u{fffd}', "")),
    ) {
        let mut record = played(Position::new(), "7g7f");
        record.set_player(Color::White, &name);
        record.set_header("Event", &event);
        prop_assert_eq!(&round_trip(&record), &record);
        let text = record.display(Format::Forum).to_string();
        prop_assert_eq!(text.matches("shogivariant]").count(), 2);
    }
}
