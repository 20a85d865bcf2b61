//! A record's serde form. The nodes are a flat list, so that depth costs no stack.

use std::borrow::Cow;
use std::time::Duration;

use serde::de::Error;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shogi_core::Move;
use shogi_variants::AnyPosition;

use super::{EditError, Ending, Node, Path, Record, with_line_feeds};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Record", deny_unknown_fields)]
struct Stored<'r> {
    headers: Cow<'r, [(String, String)]>,
    start: Cow<'r, AnyPosition>,
    nodes: Vec<StoredNode<'r>>,
}

/// A node's parent is the last node before it whose ply is one less.
#[derive(Deserialize)]
#[serde(rename = "Node", rename_all = "kebab-case", deny_unknown_fields)]
struct StoredNode<'r> {
    ply: u32,
    #[serde(rename = "move")]
    mv: Option<Move>,
    ending: Option<Cow<'r, Ending>>,
    time: Option<Duration>,
    total_time: Option<Duration>,
    comment: Option<Cow<'r, str>>,
    bookmarks: Option<Vec<Cow<'r, str>>>,
}

impl<'r> From<Node<'r>> for StoredNode<'r> {
    fn from(node: Node<'r>) -> Self {
        let bookmarks: Vec<_> = node.bookmarks().map(Cow::Borrowed).collect();
        StoredNode {
            ply: node.ply(),
            mv: node.mv(),
            ending: node.ending().map(Cow::Borrowed),
            time: node.time(),
            total_time: node.total_time(),
            comment: node.comment().map(Cow::Borrowed),
            bookmarks: (!bookmarks.is_empty()).then_some(bookmarks),
        }
    }
}

impl Serialize for StoredNode<'_> {
    /// A text format leaves out the absent fields. A binary one goes by position, and needs them all.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let needs_all = !serializer.is_human_readable();
        macro_rules! with_fields {
            ($($key:literal: $field:ident),*) => {{
                let count = 1 $(+ usize::from(needs_all || self.$field.is_some()))*;
                let mut node = serializer.serialize_struct("Node", count)?;
                node.serialize_field("ply", &self.ply)?;
                $(if needs_all || self.$field.is_some() {
                    node.serialize_field($key, &self.$field)?;
                })*
                node.end()
            }};
        }
        with_fields!("move": mv, "ending": ending, "time": time, "total-time": total_time,
            "comment": comment, "bookmarks": bookmarks)
    }
}

impl Serialize for Record {
    /// The `headers`, the `start`, and the `nodes` in the order of [`Record::nodes`].
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (headers, start) = (Cow::Borrowed(&self.headers[..]), Cow::Borrowed(&self.start));
        Stored { headers, start, nodes: self.nodes().map(Into::into).collect() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Record {
    /// Replays every move, and refuses a record that could not have been built.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Record, D::Error> {
        let Stored { headers, start, nodes } = Stored::deserialize(deserializer)?;
        let mut record = Record::new(start.into_owned());
        headers.iter().for_each(|(key, value)| record.push_header(key, value));
        let mut path = Path::new(&record);
        for (index, node) in nodes.into_iter().enumerate() {
            node.add_to(&mut record, &mut path, index)
                .map_err(|why| Error::custom(format_args!("node {index}: {why}")))?;
        }
        Ok(record)
    }
}

impl StoredNode<'_> {
    /// Adds the node, which is at `index` in the list. `path` stands at the node before it.
    fn add_to(self, record: &mut Record, path: &mut Path, index: usize) -> Result<(), String> {
        let ply = self.ply as usize;
        if ply > path.steps.len() + 1 || ply == 0 && index > 0 {
            return Err(format!("ply {ply} cannot follow ply {}", path.steps.len()));
        }
        (ply..=path.steps.len()).for_each(|_| path.back());
        let parent = Node { record, id: path.id() };
        let (is_ended, is_foul) = (parent.ending().is_some(), parent.is_foul());
        match (ply, self.mv, self.ending) {
            (0, None, None) if self.time.or(self.total_time).is_none() => {}
            (0, ..) => return Err("the start cannot have a move, an ending or a time".to_owned()),
            (_, Some(mv), None) if !is_ended && !is_foul => {
                path.add_move(&mut record.tree, mv).map_err(|why| why.to_string())?;
            }
            (_, None, Some(ending)) if !is_ended => {
                path.add_ending(&mut record.tree, ending.into_owned())
            }
            _ if is_ended || is_foul => return Err(EditError::LineIsOver.to_string()),
            _ => return Err("expected either a move or an ending".to_owned()),
        }
        let slot = record.tree.slot_mut(path.id());
        (slot.time, slot.total_time) = (self.time, self.total_time);
        for name in self.bookmarks.into_iter().flatten() {
            if name.contains(['\r', '\n']) {
                return Err("a bookmark must be one line".to_owned());
            }
            slot.notes_mut().bookmarks.push(name.into_owned());
        }
        if let Some(comment) = self.comment {
            record.tree.set_comment(path.id(), Some(with_line_feeds(&comment)));
        }
        Ok(())
    }
}
