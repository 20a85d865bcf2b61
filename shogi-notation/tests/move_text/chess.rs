//! SAN, coordinates and UCI lines in the chess family.

use shogi_core::{Game, Language, Localize};
use shogi_notation::sfen::PositionLine;
use shogi_notation::{Notation, PlayText, read_move};
use shogi_variants::Variant;

#[test]
fn each_kind_of_move_has_its_usual_text() {
    for (variant, fen, uci, san) in [
        ("chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "e5d6", "exd6"),
        ("chess", "5k2/8/8/8/8/8/8/R3K2R w KQ - 0 1", "e1g1", "O-O+"),
        ("chess", "r3k3/8/8/8/8/8/8/4K3 b q - 0 1", "e8c8", "O-O-O"),
        ("chess", "3r3k/4P1pp/8/8/8/8/8/4K3 w - - 0 1", "e7d8r", "exd8=R#"),
        ("chess", "8/8/6k1/8/8/Q7/8/Q1Q4K w - - 0 1", "a1b2", "Qa1b2"),
        // The other knight is pinned, so it is no rival.
        ("chess", "4r2k/8/8/8/8/8/4N3/1N2K3 w - - 0 1", "b1c3", "Nc3"),
        ("crazyhouse", "6k1/8/8/8/8/8/8/Q~1Q1K3[] w - - 0 1", "a1b1", "Qab1"),
        ("crazyhouse", "7k/P7/8/8/8/8/8/4K3[P] w - - 0 1", "a7a8q", "a8=Q+"),
        ("crazyhouse", "7k/8/8/8/8/8/8/4K3[P] w - - 0 1", "P@g7", "P@g7+"),
        ("capablanca", "k9/10/10/10/10/10/10/5K3R w K - 0 1", "f1i1", "O-O"),
        ("shatranj", "r6k/2P5/8/8/8/8/8/3K4 w - - 0 1", "c7c8q", "c8=Q"),
        ("xiangqi", "3k5/9/9/P8/1P7/9/9/9/9/4K4 w - - 0 1", "a7b7", "ab7"),
        ("xiangqi", "3k5/9/9/P8/1P7/9/9/9/9/4K4 w - - 0 1", "b6b7", "b7"),
    ] {
        let position = variant.parse::<Variant>().unwrap().position(fen).unwrap();
        let mv = read_move(uci, &position, None).expect(uci);
        assert_eq!(read_move(san, &position, None), Ok(mv), "{san}");
        let texts =
            [Notation::Uci, Notation::Algebraic].map(|it| it.spell(&position, mv, None).unwrap());
        assert_eq!(texts, [uci, san]);
    }
}

#[test]
fn xboard_counts_xiangqis_ranks_from_zero() {
    let start = Variant::xiangqi().start();
    let mv = read_move("h3e3", &start, None).unwrap();
    let texts =
        [Notation::Coordinates, Notation::San].map(|it| it.spell(&start, mv, None).unwrap());
    assert_eq!(texts, ["h2e2", "Che2"]);
}

#[test]
fn typed_moves_may_be_in_either_case_and_are_refused_in_the_words_of_chess() {
    let mut game = Game::from(Variant::chess());
    for text in ["E4", "e7-e5", "nf3", "NC6", "bb5"] {
        game.play_text(text).expect(text);
    }
    let mut refusal = |text| {
        let why = game.play_text(text).unwrap_err();
        why.display_in(Language::English, game.position()).to_string()
    };
    assert_eq!(refusal("a8a5"), "the way is blocked on a7");
    assert_eq!(refusal("Qd4"), "Black has no queen that can go to d4 as written");
    assert_eq!(refusal("Ne7"), "more than one move fits: Nge7, Nce7");
}

#[test]
fn a_line_of_the_chess_family_is_ucis() {
    let start = Variant::chess().start();
    let last = |text: &str| {
        let position = PositionLine::parse_in(text, &start).unwrap().to_position(&start);
        position
            .map(|it| it.to_fen())
            .map_err(|why| why.display_in(Language::English, &start).to_string())
    };
    let fen = "4k3/1P6/8/8/8/8/8/4K2R w K - 7 9";
    assert_eq!(last(fen).unwrap(), fen);
    assert_eq!(
        last(&format!("position fen {fen} moves b7b8n e8e7 e1g1")).unwrap(),
        "1N6/4k3/8/8/8/8/8/5RK1 b - - 2 10"
    );
    assert!(last("startpos moves e2e5").unwrap_err().starts_with("move 1, e2e5, is illegal"));
    let why = PositionLine::parse_in("startpos moves e2e4 e7e9", &start).unwrap_err();
    assert_eq!((why.span(), why.expected()), (20..24, "squares of this board"));
}
