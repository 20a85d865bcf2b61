//! The programs and commands that run the engine, as processes.

mod connect;
mod matches;
mod outside_engines;
mod pipes;
mod tools;

use snapbox::cmd::Command;

const SHOGI: &str = env!("CARGO_BIN_EXE_shogi");
const SHOGI_USI: &str = env!("CARGO_BIN_EXE_shogi-usi");

/// `shogi` with the words of `arguments`.
fn shogi(arguments: &str) -> Command {
    Command::new(SHOGI).args(arguments.split(' '))
}

/// The standard output of a command that must succeed.
fn output(command: Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// The standard error of a command that must end with `status` and no output.
fn complaint(command: Command, status: i32) -> String {
    let ended = command.assert().code(status).stdout_eq("");
    String::from_utf8(ended.get_output().stderr.clone()).unwrap()
}
