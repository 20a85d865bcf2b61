//! The mate solver's help at the root.

use std::time::Duration;

use shogi_core::{Game, Regulations, Rules};
use shogi_engine::{Analysis, Control, Level, Limits, Score};

use crate::{after, engine, game, game_under, mv};

/// Black mates in 13, from S*2c. The search alone does not see it within [`NODES`].
const MATE_IN_13: &str =
    "3r5/6k2/2+PGsg3/4pspB1/1n+b2p3/1L2P1P1P/1P1P1P1P1/1K1G3r1/L6NL b G2S2NL7P 1";
const MATE_IN_5: &str = "1n3+S1kl/2S3r2/3p1p1pp/4pPg2/2PP5/PP7/2+bB3PP/4GSR2/L2K5 w 2N2L6P2gsn 1";
const NODES: u64 = 20_000;

fn search(game: &Game) -> Analysis {
    engine(|_| {}).search(game, Limits::nodes(NODES))
}

fn sees_a_win(analysis: &Analysis) -> bool {
    matches!(analysis.score(), Some(Score::WinIn(_)))
}

#[test]
fn a_long_mate_is_reported_with_its_whole_line_and_costs_no_nodes() {
    let (game, mut last) = (game(MATE_IN_13, ""), None);
    let report = |so_far: &Analysis| last = so_far.score();
    let analysis = engine(|_| {}).search_with(&game, Limits::nodes(NODES), &Control::new(), report);
    assert_eq!((analysis.score(), last), (Some(Score::WinIn(13)), Some(Score::WinIn(13))));
    assert_eq!((analysis.best_move, analysis.nodes), (Some(mv("S*2c")), NODES));
    let line = &analysis.lines[0].moves;
    assert!(line.len() == 13 && after(game.position(), line).outcome().is_some());
}

#[test]
fn a_reported_mate_is_carried_out_even_with_next_to_no_time() {
    let mut game = game(MATE_IN_13, "");
    let (mut attacker, mut defender) = (engine(|_| {}), engine(|_| {}));
    let mut limits = Limits::nodes(NODES);
    while game.outcome().is_none() {
        let analysis = attacker.search(&game, limits);
        let left = 13 - game.moves().len() as u32;
        assert!(analysis.score() >= Some(Score::WinIn(left)), "{analysis:?}");
        game.play(analysis.best_move.unwrap()).unwrap();
        if let Some(reply) = defender.search(&game, Limits::nodes(2_000)).best_move {
            game.play(reply).unwrap();
        }
        limits = Limits::depth(1);
        limits.time = Some(Duration::from_secs(3600));
    }
    assert!(game.moves().len() > 5);
}

#[test]
fn the_mate_leads_several_lines_which_stay_distinct() {
    let analysis =
        engine(|it| it.multi_pv = 3).search(&game(MATE_IN_13, ""), Limits::nodes(3 * NODES));
    let [first, second, third] = &analysis.lines[..] else { panic!("{analysis:?}") };
    assert_eq!((first.score, first.moves[0]), (Score::WinIn(13), mv("S*2c")));
    assert!(first.score >= second.score && second.score >= third.score);
    assert!(first.moves[0] != second.moves[0] && first.moves[0] != third.moves[0]);
}

#[test]
fn a_mate_is_no_answer_if_its_first_move_is_ruled_out() {
    let mut limits = Limits::nodes(NODES);
    limits.only = vec![mv("2d1c+"), mv("1f1e")];
    let analysis = engine(|_| {}).search(&game(MATE_IN_13, ""), limits.clone());
    assert!(limits.only.contains(&analysis.best_move.unwrap()) && !sees_a_win(&analysis));
}

#[test]
fn a_mate_has_to_end_within_the_move_limit() {
    let wins = [5, 4].map(|last_move| {
        let mut regulations = Regulations::default();
        regulations.move_limit = Some(last_move);
        sees_a_win(&search(&game_under(regulations, MATE_IN_5, "")))
    });
    assert_eq!(wins, [true, false]);
}

#[test]
fn a_lower_level_gets_no_help() {
    let game = game(MATE_IN_5, "");
    assert_eq!(search(&game).score(), Some(Score::WinIn(5)));
    let expert = engine(|it| it.level = Level::Expert).search(&game, Limits::nodes(NODES));
    assert!(!sees_a_win(&expert));
}

#[test]
fn under_a_time_limit_the_solver_waits_for_a_large_lead() {
    let timed = |sfen| {
        let mut limits = Limits::nodes(NODES);
        limits.time = Some(Duration::from_secs(3600));
        sees_a_win(&engine(|_| {}).search(&game(sfen, ""), limits))
    };
    let close = "l8/5+S+PSr/2p1p2p1/p1gp3kp/6Pl1/9/P+s1N1gpPP/4PB2K/+p2R3NL w BGL4Pgs2n 1";
    let won = "1kp5l/l2lgg3/2sp3p1/9/6S1p/p1+bPPP2P/P8/1KS6/N3+B1PNL w 2G2P2rs2n5p 1";
    assert!(sees_a_win(&search(&game(close, ""))) && !timed(close));
    assert!(timed(won));
}
