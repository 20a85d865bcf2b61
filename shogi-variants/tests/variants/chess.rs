//! The rules that came with the chess family: endings, refusals, and the state that FEN holds.

use shogi_core::{Color, Game, Language, Localize, Outcome, Reason, Rules, Strictness};
use shogi_variants::{AnyPosition, Variant};

use crate::{legal, position, sorted, verdict};

/// The last column of the table names the programs that agree with each row.
const ENDINGS: &str = include_str!("more-endings.tsv");

fn played(start: AnyPosition, moves: &str) -> Game<AnyPosition> {
    let mut game = Game::from(start);
    for text in moves.split_whitespace() {
        game.play(legal(game.position(), text)).unwrap_or_else(|why| panic!("{text}: {why}"));
    }
    game
}

#[test]
fn every_game_of_the_table_ends_as_stated() {
    for line in ENDINGS.lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let game = played(position(fields[0], fields[1]), fields[2]);
        let result = match game.outcome().map(|outcome| outcome.winner) {
            None => "ongoing",
            Some(None) => "draw",
            Some(Some(Color::Black)) => "first-wins",
            Some(Some(Color::White)) => "second-wins",
        };
        assert_eq!(result, fields[3], "{line}");
        if let Some(outcome) = game.outcome() {
            let reason =
                if outcome.reason == Reason::NoMoves { Reason::Stalemate } else { outcome.reason };
            assert!(fields[4].starts_with(&reason.to_string().replace('-', " ")), "{line}");
        }
    }
}

#[test]
fn each_refusal_names_its_rule_in_the_variants_own_words() {
    let chess = "r3k2r/1P6/8/1b2p3/4P3/2P5/8/R3K2R w K - 0 1";
    let xiangqi = "4k4/9/9/2p6/9/2E1H3r/P3P4/2C6/9/4K4 w - - 0 1";
    #[rustfmt::skip]
    let cases = [
        ("chess", chess, "4e4d", "cannot-capture", "the pawn on e4 cannot capture on e5"),
        ("chess", chess, "4e3d", "must-capture", "the pawn on e4 moves to f5 only to capture"),
        ("chess", chess, "6f6d", "not-from-region", "the pawn on c3 moves that way only from the region `second-rank`"),
        ("chess", chess, "7b7a", "must-promote", "the piece must promote on this move"),
        ("chess", chess, "7b7a+", "must-choose-promotion", "the move must say what the pawn promotes to"),
        ("chess", chess, "7b7a=K", "no-such-promotion", "the pawn does not promote to king"),
        ("chess", chess, "6f6e=Q", "cannot-promote", "this move gives no right to promote"),
        ("chess", chess, "4h6h", "no-castling-right", "White has no right to castle on that side"),
        ("chess", chess, "4h2h", "castling-through-check", "the king may not castle while f1 is attacked from b5"),
        ("chess", chess, "4a4b", "opponents-piece", "the piece on e8 is Black's, and it is not Black's turn"),
        ("chess", "4k3/8/8/8/8/8/8/4KB1R w K", "4h2h", "blocked", "the way is blocked on f1"),
        ("chess", "8/8/8/K2pP2r/8/8/8/7k w - d6", "4d5c", "leaves-king-in-check", "the king would be in check from h5"),
        ("shatranj", "k7/4P3/8/p7/8/8/8/K7 w", "4b4a=Q", "no-promotion-choice", "the pawn has no choice of promotions"),
        ("crazyhouse", "k7/8/8/8/8/8/8/K7[P] w", "P*4h", "drop-outside-region", "the pawn may not be dropped on e1, which is outside the region `past-first-rank`"),
        ("xiangqi", xiangqi, "7f9d", "outside-region", "the elephant may not move to a7, which is outside the region `own-half`"),
        ("xiangqi", xiangqi, "5f4h", "blocked", "the way is blocked on e4"),
        ("xiangqi", xiangqi, "9g8g", "not-from-region", "the soldier on a4 moves that way only from the region `far-half`"),
        ("xiangqi", "3k5/9/9/2p6/9/9/9/2C6/9/4K4 w", "7h7d", "no-screen", "the cannon on c3 has no piece to hop over on its way to c7"),
        ("xiangqi", "3k5/9/9/2p6/9/9/9/2C6/9/4K4 w", "5j6j", "facing-kings", "the kings may not face each other on file d"),
    ];
    for (variant, fen, usi, code, message) in cases {
        let position = position(variant, fen);
        let why = verdict(&position, usi).unwrap_err();
        let [english, japanese] = [Language::English, Language::Japanese]
            .map(|it| why.display_in(it, &position).to_string());
        assert_eq!((why.code(), &*english), (code, message));
        assert!(!japanese.is_ascii() && !japanese.contains("pawn"), "{japanese}");
        assert_eq!(serde_json::to_value(&why).unwrap()["code"], code);
    }
}

