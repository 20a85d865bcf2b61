//! Limits, stopping, threads and several lines.

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use shogi_core::{Game, TimeControl};
use shogi_engine::book::Book;
use shogi_engine::{Analysis, Control, Limits};

use crate::{after, engine, game, mv};

const MATSURI: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";

/// A clock that gains a millisecond whenever it is read.
macro_rules! ticking {
    () => {
        || {
            static TICKS: AtomicU64 = AtomicU64::new(0);
            Duration::from_millis(TICKS.fetch_add(1, Ordering::Relaxed))
        }
    };
}

#[test]
fn one_thread_with_a_node_limit_is_deterministic() {
    let [first, second] =
        [(); 2].map(|()| engine(|_| {}).search(&game(MATSURI, ""), Limits::nodes(20_000)));
    assert_eq!((first.nodes, &first.lines), (20_000, &second.lines));
}

#[test]
fn a_search_that_is_cut_short_keeps_a_reply_to_a_move_that_was_already_the_best() {
    for nodes in (1_000..6_000).step_by(100) {
        let mut earlier = Analysis::default();
        let report = |so_far: &Analysis| earlier = so_far.clone();
        let last = engine(|_| {}).search_with(
            &game(MATSURI, ""),
            Limits::nodes(nodes),
            &Control::new(),
            report,
        );
        if last.best_move == earlier.best_move {
            assert!(last.ponder_move().is_some(), "at {nodes} nodes");
        }
    }
}

#[test]
fn a_shallow_search_skips_unlikely_moves_unless_it_is_asked_for_several_lines() {
    // Black has hundreds of drops, and nothing to capture.
    let game = game("ln1gkg1nl/9/ppppppppp/9/9/9/9/9/4K4 b RBGSNLP 1", "");
    let [one, two] = [1, 2].map(|lines| {
        engine(|it| it.multi_pv = lines).search(&game, Limits::depth(1)).nodes as usize
    });
    let moves = game.legal_moves().len();
    assert!(one < moves && two >= 2 * moves - 1, "{one} and {two} nodes for {moves} moves");
}

#[test]
fn progress_comes_after_each_round_up_to_the_depth() {
    let mut depths = Vec::new();
    let report = |so_far: &Analysis| depths.push(so_far.depth);
    engine(|_| {}).search_with(&Game::new(), Limits::depth(5), &Control::new(), report);
    assert_eq!(depths, [1, 2, 3, 4, 5]);
}

#[test]
fn a_search_with_no_room_at_all_still_gives_a_legal_move() {
    let (game, stopped) = (game(MATSURI, ""), Control::new());
    stopped.stop();
    let no_room = [
        Limits::nodes(0),
        Limits::depth(0),
        Limits::time(Duration::ZERO),
        Limits::clock(TimeControl::default()),
    ];
    let searches =
        no_room.map(|it| (it, Control::new())).into_iter().chain([(Limits::infinite(), stopped)]);
    for (limits, control) in searches {
        let best = engine(|_| {}).search_with(&game, limits, &control, |_| {}).best_move;
        assert!(game.legal_moves().contains(&best.unwrap()));
    }
}

#[test]
fn another_thread_stops_an_endless_search_on_two_threads() {
    let (control, (started, has_started)) = (Control::new(), mpsc::channel());
    let analysis = thread::scope(|scope| {
        let search = scope.spawn(|| {
            let report = |so_far: &Analysis| started.send(so_far.depth).unwrap();
            engine(|it| it.threads = 2).search_with(
                &Game::new(),
                Limits::infinite(),
                &control,
                report,
            )
        });
        has_started.iter().find(|&depth| depth == 6);
        control.stop();
        search.join().unwrap()
    });
    assert!(analysis.depth >= 6);
    after(Game::new().position(), &analysis.lines[0].moves);
}

