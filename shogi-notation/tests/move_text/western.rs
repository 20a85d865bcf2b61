//! Western spellings in standard shogi.

use shogi_core::{Game, IllegalMove, Position};
use shogi_notation::PlayText;
use shogi_notation::sfen::PositionLine;
use shogi_notation::western::{PlayError, ResolveError, Style, Western};

use crate::round_trips::STYLES;

/// White has just taken on 5d, which two silvers attack.
const RECAPTURE: &str = "k8/9/4p4/4P4/3S1S3/9/9/9/K8 w - 1 moves 5c5d";
const PINNED_GOLD: &str = "4k4/9/9/9/4r4/9/4G4/9/3GK4 b - 1";

fn game(line: &str) -> Game {
    line.parse::<PositionLine>().unwrap().to_game(&Position::new()).unwrap()
}

/// The move in USI, or why there is none.
fn read(line: &str, text: &str) -> String {
    game(line).play_western(text).map_or_else(|why| why.to_string(), |mv| mv.to_string())
}

fn write(line: &str, usi: &str, style: Style) -> String {
    Western::from_move(game(line).position(), usi.parse().unwrap(), style).unwrap().to_string()
}

fn resolve(line: &str, text: &str) -> Result<String, ResolveError> {
    text.parse::<Western>().unwrap().to_move(game(line).position()).map(|mv| mv.to_string())
}

#[test]
fn each_style_writes_as_its_table_says() {
    let bishops = "7g7f 3c3d";
    for (line, usi, texts) in [
        ("startpos", "7g7f", ["P-7f", "P-76", "P76", "P7g-7f", "P77-76"]),
        ("startpos", "4i5h", ["G4i-5h", "G49-58", "G49-58", "G4i-5h", "G49-58"]),
        (bishops, "8h2b+", ["Bx2b+", "Bx22+", "Bx22+", "B8hx2b+", "B88x22+"]),
        (bishops, "8h3c", ["B-3c=", "B-33=", "B33=", "B8h-3c=", "B88-33="]),
        ("7g7f 3c3d 8h2b+ 3a2b", "B*5e", ["B*5e", "B*55", "B'55", "B*5e", "B*55"]),
        ("7g7f 3c3d 8h2b+ 4a3b", "2b1a", ["+Bx1a", "+Bx11", "+Bx11", "+B2bx1a", "+B22x11"]),
    ] {
        for (style, text) in STYLES.into_iter().zip(texts) {
            assert_eq!(write(line, usi, style), text);
            assert_eq!(read(line, text), usi);
        }
    }
}

#[test]
fn loose_spellings_are_read() {
    for text in
        ["P7f", "P7g7f", "P7776", "P77f", "Pg7f", "P7-7f", "P-7f!?", "Ｐ－７ｆ", " P–7f ", "P-7f="]
    {
        assert_eq!(read("startpos", text), "7g7f", "{text}");
    }
    for text in ["G45h", "G4-58", "G458", "G4i5h", "G49-5h"] {
        assert_eq!(read("startpos", text), "4i5h", "{text}");
    }
    assert_eq!(read("4i4h 3c3d", "Gi5h"), "6i5h");
    assert_eq!(read("4i4h 3c3d", "Gh-5h"), "4h5h");
    assert_eq!(read("7g7f 3c3d", "B2b+"), "8h2b+");
    assert_eq!(read("7g7f 3c3d", "B×2b"), "8h2b");
    assert_eq!(read("7g7f 3c3d 8h2b+ 3a2b", "B’55"), "B*5e");
}

#[test]
fn a_move_with_no_square_takes_where_the_last_one_ended() {
    for text in ["xS6", "S6x", "xS6e", "S65x", "S6ex"] {
        assert_eq!(read(RECAPTURE, text), "6e5d", "{text}");
    }
    assert_eq!(read(RECAPTURE, "xSe"), "more than one move fits: S4ex5d, S6ex5d");
    for (text, usi) in [("xS", "3a2b"), ("Sx", "3a2b"), ("Rbx", "8b2b"), ("xRb!", "8b2b")] {
        assert_eq!(read("7g7f 3c3d 8h2b+", text), usi);
    }
    let offered = "7g7f 3c3d 2g2f 2b3c";
    for (text, usi) in [("xB+", "8h3c+"), ("Bx+", "8h3c+"), ("Bx=", "8h3c"), ("xB", "8h3c")] {
        assert_eq!(read(offered, text), usi);
    }
    for text in ["x+B", "+Bx", "xH"] {
        assert_eq!(read("7g7f 3c3d 8h2b+ 4a3b", text), "2b3b");
    }
    assert_eq!(resolve("startpos", "xP"), Err(ResolveError::NoPreviousMove));
}

