//! Refereeing scripted USI engines.

use std::time::Duration;

use shogi_core::{Color, Game, Outcome, Reason, Regulations, Rules, TimeControl};
use shogi_engine::matches::{
    Entrant, Fault, Played, Protocol, StartError, Threshold, Verdict, play, random_openings,
};
use shogi_engine::{Limits, Score};
use shogi_variants::Variant;

use crate::mock::{entrant, game, opening, start};

const RESIGN: &str = "bestmove resign";

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn on_clock(control: TimeControl) -> Entrant {
    entrant(Protocol::Usi, Limits::clock(control))
}

fn byoyomi() -> Entrant {
    on_clock(TimeControl::default().with_byoyomi(ms(100)))
}

fn referee(line: &str, scripts: [&[&str]; 2]) -> Played {
    game(&byoyomi(), &opening(&Variant::shogi(), line), scripts).0
}

#[test]
fn checkmate_ends_the_game_and_each_engine_hears_its_own_result() {
    let start = opening(&Variant::shogi(), "4k4/9/4P4/9/9/9/9/9/9 b G 1");
    let (played, [black, white]) = game(&byoyomi(), &start, [&["bestmove G*5b ponder x"], &[]]);
    assert_eq!(played.outcome, Outcome::win(Color::Black, Reason::Checkmate));
    assert_eq!((played.verdict, played.names[0].as_str()), (Verdict::Rules, "Mock engine"));
    let position = "position sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1";
    assert_eq!(
        black[black.len() - 3..],
        [position, "go btime 0 wtime 0 byoyomi 100", "gameover win"]
    );
    assert_eq!(white.last().unwrap(), "gameover lose");
}

#[test]
fn a_repetition_counts_the_moves_of_the_opening() {
    let cycle = "2h3h 8b7b 3h2h 7b8b";
    let line = format!("startpos moves {cycle} {cycle} 2h3h 8b7b");
    let played = referee(&line, [&["bestmove 3h2h"], &["bestmove 7b8b"]]);
    assert_eq!(played.outcome, Outcome::draw(Reason::Repetition));
}

#[test]
fn perpetual_check_loses() {
    let [checks, flights] =
        [["bestmove 2e1e", "bestmove 1e2e"], ["bestmove 1a2a", "bestmove 2a1a"]];
    let played = referee("8k/9/9/9/7R1/9/9/9/K8 b - 1", [&checks.repeat(3), &flights.repeat(3)]);
    assert_eq!(played.outcome, Outcome::win(Color::White, Reason::PerpetualCheck));
}

#[test]
fn the_move_limit_draws() {
    let mut regulations = Regulations::computer();
    regulations.move_limit = Some(2);
    let start = Game::with_regulations(Variant::shogi().start(), regulations);
    let (played, _) = game(&byoyomi(), &start, [&["bestmove 7g7f"], &["bestmove 3c3d"]]);
    assert_eq!(played.outcome, Outcome::draw(Reason::MoveLimit));
}

#[test]
fn a_true_declaration_wins_and_a_false_one_is_a_fault() {
    let played = referee("RBGGSSNNL/4K3L/9/9/9/9/9/9/4k4 b 10P 1", [&["bestmove win"], &[]]);
    assert_eq!(played.outcome, Outcome::win(Color::Black, Reason::Declaration));
    let played = referee("RBGGSSNNL/4K3L/9/9/9/9/9/9/4k4 b 9P 1", [&["bestmove win"], &[]]);
    assert_eq!(played.outcome, Outcome::win(Color::White, Reason::FalseDeclaration));
    assert!(matches!(played.verdict, Verdict::Fault(Fault::FalseClaim { .. })));
}

#[test]
fn an_illegal_move_or_nonsense_loses() {
    for answer in ["bestmove 7g7e", "bestmove 3c3d", "bestmove P*5e", "bestmove (none)", "bestmove"]
    {
        let played = referee("startpos", [&[answer], &[]]);
        assert_eq!(played.outcome, Outcome::win(Color::White, Reason::Foul), "{answer}");
        assert!(matches!(played.verdict, Verdict::Fault(Fault::IllegalMove { .. })), "{answer}");
    }
}

#[test]
fn a_foul_stays_in_the_record() {
    let played = referee("4k4/9/9/9/9/9/4P4/9/4K4 b P 1", [&["bestmove P*5e"], &[]]);
    assert_eq!(played.to_record().foul().unwrap().0.to_string(), "P*5e");
}

#[test]
fn a_crash_loses_and_only_that_engine_is_unfit() {
    let shogi = Variant::shogi();
    let (mut black, _) = start(&byoyomi(), &shogi, &["bestmove 7g7f"]).unwrap();
    let (mut white, _) = start(&byoyomi(), &shogi, &["info depth 1;crash"]).unwrap();
    let played = play(&Game::from(shogi), [&mut black, &mut white], None);
    assert_eq!(played.to_string(), "White forfeits, as it crashed");
    assert_eq!((black.is_fit(), white.is_fit()), (true, false));
}

#[test]
fn a_move_may_take_the_byoyomi_and_the_grace_but_no_more_however_much_it_prints() {
    let chatter = "wait 10;info string thinking;".repeat(16) + "bestmove 3c3d";
    let played = referee("startpos", [&["wait 150;bestmove 7g7f"], &[&chatter]]);
    assert_eq!(played.outcome, Outcome::win(Color::Black, Reason::Time));
    assert_eq!(played.thoughts[0].time, ms(150));
}