#[test]
fn the_first_player_has_the_variants_name() {
    let mate = Outcome::win(Color::Black, Reason::Checkmate);
    let shown =
        |variant: Variant, language| mate.display_in(language, &variant.start()).to_string();
    assert_eq!(shown(Variant::chess(), Language::English), "White wins by checkmate");
    assert_eq!(shown(Variant::xiangqi(), Language::English), "Red wins by checkmate");
    assert_eq!(shown(Variant::chess(), Language::Japanese), "詰みにより白の勝ち");
    assert_eq!(shown(Variant::cannon(), Language::English), mate.to_string());
}

#[test]
fn what_fen_holds_survives_sfen_setups_serde_and_undo() {
    for (variant, moves, fen) in [
        (
            Variant::chess(),
            "e2e4 g8f6 e4e5 h8g8 e1e2 d7d5",
            "rnbqkbr1/ppp1pppp/5n2/3pP3/8/8/PPPPKPPP/RNBQ1BNR w q d6 0 4",
        ),
        (
            Variant::chess(),
            "g1f3 g8f6 h1g1",
            "rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKBR1 b Qkq - 3 2",
        ),
        (
            Variant::crazyhouse(),
            "a2a4 b7b5 a4b5 h7h6 b5b6 h6h5 b6a7 h5h4 a7b8n",
            "rN~bqkbnr/2ppppp1/8/8/7p/8/1PPPPPPP/RNBQKBNR[NPP] b KQkq - 0 5",
        ),
    ] {
        let mut game = played(variant.start(), moves);
        let position = game.position();
        let copies = [
            position.clone(),
            variant.position(fen).unwrap(),
            variant.position(&position.to_string()).unwrap(),
            position.with_setup(&position.to_setup(), Strictness::Strict).unwrap(),
            position.flipped().flipped(),
            position.mirrored().unwrap().mirrored().unwrap(),
            serde_json::from_str(&serde_json::to_string(position).unwrap()).unwrap(),
            postcard::from_bytes(&postcard::to_allocvec(position).unwrap()).unwrap(),
        ];
        for copy in copies {
            assert_eq!(
                (copy.to_fen(), &copy, copy.key()),
                (fen.to_owned(), position, position.key())
            );
        }
        let stored = serde_json::to_string(&game).unwrap();
        assert_eq!(serde_json::from_str::<Game<AnyPosition>>(&stored).unwrap(), game);
        while game.undo().is_some() {}
        assert_eq!(game.position().to_fen(), variant.start().to_fen());
    }
}

#[test]
fn fen_is_read_as_other_programs_write_it() {
    #[rustfmt::skip]
    let cases = [
        ("chess", " r3k3/8/8/8/4P3/8/8/4K2R b Ha e3 0 0\r\n", "r3k3/8/8/8/4P3/8/8/4K2R b Kq - 0 1"),
        ("chess", "k7/8/8/8/8/8/8/K7 w - -", "k7/8/8/8/8/8/8/K7 w - - 0 1"),
        ("shatranj", "kq6/8/8/8/8/8/8/KQ6 b 7 12", "kq6/8/8/8/8/8/8/KQ6 b - - 7 12"),
        ("crazyhouse", "k7/8/8/8/8/8/8/K7[-] w", "k7/8/8/8/8/8/8/K7[] w - - 0 1"),
        ("crazyhouse", "k7/8/8/8/8/8/8/K7/pPQP w - - 0 1", "k7/8/8/8/8/8/8/K7[QPPp] w - - 0 1"),
        ("xiangqi", "3k2bn1/9/9/9/9/9/9/9/9/1NB1K4 r - - 0 1", "3k2eh1/9/9/9/9/9/9/9/9/1HE1K4 w - - 0 1"),
    ];
    for (variant, text, fen) in cases {
        assert_eq!(position(variant, text).to_fen(), fen);
    }
}

