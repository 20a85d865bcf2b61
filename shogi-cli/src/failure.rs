//! Why a command stops, and the exit status that says so.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use crate::{input, report};

const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Usage(String),
    /// Bad input, of which the user has been told already.
    #[error("the input has errors")]
    Reported,
    /// Whoever read the output has gone, which is no fault.
    #[error("the output is closed")]
    ClosedPipe,
}

impl Failure {
    pub fn input(why: impl Display) -> Failure {
        Failure::Input(why.to_string())
    }

    pub fn usage(why: impl Display) -> Failure {
        Failure::Usage(why.to_string())
    }

    pub fn file(path: &Path, why: impl Display) -> Failure {
        Failure::Input(format!("{}: {why}", input::name(path)))
    }

    /// Tells the user, and gives the status.
    pub fn exit(self) -> ExitCode {
        if let Failure::Input(why) | Failure::Usage(why) = &self {
            report::error(why);
        }
        match self {
            Failure::Input(_) | Failure::Reported => ExitCode::from(BAD_INPUT),
            Failure::Usage(_) => ExitCode::from(BAD_USAGE),
            Failure::ClosedPipe => ExitCode::SUCCESS,
        }
    }
}

impl From<io::Error> for Failure {
    fn from(why: io::Error) -> Failure {
        match why.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::input(why),
        }
    }
}
