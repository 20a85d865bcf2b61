//! The ways in which a command can fail, and their exit statuses.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use crate::file_name;

const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Usage(String),
    /// Bad input that has already been reported.
    #[error("the input has errors")]
    Reported,
    /// The program that read our output has closed the pipe. This is not an error.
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
        Failure::Input(format!("{}: {why}", file_name::name(path)))
    }

    pub fn exit_code(&self) -> ExitCode {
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