#[test]
fn an_untimed_engine_that_falls_silent_loses() {
    let terms = entrant(Protocol::Usi, Limits::nodes(9));
    let (played, [sent, _]) = game(&terms, &Game::from(Variant::shogi()), [&[""], &[]]);
    assert_eq!(played.verdict, Verdict::Fault(Fault::Timeout));
    assert!(sent.contains(&"go nodes 9".to_owned()));
}

#[test]
fn the_clocks_run_down_and_gain_the_increment() {
    let terms = on_clock(TimeControl::new(ms(1000)).with_increment(ms(200)));
    let scripts: [&[&str]; 2] = [&["wait 1100;bestmove 7g7f", RESIGN], &["wait 30;bestmove 3c3d"]];
    let (played, [sent, _]) = game(&terms, &Game::from(Variant::shogi()), scripts);
    assert_eq!(played.outcome, Outcome::win(Color::White, Reason::Resignation));
    assert_eq!(sent[sent.len() - 2], "go btime 100 wtime 1170 binc 200 winc 200");
}

#[test]
fn the_threshold_needs_both_engines_to_agree_move_after_move() {
    let ended_by = |scores: [&str; 4]| {
        let reply = |ply: usize| {
            let mv = ["7g7f", "3c3d", "2g2f", "8c8d"][ply];
            format!("info score {};bestmove {mv}", scores[ply])
        };
        let player = |plies: [usize; 2]| {
            start(&byoyomi(), &Variant::shogi(), &[&reply(plies[0]), &reply(plies[1]), RESIGN])
                .unwrap()
                .0
        };
        let threshold = Some(Threshold { centipawns: 900, plies: 3 });
        let played = play(
            &Game::from(Variant::shogi()),
            [&mut player([0, 2]), &mut player([1, 3])],
            threshold,
        );
        (played.verdict == Verdict::Score)
            .then(|| (played.game.moves().len(), played.outcome.winner))
    };
    assert_eq!(ended_by(["cp 900", "mate -", "mate +", "cp 0"]), Some((3, Some(Color::Black))));
    assert_eq!(ended_by(["cp 0", "mate 0", "mate -0", "cp 950"]), Some((4, Some(Color::White))));
    assert_eq!(ended_by(["cp 900", "cp -899", "cp 900", "cp -900"]), None);
    assert_eq!(ended_by(["mate 3", "mate 3", "mate 3", "mate 3"]), None);
}

#[test]
fn the_record_has_the_best_exact_line_with_its_score_and_time() {
    let white = "info depth 3 nodes 50 score cp 125 pv 3c3d 2g2f 9a9i;\
                 info depth 4 score cp 999 lowerbound pv 8c8d;\
                 info depth 4 nodes 70 multipv 2 score cp 1 pv 1c1d;\
                 info string score cp 7;wait 40;bestmove 3c3d";
    let played = referee("startpos moves 7g7f", [&[RESIGN], &[white]]);
    assert_eq!(
        played.thoughts_of(Color::White).next().unwrap().score,
        Some(Score::Centipawns(125))
    );
    let record = played.to_record();
    let notes: Vec<_> = record.main_line().map(|node| (node.comment(), node.time())).collect();
    let comment = "score -1.25, depth 3, nodes 70, line P-3d P-2f";
    assert_eq!(notes[..2], [(None, None), (Some(comment), Some(ms(40)))]);
    assert_eq!(record.outcome(), Some(Outcome::win(Color::White, Reason::Resignation)));
}

#[test]
fn an_engine_is_told_the_variant_and_the_options_in_its_own_spelling() {
    let mut terms = byoyomi();
    terms.options = [("threads", "2"), ("Thread", "3")].map(|(a, b)| (a.into(), b.into())).into();
    let (player, log) = start(&terms, &Variant::mini(), &[]).unwrap();
    let set = ["setoption name UCI_Variant value minishogi", "setoption name Threads value 2"];
    assert_eq!(log.borrow()[1..3], set);
    assert_eq!(player.undeclared_options(), ["Thread"]);
    let (_player, log) = start(&terms, &Variant::shogi(), &[]).unwrap();
    assert_eq!(log.borrow()[1], "setoption name UCI_Variant value shogi");
    let refusal = start(&terms, &Variant::tori(), &[]).unwrap_err();
    assert_eq!(refusal, StartError::Variant("tori".to_owned()));
}

#[test]
fn random_openings_differ_and_repeat_under_a_seed_in_every_variant() {
    for variant in Variant::built_in() {
        let start = Game::from(variant.clone());
        let keys = |seed| -> Vec<u64> {
            let games = random_openings(&start, 4, seed).take(5);
            let games = games.inspect(|it| assert_eq!((it.moves().len(), it.outcome()), (4, None)));
            games.map(|game| game.position().key()).collect()
        };
        let first = keys(1);
        assert_eq!(first, keys(1), "{variant}");
        assert_ne!(first, keys(2), "{variant}");
        assert!((1..5).all(|i| !first[..i].contains(&first[i])), "{variant}");
    }
}
