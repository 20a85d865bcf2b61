//! `shogi xboard`: the engine, for a GUI that speaks the XBoard protocol.

use std::io;

use shogi_engine::xboard::Session;

use crate::console::{self, Console};
use crate::failure::Failure;

/// Be an engine for XBoard or WinBoard, on standard input and output
#[derive(clap::Args)]
pub struct Args {}

pub fn run(Args {}: Args) -> Result<(), Failure> {
    let mut session = Session::new(Console)?;
    if console::lines(io::stdin().lock()).try_for_each(|line| session.handle(&line)).is_continue() {
        session.finish();
    }
    Ok(())
}