#[test]
fn d_h_and_t_are_dragon_horse_and_tokin() {
    let line = "k8/9/9/9/4+R+B+P2/9/9/9/8K b - 1";
    assert_eq!(["D-5f", "H4f", "T-34"].map(|text| read(line, text)), ["5e5f", "4e4f", "3e3d"]);
}

#[test]
fn without_a_mark_a_legal_board_move_comes_before_a_drop() {
    let line = "4k4/9/9/9/4r4/9/4G4/9/4K4 b G 1";
    assert_eq!(read(line, "G5f"), "5g5f");
    assert_eq!(read(line, "G1a"), "G*1a");
    assert_eq!(read(line, "G4g"), "G*4g", "the gold on the board is pinned");
}

#[test]
fn a_pinned_rival_needs_no_origin() {
    assert_eq!(write(PINNED_GOLD, "6i5h", Style::Hodges), "G6i-5h");
    let line = "4k4/9/9/9/4r4/9/9/4G4/3GK4 b - 1";
    assert_eq!(write(line, "6i6h", Style::Hodges), "G-6h");
    assert_eq!(read(line, "G-6h"), "6i6h");
    assert_eq!(write(line, "5h6h", Style::Hodges), "G5h-6h", "the foul does");
}

#[test]
fn an_ambiguous_move_lists_its_candidates() {
    let Err(ResolveError::Ambiguous { candidates, .. }) = resolve("startpos", "G5h") else {
        panic!("two golds reach 5h");
    };
    assert_eq!(candidates, ["4i5h".parse().unwrap(), "6i5h".parse().unwrap()]);
}

#[test]
fn a_lone_foul_is_returned_with_its_rule() {
    let foul = |usi: &str, reason| Err(ResolveError::Foul { mv: usi.parse().unwrap(), reason });
    let pawns = "k8/8P/9/9/9/9/9/9/K8 b P 1";
    assert_eq!(resolve(pawns, "P*1e"), foul("P*1e", IllegalMove::TwoPawnsOnFile { file: 1 }));
    assert_eq!(resolve(pawns, "P1e"), foul("P*1e", IllegalMove::TwoPawnsOnFile { file: 1 }));
    assert_eq!(resolve(pawns, "P1a"), foul("1b1a", IllegalMove::MustPromote));
    let by = "5e".parse().unwrap();
    assert_eq!(resolve(PINNED_GOLD, "G-4g"), foul("5g4g", IllegalMove::LeavesKingInCheck { by }));
}

#[test]
fn a_wrong_move_says_why() {
    for (line, text, why) in [
        ("startpos", "P-7e", "the pawn on 7g does not move to 7e"),
        ("startpos", "P7e", "the pawn on 7g does not move to 7e"),
        ("startpos", "R-2d", "the way is blocked on 2g"),
        ("startpos", "P*5e", "Black has no pawn in hand"),
        ("startpos", "P-7f+", "this move gives no right to promote"),
        ("startpos", "P-2z", "2z is not on the board"),
        ("startpos", "Px7f", "there is nothing to capture on 7f"),
        ("7g7f 3c3d", "B-2b+", "the move captures on 2b, so it takes `x` in place of `-`"),
        ("startpos", "+R-5e", "Black has no dragon king on the board"),
        ("startpos", "G3i-4h", "Black has no gold general on 3i"),
        ("startpos", "G55h", "Black has no gold general on file 5"),
        ("startpos", "Sw*5d", "this game has no piece Sw"),
        ("startpos", "P10a", "the move does not fit a board of 9x9"),
        ("startpos", "pass", "Black has no piece that can pass"),
        ("startpos resign", "P-7f", "the game is over: White wins by resignation"),
    ] {
        assert_eq!(read(line, text), why);
    }
}

#[test]
fn text_that_is_no_move_is_refused_with_its_place() {
    for (text, offset) in [
        ("", 0),
        ("hello", 0),
        ("7g7f", 0),
        ("P", 1),
        ("P-", 2),
        ("P-7", 3),
        ("P*5e+", 4),
        ("Ｐ－歩", 6),
    ] {
        assert_eq!(text.parse::<Western>().unwrap_err().offset(), offset, "{text}");
    }
}

#[test]
fn play_text_takes_both_notations() {
    let mut played = Game::new();
    for text in ["7g7f", "P-3d", " 8h2b+", "Sx", "B*5e"] {
        played.play_text(text).unwrap();
    }
    assert_eq!(played, game("7g7f 3c3d 8h2b+ 3a2b B*5e"));
    assert!(matches!(played.play_text("7g7"), Err(PlayError::Usi(_))));
    assert!(matches!(played.play_text("P*5d"), Err(PlayError::Illegal(_))));
}
