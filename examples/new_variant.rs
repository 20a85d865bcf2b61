//! Defines a variant, plays it, saves the game as a record and reads it back.
//!
//! ```text
//! cargo run --example new_variant -- game.psn                 # a sample game
//! cargo run --example new_variant -- game.psn Fr-3d Fr-3b     # your own moves
//! ```

use std::env;
use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read, Write};

use shogi_core::Game;
use shogi_notation::diagram::Diagram;
use shogi_notation::{Format, PlayText, Record};
use shogi_variants::Variant;

/// Minishogi with a frog for each bishop. `docs/variants.md` lists the fields.
const FROG_MINI: &str = r#"
name = "frog-mini"
base = "mini"
without = ["B"]
start = "rfsgk/4p/5/P4/KGSFR b - 1"
drops.hand = ["R", "F", "G", "S", "P"]
pieces = [
    { kind = "F", name = "frog", abbreviation = "Fr", moves = "D fF", promotes-to = "+F" },
    { kind = "+F", name = "toad", moves = "D K" },
]
"#;

const SAMPLE: [&str; 5] = ["Fr-2c", "Fr-4c", "Frx2a+", "Kx2a", "G*2c"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args_os().skip(1);
    let path = arguments.next().ok_or("usage: new_variant FILE [MOVE]...")?;
    let moves: Vec<_> = arguments.map(|text| text.display().to_string()).collect();

    let variant = Variant::from_toml(FROG_MINI)?;
    let record = if moves.is_empty() { play(&variant, &SAMPLE) } else { play(&variant, &moves) }?;
    let written = record.write(Format::Psn)?;
    fs::write(&path, written.bytes()).map_err(|why| format!("{}: {why}", path.display()))?;

    let game = load(&variant, File::open(path)?)?.to_game()?;
    writeln!(io::stdout(), "{}\n{}", written.text(), Diagram::new(game.position()))?;
    Ok(())
}

fn play(variant: &Variant, moves: &[impl AsRef<str>]) -> Result<Record, String> {
    let mut game = Game::from(variant.clone());
    for text in moves.iter().map(AsRef::as_ref) {
        game.play_text(text).map_err(|why| format!("{text}: {why}"))?;
    }
    Ok(Record::from(game))
}

/// A record names its variant but does not hold the rules, so the reader must be given them.
fn load(variant: &Variant, file: impl Read) -> Result<Record, Box<dyn Error>> {
    let mut records = shogi_notation::read(file).with_variant(variant.clone());
    Ok(records.next().ok_or("the file has no game")??)
}

#[test]
fn a_saved_game_reads_back_in_its_own_variant() -> Result<(), Box<dyn Error>> {
    let variant = Variant::from_toml(FROG_MINI)?;
    let record = play(&variant, &SAMPLE)?;
    let read = load(&variant, record.write(Format::Psn)?.bytes())?;
    assert_eq!(read.to_game()?.position().to_string(), "r1sk1/4p/1f1G1/P4/KGS1R w f 6");
    assert_eq!(read, record);
    Ok(())
}

#[test]
fn a_refusal_calls_the_new_piece_by_its_name() -> Result<(), Box<dyn Error>> {
    let refusal = play(&Variant::from_toml(FROG_MINI)?, &["2e2d"]).unwrap_err();
    assert_eq!(refusal, "2e2d: the frog on 2e does not move to 2d");
    Ok(())
}
