//! PGN from pychess and ChuShogiLite.

use shogi_core::Color;

use crate::{error, moves, record};

fn game(variant: &str, fen: &str, moves: &str) -> String {
    format!(
        "[Site \"https://www.pychess.org/a\"]\n[White \"w\"]\n[Variant \"{variant}\"]\n[FEN \"{fen}\"]\n\n{moves} *"
    )
}

const SHOGI: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[-] w 0 1";

#[test]
fn plus_is_check_for_pychess_and_promotion_for_xboard() {
    let pychess = game("Shogi", SHOGI, "1. Pc4 Pg6 2. Bg7+");
    assert_eq!(moves(&pychess), "7g7f 3c3d 8h3c");
    assert_eq!(record(&pychess).player(Color::Black), Some("w"));
    assert_eq!(moves("[Variant \"shogi\"]\n1. c4 g6 2. Bg7+"), "7g7f 3c3d 8h3c+");
    assert!(error(&game("Shogi", SHOGI, "1. Pc4 Pg6 2. Bxh8+")).contains("gives check"));
}

#[test]
fn a_promotion_names_the_new_piece_and_marks_the_notation_without_tags() {
    let text = "[Variant \"shogi\"]\n1. Pc4 Pg6 2. Bxh8=H Pb6 3. Hxi9 Pb5 4. B@g7+";
    assert_eq!(moves(text), "7g7f 3c3d 8h2b+ 8c8d 2b1a 8d8e B*3c");
    assert!(error(&text.replace("=H", "=D")).contains("the promoted piece"));
}

#[test]
fn g_is_any_piece_that_moves_like_a_gold() {
    let fen = "4k4/9/9/3+P1G3/9/9/9/9/4K4[-] w 0 1";
    assert_eq!(moves(&game("Shogi", fen, "1. Gde7")), "6d5c");
    assert!(error(&game("Shogi", fen, "1. Ge7")).contains("more than one move fits"));
}

#[test]
fn variants_have_their_own_letters() {
    let kyoto =
        game("Kyotoshogi", "p+nks+l/5/5/5/+LSK+NP[-] w 0 1", "1. Pe2=R Pa4=R 2. Gd2=N Sd4=B");
    assert_eq!(moves(&kyoto), "1e1d+ 5a5b+ 2e2d+ 2a2b+");
    let dobutsu = game("Dobutsu", "gle/1c1/1C1/ELG[-] w 0 1", "1. Cxb3 Exb3 2. C@b2");
    assert_eq!(moves(&dobutsu), "2c2b 1a2b P*2c");
}

#[test]
fn the_later_moves_tell_which_gold_was_dropped_in_kyoto() {
    let dropped = |turn| {
        moves(&game("Kyotoshogi", "4k/5/5/5/K4[LN] w 0 1", &format!("1. G@b2 Kd5 2. Gb3={turn}")))
    };
    assert!(dropped('L').starts_with("T*4d") && dropped('N').starts_with("G*4d"));
}

#[test]
fn a_comma_joins_the_two_steps_of_a_lion() {
    let tags = "[Variant \"chu\"]\n[FEN \"r10k/12/12/5g6/5s6/5N6/12/12/12/12/12/K10G w - 0 1\"]\n";
    assert_eq!(moves(&format!("{tags}1. Nxf8,f9 Kk11")), "7f7e7d 1a2b");
    assert_eq!(moves(&format!("{tags}1. Nxg8,f9")), "7f6e7d");
}
