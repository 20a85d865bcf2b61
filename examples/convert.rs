//! Converts a file of games in any format: `cargo run --example convert -- games.kif psn`.

use std::error::Error;
use std::fs::File;
use std::{env, io};

use shogi_notation::Writer;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, format] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: convert FILE FORMAT".into());
    };
    let mut writer = Writer::new(io::stdout(), format.parse()?);
    for record in shogi_notation::read(File::open(path)?) {
        for loss in writer.write(&record.map_err(|why| format!("{path}: {why}"))?)? {
            eprintln!("warning: {loss}");
        }
    }
    Ok(())
}
