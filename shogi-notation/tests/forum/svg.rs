//! Diagrams as SVG.

use shogi_core::{Color, Position, Rules};
use shogi_notation::diagram::{Diagram, PieceStyle};
use shogi_notation::forum::Document;
use shogi_variants::Variant;

use crate::{FOUR_PLAYERS, game};

const RED: &str = "#c01818";
const STYLES: [PieceStyle; 3] = [PieceStyle::Japanese, PieceStyle::Western, PieceStyle::Figurine];

fn pieces(svg: &str) -> Vec<&str> {
    svg.lines().filter(|line| line.starts_with("<g class=\"piece\"")).collect()
}

fn piece<'a>(svg: &'a str, title: &str) -> &'a str {
    pieces(svg).into_iter().find(|it| it.contains(&format!("<title>{title}</title>"))).expect(title)
}

fn assert_well_nested(svg: &str) {
    let mut open = Vec::new();
    for tag in svg.split('<').skip(1).map(|rest| rest.split_once('>').unwrap().0) {
        match tag.strip_prefix('/') {
            Some(name) => assert_eq!(open.pop(), Some(name)),
            None if tag.ends_with('/') => {}
            None => open.extend(tag.split(' ').next()),
        }
    }
    assert!(open.is_empty());
}

fn diagram(sfen: &str) -> Diagram {
    Diagram::new(&sfen.parse::<Position>().unwrap())
}

#[test]
fn every_piece_of_every_variant_is_drawn_in_every_style() {
    for start in Variant::built_in().map(|it| it.start()) {
        for style in STYLES {
            let svg = Diagram::new(&start).with_style(style).to_svg();
            assert_well_nested(&svg);
            let held = start.hand(Color::Black).chain(start.hand(Color::White)).count();
            assert_eq!(pieces(&svg).len(), start.pieces().count() + held);
            assert!(
                !svg.contains(RED) || start.variant_name() == "xiangqi",
                "{} starts with no piece turned over",
                start.variant_name()
            );
            assert!(!svg.contains("href") && !svg.contains("NaN"));
        }
    }
}

#[test]
fn only_promoted_pieces_are_red() {
    for style in STYLES {
        let svg = diagram("4k4/9/4+P4/9/9/9/9/9/4K4 b -").with_style(style).to_svg();
        assert!(piece(&svg, "Black tokin").contains(RED));
        assert!(!piece(&svg, "Black king").contains(RED));
    }
}

#[test]
fn pieces_point_at_the_opponent_from_either_viewpoint() {
    for (viewpoint, black, white) in [(Color::Black, 0, 180), (Color::White, 180, 0)] {
        let svg = diagram("4k4/9/9/9/9/9/9/9/4K4 b Gs").with_viewpoint(viewpoint).to_svg();
        for (title, angle) in [
            ("Black king", black),
            ("Black gold general", black),
            ("White king", white),
            ("White silver general", white),
        ] {
            assert!(piece(&svg, title).contains(&format!("rotate({angle})")), "{title}");
        }
    }
}

#[test]
fn a_hand_shows_each_kind_once_with_its_count() {
    let svg = diagram("4k4/9/9/9/9/9/9/9/4K4 b G17P").to_svg();
    assert_eq!(pieces(&svg).len(), 4);
    assert!(svg.contains(">17</text>"));
}

#[test]
fn the_last_move_marks_each_square_that_it_touched() {
    let marks = |mv: &str| {
        let svg =
            Diagram::new(&Variant::chu().start()).with_last_move(mv.parse().unwrap()).to_svg();
        svg.matches("last-move").count()
    };
    assert_eq!(["P*5e", "7j7h", "7j7h7g", "7j7h7j", "20a20b"].map(marks), [1, 2, 3, 2, 0]);
}

#[test]
fn a_figurine_has_a_dot_for_a_step_a_ring_for_a_jump_and_an_arrow_for_a_slide() {
    let svg = Diagram::new(&Variant::tori().start()).with_style(PieceStyle::Figurine).to_svg();
    let marks = |title| {
        ["<circle", "fill=\"none\"", "M0-5.5V"].map(|it| piece(&svg, title).matches(it).count())
    };
    assert_eq!(marks("Black crane"), [6, 0, 0]);
    assert_eq!(marks("Black pheasant"), [3, 1, 0]);
    assert_eq!(marks("Black left quail"), [1, 0, 2]);
}

#[test]
fn names_from_the_input_stay_text() {
    let document = game(r#"[FEN "(b<script>&x)K"][Black "</text><a b='c'>\u{1}\u{ffff}"]"#);
    for style in STYLES {
        let svg = document.start().diagram().with_style(style).to_svg();
        assert_well_nested(&svg);
        assert!(
            svg.contains("&lt;/text&gt;&lt;a b=&#39;c&#39;&gt;")
                && svg.contains("&lt;script&gt;&amp;x")
        );
        assert!(!svg.contains("<script") && !svg.contains(['\u{1}', '\u{ffff}']));
    }
}

#[test]
fn a_document_is_drawn_in_its_own_style_with_each_side_facing_its_way() {
    let svg = FOUR_PLAYERS.parse::<Document>().unwrap().end().diagram().to_svg();
    assert_well_nested(&svg);
    assert!(piece(&svg, "Green king").contains("rotate(90)"));
    assert!(piece(&svg, "Red king").contains("rotate(270)"));
    assert!(piece(&svg, "Black dragon king").contains(">龍</text>"));
}

#[test]
fn a_name_that_two_faces_share_is_the_promoted_face_after_a_promotion() {
    let svg = game("[FEN \"Chu\"] i1d1=(bgoldgeneral)").end().diagram().to_svg();
    assert_eq!(svg.matches(RED).count(), 1);
}
