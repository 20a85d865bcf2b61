//! The answer and the findings of an audit, as lines of text.

use shogi_core::{Language, Localize, Move, PieceKind, Rules, Square};
use shogi_engine::mate::{Audit, Branch, Dual, Finding, Problem, Solution, Soundness};
use shogi_notation::Notation;

pub struct Printer<'a> {
    pub problem: &'a Problem,
    pub language: Language,
    pub notation: Notation,
}

/// The word after `sound`.
pub fn soundness(audit: &Audit) -> &'static str {
    match audit.soundness() {
        Soundness::Sound => "yes",
        Soundness::Unsound => "no",
        Soundness::Unknown => "unknown",
    }
}

impl Printer<'_> {
    /// The line, if there is one, and what it took to find.
    pub fn answer(&self, solution: &Solution) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(line) = solution.verdict.line() {
            lines.push(format!("line {}", self.spell(&[], line)));
            lines.push(format!(
                "shortest {}",
                if solution.is_shortest { "yes" } else { "unproved" }
            ));
        }
        lines.push(format!("nodes {}", solution.nodes));
        lines.push(format!("seconds {:.3}", solution.elapsed.as_secs_f64()));
        lines
    }

    /// A line for each finding. Moves that matter only by their kind share a line.
    pub fn findings(&self, audit: &Audit) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.problem.solution().is_empty() && audit.main_line == self.problem.solution() {
            lines.push(format!("audited {}", self.spell(&[], &audit.main_line)));
        }
        let mut groups: Vec<(String, Vec<String>)> = Vec::new();
        for finding in &audit.findings {
            let (heading, detail) = (self.heading(finding), self.detail(finding, &audit.main_line));
            match groups.iter_mut().find(|group| is_minor(finding) && group.0 == heading) {
                Some((_, details)) => details.extend(detail),
                None => groups.push((heading, Vec::from_iter(detail))),
            }
        }
        lines.extend(groups.into_iter().map(|(heading, details)| match details.is_empty() {
            true => heading,
            false => format!("{heading}: {}", details.join(", ")),
        }));
        lines
    }

    /// `cook at move 3`, or `余詰 3手目`.
    fn heading(&self, finding: &Finding) -> String {
        let term = finding.term(self.language);
        let ply = match finding {
            Finding::WrongSolution { ply, .. } => Some(*ply),
            _ => finding.branch().map(|branch| branch.ply),
        };
        match (ply, self.language) {
            (None, _) => term.to_owned(),
            (Some(ply), Language::Japanese) => format!("{term} {}手目", ply + 1),
            (Some(ply), _) => format!("{term} at move {}", ply + 1),
        }
    }

    fn detail(&self, finding: &Finding, main_line: &[Move]) -> Option<String> {
        match finding {
            Finding::Leftover(pieces) => {
                let named = pieces.iter().map(|&(kind, count)| match count {
                    1 => self.name(kind),
                    _ => format!("{} x{count}", self.name(kind)),
                });
                Some(named.collect::<Vec<_>>().join(", "))
            }
            Finding::UnneededPiece(square) | Finding::UndecidedPiece(square) => self.piece(*square),
            _ => finding.branch().map(|Branch { ply, moves, .. }| {
                let shown = if is_minor(finding) { &moves[..1] } else { moves };
                self.spell(&main_line[..*ply], shown)
            }),
        }
    }

    /// `knight on 3c`, or `３三桂馬`.
    fn piece(&self, square: Square) -> Option<String> {
        let name = self.name(self.problem.position().piece_at(square)?.kind);
        let at = square.display_in(self.language, self.problem.position());
        Some(match self.language {
            Language::Japanese => format!("{at}{name}"),
            _ => format!("{name} on {at}"),
        })
    }

    fn name(&self, kind: PieceKind) -> String {
        match (self.problem.position().names(kind), self.language) {
            (Some(names), Language::Japanese) => names.kanji.to_owned(),
            (Some(names), _) => names.english.to_owned(),
            (None, _) => kind.to_string(),
        }
    }

    /// `moves`, which follow `before`. They are in USI if the notation cannot write the variant.
    fn spell(&self, before: &[Move], moves: &[Move]) -> String {
        let all = before.iter().chain(moves).copied();
        let words = self.notation.spell_line(self.problem.position(), None, all);
        let in_usi = |_| moves.iter().map(Move::to_string).collect();
        words.map_or_else(in_usi, |words| words[before.len()..].to_vec()).join(" ")
    }
}

/// Whether the line after the finding's move is of little interest.
fn is_minor(finding: &Finding) -> bool {
    match finding {
        Finding::Dual(dual, _) => *dual != Dual::Detour,
        Finding::EqualVariation(branch) => branch.leftover.is_some_and(|pieces| pieces > 0),
        Finding::UndecidedMove(_) | Finding::UnneededPiece(_) | Finding::UndecidedPiece(_) => true,
        _ => false,
    }
}
