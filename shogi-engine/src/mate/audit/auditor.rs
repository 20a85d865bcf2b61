//! The steps of an audit, and how they share the limits.

use shogi_core::{Move, Rules, Square};

use super::Audit;
use super::alternatives::{Alternative, Alternatives, Class};
use super::finding::{Branch, Dual, Finding, SolutionFault};
use crate::mate::board::{MateBoard, unpacked};
use crate::mate::budget::{Budget, efforts};
use crate::mate::composed::best_play::{self, Finish};
use crate::mate::composed::length::Window;
use crate::mate::composed::minimax::Minimax;
use crate::mate::composed::replay;
use crate::mate::dfpn::line::{self, Defence};
use crate::mate::problem::Problem;
use crate::mate::solver::{Solution, Solver, Verdict};

/// The percentages of the limits by which solving, classifying and finding lines must end. The
/// rest is for the unneeded pieces.
const SOLVING_ENDS: u32 = 80;
const CLASSIFYING_ENDS: u32 = 94;
const LINES_END: u32 = 98;
/// The nodes for the other moves once a flaw is found. They cannot change the verdict.
const NODES_AFTER_FLAW: u64 = 60_000;
/// The nodes for the line of one branch. Its class is known by then.
const BRANCH_NODES: u64 = 3_000;
/// The nodes for the unneeded pieces, on top of half as many as the audit has taken until then.
const PIECE_NODES: u64 = 20_000;
/// The part of the memory, one in this many, for a search that avoids the main line.
const OFF_LINE_DIVISOR: usize = 8;

struct Auditor<'a, B: MateBoard> {
    problem: &'a Problem,
    minimax: Minimax<B>,
    off_line_bytes: usize,
}

/// Audits `problem`, whose board is `root`.
pub fn audit<B: MateBoard>(
    solver: &Solver,
    problem: &Problem,
    root: &B,
    mut budget: Budget,
    on_solution: &mut dyn FnMut(&Solution),
) -> Audit {
    budget.start_stage(SOLVING_ENDS);
    let off_line_bytes = solver.table_bytes() / OFF_LINE_DIVISOR;
    let minimax = Minimax::new(root, solver.table_bytes() - off_line_bytes, budget);
    let mut auditor = Auditor { problem, minimax, off_line_bytes };
    let solution = solver.solve_composed(&mut auditor.minimax, root);
    on_solution(&solution);

    auditor.budget().start_stage(CLASSIFYING_ENDS);
    let mut findings =
        Vec::from_iter((solution.verdict == Verdict::NoMate).then_some(Finding::NoMate));
    let given = (!problem.solution().is_empty()).then(|| auditor.follow(root, problem.solution()));
    let main_line = match given {
        Some(Ok(_)) => problem.solution(),
        other => {
            findings.extend(other.and_then(Result::err));
            let is_open = solution.verdict != Verdict::NoMate && !solution.is_shortest;
            findings.extend(is_open.then_some(Finding::UndecidedSolution));
            solution.verdict.line().unwrap_or_default()
        }
    };
    let (problem, main_line) = (problem.clone(), main_line.to_vec());
    let mut audit = Audit { problem, solution, main_line, variations: Vec::new(), findings };
    if !audit.main_line.is_empty() {
        auditor.examine(root, &mut audit);
    }
    audit
}

