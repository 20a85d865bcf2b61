//! The solver against a search that tries everything and remembers nothing.

use proptest::prelude::{ProptestConfig, Strategy, any};
use proptest::test_runner::RngSeed;
use proptest::{collection, prop_assert, prop_assert_eq, proptest, sample};
use shogi_core::{Color, Piece, PieceKind, Position, Rules, Setup, Size, Square};
use shogi_engine::mate::{Goal, Solver, Verdict};
use shogi_engine::{Control, Limits};

use crate::{after, assert_mates};

const DEPTH: u32 = 5;

fn mates_within(position: &Position, plies: u32) -> bool {
    plies > 0 && position.checks().into_iter().any(|mv| is_lost(&after(position, mv), plies - 1))
}

fn is_lost(position: &Position, plies: u32) -> bool {
    let holds_out = |mv| plies == 0 || !mates_within(&after(position, mv), plies - 1);
    !position.legal_moves().into_iter().any(holds_out)
}

fn shortest(position: &Position) -> Option<usize> {
    (1..=DEPTH).step_by(2).find(|&plies| mates_within(position, plies)).map(|it| it as usize)
}

/// A few pieces round a king in the corner, the attacker's own king at times among them.
pub fn problems() -> impl Strategy<Value = Position> {
    let start = Position::new();
    let on_board = (1..=5_u8, 1..=5_u8, any::<bool>(), sample::select(start.kinds().to_vec()));
    let hand = || collection::vec(sample::select(start.hand_kinds().to_vec()), 0..4);
    let parts = ((1..=3_u8, 1..=2_u8), collection::vec(on_board, 3..9), hand(), hand());
    parts.prop_filter_map("not a position", |((file, rank), pieces, black, white)| {
        let mut setup = Setup::empty(Size::STANDARD);
        for (file, rank, is_black, kind) in pieces {
            let color = if is_black { Color::Black } else { Color::White };
            setup.set_piece_at(Square::new(file, rank)?, Some(Piece::new(color, kind))).ok()?;
        }
        let king = Piece::new(Color::White, PieceKind::KING);
        setup.set_piece_at(Square::new(file, rank)?, Some(king)).ok()?;
        for (color, kinds) in [(Color::Black, black), (Color::White, white)] {
            for kind in kinds {
                setup.set_in_hand(color, kind, setup.in_hand(color, kind) + 1);
            }
        }
        Position::try_from(setup).ok()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1755),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_short_mate_is_the_quickest_against_the_longest_resistance(position in problems()) {
        let solution = Solver::new().with_goal(Goal::Shortest).solve(&position, Limits::depth(DEPTH));
        prop_assert_eq!(solution.verdict.line().map(<[_]>::len), shortest(&position));
        if let Verdict::Mate(line) = solution.verdict {
            prop_assert!(solution.is_shortest);
            assert_mates(&position, &line);
            if let [check, reply, rest @ ..] = &line[..] {
                let next = after(&after(&position, *check), *reply);
                prop_assert_eq!(shortest(&next), Some(rest.len()));
            }
        }
    }

    #[test]
    fn every_first_move_that_mates_is_listed(position in problems()) {
        let mut found = Solver::new().first_moves(&position, Limits::depth(DEPTH), &Control::new());
        let mut expected: Vec<_> = position.checks().into_iter().collect();
        expected.retain(|&mv| is_lost(&after(&position, mv), DEPTH - 1));
        expected.sort();
        found.mating.sort();
        prop_assert_eq!((found.mating, found.undecided), (expected, vec![]));
    }

    /// Each position is solved with a table of its own, so a result that was wrongly carried over
    /// to another hand or another path shows as a disagreement.
    #[test]
    fn a_verdict_agrees_with_those_two_plies_on(position in problems()) {
        let solve = |position: &Position| {
            Solver::new().with_goal(Goal::Any).solve(position, Limits::nodes(2000)).verdict
        };
        let verdicts_after = |check| {
            let next = after(&position, check);
            next.legal_moves().into_iter().map(move |reply| solve(&after(&next, reply)))
        };
        match solve(&position) {
            Verdict::Mate(line) => {
                assert_mates(&position, &line);
                prop_assert!(verdicts_after(line[0]).all(|it| it != Verdict::NoMate));
            }
            Verdict::NoMate => {
                for check in position.checks() {
                    prop_assert!(verdicts_after(check).any(|it| it.line().is_none()));
                }
            }
            Verdict::Unknown => {}
        }
    }
}
