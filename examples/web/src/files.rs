//! Reads the games of a file, and writes a record in any format.

use serde::{Deserialize, Serialize};
use shogi_core::{Color, Language, Rules};
use shogi_notation::{Cause, Format, ReadError, Record, forum};

use crate::family::moves_in;
use crate::study::Document;
use crate::wording::{Answer, Refusal, pick, say, say_in};

/// The most games of one file that are listed.
const MAX_GAMES: usize = 1_000;
/// The most characters of a player's name that go into a file's name.
const MAX_NAME_CHARS: usize = 30;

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
        /// The text before the fault, the text at fault, and the text after it.
        excerpt: Option<[String; 3]>,
        /// A forum block that follows no variant's rules but can still be shown as diagrams.
        post: Option<String>,
    },
}

pub fn open(bytes: &[u8], language: Language) -> Answer<Contents> {
    let mut games = shogi_notation::read(bytes).unparsed();
    let read = |game: Result<shogi_notation::Unparsed, ReadError>| match game {
        Ok(game) => game
            .parse()
            .map_or_else(|why| fault(&why, game.text(), language), |it| entry(&it, language)),
        Err(why) => fault(&why, "", language),
    };
    let entries: Vec<_> = games.by_ref().take(MAX_GAMES).map(read).collect();
    if entries.is_empty() {
        return Err(Cause::NoRecord.into());
    }
    Ok(Contents { entries, has_more: games.next().is_some() })
}

#[derive(Serialize)]
pub struct Summary {
    variant: String,
    title: String,
}

impl Summary {
    pub fn of(record: &Record, language: Language) -> Summary {
        Summary {
            variant: record.start().variant_name().to_owned(),
            title: title(record, language),
        }
    }
}

/// The players, the number of moves and the event.
fn title(record: &Record, language: Language) -> String {
    let name = |color| record.player(color).unwrap_or(record.start().side_name(color, language));
    let [black, white] = Color::ALL.map(name);
    let moves = moves_in(record.moves().count(), record.start());
    let unit = pick(language, if moves == 1 { " move" } else { " moves" }, "手");
    let comma = pick(language, ", ", "、");
    let mut title = format!("{black} – {white}{comma}{moves}{unit}");
    title.extend(record.event().map(|event| format!("{comma}{event}")));
    title
}

fn entry(record: &Record, language: Language) -> Entry {
    match Document::new(record).and_then(|it| Ok((it.losses(record, language)?, it))) {
        Ok((losses, document)) => Entry::Game { title: title(record, language), document, losses },
        Err(why) => Entry::Fault { error: why.text(language), excerpt: None, post: None },
    }
}

fn fault(why: &ReadError, text: &str, language: Language) -> Entry {
    Entry::Fault {
        error: say(language, why),
        excerpt: why.place().and_then(|place| {
            let (before, rest) = place.excerpt.split_at_checked(place.span.start)?;
            let (fault, after) = rest.split_at_checked(place.span.len())?;
            Some([before, fault, after].map(String::from))
        }),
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
        let missing = || Refusal::new("the post has no such turn", "投稿にその手はありません");
        let board = post.board_after(self.turn).ok_or_else(missing)?;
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
    name: String,
    text: String,
    bytes: Vec<u8>,
    losses: Vec<String>,
}

impl Export {
    pub fn write(&self, language: Language) -> Answer<File> {
        let format: Format = self.format.parse()?;
        let record = self.document.record()?;
        let written = record.write(format)?;
        Ok(File {
            name: format!("{}.{}", file_stem(&record), format.extension()),
            text: written.text().to_owned(),
            bytes: written.bytes().to_vec(),
            losses: written
                .losses()
                .iter()
                .map(|it| say_in(language, it, record.start()))
                .collect(),
        })
    }
}

/// The date and the players, as in `2024-05-01_Ann_Bo`, in characters that any file system takes.
fn file_stem(record: &Record) -> String {
    let plain = |name: &str| {
        let words = name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        words.collect::<Vec<_>>().join("-").chars().take(MAX_NAME_CHARS).collect::<String>()
    };
    let players = Color::ALL.into_iter().filter_map(|color| record.player(color)).map(plain);
    let parts = record.date().map(|date| date.to_string()).into_iter().chain(players);
    let stem = parts.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("_");
    if stem.is_empty() { "game".to_owned() } else { stem }
}
