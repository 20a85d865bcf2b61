//! What a session tells the GUI about a bad line.

use std::fmt::{self, Formatter};

use shogi_core::{Glossary, Localize};
use shogi_notation::sfen::ReplayError;
use shogi_notation::usi::ParseUsiError;

use crate::protocols::MAX_LINE_BYTES;

#[derive(Debug, thiserror::Error)]
pub(super) enum Complaint {
    #[error("a line is longer than {MAX_LINE_BYTES} bytes")]
    LineTooLong,
    #[error("unknown command: {0}")]
    UnknownCommand(String),
    #[error("bad position: {0}")]
    UnreadablePosition(ParseUsiError),
    #[error("bad position: {0}")]
    IllegalPosition(ReplayError),
    #[error("there is no valid position to search")]
    NoPosition,
}

impl Localize for Complaint {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            Complaint::LineTooLong => write!(f, "行が {MAX_LINE_BYTES} バイトを超えています"),
            Complaint::UnknownCommand(line) => write!(f, "不明なコマンドです: {line}"),
            Complaint::UnreadablePosition(why) => {
                write!(f, "局面が不正です: {}", glossary.show(why))
            }
            Complaint::IllegalPosition(why) => write!(f, "局面が不正です: {}", glossary.show(why)),
            Complaint::NoPosition => f.write_str("探索できる局面がありません"),
        }
    }
}
