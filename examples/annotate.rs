//! Reviews the games of a file with any USI engine, and prints them as KIF with a comment on each
//! move: `cargo run --example annotate -- game.kif gpsusi`.

use std::env;
use std::error::Error;
use std::fs::File;
use std::process::Command;
use std::time::Duration;

use shogi_engine::client::Client;
use shogi_engine::review::Review;
use shogi_engine::{Limits, Search};
use shogi_notation::Format;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args_os().skip(1);
    let (Some(path), Some(program)) = (arguments.next(), arguments.next()) else {
        return Err("usage: annotate FILE ENGINE [ARGUMENT...]".into());
    };
    let games = shogi_notation::read(File::open(path)?);
    let mut command = Command::new(program);
    command.args(arguments);
    let mut engine = Client::spawn(command)?;
    let limits = Limits::time(Duration::from_millis(200));

    for record in games {
        let mut record = record?;
        engine.new_game()?;
        Review::with_search(&mut engine, &record, &limits, |_| {})?.annotate(&mut record);
        println!("{}", record.display(Format::Kifu));
    }
    Ok(())
}
