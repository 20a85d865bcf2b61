//! `shogi xboard`: the engine, for a GUI that speaks the XBoard protocol.

use std::io;

use shogi_engine::xboard::{Session, Stdio};

use crate::failure::Failure;
use crate::language;

/// Be an engine for XBoard or WinBoard, on standard input and output
#[derive(clap::Args)]
pub struct Args {}

pub fn run(Args {}: Args) -> Result<(), Failure> {
    Session::new(Stdio.with_language(language::current()))?.run(io::stdin().lock());
    Ok(())
}
