//! Threats of mate, brinkmates, and the mates that a move overlooks.

use shogi_core::Position;
use shogi_engine::mate::{Brinkmate, Oversights, Solver, Verdict};
use shogi_engine::{Control, Limits};

use crate::{after, ample, usi};

fn position(sfen: &str) -> Position {
    sfen.parse().unwrap()
}

fn threat(sfen: &str) -> Verdict {
    Solver::new().threat(&position(sfen), ample(), &Control::new()).unwrap()
}

fn brinkmate(sfen: &str) -> Brinkmate {
    Solver::new().brinkmate(&position(sfen), ample(), &Control::new()).unwrap()
}

fn oversights(sfen: &str, mv: &str) -> [Option<String>; 2] {
    let Oversights { missed, allowed, .. } =
        Solver::new().oversights(&position(sfen), mv.parse().unwrap(), ample(), &Control::new());
    [missed, allowed].map(|line| line.as_deref().map(usi))
}

#[test]
fn a_threat_is_the_mate_that_would_follow_a_pass() {
    assert_eq!(threat("4k4/9/4P4/9/9/9/9/9/4K4 w G").line().map(usi).unwrap(), "G*5b");
    assert_eq!(threat("4k4/9/4P4/9/9/9/9/9/4K4 w P"), Verdict::NoMate);
}

#[test]
fn a_check_is_neither_a_threat_nor_a_brinkmate() {
    assert_eq!(threat("4k4/4P4/4G4/9/9/9/9/9/4K4 w G"), Verdict::NoMate);
    assert_eq!(brinkmate("4k4/4P4/4G4/9/9/9/9/9/4K4 w G"), Brinkmate::NoThreat);
}

#[test]
fn a_threat_with_a_defence_is_no_brinkmate() {
    let sfen = "4k4/9/4P4/9/9/9/9/9/4K4 w Gg";
    let Brinkmate::Defence(mv) = brinkmate(sfen) else { panic!("a gold defends") };
    assert_eq!(Solver::new().solve(&after(&position(sfen), mv), ample()).verdict, Verdict::NoMate);
    let hurried = Solver::new().brinkmate(&position(sfen), Limits::nodes(0), &Control::new());
    assert_ne!(hurried.unwrap(), Brinkmate::Yes);
}

#[test]
fn a_check_that_only_delays_is_no_defence_but_a_mate_is() {
    assert_eq!(brinkmate("8k/9/7G1/9/9/9/9/9/K8 w G"), Brinkmate::Yes);
    assert_eq!(brinkmate("8k/9/7G1/9/9/9/p8/9/K8 w G"), Brinkmate::Yes);
    let mates_first = brinkmate("8k/9/7G1/9/9/9/gp7/9/K8 w G");
    assert!(matches!(mates_first, Brinkmate::Defence(_)), "{mates_first:?}");
}

#[test]
fn a_mate_is_missed_only_by_a_move_that_lets_it_go() {
    let sfen = "4k4/9/4P4/9/9/9/9/9/4K4 b G";
    for mv in ["5i5h", "G*4b"] {
        assert_eq!(oversights(sfen, mv), [Some("G*5b".to_owned()), None]);
    }
    assert_eq!(oversights(sfen, "G*5b"), [None, None]);
    assert_eq!(oversights("8k/3+R5/9/9/9/9/9/9/4K4 b SN", "N*2c"), [None, None]);
}

#[test]
fn a_mate_is_allowed_only_if_another_move_avoided_it() {
    assert_eq!(oversights("4k4/9/4P4/9/9/9/9/9/4K4 w Gg", "G*9e"), [None, Some("G*5b".to_owned())]);
    assert_eq!(oversights("8k/9/7G1/9/9/9/p8/9/4K4 w G", "9g9h+"), [None, None]);
}
