//! `shogi mate`.

use crate::sandbox::{Sandbox, shogi, stderr, stdout};

const MATE_IN_THREE: &str = "3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1";

fn solve(position: &str, options: &str) -> String {
    let run = shogi(&format!("mate {options}")).args(["--position", position]).assert().success();
    stdout(&run).to_owned()
}

#[test]
fn the_last_line_is_the_verdict_and_each_is_a_success() {
    assert!(solve(MATE_IN_THREE, "").contains("\nshortest yes\nline B-5b+ "));
    assert!(solve(MATE_IN_THREE, "--time 9.5").contains("\nmate 3 1f5b+ "));
    assert!(solve("startpos", "").ends_with("\nnomate\n"));
    assert!(solve(MATE_IN_THREE, "--time 0").ends_with("\ntimeout\n"));
}

#[test]
fn the_moves_of_a_position_are_played_first() {
    let position = format!("sfen {MATE_IN_THREE} moves 1f5b+ 4a5b");
    assert!(solve(&position, "").ends_with("\nmate 1 S*4b\n"));
}

#[test]
fn a_problem_is_solved_from_its_start_and_an_even_game_from_its_end() {
    let problem = format!("position sfen {MATE_IN_THREE} moves 1f5b+ 4a5b S*4b");
    let game = "position startpos moves 7g7f 6a7b 8h3c+ 4a4b 3c4b 5a6a";
    let sandbox = Sandbox::with(&[("problem.usi", &problem), ("game.usi", game)]);
    assert!(stdout(&sandbox.run("mate problem.usi")).contains("\nmate 3 "));
    assert!(stdout(&sandbox.run("mate problem.usi --ply 2")).contains("\nmate 1 "));
    assert!(stdout(&sandbox.run("mate game.usi")).contains("\nmate 1 "));
}

#[test]
fn other_first_moves_are_listed_before_the_verdict() {
    assert!(solve(MATE_IN_THREE, "--others").contains("\nothers none\nundecided none\nmate 3 "));
    let cooked = solve("8k/9/7GG/9/9/9/9/9/9 b -", "--others");
    let others = cooked.lines().find_map(|line| line.strip_prefix("others ")).unwrap();
    assert_eq!(others.split(' ').count(), 3);
}

#[test]
fn a_bad_time_is_bad_usage_and_a_variant_without_checks_is_bad_input() {
    for time in ["-1", "nan", "inf", "soon"] {
        shogi(&format!("mate --time={time}")).assert().code(2);
    }
    assert!(stderr(&shogi("mate --variant chu").assert().code(1)).contains("must be answered"));
}

#[test]
fn a_variant_with_a_check_rule_is_solved() {
    assert!(solve("2k2/5/2P2/5/4K b G 1", "--variant mini").ends_with("\nmate 1 G*3b\n"));
}

#[test]
fn only_a_line_with_a_futile_interposition_points_to_tsume() {
    let notes = |position| {
        stderr(&shogi("mate").args(["--position", position]).assert().success()).to_owned()
    };
    assert!(notes("8k/6G1p/9/9/9/9/9/9/R8 b r2b3g4s4n4l17p 1").contains("`shogi tsume`"));
    assert_eq!(notes("8k/9/7+P1/9/9/9/6R2/9/9 b r2b4g4s4n4l17p 1"), "");
}
