//! Auditing a composed problem for cooks and other flaws.

mod alternatives;
mod auditor;
mod finding;

use shogi_core::{Language, Move, Outcome, Reason, Rules};
use shogi_notation::{EditError, Editor, Ending, Record};

pub use self::finding::{Branch, Dual, Finding, SolutionFault};
use super::board::on_board;
use super::budget::Budget;
use super::problem::Problem;
use super::solver::{Solution, Solver, Verdict};
use crate::{Control, Limits};

/// What [`Solver::audit`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// The problem that was audited.
    pub problem: Problem,
    /// The solver's own answer.
    pub solution: Solution,
    /// The line that was audited (sakui). It is the problem's given solution if that is a series
    /// of checks that ends in mate, and otherwise the solver's.
    #[doc(alias = "sakui")]
    pub main_line: Vec<Move>,
    /// The other defences (henka) along the main line, without the futile interpositions.
    #[doc(alias = "henka")]
    pub variations: Vec<Branch>,
    /// The flaws, the tolerated blemishes, and what the limits left undecided.
    pub findings: Vec<Finding>,
}

/// Whether a problem is fit to publish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Soundness {
    /// It is proved to have no [flaw](Finding::is_flaw).
    Sound,
    /// It has a flaw.
    Unsound,
    /// The limits left it open.
    Unknown,
}

impl Solver {
    /// Solves `problem`, and examines every other check and defence along its main line.
    ///
    /// Solving gets four fifths of the limits at most. Once a flaw is found, hard questions that
    /// remain are left undecided, so that the audit of an unsound problem ends soon.
    #[doc(alias = "yozume", alias = "cook")]
    pub fn audit(&self, problem: &Problem, limits: Limits, control: &Control) -> Audit {
        self.audit_with(problem, limits, control, |_| {})
    }

    /// Like [`audit`](Solver::audit), but calls `on_solution` as soon as the solving has ended.
    pub fn audit_with(
        &self,
        problem: &Problem,
        limits: Limits,
        control: &Control,
        mut on_solution: impl FnMut(&Solution),
    ) -> Audit {
        self.audit_within(problem, Budget::new(&limits, control), &mut on_solution)
    }

    fn audit_within(
        &self,
        problem: &Problem,
        budget: Budget,
        on_solution: &mut dyn FnMut(&Solution),
    ) -> Audit {
        on_board!(problem.position(), root => {
            auditor::audit(self, problem, root, budget, on_solution)
        })
    }
}

impl Audit {
    /// The verdict. Whether each piece is needed has no bearing on it. Nor do the flaws of a main
    /// line that the solver could not prove to be best play, since the real one may differ.
    pub fn soundness(&self) -> Soundness {
        let has = |test: fn(&Finding) -> bool| self.findings.iter().any(test);
        let is_unproved = self.findings.contains(&Finding::UndecidedSolution);
        if has(|it| matches!(it, Finding::NoMate | Finding::WrongSolution { .. }))
            || (has(Finding::is_flaw) && !is_unproved)
        {
            Soundness::Unsound
        } else if is_unproved || has(|it| matches!(it, Finding::UndecidedMove(_))) {
            Soundness::Unknown
        } else {
            Soundness::Sound
        }
    }

    /// The problem as a record: the main line, its variations, and a branch for each cook or dual.
    /// A branch that has a finding starts with its [term](Finding::term) as a comment.
    ///
    /// Moves that were changed after the audit are written as far as they are legal.
    pub fn to_record(&self, language: Language) -> Record {
        let mut record = Record::new(self.problem.position().clone());
        let mut editor = record.edit();
        if self.main_line.is_empty() && self.solution.verdict == Verdict::NoMate {
            _ = editor.end(Ending::NoMate);
        } else if !self.main_line.is_empty() {
            let main_line = Branch { ply: 0, moves: self.main_line.clone(), leftover: Some(0) };
            let plain = [&main_line].into_iter().chain(&self.variations).map(|it| (it, None));
            let found = self.findings.iter().filter_map(|it| Some((it.branch()?, Some(it))));
            for (branch, finding) in plain.chain(found) {
                _ = self.write(&mut editor, branch, finding.map(|it| it.term(language)));
            }
        }
        record
    }

    /// Adds `branch` to the record, and leaves the cursor anywhere.
    fn write(
        &self,
        editor: &mut Editor<'_>,
        branch: &Branch,
        comment: Option<&str>,
    ) -> Result<(), EditError> {
        while editor.back().is_some() {}
        for (ply, &mv) in self.main_line.iter().take(branch.ply).chain(&branch.moves).enumerate() {
            editor.play(mv)?;
            if let Some(comment) = comment.filter(|_| ply == branch.ply) {
                editor.set_comment(comment);
            }
        }
        if branch.leftover.is_some() {
            let mate = Outcome::win(self.problem.position().side_to_move(), Reason::Checkmate);
            editor.end(editor.position().outcome().unwrap_or(mate))?;
        }
        Ok(())
    }
}
