//! `shogi tsume`.

mod collection;
mod printer;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use shogi_engine::Control;
use shogi_engine::mate::{Audit, Goal, Problem, Solver};
use shogi_notation::{Format, Notation, Record};
use shogi_variants::AnyPosition;

use self::printer::{Printer, soundness};
use super::convert::stream::Stream;
use super::mate::{LimitsArg, is_diagram, position_in, verdict_line};
use crate::arguments::{self, GameArg, format_of};
use crate::failure::Failure;
use crate::language::{self, localized};
use crate::output::{self, AtomicFile};
use crate::{family, input, report};

/// Solve and audit a composed mate problem, or a folder of them
///
/// The defender gets the spare pieces, and futile interpositions are neither played nor counted.
/// The answer comes first, then any cooks and other findings, then `sound yes`, `sound no` or
/// `sound unknown`. The last line is `mate N` and the N moves, `nomate`, or `timeout`. If the file
/// holds a solution, that is the line which is audited.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: GameArg,
    #[command(flatten)]
    limits: LimitsArg,
    /// How to write moves: western, japanese, usi and others [default: by --language]
    #[arg(long, value_name = "NAME")]
    notation: Option<Notation>,
    /// Save the problem with its main line, variations and cooks
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format of that file [default: by its name, or kifu]
    #[arg(long, value_name = "FORMAT", value_parser = arguments::formats(), ignore_case = true)]
    #[arg(requires = "output")]
    to: Option<Format>,
    /// Audit every problem of the file or archive, as for a folder
    #[arg(long, requires = "file", conflicts_with_all = ["position", "ply", "number", "output"])]
    all: bool,
    /// How many problems to audit at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    if let Some(path) = args.problem.file.as_ref().filter(|path| args.all || path.is_dir()) {
        if args.output.is_some() || args.problem.ply.is_some() || args.problem.number.is_some() {
            return Err(Failure::usage(
                "--output, --ply and --game need one problem, not a folder",
            ));
        }
        return collection::audit(path, &args);
    }
    let record = args.problem.record()?;
    let position = position_in(&args.problem, &record)?;
    let has_solution = args.problem.file.is_some() && args.problem.ply.is_none_or(|ply| ply == 0);
    let problem = problem(&record, &position, has_solution).map_err(Failure::input)?;
    let target = args.output.as_deref().map(|path| args.target(path, &problem)).transpose()?;

    let (printer, mut out) = (args.printer(&problem), io::stdout());
    let (control, mut printed) = (Control::new(), Ok(()));
    let audit = args.solver(1).audit_with(&problem, args.limits.limits(), &control, |solution| {
        printed = writeln!(out, "{}", printer.answer(solution).join("\n"));
        if printed.is_err() {
            control.stop();
        }
    });
    printed?;
    if let Some((path, format)) = target {
        save(&audit, path, format)?;
    }
    printer.findings(&audit).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(out, "sound {}", soundness(&audit))?;
    Ok(writeln!(out, "{}", verdict_line(problem.position(), &audit.solution.verdict))?)
}

impl Args {
    /// A solver for one of `jobs` threads, which share the memory.
    fn solver(&self, jobs: usize) -> Solver {
        Solver::with_hash_megabytes(self.limits.hash / jobs).with_goal(Goal::Shortest)
    }

    fn printer<'a>(&self, problem: &'a Problem) -> Printer<'a> {
        let notation = self.notation.unwrap_or_else(|| family::notation(problem.position()));
        Printer { problem, language: language::current(), notation }
    }

    /// Where and how to save `problem`. A long audit must not end in finding that it cannot be.
    fn target<'a>(&self, path: &'a Path, problem: &Problem) -> Result<(&'a Path, Format), Failure> {
        if input::is_stdin(path) {
            return Err(Failure::usage("--output needs a file: standard output has the audit"));
        }
        let format = self.to.or(format_of(path)).unwrap_or(Format::Kifu);
        let empty = Record::new(problem.position().clone());
        empty.write(format).map_err(|why| Failure::input(localized(&why)))?;
        output::refuse_to_overwrite(path, self.problem.file.as_slice())?;
        AtomicFile::create(path)?;
        Ok((path, format))
    }
}

/// The problem at `position` of `record`. The moves after a diagram may be taken as its solution.
fn problem(record: &Record, position: &AnyPosition, has_solution: bool) -> Result<Problem, String> {
    let problem = match has_solution && is_diagram(record) {
        true => Problem::try_from(record),
        false => Problem::new(position),
    };
    problem.map_err(|why| localized(&why).to_string())
}

fn save(audit: &Audit, path: &Path, format: Format) -> Result<(), Failure> {
    let record = audit.to_record(language::current());
    let written = record.write(format).map_err(|why| Failure::input(localized(&why)))?;
    written.losses().iter().for_each(|loss| report::warning(localized(loss)));
    Stream::starting_with(&written, Some(path), format)?.finish()
}
