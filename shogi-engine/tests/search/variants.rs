//! The same search plays every variant.

use shogi_core::{Color, Game, Outcome, Reason, Regulations, Rules};
use shogi_engine::{Level, Limits, Score};
use shogi_notation::{Notation, PlayText, read_move};
use shogi_variants::Variant;

use crate::{after, engine};

#[test]
fn every_built_in_variant_is_played_to_a_finish_by_its_rules() {
    for variant in Variant::built_in() {
        let (mut game, mut engine) = (Game::from(variant.start()), engine(|_| {}));
        while let Some(line) = engine.search(&game, Limits::nodes(100)).lines.first() {
            after(game.position(), &line.moves);
            game.play(line.moves[0]).unwrap();
            assert!(game.moves().len() < 3000, "{} does not end", variant.name());
        }
        assert_ne!(game.outcome().unwrap().reason, Reason::MoveLimit);
    }
}

#[test]
fn each_variants_own_way_of_winning_is_found() {
    for (variant, sfen, reason) in [
        (Variant::dobutsu(), "3/K2/2k/3 b", Reason::Try),
        (Variant::checkshogi(), "4k4/9/9/9/9/9/9/9/4K4 b P", Reason::Check),
        (Variant::mini(), "2k2/5/2P2/5/K4 b G", Reason::Checkmate),
        // Mini's own board needs both kings, so this one is searched on the generic board.
        (Variant::mini(), "2k2/5/2P2/5/5 b G", Reason::Checkmate),
        (Variant::chu(), "kg10/12/1N10/12/12/12/12/12/12/12/12/11K b", Reason::RoyalCaptured),
    ] {
        let position = variant.position(sfen).unwrap();
        let line =
            engine(|_| {}).search(&Game::from(position.clone()), Limits::depth(3)).lines.remove(0);
        assert_eq!(line.score, Score::WinIn(1), "{sfen}");
        assert_eq!(after(&position, &line.moves).outcome().map(|it| it.reason), Some(reason));
    }
}

#[test]
fn in_mini_a_win_by_stalemate_is_preferred_to_winning_material() {
    let position = Variant::mini().position("5/2B2/2K1G/4b/4k b").unwrap();
    let line =
        engine(|_| {}).search(&Game::from(position.clone()), Limits::depth(3)).lines.remove(0);
    assert_eq!(line.score, Score::WinIn(1));
    assert!(after(&position, &line.moves).legal_moves().is_empty());
}

#[test]
fn the_try_rule_of_the_regulations_is_followed_in_a_variant_of_shogi() {
    let variant = Variant::new(Variant::shogi().derive("twin")).unwrap();
    let mut with_try = Regulations::default();
    with_try.try_rule = true;
    let game =
        Game::with_regulations(variant.position("9/4K4/9/9/9/9/9/9/k7r b").unwrap(), with_try);
    let analysis = engine(|_| {}).search(&game, Limits::depth(3));
    assert_eq!(
        (analysis.best_move, analysis.score()),
        ("5b5a".parse().ok(), Some(Score::WinIn(1)))
    );
}

#[test]
fn in_mini_white_seeks_the_repetition_that_loses_for_black() {
    let mut game = Game::from(Variant::mini());
    for usi in ["1e1d", "5a5b", "1d1e", "5b5a"].repeat(3).into_iter().take(11) {
        game.play(usi.parse().unwrap()).unwrap();
    }
    let best = engine(|_| {}).search(&game, Limits::depth(4)).best_move;
    assert_eq!(best, "5b5a".parse().ok());
}

#[test]
fn in_mini_a_first_repetition_does_not_tempt_white_from_a_free_rook() {
    let mut game = Game::from(Variant::mini().position("4k/5/r4/3R1/1K3 b").unwrap());
    for usi in ["2d3d", "5c5d", "3d2d"] {
        game.play(usi.parse().unwrap()).unwrap();
    }
    let best = engine(|_| {}).search(&game, Limits::depth(6)).best_move;
    assert_eq!(best, "5d2d".parse().ok());
}

