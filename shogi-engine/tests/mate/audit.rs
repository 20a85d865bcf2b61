//! Auditing a problem.

use shogi_core::{Language, PieceKind, Rules};
use shogi_engine::mate::{Audit, Finding, Goal, Problem, SolutionFault, Solver, Soundness};
use shogi_engine::{Control, Limits};
use shogi_notation::{Ending, Format, Record};

use crate::{ample, moves, problem, usi};

const SOUND: &str = "3sks3/9/4+P4/9/9/8B/9/9/9 b S";
const COOKED: &str = "9/k8/9/9/9/1R7/9/9/9 b G";

fn audit_of(sfen: &str, solution: &str) -> Audit {
    Solver::new().audit(&problem(sfen).with_solution(moves(solution)), ample(), &Control::new())
}

/// Checks the verdict, and that some finding's `term: line` starts with each of `expected`.
#[track_caller]
fn assert_finds(audit: &Audit, soundness: Soundness, expected: &[&str]) {
    let describe = |it: &Finding| {
        let line = it.branch().map(|branch| usi(&branch.moves)).unwrap_or_default();
        format!("{}: {line}", it.term(Language::English))
    };
    let found: Vec<_> = audit.findings.iter().map(describe).collect();
    assert_eq!(audit.soundness(), soundness, "{found:?}");
    for start in expected {
        assert!(found.iter().any(|it| it.starts_with(start)), "no {start} in {found:?}");
    }
}

#[test]
fn a_problem_without_a_mate_is_unsound() {
    let audit = audit_of("8k/7pp/9/9/9/9/9/9/9 b R", "");
    assert_eq!(
        (audit.soundness(), &audit.findings[..]),
        (Soundness::Unsound, &[Finding::NoMate][..])
    );
    assert_eq!(audit.to_record(Language::English).ending(), Some(&Ending::NoMate));
}

#[test]
fn a_leftover_piece_is_a_flaw() {
    let audit = audit_of("8k/3+R5/9/9/9/9/9/9/9 b SN", "");
    assert!(audit.findings.contains(&Finding::Leftover(vec![(PieceKind::KNIGHT, 1)])));
    assert_finds(&audit, Soundness::Unsound, &[]);
}

#[test]
fn a_cook_is_given_with_its_line_at_any_move_and_of_any_length() {
    assert_finds(&audit_of(COOKED, ""), Soundness::Unsound, &["cook: G*8c 9b8a 8c8b"]);
    let later = audit_of("9/8k/9/9/7+B1/9/7L1/9/9 b -", "");
    assert_finds(&later, Soundness::Unsound, &["cook: 3d4d 1a1b 4d2b"]);
    let longer = audit_of("8k/9/7+P1/9/9/9/6R2/9/9 b -", "");
    assert_finds(&longer, Soundness::Unsound, &["cook: 3g1g 1a2a 1g1b+ 2a3a"]);
}

#[test]
fn another_last_move_is_tolerated_except_in_a_mate_in_one() {
    let audit = audit_of("8k/9/7+B1/9/9/9/9/9/9 b R", "R*1b 1a2a 1b2b+");
    assert_finds(&audit, Soundness::Sound, &["tolerated dual (last move): 2c2b"]);
    assert_finds(&audit_of("8k/9/7GG/9/9/9/9/9/9 b -", ""), Soundness::Unsound, &["cook"]);
}

#[test]
fn promoting_or_not_and_the_distance_of_a_drop_are_tolerated() {
    let promotion = audit_of("8k/9/9/7BN/9/9/9/9/9 b -", "");
    assert_finds(&promotion, Soundness::Sound, &["tolerated dual (promotion): 2d3c 1a"]);
    let drop = audit_of("8k/9/7+R1/9/9/9/9/9/9 b L", "");
    assert_finds(&drop, Soundness::Sound, &["tolerated dual (drop distance): L*1i"]);
}

#[test]
fn a_detour_is_told_apart_from_the_cooks_of_the_same_problem() {
    let audit = audit_of("9/7k1/9/6+P2/9/9/5+R3/9/9 b 2G", "");
    let detour = "tolerated dual (detour): G*3c 2b1b 3c2c 1b1a G*1b";
    assert_finds(&audit, Soundness::Unsound, &[detour, "cook: G*3b"]);
}

#[test]
fn an_equal_variation_is_no_flaw_and_says_whether_it_leaves_a_piece() {
    let clean = audit_of("3k5/9/3S5/9/9/9/9/9/9 b R", "R*6b 6a5a 6b5b+");
    assert_finds(&clean, Soundness::Sound, &["equal variation: 6a7a"]);
    let keeps = audit_of("9/8k/6N2/9/9/9/9/7L1/9 b 2S", "");
    assert_finds(&keeps, Soundness::Sound, &["equal variation with a leftover: 1b1a 2c2b+"]);
}

