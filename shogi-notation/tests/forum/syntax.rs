//! Finding blocks, reading tags, boards and turns, and writing them back.

use proptest::collection::vec;
use proptest::prelude::{Strategy, any, proptest};
use proptest::sample::{Index, select};
use proptest::{prop_assert, prop_assert_eq};
use shogi_core::{Rules, Size};
use shogi_notation::forum::{self, Block, Document, Part, PieceRef, Side};
use shogi_variants::Variant;

use crate::{FOUR_PLAYERS, game, seeded, square};

#[test]
fn blocks_are_found_anywhere_in_a_post_and_in_any_case() {
    let post = "\u{feff}[quote]So [b]then[/b]:[SHOGIVARIANT][fen \"mini\"]e1d1[/ShogiVariant][/quote]\r\n\
                and 盤 [shogiVarBoard] k1/1K [/shogivarboard] or [shogivariant][FEN \"TORI\"][/shogivariant].";
    let documents: Vec<_> = forum::read(post).map(Result::unwrap).collect();
    let shapes: Vec<_> = documents.iter().map(|it| (it.block(), it.turns().len())).collect();
    assert_eq!(shapes, [(Block::Game, 1), (Block::Board, 0), (Block::Game, 0)]);
    assert_eq!(documents[1].to_string(), "[shogivarboard]k1/1K[/shogivarboard]");
}

#[test]
fn every_preset_starts_its_variant() {
    for (preset, variant) in [
        ("Micro", Variant::micro()),
        ("Mini", Variant::mini()),
        ("Tori", Variant::tori()),
        ("Modernshogi", Variant::shogi()),
        ("Wa", Variant::wa()),
        ("Chu", Variant::chu()),
        ("Chushogi", Variant::chu()),
        ("Dai", Variant::dai()),
    ] {
        assert_eq!(game(&format!("[FEN \"{preset}\"]")).start().position(), Some(&variant.start()));
    }
}

#[test]
fn use_drops_changes_the_rules_of_wa_alone() {
    let rules = |body| game(body).start().position().unwrap().variant_name().to_owned();
    assert_eq!(rules("[FEN \"Wa\"][UseDrops]"), "wa-drops");
    assert_eq!(rules("[FEN \"Chu\"][UseDrops]"), "chu");
    assert_eq!(rules("[FEN \"Modernshogi\"]"), "shogi");
}

#[test]
fn the_ffen_of_a_start_position_is_recognised_as_its_variant() {
    // Two have the board of another variant.
    for variant in
        crate::shogi_family().filter(|it| !matches!(it.name(), "checkshogi" | "gorogoro-plus"))
    {
        let start = variant.start();
        let drops = if start.hand_kinds().is_empty() { "" } else { "[UseDrops]" };
        let document = game(&format!("[FEN \"{}\"]{drops}", forum::ffen(&start)));
        assert_eq!(document.start().position(), Some(&start));
    }
}

#[test]
fn bare_letters_are_blacks_in_lower_case() {
    let post = "[shogivarboard]RB(wsilvergeneral180)(wgoldgeneral180)K/4P/5/p..../\
                k(bgoldgeneral)(bsilvergeneral)br[/shogivarboard]";
    let document: Document = post.parse().unwrap();
    assert_eq!(document.start().position(), Some(&Variant::mini().start()));
}

#[test]
fn ffen_holds_five_colours_rotations_and_holes() {
    let document = game("[FEN \"(bking)(wox180)-/(gox90)(rox-90)(nStone Lantern405)/\"]");
    let board = document.start();
    let pieces: Vec<_> =
        board.pieces().map(|(_, it)| (it.side(), it.name(), it.rotation())).collect();
    assert_eq!(
        pieces,
        [
            (Side::Black, "king", None),
            (Side::White, "ox", Some(180)),
            (Side::Green, "ox", Some(90)),
            (Side::Red, "ox", Some(270)),
            (Side::Neutral, "Stone Lantern", Some(45)),
        ]
    );
    assert!(!board.has_square(square("a1")) && board.has_square(square("b1")));
}

#[test]
fn the_largest_board_has_ranks_x_and_z_and_two_digit_files() {
    let document = game(&format!("[FEN \"k25{}\"] a26x10 x10z26 xz26", "/26".repeat(25)));
    assert_eq!(document.start().size(), Size::new(26, 26).unwrap());
    assert_eq!(document.board_after(1).unwrap().piece_at(square("x10")).unwrap().name(), "king");
    assert_eq!(document.end().pieces().count(), 0);
}

