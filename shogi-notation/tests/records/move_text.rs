//! Japanese, CSA and XBoard text for moves and positions.

use proptest::prelude::{Strategy, prop_assert_eq, proptest};
use proptest::sample::select;
use shogi_core::{Move, Position, Rules, Strictness, strategies};
use shogi_notation::xboard::{self, Coordinates, San};
use shogi_notation::{Csa, Japanese, ResolveError};
use shogi_variants::{AnyPosition, Variant};

use crate::seeded;

fn position(board: &str) -> Position {
    board.parse().unwrap()
}

fn mv(usi: &str) -> Move {
    usi.parse().unwrap()
}

#[test]
fn japanese_uses_the_fewest_marks_in_their_order() {
    for (sfen, usi, text) in [
        ("9/9/9/9/3G5/5G3/9/9/9 b -", "6e5e", "▲５五金寄"),
        ("9/9/9/9/9/3GGG3/9/9/9 b -", "6f5e", "▲５五金左"),
        ("9/9/9/9/9/3GGG3/9/9/9 b -", "5f5e", "▲５五金直"),
        ("9/9/9/3ggg3/9/9/9/9/9 w -", "6d5e", "△５五金右"),
        ("9/9/9/3S1S3/9/3S1S3/9/9/9 b -", "6f5e", "▲５五銀左上"),
        ("9/9/9/3S1S3/9/3S1S3/9/9/9 b -", "4d5e", "▲５五銀右引"),
        ("9/9/9/3S5/9/3S1S3/9/9/9 b -", "4f5e", "▲５五銀右"),
        ("9/9/9/9/9/4+R+R3/9/9/9 b -", "5f5e", "▲５五龍左"),
        ("9/9/9/9/9/4+P+P3/9/9/9 b -", "5f5e", "▲５五と直"),
        ("9/9/9/9/3N1N3/9/9/9/9 b -", "4e5c", "▲５三桂右不成"),
        ("9/9/9/9/9/4G4/9/9/9 b G", "G*5e", "▲５五金打"),
        ("9/9/9/9/9/4G4/9/9/9 b G", "G*1a", "▲１一金"),
        ("9/4P4/9/9/9/9/9/9/9 b -", "5b5a+", "▲５一歩成"),
        ("4k4/4r4/9/9/9/9/9/2G1G4/4K4 b -", "7h6h", "▲６八金左"),
    ] {
        let position = position(sfen);
        assert_eq!(Japanese::from_move(&position, mv(usi)).unwrap().to_string(), text);
        assert_eq!(text.parse::<Japanese>().unwrap().to_move(&position), Ok(mv(usi)));
    }
}

#[test]
fn japanese_reads_the_spellings_of_print() {
    let position = position("9/9/4p4/4S4/9/9/9/9/9 b -");
    for text in
        ["53銀生", "☗５３銀不成", "５三同銀不成", "同　銀", "仝銀直", "５三銀上", "５三銀(54)"]
    {
        let found = text.parse::<Japanese>().unwrap().to_move_after(&position, Some(mv("5b5c")));
        assert_eq!(found, Ok(mv("5d5c")), "{text}");
    }
    assert_eq!(
        "７六".parse::<Japanese>().unwrap_err().to_string(),
        "expected a piece at character 3"
    );
}

#[test]
fn an_ambiguous_move_lists_its_candidates() {
    let japanese = "５八金".parse::<Japanese>().unwrap().to_move(&Position::new());
    let san = "Ge2".parse::<San>().unwrap().to_move(&Position::new());
    for (found, expected) in [(japanese, ["▲５八金右", "▲５八金左"]), (san, ["Gde2", "Gfe2"])]
    {
        let Err(ResolveError::Ambiguous { mut spellings, .. }) = found else { panic!("{found:?}") };
        spellings.sort();
        assert_eq!(spellings, expected);
    }
}