#[test]
fn a_false_fen_is_refused_and_a_false_mark_can_be_waived() {
    let chess = Variant::chess();
    for (fields, code) in [
        ("w Q - 0 1", "false-castling"),
        ("w k - 0 1", "false-castling"),
        ("w K d6 0 1", "false-en-passant"),
        ("w KX - 0 1", "syntax"),
        ("w K j6 0 1", "syntax"),
        ("w K - 32768 1", "syntax"),
        ("w K - 0 1 2", "syntax"),
        ("b - 1,clock=1,castling=1h", "syntax"),
    ] {
        let fen = format!("4k3/8/8/8/8/8/8/4K2R {fields}");
        assert_eq!(chess.position(&fen).unwrap_err().code(), code, "{fen}");
    }
    let setup = chess.read_fen("4k3/8/8/8/8/8/8/4K2R w KQkq d6 0 1").unwrap();
    let waived = chess.start().with_setup(&setup, Strictness::Lenient).unwrap();
    assert_eq!(waived.to_fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    for (variant, text, code) in [
        (Variant::chess(), "4k3/8/8/8/8/8/8/P3K3 w", "outside-region"),
        (Variant::chess(), "P3k3/8/8/8/8/8/8/4K3 w", "dead-piece"),
        (Variant::xiangqi(), "4k4/9/9/9/9/9/9/9/9/4K4 w", "facing-kings"),
        (Variant::mini(), "4k/5/5/5/K4 b - 1,clock=3", "needless-clock"),
        (Variant::shogi(), "4k4/9/9/9/9/9/9/9/4K3R b - 1,castling=1i", "false-castling"),
    ] {
        assert_eq!(variant.position(text).unwrap_err().code(), code, "{text}");
    }
}

#[test]
fn an_en_passant_capture_that_is_illegal_does_not_set_a_position_apart() {
    let pinned = position("chess", "8/8/8/K2pP2r/8/8/8/7k w - d6 0 2");
    let plain = position("chess", "8/8/8/K2pP2r/8/8/8/7k w - - 9 2");
    assert_eq!((&pinned, pinned.key()), (&plain, plain.key()));
    assert!(pinned.to_fen().contains("d6"));
}

#[test]
fn a_draw_by_count_or_material_stops_a_game_but_not_its_position() {
    for fen in ["k7/8/8/8/8/8/8/KR6 w - - 100 80", "k7/8/8/8/8/8/8/KN6 w"] {
        let game = Game::from(position("chess", fen));
        assert_eq!(game.outcome().map(|it| it.winner), Some(None));
        assert!(game.legal_moves().is_empty() && !game.position().legal_moves().is_empty());
    }
}

#[test]
fn only_a_new_threat_to_win_one_and_the_same_piece_is_a_chase() {
    #[rustfmt::skip]
    let cases = [
        // A cannon chases a chariot, though it is protected.
        ("4k4/9/9/2r5r/9/9/1PP6/9/1C7/3K5 w", "b2c2 c7b7 c2b2 b7c7", true),
        // The chariot could capture the other chariot first.
        ("4k4/9/9/2r6/9/9/9/9/1R7/3K5 w", "b2c2 c7b7 c2b2 b7c7", false),
        // A soldier may chase.
        ("4k4/9/9/2c6/1P7/9/9/9/9/3K5 w", "b6c6 c7b7 c6b6 b7c7", false),
        // Two pieces are threatened in turn.
        ("4k4/9/9/1hh6/9/9/9/9/1R7/3K5 w", "b2c2 e10e9 c2b2 e9e10", false),
        // A soldier is chased only across the river.
        ("4k4/9/9/9/9/2p6/9/9/1R7/3K5 w", "b2c2 c5b5 c2b2 b5c5", true),
        // The threat is there all along.
        ("4k4/9/9/2h6/9/9/9/9/2R6/3K5 w", "c2c3 e10e9 c3c2 e9e10", false),
        // The only protector is pinned.
        ("4k4/9/9/2c1r4/9/9/9/9/1R7/3KR4 w", "b2c2 c7b7 c2b2 b7c7", true),
    ];
    for (fen, cycle, is_chase) in cases {
        let outcome = played(position("xiangqi", fen), &[cycle; 2].join(" ")).outcome();
        let expected = if is_chase {
            Outcome::win(Color::White, Reason::PerpetualChase)
        } else {
            Outcome::draw(Reason::Repetition)
        };
        assert_eq!(outcome, Some(expected), "{fen}");
    }
}

#[test]
fn screens_legs_and_the_kings_file_pin_pieces() {
    for (fen, pinned) in [
        ("3k5/9/4c4/9/4H4/9/4R4/9/9/4K4 w", &["5e", "5g"][..]),
        ("4k4/9/9/9/9/4H4/9/3h5/3R5/4K4 w", &["5f", "6i"]),
    ] {
        let squares = sorted(position("xiangqi", fen).pinned(Color::Black));
        assert_eq!(Vec::from_iter(squares.iter().map(ToString::to_string)), pinned);
    }
}

#[test]
fn a_stalemated_player_can_win() {
    let variant = Variant::from_toml("name = 'mine'\nbase = 'chess'\nstalemate = 'wins'").unwrap();
    let outcome = variant.position("7k/5Q2/6K1/8/8/8/8/8 b").unwrap().outcome();
    assert_eq!(outcome, Some(Outcome::win(Color::White, Reason::Stalemate)));
}
