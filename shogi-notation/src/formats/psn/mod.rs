//! PSN, PGN and bare lists of Western moves, which share their tags and their layout.

mod chess;
mod commentary;
mod comments;
mod fairy;
mod header_lines;
mod moves;
mod numbering;
mod play;
mod prose;
mod read;
mod split;
mod tags;
mod token;
mod write;

pub(crate) use self::read::read;
pub(crate) use self::split::{Braces, Split, leaves_comment_open, sign};
pub(crate) use self::write::write;
