//! The solver on the generic board.

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
use proptest::{prop_assert_eq, proptest};
use shogi_core::{Rules, Strictness};
use shogi_engine::mate::{Brinkmate, Goal, Problem, Solver, Soundness};
use shogi_engine::{Control, Limits};
use shogi_variants::{AnyPosition, Variant, VariantPosition};

use crate::exhaustive::problems;
use crate::{ample, usi};

fn position(variant: &str, sfen: &str) -> AnyPosition {
    variant.parse::<Variant>().unwrap().position(sfen).unwrap()
}

fn solve(variant: &str, sfen: &str) -> String {
    let solution = Solver::new().solve_any(&position(variant, sfen), ample(), &Control::new());
    solution.unwrap().verdict.line().map_or("nomate".to_owned(), usi)
}

#[test]
fn each_variant_mates_by_its_own_rules() {
    assert_eq!(solve("mini", "2k2/5/2P2/5/4K b G 1"), "G*3b");
    assert_eq!(solve("mini", "2k2/5/5/5/4K b G 1"), "nomate");
    assert_eq!(solve("checkshogi", "4k4/9/9/9/9/9/9/9/4K4 b G 1").split(' ').count(), 1);
}

#[test]
fn a_variant_in_which_a_check_may_be_ignored_is_refused() {
    for variant in [Variant::chu(), Variant::dobutsu()] {
        assert_eq!(Problem::new(&variant.start()).unwrap_err().variant, variant.name());
        assert!(Solver::new().solve_any(&variant.start(), ample(), &Control::new()).is_err());
    }
}

#[test]
fn a_problem_of_a_variant_gets_that_variants_spare_pieces_and_is_audited() {
    let problem = Problem::new(&position("mini", "4k/2G1p/5/5/R4 b - 1")).unwrap();
    assert_eq!(problem.position().to_string(), "4k/2G1p/5/5/R4 b r2bg2sp 1");
    let audit = Solver::new().audit(&problem, ample(), &Control::new());
    assert_eq!((usi(&audit.main_line), audit.soundness()), ("5e5a+".to_owned(), Soundness::Sound));
}

#[test]
fn a_brinkmate_is_found_in_a_variant() {
    let position = position("mini", "4k/5/3G1/5/K4 w G 1");
    assert_eq!(Solver::new().brinkmate(&position, ample(), &Control::new()), Ok(Brinkmate::Yes));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1755),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_generic_board_agrees_with_the_bitboards(position in problems()) {
        let twin = Variant::new(Variant::shogi().derive("twin")).unwrap();
        let twin = VariantPosition::from_setup(&twin, &position.to_setup(), Strictness::Strict);
        let solver = Solver::new().with_goal(Goal::Shortest);
        let generic = solver.solve_any(&twin.unwrap(), Limits::depth(5), &Control::new()).unwrap();
        let standard = solver.solve(&position, Limits::depth(5));
        let [generic, standard] = [generic, standard].map(|it| it.verdict.line().map(<[_]>::len));
        prop_assert_eq!(generic, standard);
    }
}