#[test]
fn a_variation_longer_than_the_given_solution_is_a_flaw() {
    let audit = audit_of("9/1sk1G4/1p7/9/9/5B3/9/9/9 b GS", "S*6a 7b7a G*7b");
    assert_finds(&audit, Soundness::Unsound, &["longer variation: 7b8a G*7b"]);
    assert_eq!(audit.solution.verdict.line().map(<[_]>::len), Some(5));
}

#[test]
fn a_mate_shorter_than_the_given_solution_is_a_flaw() {
    let audit = audit_of("8k/3+R5/9/9/9/9/9/9/9 b SN", "N*2c 1a2a S*1b");
    assert_finds(&audit, Soundness::Unsound, &["shorter mate: S*1b"]);
}

#[test]
fn a_solution_that_relies_on_a_poor_defence_is_refuted() {
    let audit = audit_of("4k4/9/9/9/9/9/9/9/9 b 2GS", "S*5b 5a4b G*4c 4b3a G*3b");
    assert_finds(&audit, Soundness::Unsound, &["no mate", "refutation of the solution: 5a5b"]);
}

#[test]
fn a_solution_must_be_legal_checks_that_end_in_mate_without_futile_interpositions() {
    assert_finds(&audit_of(SOUND, "1f5b+ 4a5b S*4b"), Soundness::Sound, &[]);
    for (sfen, solution, ply, fault) in [
        (SOUND, "1f5b+ 4a5b G*4b", 2, SolutionFault::Illegal),
        (SOUND, "1f2e", 0, SolutionFault::NotCheck),
        (SOUND, "1f5b+", 1, SolutionFault::Unfinished),
        (SOUND, "1f5b+ 4a5b", 2, SolutionFault::Unfinished),
        ("8k/9/6N1S/9/9/4R4/9/9/9 b -", "5f5a+ P*2a 5a2a", 1, SolutionFault::FutileInterposition),
    ] {
        let audit = audit_of(sfen, solution);
        assert!(audit.findings.contains(&Finding::WrongSolution { ply, fault }), "{solution}");
        assert_eq!(audit.soundness(), Soundness::Unsound);
    }
}

#[test]
fn only_a_piece_that_changes_nothing_is_named() {
    let unneeded = |sfen| {
        let mut findings = audit_of(sfen, "").findings;
        findings.retain(|it| matches!(it, Finding::UnneededPiece(_) | Finding::UndecidedPiece(_)));
        findings
    };
    assert_eq!(unneeded(SOUND), []);
    let idle_pawn = Finding::UnneededPiece("9g".parse().unwrap());
    assert_eq!(unneeded("3sks3/9/4+P4/9/9/8B/p8/9/9 b S"), [idle_pawn]);
}

#[test]
fn what_the_limits_leave_open_is_never_counted_as_sound() {
    for nodes in [0, 1, 10, 30, 100, 300] {
        let audit = Solver::new().audit(&problem(COOKED), Limits::nodes(nodes), &Control::new());
        assert_ne!(audit.soundness(), Soundness::Sound, "{nodes}");
    }
    // The cook takes five plies.
    let cooked = problem("8k/9/7+P1/9/9/9/6R2/9/9 b -");
    let shallow = Solver::new().audit(&cooked, Limits::depth(3), &Control::new());
    assert_ne!(shallow.soundness(), Soundness::Sound);
    let control = Control::new();
    control.stop();
    let stopped = Solver::new().audit(&problem(SOUND), Limits::infinite(), &control);
    assert_finds(&stopped, Soundness::Unknown, &["undecided"]);
}

#[test]
fn the_flaws_of_an_unproved_line_do_not_condemn_a_problem() {
    let problem = problem("9/3k5/1+R7/9/1+R7/9/5N3/9/9 b -");
    let audit =
        Solver::new().with_goal(Goal::Any).audit(&problem, Limits::nodes(5000), &Control::new());
    assert_finds(&audit, Soundness::Unknown, &["undecided solution", "cook"]);
}

#[test]
fn the_record_has_the_variations_and_cooks_and_reads_back_as_the_same_problem() {
    let audit = audit_of(COOKED, "");
    let written = audit.to_record(Language::Japanese).write(Format::Kifu).unwrap();
    let record: Record = written.text().parse().unwrap();
    let read = Problem::try_from(&record).unwrap();
    assert_eq!(
        (read.position(), read.solution()),
        (audit.problem.position(), &audit.main_line[..])
    );
    let cook = record.nodes().find(|node| node.comment() == Some("余詰")).unwrap();
    assert_eq!(cook.mv(), "G*8c".parse().ok());

    let audit = audit_of(SOUND, "");
    let record = audit.to_record(Language::English);
    let mates = record.walk().filter(|(node, it)| node.mv().is_some() && it.outcome().is_some());
    assert_eq!((audit.variations.len(), mates.count()), (1, 2));
}
