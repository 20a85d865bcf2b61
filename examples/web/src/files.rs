//! Reads the games of a file, and writes a record in any format.

use serde::{Deserialize, Serialize};
use shogi_core::Color;
use shogi_notation::{Cause, Format, ReadError, Record, forum};

use crate::Answer;
use crate::study::Document;

/// The most games of one file that are listed.
const MAX_GAMES: usize = 1_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Contents {
    entries: Vec<Entry>,
    has_more: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Entry {
    Game {
        title: String,
        document: Document,
        losses: Vec<String>,
    },
    Fault {
        error: String,
        excerpt: Option<String>,
        /// A forum block that follows no variant's rules but can still be shown as diagrams.
        post: Option<String>,
    },
}

pub fn open(bytes: &[u8]) -> Answer<Contents> {
    let mut games = shogi_notation::read(bytes).unparsed();
    let read = |game: Result<shogi_notation::Unparsed, ReadError>| match game {
        Ok(game) => game.parse().map_or_else(|why| fault(&why, game.text()), |it| entry(&it)),
        Err(why) => fault(&why, ""),
    };
    let entries: Vec<_> = games.by_ref().take(MAX_GAMES).map(read).collect();
    if entries.is_empty() {
        return Err(Cause::NoRecord.into());
    }
    Ok(Contents { entries, has_more: games.next().is_some() })
}

fn entry(record: &Record) -> Entry {
    let [black, white] = Color::ALL.map(|it| record.player(it).map_or(it.to_string(), Into::into));
    let mut title = format!("{black} – {white}, {} moves", record.moves().count());
    title.extend(record.event().map(|event| format!(", {event}")));
    match Document::new(record).and_then(|it| Ok((it.losses(record)?, it))) {
        Ok((losses, document)) => Entry::Game { title, document, losses },
        Err(why) => Entry::Fault { error: why.to_string(), excerpt: None, post: None },
    }
}

fn fault(why: &ReadError, text: &str) -> Entry {
    Entry::Fault {
        error: why.to_string(),
        excerpt: why.place().map(|place| place.excerpt.clone()),
        post: forum::read(text).next().and_then(Result::ok).map(|post| post.to_string()),
    }
}

/// Asks for the board of a forum post after `turn` turns.
#[derive(Deserialize)]
pub struct DiagramRequest {
    post: String,
    turn: usize,
}

#[derive(Serialize)]
pub struct PostDiagram {
    svg: String,
    turns: usize,
}

impl DiagramRequest {
    pub fn draw(&self) -> Answer<PostDiagram> {
        let post: forum::Document = self.post.parse()?;
        let board = post.board_after(self.turn).ok_or("the post has no such turn")?;
        Ok(PostDiagram { svg: board.diagram().to_svg(), turns: post.turns().len() })
    }
}

#[derive(Deserialize)]
pub struct Export {
    document: Document,
    format: String,
}

#[derive(Serialize)]
pub struct File {
    extension: &'static str,
    text: String,
    bytes: Vec<u8>,
    losses: Vec<String>,
}

impl Export {
    pub fn write(&self) -> Answer<File> {
        let format: Format = self.format.parse()?;
        let written = self.document.record()?.write(format)?;
        Ok(File {
            extension: format.extension(),
            text: written.text().to_owned(),
            bytes: written.bytes().to_vec(),
            losses: written.losses().iter().map(ToString::to_string).collect(),
        })
    }
}
