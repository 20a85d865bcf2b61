//! A record under study: its stored text, its tree for the move list, and changes to it.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use shogi_core::{Color, Language, Move, Rules};
use shogi_notation::{Cause, EditError, Encoding, Format, Node, NodeId, Record};

use crate::clock::TimeControlMillis;
use crate::family::position_text;
use crate::line::Line;
use crate::spelling::SpeltMove;
use crate::wording::{Answer, Refusal, say_in};

/// The most moves in a record, variations included. Every edit parses and rewrites them all.
const MAX_MOVES: usize = 10_000;

/// A record stored as the text of an ordinary record file, so that later releases can read it.
#[derive(Serialize, Deserialize)]
pub struct Document {
    format: String,
    text: String,
}

impl Document {
    /// Uses the first format that keeps all of `record`, or else the one that loses least.
    pub fn new(record: &Record) -> Answer<Document> {
        if record.nodes().count() > MAX_MOVES + 1 {
            return Err(Refusal::new(
                format!("the page holds up to {MAX_MOVES} moves in one record"),
                format!("このページで扱える棋譜は{MAX_MOVES}手までです"),
            ));
        }
        let mut inexact = Vec::new();
        for format in [Format::Psn, Format::Kifu, Format::Pgn, Format::Csa, Format::Jkf] {
            let Ok(written) = record.write(format) else { continue };
            let document = Document { format: format.to_string(), text: written.text().to_owned() };
            match document.record() {
                Ok(read_back) if read_back == *record => return Ok(document),
                Ok(_) => inexact.push((written.losses().len(), document)),
                Err(_) => {}
            }
        }
        let nearest = inexact.into_iter().min_by_key(|&(losses, _)| losses);
        let none =
            || Refusal::new("no format holds this record", "この棋譜を保存できる形式がありません");
        Ok(nearest.ok_or_else(none)?.1)
    }

    /// What was lost when this document was made from `original`.
    pub fn losses(&self, original: &Record, language: Language) -> Answer<Vec<String>> {
        let written = original.write(self.format.parse()?)?;
        Ok(written.losses().iter().map(|it| say_in(language, it, original.start())).collect())
    }

    pub fn record(&self) -> Answer<Record> {
        let reader = shogi_notation::read(self.text.as_bytes()).with_encoding(Encoding::Utf8);
        Ok(reader.with_format(self.format.parse()?).next().ok_or(Cause::NoRecord)??)
    }

    pub fn outline(&self, language: Language) -> Answer<Outline> {
        let record = self.record()?;
        let index = indices(&record);
        let mut positions = Vec::new();
        let mut nodes = Vec::new();
        for (node, position) in record.walk() {
            positions.truncate(node.ply() as usize);
            let previous = node.parent().and_then(Node::mv);
            let played = node.mv().zip(positions.last());
            nodes.push(Step {
                parent: node.parent().map(|it| index[&it.id()]),
                children: node.children().map(|it| index[&it.id()]).collect(),
                played: played
                    .map(|(mv, before)| SpeltMove::new(before, mv, previous, language))
                    .transpose()?,
                foul: played
                    .and_then(|(mv, it)| Some(say_in(language, &it.validate(mv).err()?, it))),
                ending: node.ending().map(|it| say_in(language, it, &position)),
                comment: node.comment().unwrap_or_default().to_owned(),
                bookmarks: node.bookmarks().map(str::to_owned).collect(),
                seconds: node.time().map(|time| time.as_secs()),
            });
            positions.push(position);
        }
        Ok(Outline {
            variant: record.start().variant_name().to_owned(),
            start: position_text(record.start().variant(), &record.start().to_setup()),
            players: Color::ALL.map(|color| record.player(color).map(str::to_owned)),
            headers: record.headers().map(|(key, value)| [key, value].map(str::to_owned)).collect(),
            nodes,
        })
    }
}

/// The page identifies a node by its index in [`Record::nodes`]. Unlike a [`NodeId`], the index
/// stays the same when the record is written and read back.
fn indices(record: &Record) -> HashMap<NodeId, usize> {
    record.nodes().map(Node::id).zip(0..).collect()
}

#[derive(Serialize)]
pub struct Outline {
    variant: String,
    start: String,
    players: [Option<String>; 2],
    headers: Vec<[String; 2]>,
    nodes: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    parent: Option<usize>,
    children: Vec<usize>,
    played: Option<SpeltMove>,
    /// The rule that the move breaks, if any. Such a move is not played on the board.
    foul: Option<String>,
    ending: Option<String>,
    comment: String,
    bookmarks: Vec<String>,
    seconds: Option<u64>,
}

/// A document with a cursor.
#[derive(Serialize, Deserialize)]
pub struct Study {
    document: Document,
    node: usize,
}

#[derive(Deserialize)]
pub struct Amendment {
    study: Study,
    change: Change,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Change {
    Play {
        usi: Move,
    },
    Comment {
        text: String,
    },
    /// An empty value removes the header.
    Header {
        key: String,
        value: String,
    },
    Promote,
    Delete,
}

impl Amendment {
    pub fn apply(&self) -> Answer<Study> {
        let mut record = self.study.document.record()?;
        let id = record.nodes().nth(self.study.node).ok_or(EditError::NoSuchNode)?.id();
        if let Change::Header { key, value } = &self.change {
            match value.trim() {
                "" => record.remove_header(key),
                value => record.set_header(key, value),
            }
        }
        let start = record.start().clone();
        let mut editor = record.edit();
        editor.go_to(id)?;
        match &self.change {
            Change::Play { usi } => {
                editor.play(*usi).map_err(|why| Refusal::within(&why, &start))?;
            }
            Change::Comment { text } => editor.set_comment(text),
            Change::Header { .. } => {}
            Change::Promote => editor.make_main_line(),
            Change::Delete => editor.delete(),
        }
        let id = editor.id();
        Ok(Study { document: Document::new(&record)?, node: indices(&record)[&id] })
    }
}

/// A game that was played on the page.
#[derive(Deserialize)]
pub struct PlayedGame {
    line: Line,
    players: [Option<String>; 2],
    /// The local date and time at which it began, as a record's header gives them.
    date: Option<String>,
    control: Option<TimeControlMillis>,
    times: Vec<Option<u64>>,
}

impl PlayedGame {
    pub fn to_document(&self) -> Answer<Document> {
        let mut record = Record::new(self.line.start()?);
        for (color, name) in Color::ALL.into_iter().zip(&self.players) {
            name.iter().for_each(|name| record.set_player(color, name));
        }
        if let Some(date) = &self.date {
            record.set_header("Date", date);
        }
        if let Some(control) = self.control {
            record.set_time_control(control.into());
        }
        let mut editor = record.edit();
        for (index, &mv) in self.line.moves.iter().enumerate() {
            editor.play(mv)?;
            let millis = self.times.get(index).copied().flatten();
            editor.set_time(millis.map(|millis| Duration::from_secs(millis / 1000)));
        }
        if let Some(outcome) = self.line.game()?.outcome() {
            editor.end(outcome)?;
        }
        Document::new(&record)
    }
}
