//! The subcommands. Each has its arguments, whose doc comment is its help, and a function `run`.

mod analyse;
mod bench;
mod book;
mod check;
mod completions;
mod connect;
mod convert;
mod evaluate;
mod find;
mod matches;
mod mate;
mod openings;
mod perft;
mod search;
mod show;
mod tsume;
mod xboard;

use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub enum Command {
    Show(show::Args),
    Convert(convert::Args),
    Check(check::Args),
    Find(find::Args),
    Openings(openings::Args),
    Perft(perft::Args),
    Mate(mate::Args),
    Tsume(tsume::Args),
    Book(book::Args),
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    Evaluate(evaluate::Args),
    Match(matches::Args),
    Connect(connect::Args),
    Bench(bench::Args),
    Xboard(xboard::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Command::Show(args) => show::run(args),
            Command::Convert(args) => convert::run(args),
            Command::Check(args) => check::run(args),
            Command::Find(args) => find::run(args),
            Command::Openings(args) => openings::run(args),
            Command::Perft(args) => perft::run(args),
            Command::Mate(args) => mate::run(args),
            Command::Tsume(args) => tsume::run(args),
            Command::Book(args) => book::run(args),
            Command::Analyse(args) => analyse::run(args),
            Command::Evaluate(args) => evaluate::run(args),
            Command::Match(args) => matches::run(args),
            Command::Connect(args) => connect::run(args),
            Command::Bench(args) => bench::run(args),
            Command::Xboard(args) => xboard::run(args),
            Command::Completions(args) => completions::run(args),
        }
    }
}
