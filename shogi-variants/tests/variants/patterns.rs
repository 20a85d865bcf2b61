//! Betza notation, and how pieces describe themselves.

use shogi_core::Rules;
use shogi_variants::{Gait, MovePattern, Variant};

use crate::sorted;

fn pattern(betza: &str) -> MovePattern {
    betza.parse().unwrap()
}

fn described(variant: &Variant, spelling: &str) -> String {
    variant.piece(spelling.parse().unwrap()).unwrap().to_string()
}

#[test]
fn prefixes_pick_directions_as_the_owner_sees_them() {
    let cases: [(&str, &[(i8, i8)]); 12] = [
        ("fW", &[(0, 1)]),
        ("flW", &[(-1, 0), (0, 1)]),
        ("sD", &[(-2, 0), (2, 0)]),
        ("bF", &[(-1, -1), (1, -1)]),
        ("brF", &[(1, -1)]),
        ("flbrA", &[(-2, 2), (2, -2)]),
        ("fK", &[(-1, 1), (0, 1), (1, 1)]),
        ("ffN", &[(-1, 2), (1, 2)]),
        ("fsN", &[(-2, 1), (2, 1)]),
        ("rfN", &[(1, 2)]),
        ("bhC", &[(-3, -1), (-1, -3), (1, -3), (3, -1)]),
        ("ffbbZ", &[(-2, -3), (-2, 3), (2, -3), (2, 3)]),
    ];
    for (betza, offsets) in cases {
        assert_eq!(sorted(pattern(betza).strides().map(|it| (it.right, it.forward))), offsets);
    }
}

#[test]
fn spellings_of_one_move_are_equal() {
    for (one, other) in [
        ("FfW", " F  fW "),
        ("Q", "RB"),
        ("WW", "R"),
        ("W0", "R"),
        ("R2", "W2"),
        ("fN", "ffN"),
        ("R W", "R"),
        ("NN", "N0"),
        ("fmW", "mfW"),
        ("mcR", "R"),
    ] {
        assert_eq!(pattern(one), pattern(other), "{one}");
    }
}

#[test]
fn notation_that_cannot_be_played_is_refused_at_its_place() {
    for (betza, offset) in [
        ("", 0),
        ("f", 1),
        ("W nfW", 4),
        ("pW", 1),
        ("gD", 1),
        ("pgR", 0),
        ("mK!", 0),
        ("cL", 0),
        ("W X", 2),
        ("RR", 1),
        ("L2", 1),
        ("D!", 1),
        ("R!", 1),
        ("W26", 1),
        ("W99999999999999999999", 1),
        ("fL", 0),
        ("fhW", 0),
        ("W 歩", 2),
    ] {
        assert_eq!(betza.parse::<MovePattern>().unwrap_err().offset(), offset, "{betza}");
    }
}

#[test]
fn a_lion_marks_the_24_squares_around_it() {
    let gaits: Vec<Gait> = pattern("L").strides().map(|stride| stride.gait).collect();
    assert_eq!(gaits, [Gait::Lion; 24]);
}

#[test]
fn a_piece_draws_its_own_moves() {
    let eagle = r"eagle (鵰, +Fa)
\ . . . . . /
. \ . . . / .
. . \ o / . .
. . o @ o . .
. . o | o . .
. o . | . o .
. . . | . . .";
    assert_eq!(described(&Variant::tori(), "+F"), eagle);
    let falcon = r"horned falcon (角鷹, +DH)
\ . . . . . /
. \ . L . / .
. . \ L / . .
- - - @ - - -
. . / | \ . .
. / . | . \ .
/ . . | . . \";
    assert_eq!(described(&Variant::chu(), "+H"), falcon);
}

#[test]
fn a_diagram_shows_each_condition_as_its_letter() {
    assert_eq!(pattern("mfW cfF").to_string(), "c m c\n. @ .\n. . .");
    let cannon = ". . p . .\n. . m . .\np m @ m p\n. . m . .\n. . p . .";
    assert_eq!(pattern("mR cpR").to_string(), cannon);
    assert_eq!(pattern("NN").to_string().matches('*').count(), 16);
}

#[test]
fn every_built_in_piece_has_a_symbol_of_one_character_that_tells_its_moves() {
    for variant in Variant::built_in() {
        for piece in variant.pieces() {
            let symbol = piece.names().symbol;
            assert_eq!(symbol.chars().count(), 1, "{variant} {}", piece.kind());
            let mut alike = variant.pieces().filter(|other| other.names().symbol == symbol);
            assert!(alike.all(|other| other.pattern() == piece.pattern()), "{variant} {symbol}");
            assert_eq!(variant.start().names(piece.kind()), Some(piece.names()));
        }
    }
}

#[test]
fn a_piece_knows_what_it_becomes_in_hand() {
    let held = |variant: Variant, spelling: &str| {
        variant.piece(spelling.parse().unwrap()).unwrap().held_as().map(|kind| kind.to_string())
    };
    assert_eq!(held(Variant::shogi(), "+R").as_deref(), Some("R"));
    assert_eq!(held(Variant::kyoto(), "R").as_deref(), Some("P"));
    assert_eq!(held(Variant::dobutsu(), "K"), None);
    assert_eq!(held(Variant::chu(), "P"), None);
}
