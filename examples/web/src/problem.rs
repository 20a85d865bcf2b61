//! Mate problems under the composers' rules: judging a move, solving, and auditing.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shogi_core::{Language, Localize, Move};
use shogi_engine::mate::{Audit, Finding, Problem, Rating, Solver, Soundness, Verdict};
use shogi_engine::{Control, Limits};

use crate::line::Line;
use crate::spelling::SpeltMove;
use crate::study::Document;
use crate::wording::{Answer, Refusal, say};

const HASH_MEGABYTES: usize = 64;
/// The node limit for one move of a puzzle. The puzzle's own solution needs a few thousand.
const PUZZLE_NODES: u64 = 1_000_000;
const AUDIT_TIME: Duration = Duration::from_secs(30);

/// The attacker's move `usi`, played at the end of `line`.
#[derive(Deserialize)]
pub struct Check {
    line: Line,
    usi: Move,
}

/// The result of the attacker's move.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Judgement {
    /// The defender has no reply, or only futile interpositions.
    Mate,
    NotCheck,
    /// Mate is still forced, and `reply` holds out longest.
    Holds {
        reply: Move,
    },
    Escapes {
        reply: Option<Move>,
    },
    /// The solver ran out of nodes.
    Unproved,
}

impl Check {
    pub fn judge(&self, control: &Control) -> Answer<Judgement> {
        let limits = Limits::nodes(PUZZLE_NODES);
        let judgement = solver().judge(&problem(&self.line)?, self.usi, limits, control)?;
        Ok(match (judgement.rating, judgement.reply()) {
            (Rating::NotCheck, _) => Judgement::NotCheck,
            (Rating::Wrong, reply) => Judgement::Escapes { reply },
            (Rating::Right | Rating::Slower | Rating::Mates, reply) => {
                reply.map_or(Judgement::Mate, |reply| Judgement::Holds { reply })
            }
            _ => Judgement::Unproved,
        })
    }
}

/// Finds a mate from the last position of `line`.
pub fn solve(line: &Line, control: &Control) -> Answer<Vec<Move>> {
    let solution = solver().solve_problem(&problem(line)?, Limits::nodes(PUZZLE_NODES), control);
    let none = || Refusal::new("the solver finds no mate here", "詰みが見つかりません");
    Ok(solution.verdict.line().ok_or_else(none)?.to_vec())
}

#[derive(Serialize)]
pub struct AuditReport {
    /// `sound`, `unsound`, `noMate`, `unsolved`, or `undecided` for a mate that may have a flaw.
    verdict: &'static str,
    solution: Vec<SpeltMove>,
    findings: Vec<Remark>,
    /// The solution, its variations and the cooks, as a record.
    document: Document,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Remark {
    term: &'static str,
    is_flaw: bool,
    /// The square or the pieces that it is about.
    subject: Option<String>,
    moves: Vec<SpeltMove>,
}

/// Solves and audits the last position of `line`.
pub fn audit(line: &Line, control: &Control, language: Language) -> Answer<AuditReport> {
    let audit = solver().audit(&problem(line)?, Limits::time(AUDIT_TIME), control);
    let verdict = match (&audit.solution.verdict, audit.soundness()) {
        (Verdict::NoMate, _) => "noMate",
        (Verdict::Unknown, _) => "unsolved",
        (_, Soundness::Sound) => "sound",
        (_, Soundness::Unsound) => "unsound",
        (_, Soundness::Unknown) => "undecided",
    };
    let findings = audit.findings.iter().filter(|_| !audit.main_line.is_empty());
    Ok(AuditReport {
        verdict,
        solution: SpeltMove::all(audit.problem.position(), &audit.main_line, language)?,
        findings: findings.map(|it| remark(&audit, it, language)).collect::<Answer<_>>()?,
        document: Document::new(&audit.to_record(language))?,
    })
}

fn remark(audit: &Audit, finding: &Finding, language: Language) -> Answer<Remark> {
    let start = audit.problem.position();
    let subject = match finding {
        Finding::UnneededPiece(square) | Finding::UndecidedPiece(square) => {
            Some(say(language, square))
        }
        Finding::Leftover(hand) => {
            let held =
                hand.iter().map(|(it, n)| format!("{} × {n}", it.display_in(language, start)));
            Some(held.collect::<Vec<_>>().join(", "))
        }
        _ => None,
    };
    let moves = match finding.branch() {
        Some(branch) => {
            let line = [&audit.main_line[..branch.ply], &branch.moves].concat();
            SpeltMove::all(start, &line, language)?.split_off(branch.ply)
        }
        None => Vec::new(),
    };
    Ok(Remark { term: finding.term(language), is_flaw: finding.is_flaw(), subject, moves })
}

fn solver() -> Solver {
    Solver::with_hash_megabytes(HASH_MEGABYTES)
}

fn problem(line: &Line) -> Answer<Problem> {
    Ok(Problem::new(line.game()?.position())?)
}
