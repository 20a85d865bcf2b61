//! Elo, ratings and the sequential test.

use shogi_engine::matches::{Crosstable, Decision, PairedTally, Sprt, Tally};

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

fn pairs(pairs: [u32; 5]) -> PairedTally {
    PairedTally { pairs, ..PairedTally::default() }
}

#[test]
fn pairs_that_are_only_won_or_lost_count_as_single_games() {
    let sprt = Sprt::new(0.0, 100.0).unwrap();
    for (wins, losses) in [(7, 3), (12, 0), (0, 9), (400, 350)] {
        let paired = sprt.paired_log_likelihood_ratio(pairs([losses, 0, 0, 0, wins]));
        assert!((paired - sprt.log_likelihood_ratio(tally(wins, losses, 0))).abs() < 1e-6);
    }
}

#[test]
fn many_pairs_give_the_normal_approximation() {
    // The mean is 0.51, and the variance of a pair is 0.0624.
    let results = pairs([700, 1800, 4800, 1800, 900]);
    assert_eq!(results.elo().to_string(), "+7 [+4,+10]");
    // The ratio is n (s1 - s0) (2 mean - s0 - s1) / (2 variance), with s1 = 0.507195.
    let ratio = Sprt::new(0.0, 5.0).unwrap().paired_log_likelihood_ratio(results);
    let variance = (1600.0 * 0.25 + 3600.0 * 0.0625) / 10_000.0 - 0.01_f64.powi(2);
    assert!((ratio - 10_000.0 * 0.007195 * (1.02 - 1.007195) / (2.0 * variance)).abs() < 0.02);
}

#[test]
fn lopsided_openings_decide_the_test_sooner_in_pairs() {
    let sprt = Sprt::new(0.0, 30.0).unwrap();
    assert_eq!(sprt.decision(tally(115, 85, 0)), None);
    assert_eq!(sprt.paired_decision(pairs([2, 0, 81, 0, 17])), Some(Decision::Stronger));
}

#[test]
fn pairs_that_all_ended_alike_still_have_an_interval() {
    // The bound s solves 10 ln(0.5 / s) = 1.96² / 2, and for the sweep 10 ln(1 / s) does.
    assert_eq!(pairs([0, 0, 10, 0, 0]).elo().to_string(), "+0 [-61,+61]");
    assert_eq!(pairs([0, 0, 0, 0, 10]).elo().to_string(), "+inf [+270,+inf]");
    assert_eq!(pairs([10, 0, 0, 0, 0]).elo().to_string(), "-inf [-inf,-270]");
    assert_eq!(pairs([0; 5]).elo().to_string(), "+0 [-inf,+inf]");
}

#[test]
fn an_unpaired_game_counts_in_the_score_but_not_in_the_test() {
    let results = PairedTally { unpaired: tally(1, 0, 0), ..pairs([0, 0, 1, 0, 0]) };
    assert_eq!((results.games(), results.elo().estimate.round()), (3, 120.0));
    let ratio = |results| Sprt::new(0.0, 50.0).unwrap().paired_log_likelihood_ratio(results);
    assert_eq!(ratio(results), ratio(pairs([0, 0, 1, 0, 0])));
}

#[test]
fn two_engines_in_a_table_share_their_difference() {
    let mut table = Crosstable::new(2);
    table.add([1, 0], pairs([700, 1800, 4800, 1800, 900]));
    let ratings: Vec<String> = table.ratings().iter().map(ToString::to_string).collect();
    assert_eq!(ratings, ["-3 [-5,-2]", "+3 [+2,+5]"]);
}

#[test]
fn ratings_are_finite_after_a_sweep_and_unbounded_until_games_connect_the_engines() {
    let mut table = Crosstable::new(3);
    table.add([0, 1], pairs([0, 0, 0, 0, 5]));
    assert!(table.ratings().iter().all(|it| it.estimate.is_finite() && it.high.is_infinite()));
    table.add([1, 2], pairs([0, 0, 0, 0, 5]));
    // With the prior the odds are 11 to 1, which is 417 Elo.
    let ratings = table.ratings();
    assert_eq!(
        ratings.iter().map(|it| it.estimate.round()).collect::<Vec<_>>(),
        [417.0, 0.0, -417.0]
    );
    assert!(ratings.iter().all(|it| it.high.is_finite()));
}

#[test]
fn the_intervals_hold_the_true_rating_about_19_times_in_20() {
    const TRUE_RATINGS: [f64; 3] = [100.0, 0.0, -100.0];
    let mut random = fastrand::Rng::with_seed(1);
    let [mut in_table, mut in_match] = [0, 0];
    for _ in 0..400 {
        let mut table = Crosstable::new(3);
        for [first, second] in [[0, 1], [0, 2], [1, 2]] {
            let gap = TRUE_RATINGS[first] - TRUE_RATINGS[second];
            let chance = 1.0 / (1.0 + 10_f64.powf(-gap / 400.0));
            let mut results = pairs([0; 5]);
            for _ in 0..60 {
                let opening = random.f64() * 0.2;
                let wins = [opening, -opening].map(|it| usize::from(random.f64() < chance + it));
                results.pairs[2 * (wins[0] + wins[1])] += 1;
            }
            let elo = results.elo();
            in_match += u32::from((elo.low..elo.high).contains(&gap));
            table.add([first, second], results);
        }
        let ratings = table.ratings().into_iter().zip(TRUE_RATINGS);
        in_table += ratings.filter(|(it, truth)| (it.low..it.high).contains(truth)).count() as u32;
    }
    assert!(
        [in_table, in_match].iter().all(|it| (1110..1170).contains(it)),
        "{in_table} {in_match}"
    );
}
