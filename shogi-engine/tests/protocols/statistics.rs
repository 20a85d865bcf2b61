//! Elo and the sequential test.

use shogi_engine::matches::{Decision, Sprt, Tally};

fn tally(wins: u32, losses: u32, draws: u32) -> Tally {
    Tally { wins, losses, draws }
}

#[test]
fn three_points_in_four_are_191_elo() {
    assert_eq!(tally(70, 20, 10).elo().to_string(), "+191 [+113,+269]");
    assert_eq!(tally(20, 70, 10).elo().to_string(), "-191 [-269,-113]");
}

#[test]
fn a_clean_sweep_has_one_finite_bound_and_no_games_have_none() {
    assert_eq!(tally(10, 0, 0).elo().to_string(), "+inf [+166,+inf]");
    assert_eq!(tally(0, 10, 0).elo().to_string(), "-inf [-inf,-166]");
    assert_eq!(tally(0, 0, 0).elo().to_string(), "+0 [-inf,+inf]");
}

#[test]
fn the_test_ends_when_the_ratio_passes_the_log_of_19() {
    // Each win adds ln(0.6401 / 0.5) = 0.247, and each loss ln(0.3599 / 0.5) = -0.329.
    let sprt = Sprt::new(0.0, 100.0).unwrap();
    let decisions = [(11, 0), (12, 0), (0, 8), (0, 9)].map(|(w, l)| sprt.decision(tally(w, l, 0)));
    assert_eq!(decisions, [None, Some(Decision::Stronger), None, Some(Decision::NotStronger)]);
    assert_eq!(sprt.with_error_rates(0.01, 0.05).unwrap().decision(tally(12, 0, 0)), None);
}

#[test]
fn numbers_that_make_no_test_are_refused() {
    for (low, high) in [(5.0, 5.0), (5.0, 0.0), (f64::NAN, 1.0), (0.0, f64::INFINITY)] {
        assert!(Sprt::new(low, high).is_err());
    }
    assert!(Sprt::new(0.0, 5.0).unwrap().with_error_rates(0.0, 0.05).is_err());
}
