//! Japanese and CSA move text in the variants.

use proptest::prelude::{prop_assert_eq, proptest};
use proptest::test_runner::{Config, RngSeed};
use shogi_core::{Rules, strategies};
use shogi_notation::{Csa, Japanese, Notation, read_move};
use shogi_variants::{AnyPosition, Variant};

const LIONS: &str = "11k/12/12/12/5p6/5N1+O4/12/12/12/12/12/K10R b - 1";

fn position(variant: &str, sfen: &str) -> AnyPosition {
    let variant: Variant = variant.parse().unwrap();
    if sfen.is_empty() { variant.start() } else { variant.position(sfen).unwrap() }
}

fn read(position: &AnyPosition, text: &str) -> String {
    read_move(text, position, None).map_or_else(|why| why.to_string(), |mv| mv.to_string())
}

#[test]
fn a_piece_goes_by_the_variants_own_name() {
    for (variant, sfen, usi, text) in [
        ("tori", "", "3d3c", "▲３三燕"),
        ("tori", "3k3/7/7/7/7/7/L2K3 b - 1", "7g7d", "▲７四左鶉"),
        ("dobutsu", "", "2c2b", "▲２二ひよこ"),
        ("micro", "", "4e4d", "▲４四銀"),
        ("wa", "k10/11/11/11/11/11/11/11/11/1F9/10K b - 1", "10j10i", "▲10九飛鷹"),
        ("chu", "", "12i12h", "▲12八歩"),
        ("chu", LIONS, "1l1k", "▲１十一飛"),
        ("chu", LIONS, "7f6g", "▲６七獅子左"),
        ("chu", LIONS, "7f7e8d", "▲７五・８四獅子"),
        ("chu", LIONS, "7f7e7f", "▲７五獅子居喰い"),
        ("chu", LIONS, "5f6f5f", "▲６六獅子右じっと"),
    ] {
        let position = position(variant, sfen);
        assert_eq!(Japanese::from_move(&position, usi.parse().unwrap()).unwrap().to_string(), text);
        assert_eq!(read(&position, text), usi);
    }
}

#[test]
fn other_names_and_shorter_forms_are_read() {
    let bishops = "1k7/9/6B2/9/9/9/6B2/9/8K b - 1";
    for (variant, sfen, text, usi) in [
        ("shogi", "", "７六歩兵", "7g7f"),
        ("shogi", "", "５八王将", "5i5h"),
        ("shogi", bishops, "５五角行", "3g5e"),
        ("shogi", bishops, "１一角行成", "3c1a+"),
        ("shogi", bishops, "２四角行", "3c2d"),
        ("dobutsu", "", "２二歩", "2c2b"),
        ("dobutsu", "", "+2322FU", "2c2b"),
        ("kyoto", "", "１四歩", "1e1d+"),
        ("kyoto", "4k/5/5/5/K3P b P 1", "１四歩", "1e1d+"),
        ("micro", "", "+4544GI", "4e4d"),
        ("chu", LIONS, "７五居食い", "7f7e7f"),
        ("chu", LIONS, "６七成獅", "5f6g"),
        ("chu", LIONS, "６七獅（←7六）", "7f6g"),
        ("chu", LIONS, "1十一飛車(１十二)", "1l1k"),
    ] {
        assert_eq!(read(&position(variant, sfen), text), usi, "{text}");
    }
    let lions = position("chu", LIONS);
    let pass = read_move("じっと", &lions, None).unwrap();
    assert!(pass.origin() == Some(pass.destination()) && !lions.is_capture(pass));
}

#[test]
fn a_name_never_moves_another_piece_with_the_same_sfen_letter() {
    let tori = position("tori", "3k3/7/7/7/2P4/7/3K3 b P 1");
    let chu = position("chu", LIONS);
    for (position, text, piece) in [
        (&tori, "５三歩", "歩"),
        (&tori, "５三歩(55)", "歩"),
        (&tori, "５三歩打", "歩"),
        (&tori, "+5553FU", "FU"),
        (&tori, "+0053FU", "FU"),
        (&chu, "７五桂", "桂"),
        (&chu, "+7675KE", "KE"),
    ] {
        assert_eq!(read(position, text), format!("this game has no piece {piece}"));
    }
    assert!(Csa::from_move(&tori, "5e5c".parse().unwrap()).is_err());
}

/// Names that are missing, shared, too long, or that look like a square or a mark.
fn awkward_variant() -> Variant {
    Variant::from_toml(
        r#"name = "awkward"
        base = "mini"
        start = "rbsgk/qz2p/5/P2ZQ/KGSBR b - 1"
        drops.hand = ["R", "B", "G", "S", "P", "Q", "Z"]
        pieces = [
          { kind = "R", kanji = "十字" },
          { kind = "B", kanji = "天下" },
          { kind = "G", kanji = "歩兵" },
          { kind = "Q", name = "queen", moves = "Q" },
          { kind = "Z", name = "zebra", kanji = "とてもながいなまえのしまうま", moves = "L" },
        ]"#,
    )
    .unwrap()
}

#[test]
fn every_legal_move_of_every_variant_survives_japanese() {
    let config = Config {
        cases: 3,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    };
    for variant in Variant::built_in().chain([awkward_variant()]) {
        proptest!(config.clone(), |(game in strategies::game(variant.start(), 120))| {
            let (position, previous) = (game.position(), game.moves().last().copied());
            for mv in position.legal_moves().into_iter().filter(|it| it.promotion_choice().is_none()) {
                let text = Notation::Japanese.spell(position, mv, previous)?;
                prop_assert_eq!(read_move(&text, position, previous), Ok(mv), "{}: {}", position, text);
            }
        });
    }
}
