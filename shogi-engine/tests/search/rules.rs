//! The search plays by the game's own rules.

use proptest::prelude::{prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::{Config, RngSeed};
use shogi_core::{Color, Game, Position, Regulations, Rules, strategies};
use shogi_engine::{Limits, Score};

use crate::{after, analyse, engine, game, game_under, mv};

#[test]
fn a_mate_is_found_with_its_length_and_line() {
    for (sfen, plies) in [
        ("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p", 1),
        ("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p", 3),
    ] {
        let game = game(sfen, "");
        let line = &analyse(&game, 9).lines[0];
        assert_eq!(line.score, Score::WinIn(plies), "{sfen}");
        let end = after(game.position(), &line.moves).outcome();
        assert_eq!(end.and_then(|it| it.winner), Some(Color::Black));
    }
}

#[test]
fn being_mated_is_seen_coming() {
    let game = game("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p", "1f5b+");
    assert_eq!(analyse(&game, 6).score(), Some(Score::LossIn(2)));
}

#[test]
fn a_pawn_drop_mate_is_not_taken_for_a_win() {
    let analysis = analyse(&game("8k/9/6NG1/9/9/9/9/2r6/K8 b P", ""), 1);
    assert_ne!(analysis.best_move, Some(mv("P*1b")));
}

#[test]
fn a_mate_that_fails_to_a_refusal_to_promote_is_no_mate() {
    // After N*6i a dragon lets P*7h be taken. A rook does not, which makes that drop illegal.
    let game = game("1l7/g8/g8/3+p5/3S5/+B1L1+p4/1n2+B4/1k7/Lr7 b RNP2g3s2nl15p 1", "R*9h 8h7g");
    let mut limits = Limits::nodes(20_000);
    limits.only = vec![mv("N*6i")];
    let line = &engine(|_| {}).search(&game, limits).lines[0];
    assert!(matches!(line.score, Score::Centipawns(_)), "{line:?}");
    assert_eq!(line.moves[1], mv("8i6i"));
}

#[test]
fn a_finished_game_has_no_best_move() {
    let mut game = Game::new();
    game.resign(Color::Black).unwrap();
    assert_eq!(analyse(&game, 3).best_move, None);
}

#[test]
fn the_side_that_is_behind_repeats_and_the_side_ahead_does_not() {
    let shuffle = "5i5h 5a5b 5h5i 5b5a ".repeat(2) + "5i5h 5a5b 5h5i";
    let behind = analyse(&game("4k4/9/9/9/9/9/9/9/R3K3R b", &shuffle), 5);
    assert_eq!((behind.best_move, behind.score()), (Some(mv("5b5a")), Some(Score::Centipawns(0))));
    assert!(
        score_of(&game("r3k3r/9/9/9/9/9/9/9/4K4 b", &shuffle), "5b4a") > Score::Centipawns(500)
    );
}

fn score_of(game: &Game, usi: &str) -> Score {
    let mut limits = Limits::depth(4);
    limits.only = vec![mv(usi)];
    engine(|_| {}).search(game, limits).lines[0].score
}

#[test]
fn the_check_that_completes_a_perpetual_loses_at_once() {
    let checks = "1a2a 1i2i 2a1a 2i1i ".repeat(2) + "1a2a 1i2i 2a1a";
    let game = game("8k/9/9/9/9/9/pgg6/9/K7R w 2g4s", &checks);
    assert_eq!(score_of(&game, "2i1i"), Score::LossIn(1));
    assert_ne!(analyse(&game, 6).best_move, Some(mv("2i1i")));
}

#[test]
fn checks_in_the_last_cycle_alone_make_a_draw() {
    let moves = "9i9h 1a1b 9h9i 1b1a ".repeat(2) + "2e1e 1a2a 1e2e";
    let game = game("8k/9/9/9/7R1/9/9/9/K8 b rb2g", &moves);
    assert_eq!(score_of(&game, "2a1a"), Score::Centipawns(0));
}

#[test]
fn a_first_return_to_an_earlier_position_wins_nothing() {
    let game = game("8k/4b4/9/9/7R1/9/9/9/K8 b G", "2e1e 1a2a 1e2e");
    assert_eq!(analyse(&game, 8).best_move, Some(mv("5b2e")));
}

#[test]
fn a_declaration_is_announced_and_foreseen() {
    let ready = game("K+R+BGGSS2/+P+P+P+P5/9/9/9/9/9/9/8k b RB", "");
    assert!(analyse(&ready, 1).declaration_wins);

    let one_short = "K+R+BGGSS2/+P+P+P6/9/9/9/9/9/9/8k b 10P";
    let analysis = analyse(&game(one_short, ""), 4);
    assert!(!analysis.declaration_wins);
    assert!(
        matches!(analysis.score(), Some(Score::Centipawns(_))),
        "27 points do not win for Black"
    );
    let analysis = analyse(&game(&one_short.replace("10P", "11P"), ""), 12);
    assert_eq!(analysis.score(), Some(Score::WinIn(3)));
}

#[test]
fn the_try_rule_and_the_move_limit_are_followed() {
    let mut with_try = Regulations::default();
    with_try.try_rule = true;
    let analysis = analyse(&game_under(with_try, "9/4K4/9/9/9/9/9/9/k7r b", ""), 3);
    assert_eq!((analysis.best_move, analysis.score()), (Some(mv("5b5a")), Some(Score::WinIn(1))));

    let there_already = game_under(with_try, "4K4/9/9/9/9/9/P8/9/8k b r", "");
    assert!(analyse(&there_already, 3).lines[0].score < Score::Centipawns(0));

    let last_plies = game_under(Regulations::casual(), "4k4/9/9/9/9/9/9/9/R3K3R b - 399", "");
    assert_eq!(analyse(&last_plies, 5).score(), Some(Score::Centipawns(0)));
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_line_is_legal_and_every_mate_in_one_is_real(position in strategies::position(Position::new())) {
        let analysis = engine(|it| it.multi_pv = 2).search(&Game::from(position.clone()), Limits::nodes(3000));
        prop_assert_eq!(analysis.best_move.is_some(), position.outcome().is_none());
        for line in &analysis.lines {
            let end = after(&position, &line.moves);
            prop_assert!(line.score != Score::WinIn(1) || end.outcome().is_some());
        }
    }
}

#[test]
fn a_cycle_that_seems_to_win_is_never_reported_as_a_score() {
    let game =
        game("ln1gs3b/2r1gP1kl/1K4Gs1/3pp2p1/p1P1P1p1p/L1s6/PP1P1lnPP/5+bP1G/1NS4Nr w P2p 90", "");
    let check = |analysis: &shogi_engine::Analysis| {
        for line in &analysis.lines {
            assert!(!matches!(line.score, Score::Centipawns(it) if it.abs() >= 20_000), "{line:?}");
        }
    };
    let control = shogi_engine::Control::new();
    check(&engine(|it| it.multi_pv = 4).search_with(&game, Limits::depth(10), &control, check));
}
