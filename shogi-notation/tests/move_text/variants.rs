//! Western spellings in the variants.

use shogi_core::Game;
use shogi_notation::PlayText;
use shogi_notation::sfen::PositionLine;
use shogi_notation::western::{Style, Western};
use shogi_variants::{AnyPosition, Variant};

/// Black's lion on 8f stands beside pawns on 9e and 10d.
const LION: &str = "k11/12/12/2p9/3p8/4N7/12/12/12/12/12/11K b - 1";

fn game(variant: &Variant, line: &str) -> Game<AnyPosition> {
    line.parse::<PositionLine>().unwrap().to_game(&variant.start()).unwrap()
}

fn read(variant: &Variant, line: &str, text: &str) -> String {
    game(variant, line).play_text(text).map_or_else(|why| why.to_string(), |mv| mv.to_string())
}

fn assert_spelt(variant: &Variant, line: &str, usi: &str, text: &str) {
    let game = game(variant, line);
    let western = Western::from_move(game.position(), usi.parse().unwrap(), Style::Hodges);
    assert_eq!(western.unwrap().to_string(), text);
    assert_eq!(read(variant, line, text), usi);
}

#[test]
fn a_piece_goes_by_its_abbreviation_and_not_its_sfen_letter() {
    assert_spelt(&Variant::tori(), "3k3/7/7/7/7/7/3K3 b S 1", "S*5d", "Sw*5d");
    assert_spelt(&Variant::tori(), "3k3/7/7/7/7/7/3K3 b S 1", "4g4f", "Ph-4f");
    assert_spelt(&Variant::micro(), "k3/4/4/4/3K b R 1", "+R*2c", "G*2c");
    assert_spelt(&Variant::dobutsu(), "startpos", "2c2b", "Cx2b");
    assert_spelt(&Variant::kyoto(), "startpos", "1e1d+", "P-1d+");
}

#[test]
fn a_typed_drop_may_have_the_usi_letter() {
    assert_eq!(read(&Variant::tori(), "3k3/7/7/7/7/7/3K3 b S 1", "S*5d"), "S*5d");
    assert_eq!(read(&Variant::micro(), "k3/4/4/4/3K b R 1", "+R*2c"), "+R*2c");
}

#[test]
fn a_lion_move_shows_each_leg() {
    for (usi, text) in [
        ("8f9e", "Lnx9e"),
        ("8f10d", "Lnx10d"),
        ("8f9e9f", "Lnx9e-9f"),
        ("8f9e10d", "Lnx9ex10d"),
        ("8f9f9e", "Ln-9fx9e"),
        ("8f9e8f", "Lnx!9e"),
        ("8f8g8f", "Ln-8g-8f"),
    ] {
        assert_spelt(&Variant::chu(), LION, usi, text);
    }
}

#[test]
fn igui_and_a_pass_have_other_spellings() {
    for text in ["Lnx9e-8f", "Ln!9e", "Ln8fx!9e", "Lnx!9e!"] {
        assert_eq!(read(&Variant::chu(), LION, text), "8f9e8f");
    }
    let pass = read(&Variant::chu(), LION, "pass");
    assert!(pass.starts_with("8f") && pass.ends_with("8f") && pass != "8f9e8f", "{pass}");
}

#[test]
fn the_board_decides_where_the_parts_divide() {
    let chu = Variant::chu();
    let line = "kg10/12/12/12/12/12/1G10/5X3P2/12/12/12/3O7K b - 1";
    assert_eq!(read(&chu, line, "G12g"), "11g12g");
    assert_eq!(read(&chu, line, "G1112g"), "11g12g");
    assert_eq!(read(&chu, line, "G11-10g"), "11g10g");
    assert_eq!(read(&chu, line, "Ph-7g"), "7h7g");
    assert_eq!(read(&chu, line, "P3h-3g"), "3h3g");
    assert_eq!(read(&chu, line, "Ky-9j"), "9l9j");
}

#[test]
fn a_large_board_has_letters_for_ranks_in_every_style() {
    let start = Variant::chu().start();
    let write = |style| Western::from_move(&start, "12i12h".parse().unwrap(), style).unwrap();
    assert_eq!(write(Style::Hosking).to_string(), "P-12h");
    assert_eq!(write(Style::LongNumeric).to_string(), "P12i-12h");
}

#[test]
fn a_line_keeps_the_variants_order_of_hands_and_its_lion_square() {
    for (variant, line) in [
        (Variant::tori(), "position sfen 3k3/7/7/7/7/7/3K3 b FCLRPS 1"),
        (Variant::chu(), "position sfen k11/12/12/12/12/12/12/12/12/4r7/1N10/11K b 8j 1"),
    ] {
        assert_eq!(PositionLine::from(&game(&variant, line)).to_string(), line);
    }
}
