//! A lone FEN, links to lishogi, and USEN.

use shogi_core::{Position, Rules};
use shogi_notation::sfen::PositionLine;
use shogi_notation::{Format, Loss};

use crate::{ending, error, line_of, losses, record, shown};

const PROBLEM: &str = "4k4/9/4+P4/9/9/9/9/9/4K4 b G 1";

#[test]
fn a_position_can_be_a_fen_or_a_link() {
    for text in [
        "4k4/9/4+P4/9/9/9/9/9/4K4[G] w 0 1",
        "4k4/9/4+P4/9/9/9/9/9/4K4 [G] w - - 0 1",
        "https://lishogi.org/analysis/4k4/9/4+P4/9/9/9/9/9/4K4_b_G_1",
        "lishogi.org/editor/standard/4k4/9/4%2BP4/9/9/9/9/9/4K4%20b%20G%201?orientation=gote",
        "https://play.mogproject.com/?u=4k4_9_4zP4_9_9_9_9_9_4K4.b.G%7E0..",
    ] {
        assert_eq!(record(text).start().to_string(), PROBLEM, "{text}");
        let line: PositionLine = text.parse().unwrap();
        assert_eq!(line.start(&Position::new()).unwrap().to_string(), PROBLEM, "{text}");
    }
    assert_eq!(
        record("4k4/9/9/9/9/9/9/9/4K4 b - 0 1").start().to_string(),
        "4k4/9/9/9/9/9/9/9/4K4 w - 1"
    );
}

#[test]
fn a_link_carries_its_variant_and_its_moves() {
    let link = "https://lishogi.org/analysis/minishogi/rbsgk/4p/5/P4/KGSBR_b_-_1?moves=2e3d_1b1c";
    let game = record(&format!("Look at {link}#2"));
    assert_eq!((game.start().variant_name(), &*line_of(&game)), ("mini", "2e3d 1b1c"));
    assert_eq!(shown(&game, Format::Lishogi), link);
    assert!(shown(&record("P-7f P-3d Bx2b+"), Format::Lishogi).ends_with("_8h2b%2B"));

    let other = "https://lishogi.org/analysis/checkshogi";
    assert_eq!(record(other).start().variant_name(), "checkshogi");
    let why = other.parse::<PositionLine>().unwrap().start(&Position::new()).unwrap_err();
    assert_eq!(why.code(), "other-variant");
}

/// The texts are those of tsshogi 2.2.0.
#[test]
fn usen_has_the_moves_the_variations_and_the_ending() {
    for (psn, usen) in [
        ("1. P-7f P-3d 2. Bx2b+ Sx2b 3. B*4e {resign}", "~0.7ku2jm8rl09kbxo.r"),
        ("1. P-7f P-3d (1... P-8d 2. P-2f (2. S-6h)) 2. P-6f", "~0.7ku2jm7ga.~1.36e6y2.~2.9us."),
    ] {
        assert_eq!(shown(&record(psn), Format::Usen), usen);
        assert_eq!(shown(&record(usen), Format::Psn), shown(&record(psn), Format::Psn));
    }
    assert!(error("~0.7ku2j.").ends_with("expected a move in USEN"));
    assert!(error("~0.7ku.~5.2jm.").contains("no move here"));
}

#[test]
fn usen_never_names_the_other_winner() {
    let out_of_turn = record("1. P-7f Black resigns");
    assert_eq!(ending(&shown(&out_of_turn, Format::Usen)), "Interrupted");
    assert!(matches!(losses(&out_of_turn, Format::Usen)[..], [Loss::Ending(_)]));
}