#[test]
fn san_follows_chess_but_for_its_plus() {
    let position = position("4k4/9/4p2S1/4P4/9/9/G8/9/G8 b P");
    for (usi, text) in [("5d5c+", "exe7+"), ("2c2b", "Sh8="), ("9i9h", "G1a2"), ("P*1e", "P@i5")] {
        assert_eq!(San::from_move(&position, mv(usi)).unwrap().to_string(), text);
    }
    assert_eq!("Pxe7".parse::<San>().unwrap().to_move(&position), Ok(mv("5d5c")));
    let mate = San::from_move(&self::position("4k4/9/4P4/9/9/9/9/9/9 b G"), mv("G*5b"));
    assert_eq!(mate.unwrap().to_string(), "G@e8#");
}

#[test]
fn a_lion_moves_in_two_legs_or_passes() {
    let position =
        Variant::chu().position("k11/12/12/12/12/6p5/5N6/12/12/12/12/11K b - 1").unwrap();
    assert_eq!(Coordinates::from_move(&position, mv("7g6f7g")).unwrap().to_string(), "f6g7,g7f6");
    assert_eq!(San::from_move(&position, mv("7g6f7g")).unwrap().to_string(), "Nf6xg7-f6");
    let pass = "@@@@".parse::<Coordinates>().unwrap().to_move(&position).unwrap();
    assert_eq!(pass.origin(), Some(pass.destination()));
}

#[test]
fn fen_may_lack_its_brackets_or_counters() {
    for (rest, sfen) in [
        ("[PPb] w 0 3", "b 2Pb 5"),
        (" [PPb] b - - 0 3", "w 2Pb 6"),
        (" b 0 1", "w - 1"),
        ("[] w", "b - 1"),
    ] {
        let setup = xboard::read_fen(&format!("4k4/9/9/9/9/9/9/9/4K4{rest}")).unwrap();
        assert_eq!(setup.to_string(), format!("4k4/9/9/9/9/9/9/9/4K4 {sfen}"));
    }
}

#[test]
fn a_fen_counter_past_the_limit_of_sfen_is_refused() {
    let read = |pair| xboard::read_fen(&format!("4k4/9/9/9/9/9/9/9/4K4[-] w 0 {pair}"));
    assert_eq!(read("500000000").unwrap().move_number, 999_999_999);
    for pair in ["500000001", "99999999999999999999999"] {
        assert_eq!(read(pair).unwrap_err().expected(), "a move number");
    }
}

fn any_position() -> impl Strategy<Value = AnyPosition> {
    let starts: Vec<_> = Variant::built_in().map(|variant| variant.start()).collect();
    select(starts).prop_flat_map(strategies::constructed_position)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_move_of_shogi_comes_back_from_japanese_and_csa(position in strategies::position(Position::new())) {
        for mv in position.legal_moves() {
            let japanese = Japanese::from_move(&position, mv)?.to_string();
            prop_assert_eq!(japanese.contains('('), false);
            prop_assert_eq!(japanese.parse::<Japanese>()?.to_move(&position)?, mv);
            prop_assert_eq!(Csa::from_move(&position, mv)?.to_string().parse::<Csa>()?.to_move(&position)?, mv);
        }
    }

    #[test]
    fn every_move_and_position_of_any_variant_comes_back_from_xboard(position in any_position()) {
        let (fen, is_shogi) = (xboard::write_fen(&position), !position.is_chess_family());
        let setup = if is_shogi { xboard::read_fen(&fen) } else { position.variant().read_fen(&fen) }?;
        prop_assert_eq!(&position.with_setup(&setup, Strictness::Strict)?, &position);
        for mv in position.legal_moves() {
            prop_assert_eq!(San::from_move(&position, mv)?.to_string().parse::<San>()?.to_move(&position)?, mv);
            let text = Coordinates::from_move(&position, mv)?.to_string();
            prop_assert_eq!(text.parse::<Coordinates>()?.to_move(&position)?, mv);
        }
    }
}
