//! Auditing many problems on all cores, with a summary.

use std::io::{self, Write};
use std::path::PathBuf;
use std::slice;

use shogi_engine::Control;
use shogi_engine::mate::{Audit, Soundness, Verdict};
use shogi_notation::Record;

use super::printer::soundness;
use super::{Args, problem};
use crate::batch::{Batch, Progress};
use crate::commands::mate::is_diagram;
use crate::failure::Failure;

/// Prints a line for each problem under `path`, with its findings below it.
pub fn audit(path: &PathBuf, args: &Args) -> Result<(), Failure> {
    let batch = Batch::slow(slice::from_ref(path), args.problem.reading()?, args.jobs);
    let solver = args.solver(batch.jobs());
    let work = |record: Record| {
        let end = record.positions().last().filter(|_| !is_diagram(&record));
        let problem = problem(&record, end.as_ref().unwrap_or(record.start()), true)?;
        Ok(solver.audit(&problem, args.limits.limits(), &Control::new()))
    };
    let (mut sound, mut unsound, mut unknown) = (0, 0, 0);
    let tally = batch.run(Progress::Shown, work, |audit: Audit, journal| {
        *match audit.soundness() {
            Soundness::Sound => &mut sound,
            Soundness::Unsound => &mut unsound,
            Soundness::Unknown => &mut unknown,
        } += 1;
        let verdict = match &audit.solution.verdict {
            Verdict::Mate(line) => format!("mate {}", line.len()),
            Verdict::NoMate => "nomate".to_owned(),
            Verdict::Unknown => "timeout".to_owned(),
        };
        let mut lines =
            vec![format!("{}: {verdict}, sound {}", journal.place(), soundness(&audit))];
        lines.extend(args.printer(&audit.problem).findings(&audit));
        Ok(journal.say(|| writeln!(io::stdout(), "{}", lines.join("\n  ")))?)
    })?;
    writeln!(
        io::stdout(),
        "{} problems: {sound} sound, {unsound} unsound, {unknown} unknown, {} errors",
        sound + unsound + unknown,
        tally.errors
    )?;
    tally.status()
}