#[test]
fn a_queen_a_rook_or_a_pawn_beats_a_bare_king() {
    // The search has to see the pawn promote, since the evaluation knows nothing of the opposition.
    for (fen, nodes) in [
        ("8/8/8/4k3/8/8/8/1Q2K3 w - - 0 1", 4_000),
        ("8/8/8/4k3/8/8/8/R3K3 w - - 0 1", 4_000),
        ("4k3/8/4K3/8/4P3/8/8/8 w - - 0 1", 15_000),
    ] {
        let (mut game, mut engine) =
            (Game::from(Variant::chess().position(fen).unwrap()), engine(|_| {}));
        while let Some(mv) = engine.search(&game, Limits::nodes(nodes)).best_move {
            game.play(mv).unwrap();
        }
        let mate = Outcome::win(Color::Black, Reason::Checkmate);
        assert_eq!(game.outcome(), Some(mate), "{fen}: {:?}", game.moves());
    }
}

#[test]
fn chess_pieces_have_about_their_usual_values() {
    for (pawns, pieces, expected) in [
        ("PPPPPPP1", "RNBQKBNR", 40..150),
        ("PPPPPPPP", "R1BQKBNR", 250..450),
        ("PPPPPPPP", "RN1QKBNR", 250..450),
        ("PPPPPPPP", "1NBQKBNR", 450..650),
        ("PPPPPPPP", "RNB1KBNR", 800..1100),
    ] {
        let fen = format!("rnbqkbnr/pppppppp/8/8/8/8/{pawns}/{pieces} b - - 0 1");
        let game = Game::from(Variant::chess().position(&fen).unwrap());
        let score = engine(|_| {}).search(&game, Limits::depth(2)).score();
        assert!(
            matches!(score, Some(Score::Centipawns(lead)) if expected.contains(&lead)),
            "{fen}: {score:?}"
        );
    }
}

#[test]
fn stalemate_is_avoided_where_it_draws_and_sought_where_it_wins() {
    for (variant, fen, best, score) in [
        // A queen would stalemate.
        (Variant::chess(), "8/k1P5/2K5/8/8/8/8/8 w - - 0 1", "c8=R", Score::WinIn(3)),
        (Variant::xiangqi(), "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1", "", Score::WinIn(1)),
    ] {
        let position = variant.position(fen).unwrap();
        let line =
            engine(|_| {}).search(&Game::from(position.clone()), Limits::depth(8)).lines.remove(0);
        assert_eq!(line.score, score, "{fen}");
        assert!(
            Notation::Algebraic.spell(&position, line.moves[0], None).unwrap().starts_with(best)
        );
    }
}

#[test]
fn in_xiangqi_a_chase_is_broken_off_before_it_loses() {
    let mut game =
        Game::from(Variant::xiangqi().position("3k5/9/1c7/9/9/9/9/R8/9/4K4 w - - 0 1").unwrap());
    for text in ["a3b3", "b8a8", "b3a3", "a8b8", "a3b3", "b8a8"] {
        game.play_text(text).unwrap();
    }
    let [chase, other] = ["b3a3", "b3b2"].map(|it| read_move(it, game.position(), None).unwrap());
    let mut limits = Limits::depth(1);
    limits.only = vec![chase, other];
    let mut engine = engine(|options| options.multi_pv = 2);
    let lines = engine.search(&game, limits).lines;
    assert_eq!(lines.iter().map(|line| line.moves[0]).collect::<Vec<_>>(), [other]);
}

#[test]
fn every_level_plays_every_variant() {
    for level in Level::ALL {
        let mut engine = engine(|options| options.level = level);
        for variant in Variant::built_in() {
            let mut game = Game::from(variant.clone());
            for _ in 0..2 {
                let best = engine.search(&game, Limits::nodes(100)).best_move;
                game.play(best.unwrap_or_else(|| panic!("{variant} at {level}"))).unwrap();
            }
        }
    }
}
