//! The formats that `--from` and `--to` take: those of records, and those of training data.

use std::fmt;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use shogi_notation::{Format, training};

/// A format of records or of training data.
#[derive(Clone, Copy)]
pub enum FileFormat {
    Record(Format),
    Training(training::Format),
}

/// Parses the name of a format, and lists the names in the help.
pub fn file_formats() -> impl TypedValueParser<Value = FileFormat> {
    let records = Format::ALL.iter().map(|format| format.name());
    let names = records.chain(training::Format::ALL.iter().map(|format| format.name()));
    PossibleValuesParser::new(names).try_map(|name| match name.parse() {
        Ok(format) => Ok(FileFormat::Training(format)),
        Err(_) => name.parse().map(FileFormat::Record),
    })
}

impl FileFormat {
    pub fn extension(self) -> &'static str {
        match self {
            FileFormat::Record(format) => format.extension(),
            FileFormat::Training(format) => format.name(),
        }
    }

    pub fn holds_many_games(self) -> bool {
        match self {
            FileFormat::Record(format) => format.holds_many_games(),
            FileFormat::Training(_) => true,
        }
    }
}

impl From<Format> for FileFormat {
    fn from(format: Format) -> FileFormat {
        FileFormat::Record(format)
    }
}

impl fmt::Display for FileFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            FileFormat::Record(format) => format.fmt(f),
            FileFormat::Training(format) => format.fmt(f),
        }
    }
}
