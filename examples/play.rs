//! A game in the terminal: `cargo run --release --example play -- --help`.

#[path = "play/settings.rs"]
mod settings;
#[cfg(test)]
#[path = "play/tests.rs"]
mod tests;

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufRead, Write};

use shogi_core::{Color, Game, Move, Regulations, Rules};
use shogi_engine::{Engine, Limits};
use shogi_notation::diagram::Diagram;
use shogi_notation::western::{Style, Western};
use shogi_notation::{Format, PlayText, Record};
use shogi_variants::AnyPosition;

use crate::settings::Settings;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const HELP: &str = "Type a move (P-7f, Bx2b+, S*5e, G4i-5h, or USI: 7g7f) or a command:
moves, hint, undo, resign, declare, save FILE, load FILE, help, quit";

struct Table {
    game: Game<AnyPosition>,
    engine: Engine,
    settings: Settings,
}

fn main() {
    let settings = Settings::from_args(std::env::args().skip(1)).unwrap_or_else(|why| {
        eprintln!("{why}");
        std::process::exit(2)
    });
    // It fails only when the terminal or the pipe has gone.
    let _ = Table::new(settings).run(io::stdin().lock(), io::stdout());
}

impl Table {
    fn new(settings: Settings) -> Table {
        let game = Game::with_regulations(settings.start.clone(), Regulations::casual());
        Table { game, engine: Engine::with_options(settings.engine.clone()), settings }
    }

    fn run(mut self, input: impl BufRead, mut out: impl Write) -> io::Result<()> {
        let mut lines = input.split(b'\n');
        writeln!(out, "{HELP}\n{}", self.board())?;
        loop {
            let reply = if self.game.outcome().is_none() && self.is_computers_turn() {
                self.computer_move()
            } else if self.settings.computer == Color::ALL {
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

    fn is_computers_turn(&self) -> bool {
        self.settings.computer.contains(&self.game.position().side_to_move())
    }

    fn computer_move(&mut self) -> Result<String> {
        let found = self.engine.search(&self.game, Limits::time(self.settings.time));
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
                let best =
                    self.engine.search(&self.game, Limits::time(self.settings.time)).best_move;
                return Ok(format!("Try {}", self.western(best.ok_or("the game is over")?)));
            }
            ("save" | "load", "") => return Err(format!("{line} needs a file name").into()),
            ("save", path) => return save(&self.game, path),
            ("load", path) => {
                let records = shogi_notation::read(File::open(path)?);
                let mut records = records.with_variant(self.settings.start.variant().clone());
                self.game = records.next().ok_or("no game there")??.to_game()?;
            }
            ("undo", _) => {
                self.game.undo().ok_or("there is nothing to undo")?;
                while self.is_computers_turn() && self.game.undo().is_some() {}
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
        let mut diagram = Diagram::new(self.game.position()).with_style(self.settings.style);
        if self.settings.computer == [Color::Black] {
            diagram = diagram.with_viewpoint(Color::White);
        }
        if let Some(&mv) = self.game.moves().last() {
            diagram = diagram.with_last_move(mv);
        }
        let ending = self.game.outcome().map(|outcome| outcome.to_string());
        format!("\n{diagram}{}", ending.unwrap_or_default())
    }
}

/// Writes in the format that the extension names, or else as PSN, and replaces a file atomically.
fn save(game: &Game<AnyPosition>, path: &str) -> Result<String> {
    let format = path.rsplit_once('.').and_then(|(_, extension)| Format::from_extension(extension));
    let written = Record::from(game).write(format.unwrap_or(Format::Psn))?;
    let draft = format!("{path}.{}", std::process::id());
    fs::write(&draft, written.bytes())?;
    fs::rename(&draft, path).inspect_err(|_| _ = fs::remove_file(&draft))?;
    let losses: String = written.losses().iter().map(|loss| format!("; {loss}")).collect();
    Ok(format!("Saved {path}{losses}"))
}