impl<B: MateBoard> Auditor<'_, B> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.minimax.dfpn.budget
    }

    /// Plays `line` from `root`, or says why it is not a series of checks that ends in mate.
    fn follow(&mut self, root: &B, line: &[Move]) -> Result<Alternatives<B>, Finding> {
        let wrong = |ply, fault| Err(Finding::WrongSolution { ply, fault });
        let (boards, moves) = replay(root, line);
        if let Some(ply) = (0..moves.len()).step_by(2).find(|ply| !boards[ply + 1].is_check()) {
            return wrong(ply, SolutionFault::NotCheck);
        } else if moves.len() < line.len() {
            return wrong(moves.len(), SolutionFault::Illegal);
        } else if line.len().is_multiple_of(2) {
            return wrong(line.len(), SolutionFault::Unfinished);
        }
        for effort in efforts() {
            self.minimax.start_round(effort);
            let length = self.minimax.bounds(&boards[line.len()], Window::within(0));
            if length.most == 0 {
                return Ok(Alternatives::new(boards, moves, self.off_line_bytes));
            } else if length.least > 0 {
                return wrong(line.len(), SolutionFault::Unfinished);
            } else if self.budget().is_spent() {
                break;
            }
        }
        Err(Finding::UndecidedSolution)
    }

    /// Adds the variations and findings of the main line to `audit`.
    fn examine(&mut self, root: &B, audit: &mut Audit) {
        let mut end = self.problem.position().clone();
        let attacker = end.side_to_move();
        audit.main_line.iter().for_each(|&mv| _ = end.make_unchecked(mv));
        let leftover: Vec<_> = end.hand(attacker).collect();
        audit.findings.extend((!leftover.is_empty()).then_some(Finding::Leftover(leftover)));

        let (boards, moves) = replay(root, &audit.main_line);
        let mut alternatives = Alternatives::new(boards, moves, self.off_line_bytes);
        self.classify(&mut alternatives, audit.findings.iter().any(Finding::is_flaw));
        alternatives.free_table();

        self.budget().start_stage(LINES_END);
        let mut order = alternatives.moves.clone();
        order.sort_by_key(|it| (!it.class.is_flaw(), it.ply));
        for alternative in order.into_iter().filter(|it| it.class != Class::Irrelevant) {
            let branch = self.branch(&alternatives, alternative);
            if alternative.ply % 2 == 1 && alternative.class.has_line() {
                audit.variations.push(branch.clone());
            }
            audit.findings.extend(alternative.class.finding(branch));
        }
        audit.variations.sort_by_key(|branch| branch.ply);

        self.budget().start_stage(100);
        audit.findings.extend(self.unneeded_pieces(&audit.main_line, &alternatives));
    }

    fn classify(&mut self, alternatives: &mut Alternatives<B>, mut is_flawed: bool) {
        if is_flawed {
            self.budget().allow(NODES_AFTER_FLAW);
        }
        for effort in efforts() {
            self.minimax.start_round(effort);
            for index in 0..alternatives.moves.len() {
                if alternatives.classify(&mut self.minimax, index).is_flaw() && !is_flawed {
                    is_flawed = true;
                    self.budget().allow(NODES_AFTER_FLAW);
                }
            }
            if alternatives.is_decided() || self.budget().is_spent() {
                break;
            }
        }
    }

    /// `alternative`, with the best play after it if there is time.
    fn branch(&mut self, all: &Alternatives<B>, alternative: Alternative<B::Move>) -> Branch {
        let Alternative { ply, mv, class } = alternative;
        let mut next = all.boards[ply].after(mv);
        let is_detour = class == Class::Dual(Dual::Detour);
        let finish = if is_detour { Finish::Through(&all.hashes) } else { Finish::Leftover };
        let mut branch = Branch { ply, moves: vec![mv.into()], leftover: None };
        if let Some(rest) = class.has_line().then(|| self.line_from(&next, finish)).flatten() {
            rest.iter().for_each(|&mv| _ = next.make(mv));
            branch.moves.extend(unpacked(&rest));
            branch.leftover = Some(next.hand_size(self.minimax.dfpn.attacker()));
        }
        branch
    }

    fn line_from(&mut self, board: &B, finish: Finish<'_>) -> Option<Vec<B::Move>> {
        self.budget().allow(BRANCH_NODES);
        let best = best_play::search(&mut self.minimax, board, finish);
        best.map(|it| it.moves).or_else(|| {
            self.budget().allow(BRANCH_NODES);
            let plies = self.minimax.dfpn.known_proof(board)?.plies;
            line::read(&mut self.minimax.dfpn, board, plies, Defence::LongestKnown)
        })
    }

    /// Takes each piece but the defender's king away in turn, and audits `line` without it.
    fn unneeded_pieces(&mut self, line: &[Move], with_all: &Alternatives<B>) -> Vec<Finding> {
        let position = self.problem.position();
        let king = position.king(!position.side_to_move());
        let mut open: Vec<(Square, Option<Alternatives<B>>)> =
            position.pieces().filter(|it| Some(it.0) != king).map(|it| (it.0, None)).collect();
        let nodes = self.budget().nodes() / 2 + PIECE_NODES;
        self.budget().allow(nodes);
        let mut findings = Vec::new();
        for effort in efforts() {
            open.retain_mut(|(square, state)| {
                let is_needed = self.is_needed(*square, state, line, with_all, effort);
                findings
                    .extend((is_needed == Some(false)).then_some(Finding::UnneededPiece(*square)));
                is_needed.is_none()
            });
            if open.is_empty() || self.budget().is_spent() {
                break;
            }
        }
        findings.extend(open.into_iter().map(|(square, _)| Finding::UndecidedPiece(square)));
        findings
    }

    /// Whether `line` fails, or has a new flaw, without the piece on `square`. `state` keeps what
    /// earlier rounds have found.
    fn is_needed(
        &mut self,
        square: Square,
        state: &mut Option<Alternatives<B>>,
        line: &[Move],
        with_all: &Alternatives<B>,
        effort: u64,
    ) -> Option<bool> {
        if state.is_none() {
            let position = self.problem.without(square);
            let Some(root) = position.as_ref().and_then(B::of) else { return Some(true) };
            match self.follow(root, line) {
                Ok(alternatives) => *state = Some(alternatives),
                Err(finding) => return finding.is_flaw().then_some(true),
            }
        }
        let alternatives = state.as_mut()?;
        for old in with_all.moves.iter().filter(|it| it.class.is_flaw()) {
            alternatives.moves.retain(|it| (it.ply, it.mv) != (old.ply, old.mv));
        }
        self.minimax.start_round(effort);
        let mut indices = 0..alternatives.moves.len();
        let has_flaw = indices.any(|it| alternatives.classify(&mut self.minimax, it).is_flaw());
        alternatives.free_table();
        (has_flaw || alternatives.is_decided()).then_some(has_flaw)
    }
}
