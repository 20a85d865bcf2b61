//! The same search plays every variant.

use shogi_core::{Game, Reason, Regulations, Rules};
use shogi_engine::{Limits, Score};
use shogi_variants::Variant;

use crate::{after, engine};

#[test]
fn every_built_in_variant_is_played_to_a_finish_by_its_rules() {
    for variant in Variant::built_in() {
        let (mut game, mut engine) = (Game::from(variant.start()), engine(|_| {}));
        while let Some(line) = engine.search(&game, Limits::nodes(300)).lines.first() {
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
