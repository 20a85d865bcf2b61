//! The composers' rules against a plain exhaustive search of their definition.

use proptest::prelude::{ProptestConfig, Strategy, any};
use proptest::test_runner::RngSeed;
use proptest::{collection, prop_assert, prop_assert_eq, proptest, sample};
use shogi_core::{Color, Move, Piece, PieceKind, Position, Rules, Setup, Square, Strictness};
use shogi_engine::mate::{Goal, Problem, Rating, Solver};
use shogi_engine::{Control, Limits};
use shogi_variants::{AnyPosition, Variant};

use crate::{after, rows};

const DEPTH: u32 = 3;

/// The length with the attacker to move, if it is at most `limit`.
fn attack(position: &AnyPosition, limit: u32) -> Option<u32> {
    let rest = limit.checked_sub(1)?;
    let lengths = position.checks().into_iter().map(|mv| defence(&after(position, mv), rest));
    lengths.flatten().min().map(|plies| plies + 1)
}

/// The length with the defender in check, if it is at most `limit`.
fn defence(position: &AnyPosition, limit: u32) -> Option<u32> {
    let length = |mv| Some(attack(&after(position, mv), limit.checked_sub(1)?)? + 1);
    let (replies, gap) = (position.legal_moves(), gap(position));
    let mut longest = 0;
    for &mv in replies.iter().filter(|mv| !gap.contains(&mv.destination())) {
        longest = longest.max(length(mv)?);
    }
    for square in gap {
        let before = longest;
        let mut for_drops = None;
        for &mv in replies.iter().filter(|mv| mv.destination() == square) {
            let test = || is_futile(&after(position, mv), square, before);
            if !(if mv.origin().is_none() { *for_drops.get_or_insert_with(test) } else { test() }) {
                longest = longest.max(length(mv)?);
            }
        }
    }
    Some(longest)
}

fn is_futile(position: &AnyPosition, square: Square, longest: u32) -> bool {
    let attacker = position.side_to_move();
    let taken = position.piece_at(square).unwrap().kind;
    let held = position.variant().piece(taken).unwrap().held_as().unwrap();
    position.checks().iter().filter(|mv| mv.destination() == square).any(|&mv| {
        let next = after(position, mv);
        let mut setup = next.to_setup();
        setup.set_in_hand(attacker, held, setup.in_hand(attacker, held) - 1);
        setup.set_in_hand(!attacker, held, setup.in_hand(!attacker, held) + 1);
        next.attackers(next.king(!attacker).unwrap(), attacker).contains(&square)
            && defence(&next.with_setup(&setup, Strictness::Lenient).unwrap(), longest).is_some()
    })
}

/// The squares between the king and its one checker, nearest the king first.
fn gap(position: &AnyPosition) -> Vec<Square> {
    let us = position.side_to_move();
    let king = position.king(us).unwrap();
    let [checker] = position.attackers(king, !us)[..] else { return Vec::new() };
    let files = checker.file() as i8 - king.file() as i8;
    let ranks = checker.rank() as i8 - king.rank() as i8;
    let is_line = files == 0 || ranks == 0 || files.abs() == ranks.abs();
    let steps = if is_line { files.abs().max(ranks.abs()) } else { 0 };
    let along = |from: u8, by: i8, step: i8| from.wrapping_add_signed(by.signum() * step);
    let square = |it| Square::new(along(king.file(), files, it), along(king.rank(), ranks, it));
    (1..steps).filter_map(square).collect()
}

/// A king near the corner, with a rook or a bishop and a few other pieces of either side.
fn problems(variant: Variant) -> impl Strategy<Value = Problem> {
    let start = variant.start();
    let square =
        |reach: u8| (1..=reach, 1..=reach).prop_map(|(file, rank)| Square::new(file, rank));
    let near = (square(4), any::<u8>(), sample::select(start.kinds().to_vec()));
    let slider = (square(5), sample::select(vec![PieceKind::ROOK, PieceKind::BISHOP]));
    let hand = collection::vec(sample::select(start.hand_kinds().to_vec()), 0..2);
    let parts = (square(2), slider, collection::vec(near, 2..5), hand);
    parts.prop_filter_map("not a position", move |(king, (from, slider), pieces, hand)| {
        let mut setup = Setup::empty(start.size());
        for (square, side, kind) in pieces {
            let color = if side % 3 == 0 { Color::White } else { Color::Black };
            setup.set_piece_at(square?, Some(Piece::new(color, kind))).ok()?;
        }
        setup.set_piece_at(from?, Some(Piece::new(Color::Black, slider))).ok()?;
        setup.set_piece_at(king?, Some(Piece::new(Color::White, PieceKind::KING))).ok()?;
        hand.into_iter().for_each(|kind| setup.set_in_hand(Color::Black, kind, 1));
        Problem::new(&start.with_setup(&setup, Strictness::Strict).ok()?).ok()
    })
}

fn solve(problem: &Problem, depth: u32) -> Option<Vec<Move>> {
    let solver = Solver::new().with_goal(Goal::Shortest);
    let solution = solver.solve_problem(problem, Limits::depth(depth), &Control::new());
    assert_eq!(solution.is_shortest, solution.verdict.line().is_some());
    solution.verdict.line().map(<[_]>::to_vec)
}

/// Checks the length, and that every move of the line keeps to it.
fn assert_agrees(problem: &Problem, depth: u32) {
    let (line, mut position) = (solve(problem, depth), problem.position().clone());
    assert_eq!(line.as_ref().map(|it| it.len() as u32), attack(&position, depth), "{position}");
    let line = line.unwrap_or_default();
    for (mv, rest) in line.iter().zip((0..line.len() as u32).rev()) {
        position = after(&position, *mv);
        let length = if rest % 2 == 0 { defence(&position, rest) } else { attack(&position, rest) };
        assert_eq!(length, Some(rest), "{position}");
    }
}

#[test]
fn the_twin_agrees_with_the_table() {
    let rows = rows(include_str!("composed.tsv"));
    for [sfen, plies, ..] in
        rows.into_iter().filter(|[_, plies, _, _, _]| ["1", "3"].contains(plies))
    {
        let position: Position = sfen.parse().unwrap();
        assert_eq!(attack(&position.into(), DEPTH), plies.parse().ok(), "{sfen}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 250,
        rng_seed: RngSeed::Fixed(1734),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_solver_agrees_with_the_twin(problem in problems(Variant::shogi())) {
        assert_agrees(&problem, DEPTH);
    }

    #[test]
    fn the_generic_board_agrees_with_the_twin(problem in problems(Variant::mini())) {
        assert_agrees(&problem, DEPTH);
    }

    #[test]
    fn a_check_is_right_if_it_is_among_the_quickest(problem in problems(Variant::shogi())) {
        let Some(line) = solve(&problem, DEPTH) else { return Ok(()) };
        for mv in problem.position().checks() {
            let judged = Solver::new().judge(&problem, mv, Limits::nodes(200), &Control::new());
            let rating = judged.unwrap().rating;
            let length = defence(&after(problem.position(), mv), line.len() as u32 - 1);
            if rating != Rating::Unknown && rating != Rating::Mates {
                prop_assert_eq!(rating == Rating::Right, length.is_some(), "{}", mv);
            }
            prop_assert!(rating != Rating::NotCheck);
        }
    }
}
