//! A game in the terminal: `cargo run --release --example play -- --help`.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufRead, Write};
use std::time::Duration;

use shogi_core::{Color, Game, Handicap, Move, Position, Regulations, Rules};
use shogi_engine::{Engine, Limits, Options};
use shogi_notation::diagram::{Diagram, PieceStyle};
use shogi_notation::western::{Style, Western};
use shogi_notation::{Format, PlayText, Record};
use shogi_variants::{AnyPosition, Variant};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "options: --computer white|black|both|neither  --level 1-6  --time SECONDS
         --variant NAME|FILE  --handicap NAME  --kanji";
const HELP: &str = "Type a move (P-7f, Bx2b+, S*5e, G4i-5h, or USI: 7g7f) or a command:
moves, hint, undo, resign, declare, save FILE, load FILE, help, quit";

struct Table {
    game: Game<AnyPosition>,
    engine: Engine,
    limits: Limits,
    computer: &'static [Color],
    style: PieceStyle,
}

fn main() {
    let table = Table::new(std::env::args().skip(1)).unwrap_or_else(|why| {
        eprintln!("{why}");
        std::process::exit(2)
    });
    // It fails only when the terminal or the pipe has gone.
    let _ = table.run(io::stdin().lock(), io::stdout());
}

impl Table {
    fn new(mut args: impl Iterator<Item = String>) -> Result<Table> {
        let (mut start, mut options, mut seconds) =
            (Variant::shogi().start(), Options::default(), 1.0);
        options.seed = std::process::id().into();
        let (mut computer, mut style) = (&[Color::White][..], PieceStyle::Western);
        while let Some(option) = args.next() {
            let mut value = || args.next().ok_or(USAGE);
            match option.as_str() {
                "--kanji" => style = PieceStyle::Japanese,
                "--time" => seconds = value()?.parse()?,
                "--level" => options.level = value()?.parse()?,
                "--handicap" => start = Position::from(value()?.parse::<Handicap>()?).into(),
                "--variant" => start = variant(&value()?)?.start(),
                "--computer" => computer = sides(&value()?)?,
                _ => return Err(USAGE.into()),
            }
        }
        let limits = Limits::time(Duration::try_from_secs_f64(seconds)?);
        let game = Game::with_regulations(start, Regulations::casual());
        Ok(Table { game, engine: Engine::with_options(options), limits, computer, style })
    }

    fn run(mut self, input: impl BufRead, mut out: impl Write) -> io::Result<()> {
        let mut lines = input.split(b'\n');
        writeln!(out, "{HELP}\n{}", self.board())?;
        loop {
            let turn = self.game.position().side_to_move();
            let reply = if self.game.outcome().is_none() && self.computer.contains(&turn) {
                self.computer_move()
            } else if self.computer.len() == 2 {
                return Ok(());
            } else {
                write!(out, "> ").and_then(|()| out.flush())?;
                let Some(line) = lines.next().transpose()? else { return writeln!(out) };
                match String::from_utf8_lossy(&line).trim() {
                    "quit" | "exit" => return Ok(()),
                    line => self.obey(line),
                }
            };
            writeln!(out, "{}", reply.unwrap_or_else(|why| why.to_string()))?;
        }
    }

    fn computer_move(&mut self) -> Result<String> {
        let found = self.engine.search(&self.game, self.limits.clone());
        let Some(mv) = found.best_move.filter(|_| !found.declaration_wins) else {
            return self.obey(if found.declaration_wins { "declare" } else { "resign" });
        };
        let said = format!("{} plays {}", self.game.position().side_to_move(), self.western(mv));
        self.game.play(mv)?;
        Ok(format!("{said}\n{}", self.board()))
    }

    fn obey(&mut self, line: &str) -> Result<String> {
        match line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim())) {
            ("" | "help", _) => return Ok(HELP.into()),
            ("moves", _) => {
                let moves = self.game.legal_moves().into_iter().map(|mv| self.western(mv));
                return Ok(moves.collect::<Vec<_>>().join(" "));
            }
            ("hint", _) => {
                let best = self.engine.search(&self.game, self.limits.clone()).best_move;
                return Ok(format!("Try {}", self.western(best.ok_or("the game is over")?)));
            }
            ("save" | "load", "") => return Err(format!("{line} needs a file name").into()),
            ("save", path) => return save(&self.game, path),
            ("load", path) => {
                let mut records = shogi_notation::read(File::open(path)?)
                    .with_variant(self.game.start().initial());
                self.game = records.next().ok_or("no game there")??.to_game()?;
            }
            ("undo", _) => {
                self.game.undo().ok_or("there is nothing to undo")?;
                while self.computer.contains(&self.game.position().side_to_move())
                    && self.game.undo().is_some()
                {}
            }
            ("resign", _) => _ = self.game.resign(self.game.position().side_to_move())?,
            ("declare", _) => _ = self.game.declaration().map(|_| self.game.declare())?,
            _ => _ = self.game.play_text(line).map_err(|why| format!("{line}: {why}"))?,
        }
        Ok(self.board())
    }

    fn western(&self, mv: Move) -> String {
        let western = Western::from_move(self.game.position(), mv, Style::Hodges);
        western.expect("the move is legal").to_string()
    }

    fn board(&self) -> String {
        let bottom = if self.computer == [Color::Black] { Color::White } else { Color::Black };
        let diagram = Diagram::new(self.game.position()).style(self.style).viewpoint(bottom);
        let diagram =
            self.game.moves().last().into_iter().fold(diagram, |it, &mv| it.last_move(mv));
        let ending = self.game.outcome().map(|outcome| outcome.to_string());
        format!("\n{diagram}{}", ending.unwrap_or_default())
    }
}

fn variant(name: &str) -> Result<Variant> {
    Ok(if name.contains('.') {
        Variant::from_toml(&fs::read_to_string(name)?)?
    } else {
        name.parse()?
    })
}

fn sides(word: &str) -> Result<&'static [Color]> {
    match word {
        "black" => Ok(&[Color::Black]),
        "white" => Ok(&[Color::White]),
        "both" => Ok(&Color::ALL),
        "neither" | "none" => Ok(&[]),
        _ => Err(USAGE.into()),
    }
}

/// Writes in the format that the extension names, or else as PSN, and replaces a file atomically.
fn save(game: &Game<AnyPosition>, path: &str) -> Result<String> {
    let format = path.rsplit_once('.').and_then(|(_, extension)| Format::from_extension(extension));
    let written = Record::from(game).write(format.unwrap_or(Format::Psn))?;
    let draft = format!("{path}.{}", std::process::id());
    fs::write(&draft, written.bytes())?;
    fs::rename(&draft, path).inspect_err(|_| _ = fs::remove_file(&draft))?;
    Ok(written
        .losses()
        .iter()
        .fold(format!("Saved {path}"), |said, loss| format!("{said}\n{loss}")))
}

#[cfg(test)]
#[path = "tests/play/piped.rs"]
mod tests;