#[test]
fn tags_are_kept_in_order_known_or_not() {
    let document =
        game(r#"[Event "a \"b\" c:\d"] [FEN Mini] [usedrops] [Mood "[/shogivariant]"] [棋戦 ""]"#);
    let tags: Vec<_> = document.tags().iter().map(|it| (it.name(), it.value())).collect();
    assert_eq!(
        tags,
        [
            ("Event", Some(r#"a "b" c:\d"#)),
            ("FEN", Some("Mini")),
            ("usedrops", None),
            ("Mood", Some("[/shogivariant]")),
            ("棋戦", Some("")),
        ]
    );
    assert_eq!((document.tag("UseDrops"), document.tag("Site")), (Some(""), None));
    assert_eq!(document.to_string().matches("[/shogivariant]").count(), 1);
}

#[test]
fn a_plus_belongs_to_an_alias_only_at_the_start_of_a_piece() {
    let document = game("[FEN \"Modernshogi\"] h8b2=+Bx=B++P@e5+-a1{a [b]sly[/b] one} g7f7");
    let alias = |name: &str| PieceRef::Alias(name.to_owned());
    let (from, to) = (square("h8"), square("b2"));
    assert_eq!(
        document.turns()[0].parts(),
        [
            Part::Move { from, to, becomes: Some(alias("+B")), to_hand: Some(alias("B")) },
            Part::Place { piece: alias("+P"), to: square("e5") },
            Part::Remove { from: square("a1") },
        ]
    );
    let labels: Vec<_> = document.turns().iter().map(forum::Turn::label).collect();
    assert_eq!(labels, ["a [b]sly[/b] one", "g7f7"]);
}

#[test]
fn the_three_drop_signs_and_the_two_removal_signs_mean_the_same() {
    let written = |turns| game(&format!("[FEN \"Mini\"] {turns}"));
    assert_eq!(written("P@c3 xc3"), written("P*c3 -c3"));
    assert_eq!(written("P'c3 xc3"), written("P*c3 -c3"));
}

#[test]
fn aliases_override_abbreviations_and_may_stand_in_ffen() {
    let document =
        game("[Aliases P=(gox90),fox=(wfox)\n x=(nrock)][FEN \"Pfox1/3\"] P*b1 x@b2 a3b3=fox");
    assert_eq!(document.start().to_string(), "P(wfox180)1/3");
    assert_eq!(document.end().to_string(), "1(wfox180)1/(wfox180)(nrock)(gox90)");
}

#[test]
fn a_written_document_reads_back_the_same() {
    let document: Document = FOUR_PLAYERS.parse().unwrap();
    let again: Document = document.to_string().parse().unwrap();
    assert_eq!(again, document);
    assert_eq!(again.end().to_string(), document.end().to_string());
}

#[test]
fn any_spaces_inside_a_pieces_name_are_one() {
    for space in [" ", "   ", "\u{a0}", "\u{feff}"] {
        let post = format!("[shogivariant][FEN \"k2/(bold{space}ox)2\"][/shogivariant]");
        let document: Document = post.parse().unwrap();
        assert!(document.end().to_string().contains("(bold ox)"), "{}", document.end());
    }
}

/// A sound post with a few of the characters that matter put in or taken out.
fn damaged_post() -> impl Strategy<Value = String> {
    let sound = r#"[shogivariant][Aliases ox=(gox90),+a=(b+)][FEN "k-(wlion180)/ox.P/3"][Players "3"]
[Black "a\"\u{1}é"] a3b2=+ax=(bpawn){x y} ox@c1+xc1 (rpawn270)'c2 [/shogivariant][shogivarboard]Mini[/shogivarboard]"#;
    let characters: Vec<char> =
        "[](){}\"\\/=+x-.,@* \n\r\t019abkK獅\u{0}\u{a0}\u{feff}".chars().collect();
    vec((any::<Index>(), proptest::option::of(select(characters))), 0..4).prop_map(|edits| {
        let mut post: Vec<char> = sound.chars().collect();
        for (place, character) in edits {
            match character {
                Some(character) => post.insert(place.index(post.len()), character),
                None => drop(post.remove(place.index(post.len()))),
            }
        }
        post.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_gives_a_placed_error_or_a_document_that_reads_back(post in damaged_post()) {
        for document in forum::read(&post) {
            match document {
                Ok(document) => {
                    let again: Document = document.to_string().parse()?;
                    prop_assert_eq!(again.end().to_string(), document.end().to_string());
                    prop_assert_eq!(again, document);
                }
                Err(error) => prop_assert!(error.line() <= post.split(['\n', '\r']).count()),
            }
        }
    }
}
