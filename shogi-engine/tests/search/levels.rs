//! The levels below full strength.

use std::collections::HashSet;

use shogi_core::{Game, Move};
use shogi_engine::{Engine, Level, Limits, Score};

use crate::{engine, game, mv};

fn player(level: Level, seed: u64) -> Engine {
    engine(|it| (it.level, it.seed) = (level, seed))
}

fn opening(engine: &mut Engine) -> Vec<Move> {
    let mut game = Game::new();
    for _ in 0..10 {
        game.play(engine.search(&game, Limits::infinite()).best_move.unwrap()).unwrap();
    }
    game.moves().to_vec()
}

#[test]
fn a_seed_repeats_its_games_and_each_game_differs() {
    let series = |seed| {
        let mut engine = player(Level::Club, seed);
        [(); 3].map(|()| {
            engine.new_game();
            opening(&mut engine)
        })
    };
    assert_eq!(series(1), series(1));
    assert_eq!(series(1).into_iter().chain(series(2)).collect::<HashSet<_>>().len(), 6);
}

#[test]
fn a_beginner_often_takes_a_guarded_silver_with_the_rook_and_a_club_player_seldom() {
    let game = game("k8/9/9/4g4/4s4/9/9/4R4/K1G6 b", "");
    let blunders = |level| {
        let blunders = |&seed: &u64| {
            player(level, seed).search(&game, Limits::infinite()).best_move == Some(mv("5h5e"))
        };
        (0..60).filter(blunders).count()
    };
    assert!(blunders(Level::Beginner) >= 8);
    assert!(blunders(Level::Club) <= 2);
}

#[test]
fn an_overlooked_mate_leaves_the_estimate_as_it_was() {
    let game = game("8k/9/6+P2/9/9/9/9/9/K8 w G2R2B", "");
    for seed in 0..25 {
        let score = player(Level::Beginner, seed).search(&game, Limits::infinite()).score();
        assert!(score < Some(Score::Centipawns(-1000)), "{score:?}");
    }
}

#[test]
fn a_level_is_read_by_name_or_number() {
    for level in Level::ALL {
        assert_eq!(level.to_string().to_lowercase().parse(), Ok(level));
        assert_eq!(level.number().to_string().parse(), Ok(level));
    }
    assert!("7".parse::<Level>().is_err());
}