#[test]
#[should_panic = "the caller's own"]
fn a_panic_in_the_callback_stops_the_other_threads() {
    let fail = |_: &Analysis| panic!("the caller's own");
    engine(|it| it.threads = 2).search_with(
        &Game::new(),
        Limits::infinite(),
        &Control::new(),
        fail,
    );
}

#[test]
fn a_helper_thread_searches_for_as_long_as_the_main_one() {
    static HELPER_READS: AtomicU64 = AtomicU64::new(0);
    thread_local!(static IS_MAIN: Cell<bool> = const { Cell::new(false) });
    // Only the helper sees the time run out.
    let control = Control::new().with_clock(|| match IS_MAIN.get() {
        true => Duration::ZERO,
        false => Duration::from_secs(3600 + HELPER_READS.fetch_add(1, Ordering::Relaxed)),
    });
    IS_MAIN.set(true);
    let limits = Limits::clock(TimeControl::new(Duration::from_secs(60)));
    engine(|it| it.threads = 2).search_with(&Game::new(), limits, &control, |_| {
        let mut waits = (0..30_000).inspect(|_| thread::sleep(Duration::from_millis(1)));
        assert!(waits.any(|_| HELPER_READS.load(Ordering::Relaxed) > 2_000));
        control.stop();
    });
}

#[test]
fn byoyomi_is_used_but_not_overrun() {
    let left = TimeControl::default().with_byoyomi(Duration::from_millis(200));
    let control = Control::new().with_clock(ticking!());
    let elapsed =
        engine(|_| {}).search_with(&Game::new(), Limits::clock(left), &control, |_| {}).elapsed;
    assert!((170..200).contains(&elapsed.as_millis()), "{elapsed:?}");
}

#[test]
fn pondering_spends_none_of_the_clock() {
    let control = Control::pondering().with_clock(ticking!());
    let mut hit = Duration::ZERO;
    let limits = Limits::time(Duration::from_millis(20));
    let analysis = engine(|_| {}).search_with(&Game::new(), limits, &control, |so_far| {
        if control.is_pondering() && so_far.elapsed > Duration::from_millis(100) {
            hit = so_far.elapsed;
            control.ponder_hit();
        }
    });
    assert!(!hit.is_zero());
    assert!((15..30).contains(&(analysis.elapsed - hit).as_millis()));
}

#[test]
fn several_lines_start_differently_and_come_best_first() {
    let analysis = engine(|it| it.multi_pv = 4).search(&Game::new(), Limits::depth(5));
    assert_eq!(analysis.lines.iter().map(|line| line.moves[0]).collect::<HashSet<_>>().len(), 4);
    for nodes in (100..3000).step_by(170) {
        let lines = engine(|it| it.multi_pv = 4).search(&Game::new(), Limits::nodes(nodes)).lines;
        assert!(lines.is_sorted_by_key(|line| -line.score), "after {nodes} nodes");
    }
    assert_eq!(
        engine(|it| it.multi_pv = 99).search(&Game::new(), Limits::depth(1)).lines.len(),
        30
    );
}

#[test]
fn the_book_is_left_once_a_position_recurs() {
    let mut game = Game::new();
    ["2h3h", "8b7b", "3h2h", "7b8b"].into_iter().for_each(|usi| game.play(mv(usi)).unwrap());
    assert_eq!(
        engine(|it| it.book = Some(Book::built_in())).search(&game, Limits::depth(3)).depth,
        3
    );
}

#[test]
fn the_choice_can_be_narrowed_even_past_the_book() {
    let mut engine = engine(|it| it.book = Some(Book::built_in()));
    assert_eq!(engine.search(&Game::new(), Limits::depth(3)).nodes, 0);
    let mut limits = Limits::depth(3);
    limits.only = vec![mv("1i1h"), mv("5e5d")];
    assert_eq!(engine.search(&Game::new(), limits.clone()).best_move, Some(mv("1i1h")));
    limits.only = vec![mv("5e5d")];
    assert_eq!(engine.search(&Game::new(), limits).best_move, None);
}
