//! A game in the terminal: `cargo run --release --example play -- --help`.

#[path = "play/settings.rs"]
mod settings;
#[cfg(test)]
#[path = "play/tests.rs"]
mod tests;
#[path = "play/words.rs"]
mod words;

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufRead, Write};

use shogi_core::{Color, Game, Localize, Move, Regulations, Rules, Square};
use shogi_engine::{Engine, Limits};
use shogi_notation::diagram::Diagram;
use shogi_notation::{Format, Notation, PlayText, Record, read_square};
use shogi_variants::AnyPosition;

use crate::settings::Settings;
use crate::words::Words;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Table {
    game: Game<AnyPosition>,
    engine: Engine,
    viewpoint: Color,
    words: &'static Words,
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
        Table {
            game: Game::with_regulations(settings.start.clone(), Regulations::casual()),
            engine: Engine::with_options(settings.engine.clone()),
            viewpoint: if settings.computer == [Color::Black] {
                Color::White
            } else {
                Color::Black
            },
            words: words::of(settings.language),
            settings,
        }
    }

    fn run(mut self, input: impl BufRead, mut out: impl Write) -> io::Result<()> {
        let mut lines = input.split(b'\n');
        let level = self.settings.engine.level;
        writeln!(out, "{}", self.help())?;
        writeln!(out, "{}{} ({level})\n{}", self.words.level, level.number(), self.board())?;
        loop {
            let reply = if self.game.outcome().is_none() && self.is_computers_turn() {
                self.computer_move()
            } else if self.settings.computer == Color::ALL {
                return Ok(());
            } else {
                write!(out, "> ").and_then(|()| out.flush())?;
                let Some(line) = lines.next().transpose()? else { return writeln!(out) };
                match String::from_utf8_lossy(&line).trim() {
                    "quit" | "exit" | "終了" => return Ok(()),
                    line => self.obey(line),
                }
            };
            writeln!(out, "{}", reply.unwrap_or_else(|why| why.to_string()))?;
        }
    }

    fn is_computers_turn(&self) -> bool {
        self.settings.computer.contains(&self.mover())
    }

    fn mover(&self) -> Color {
        self.game.position().side_to_move()
    }

    fn computer_move(&mut self) -> Result<String> {
        let found = self.engine.search(&self.game, Limits::time(self.settings.time));
        let Some(mv) = found.best_move.filter(|_| !found.declaration_wins) else {
            return self.obey(if found.declaration_wins { "declare" } else { "resign" });
        };
        let said = [self.say(&self.mover()), self.spell(mv)].join(self.words.plays);
        self.game.play(mv)?;
        Ok(format!("{said}\n{}", self.board()))
    }

    fn obey(&mut self, line: &str) -> Result<String> {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (command, rest.trim()) {
            ("" | "help", _) => return Ok(self.help()),
            ("moves", square) => return self.moves(square),
            ("piece", name) => return Ok(self.piece(name).ok_or(self.words.no_piece)?),
            ("hint", _) => {
                let found = self.engine.search(&self.game, Limits::time(self.settings.time));
                let best = found.best_move.ok_or(self.words.no_moves)?;
                return Ok(format!("{}{}", self.words.hint, self.spell(best)));
            }
            ("save" | "load", "") => return Err(self.words.no_file.into()),
            ("save", path) => return self.save(path),
            ("load", path) => self.game = self.load(path)?,
            ("flip", _) => self.viewpoint = !self.viewpoint,
            ("undo" | "待った", _) => {
                self.game.undo().ok_or(self.words.no_undo)?;
                while self.is_computers_turn() && self.game.undo().is_some() {}
            }
            ("resign" | "投了", _) => {
                _ = self.game.resign(self.mover()).map_err(|why| self.say(&why))?
            }
            ("declare", _) => {
                self.game.declaration().map_err(|why| self.say(&why))?;
                self.game.declare().map_err(|why| self.say(&why))?;
            }
            _ => {
                _ = self
                    .game
                    .play_text(line)
                    .map_err(|why| format!("{line}: {}", self.say(&why)))?
            }
        }
        Ok(self.board())
    }

    /// Every legal move, or those of the piece on `square`.
    fn moves(&self, square: &str) -> Result<String> {
        let mut moves = self.game.legal_moves();
        if !square.is_empty() {
            let from = self.square(square).ok_or(self.words.no_square)?;
            moves.retain(|mv| mv.origin() == Some(from));
        }
        let spelt: Vec<_> = moves.iter().map(|&mv| self.spell(mv)).collect();
        Ok(if spelt.is_empty() { self.words.no_moves.into() } else { spelt.join(" ") })
    }

    /// A diagram of the moves of the piece with that name, or on that square.
    fn piece(&self, text: &str) -> Option<String> {
        let (position, variant) = (self.game.position(), self.game.position().variant());
        let piece = match self.square(text) {
            Some(square) => variant.piece(position.piece_at(square)?.kind),
            None => variant.piece_named(text),
        };
        Some(piece?.to_string())
    }

    fn square(&self, text: &str) -> Option<Square> {
        let position = self.game.position();
        position.coordinates().parse_square(text, position.size()).or_else(|| read_square(text))
    }

    fn help(&self) -> String {
        let moves = if self.game.position().is_chess_family() {
            "e4, Nf3, O-O, e8=Q, g1f3"
        } else {
            self.words.shogi_moves
        };
        self.words.help.replace("{}", moves)
    }

    fn say(&self, value: &impl Localize) -> String {
        value.display_in(self.settings.language, self.game.position()).to_string()
    }

    fn spell(&self, mv: Move) -> String {
        let (position, previous) = (self.game.position(), self.game.moves().last().copied());
        let notation = Notation::for_readers(self.settings.language, position);
        notation.spell(position, mv, previous).unwrap_or_else(|_| mv.to_string())
    }

    fn board(&self) -> String {
        let mut diagram = Diagram::new(self.game.position()).with_viewpoint(self.viewpoint);
        if let Some(style) = self.settings.style {
            diagram = diagram.with_style(style);
        }
        if let Some(&mv) = self.game.moves().last() {
            diagram = diagram.with_last_move(mv);
        }
        let ending = self.game.outcome().map(|outcome| self.say(&outcome));
        format!("\n{diagram}{}", ending.unwrap_or_default())
    }

    fn load(&self, path: &str) -> Result<Game<AnyPosition>> {
        let records = shogi_notation::read(File::open(path)?);
        let mut records = records.with_variant(self.settings.start.variant().clone());
        let record = records.next().ok_or("no game there")?.map_err(|why| self.say(&why))?;
        Ok(record.to_game().map_err(|why| self.say(&why))?)
    }

    /// Writes in the format that the extension names, or else as PSN or PGN. It replaces a file
    /// atomically.
    fn save(&self, path: &str) -> Result<String> {
        let format =
            path.rsplit_once('.').and_then(|(_, extension)| Format::from_extension(extension));
        let usual = if self.game.position().is_chess_family() { Format::Pgn } else { Format::Psn };
        let written = Record::from(&self.game).write(format.unwrap_or(usual));
        let written = written.map_err(|why| self.say(&why))?;
        let draft = format!("{path}.{}", std::process::id());
        fs::write(&draft, written.bytes())?;
        fs::rename(&draft, path).inspect_err(|_| _ = fs::remove_file(&draft))?;
        let losses = written.losses().iter().map(|loss| format!("; {}", self.say(loss)));
        Ok(format!("{}{path}{}", self.words.saved, losses.collect::<String>()))
    }
}
