//! Judging one move of a puzzle.

use shogi_engine::mate::{Rating, Solver};
use shogi_engine::{Control, Limits};

use crate::{ample, problem, usi};

fn judge_within(sfen: &str, mv: &str, limits: Limits) -> (Rating, String) {
    let judgement =
        Solver::new().judge(&problem(sfen), mv.parse().unwrap(), limits, &Control::new());
    judgement.map(|it| (it.rating, usi(&it.line))).unwrap()
}

fn judge(sfen: &str, mv: &str) -> (Rating, String) {
    judge_within(sfen, mv, ample())
}

#[test]
fn a_right_move_gets_the_reply_that_leaves_nothing_in_hand() {
    let expected = (Rating::Right, "1b1c S*1d".to_owned());
    assert_eq!(judge("9/8k/6N2/9/9/9/9/7L1/9 b 2S", "S*2c"), expected);
}

#[test]
fn a_mate_with_only_futile_interpositions_left_has_no_reply() {
    assert_eq!(judge("8k/6G1p/9/9/9/9/9/9/R8 b -", "9i9a"), (Rating::Right, String::new()));
}

#[test]
fn a_longer_mate_is_slower() {
    let (rating, line) = judge("8k/9/7+P1/9/9/9/6R2/9/9 b -", "3g1g");
    assert_eq!((rating, line.split(' ').count()), (Rating::Slower, 4));
}

#[test]
fn a_wrong_check_gets_its_refutation() {
    assert_eq!(judge("4k4/9/4P4/9/9/9/9/9/9 b G", "G*4b"), (Rating::Wrong, "5a4b".to_owned()));
}

#[test]
fn a_quiet_move_an_illegal_move_and_a_lack_of_time_are_told_apart() {
    assert_eq!(judge("4k4/9/4P4/9/9/9/9/9/9 b G", "G*5e").0, Rating::NotCheck);
    let (pawn_mate, drop) = (problem("8k/9/6NG1/9/9/9/9/9/9 b P"), "P*1b".parse().unwrap());
    assert!(Solver::new().judge(&pawn_mate, drop, ample(), &Control::new()).is_err());
    let hurried = judge_within("9/3k5/1+R7/9/1+R7/9/5N3/9/9 b -", "8e6e", Limits::nodes(1));
    assert_eq!(hurried.0, Rating::Unknown);
}
