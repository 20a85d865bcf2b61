//! The picker on random positions of standard shogi.

use super::*;
use crate::boards::standard::random_boards;
use crate::evaluation::Network;
use crate::evaluation::standard::StandardEvaluator;

const MARGINS: Margins = Margins { losing_capture: 180, shortlist: 300, history_weight: 48 };

#[test]
fn the_picker_yields_each_wanted_move_once_and_the_table_move_first() {
    let (network, history, rng) =
        (Network::built_in(), HistoryTables::new(), &mut fastrand::Rng::with_seed(5));
    for board in random_boards(5, 10) {
        let evaluator = StandardEvaluator::new(
            network.own_inference(&board.board),
            network.policy(),
            [None; 2],
        );
        let mut expected = Vec::new();
        board.board.generate(shogi_core::raw::Bitboard::FULL, |moves| {
            let us = board.side_to_move();
            moves.without_needless_non_promotions(us).for_each(|mv| expected.push(mv));
        });
        let [tt_move, killers @ ..] =
            [(); 3].map(|()| rng.choice(&expected).copied().filter(|_| rng.bool()));
        let killers = [killers[0], killers[1].filter(|_| killers[0] != killers[1])];
        let mut picker = MovePicker::new(tt_move, killers, [0; 3], MARGINS, Vec::new());
        let mut picked: Vec<_> =
            std::iter::from_fn(|| picker.next(&board, &evaluator, &history)).collect();
        assert!(tt_move.is_none() || picked.first().copied() == tt_move);
        picked.sort_by_key(|mv| mv.bits());
        expected.sort_by_key(|mv| mv.bits());
        assert_eq!(picked, expected);

        // A restriction may come before the quiet moves are listed, or among them.
        let mut picker = MovePicker::new(None, killers, [0; 3], MARGINS, Vec::new());
        let next = |picker: &mut MovePicker<_>| picker.next(&board, &evaluator, &history);
        let early: Vec<_> = (0..rng.usize(..12)).map_while(|_| next(&mut picker)).collect();
        picker.restrict(Quiets::Forcing);
        let mut picked: Vec<_> = std::iter::from_fn(|| next(&mut picker)).collect();
        picked.sort_by_key(|mv| mv.bits());
        expected.retain(|&mv| board.is_noisy(mv) || board.is_forcing(&board.checks(), mv));
        expected.retain(|mv| !early.contains(mv));
        assert_eq!(picked, expected);
    }
}

#[test]
fn the_surprisals_are_those_of_probabilities_that_add_up_to_about_one() {
    let (network, history) = (Network::built_in(), HistoryTables::new());
    let margins = Margins { shortlist: 5_000, ..MARGINS };
    for board in random_boards(6, 5).into_iter().filter(|it| !it.in_check()) {
        let evaluator = StandardEvaluator::new(
            network.own_inference(&board.board),
            network.policy(),
            [None; 2],
        );
        let (mut picker, mut total) =
            (MovePicker::new(None, [None; 2], [0; 3], margins, Vec::new()), 0.0);
        while let Some(mv) = picker.next(&board, &evaluator, &history) {
            let is_good_capture =
                board.is_noisy(mv) && board.see_at_least(mv, -MARGINS.losing_capture);
            assert_eq!(picker.surprisal().is_none(), is_good_capture);
            total += picker.surprisal().map_or(0.0, |it| (-f64::from(it) / 100.0).exp());
        }
        assert!((0.6..1.2).contains(&total), "{total} on {:?}", board.board);
    }
}

#[test]
fn the_last_resort_completes_the_legal_moves() {
    let (network, history, mut refusals) = (Network::built_in(), HistoryTables::new(), 0);
    for board in random_boards(7, 10) {
        let evaluator = StandardEvaluator::new(
            network.own_inference(&board.board),
            network.policy(),
            [None; 2],
        );
        let mut picker = MovePicker::new(None, [None; 2], [0; 3], MARGINS, Vec::new());
        let mut picked = Vec::new();
        while let Some(mv) = picker
            .next(&board, &evaluator, &history)
            .or_else(|| picker.last_resort(&board, -MAX_EVAL - 1))
        {
            refusals += usize::from(picker.step == Step::Refusals);
            picked.push(mv.bits());
        }
        let mut legal = Vec::new();
        board.board.generate(shogi_core::raw::Bitboard::FULL, |moves| {
            moves.for_each(|mv| legal.push(mv.bits()))
        });
        picked.sort_unstable();
        legal.sort_unstable();
        assert_eq!(picked, legal);
    }
    assert!(refusals > 100, "{refusals}");
}
