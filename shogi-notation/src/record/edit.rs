//! Changing a record's tree through a cursor.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use shogi_core::{Glossary, IllegalMove, Localize, Move, Rules};
use shogi_variants::AnyPosition;

use super::tree::Slot;
use super::{Ending, Node, NodeId, Path, Record};

/// A cursor that moves about a [`Record`] and changes it. [`Record::edit`] puts one at the start.
///
/// ```
/// use shogi_notation::{Format, Record};
///
/// let mut record: Record = "1. P-7f P-3d".parse()?;
/// let mut editor = record.edit();
/// editor.forward();
/// editor.play("8c8d".parse()?)?;
/// editor.set_comment("Static rook");
/// editor.make_main_line();
/// let psn = record.display(Format::Psn).to_string();
/// assert!(psn.contains("1. P-7f P-8d {Static rook} (1... P-3d)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Editor<'r> {
    record: &'r mut Record,
    path: Path,
}

/// Why an [`Editor`] did nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EditError {
    /// Nothing can follow an ending, and no move can follow a foul.
    #[error("this line of play is over")]
    LineIsOver,
    /// The node was deleted, or was never in this record.
    #[error("the record has no such node")]
    NoSuchNode,
    /// The move breaks a rule.
    #[error(transparent)]
    #[serde(untagged)]
    Illegal(#[from] IllegalMove),
}

impl EditError {
    /// A stable word for programs, such as `line-is-over`.
    pub fn code(&self) -> &'static str {
        match self {
            EditError::LineIsOver => "line-is-over",
            EditError::NoSuchNode => "no-such-node",
            EditError::Illegal(why) => why.code(),
        }
    }
}

impl Localize for EditError {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            EditError::LineIsOver => f.write_str("この手順は終局しています"),
            EditError::NoSuchNode => f.write_str("棋譜にその局面はありません"),
            EditError::Illegal(why) => why.fmt_japanese(f, glossary),
        }
    }
}

impl<'r> Editor<'r> {
    pub(super) fn new(record: &'r mut Record) -> Self {
        Editor { path: Path::new(record), record }
    }

    /// The node at the cursor.
    pub fn node(&self) -> Node<'_> {
        Node { record: self.record, id: self.id() }
    }

    /// The id of the node at the cursor.
    pub fn id(&self) -> NodeId {
        self.path.id()
    }

    /// The position at the cursor.
    pub fn position(&self) -> &AnyPosition {
        &self.path.position
    }

    /// Goes to the continuation and returns its id, or `None` at the end of the line.
    pub fn forward(&mut self) -> Option<NodeId> {
        let child = self.node().children().next()?.id;
        self.path.enter(&self.record.tree, child);
        Some(child)
    }

    /// Goes to the node before and returns its id, or `None` at the start.
    pub fn back(&mut self) -> Option<NodeId> {
        let parent = self.node().parent()?.id;
        self.path.back();
        Some(parent)
    }

    /// Goes to any node.
    ///
    /// # Errors
    ///
    /// If the record has no such node.
    pub fn go_to(&mut self, id: NodeId) -> Result<(), EditError> {
        self.record.node(id).ok_or(EditError::NoSuchNode)?;
        self.path.go_to(&self.record.tree, id);
        Ok(())
    }

    /// Plays `mv` and moves the cursor to it. A new move becomes a variation if the line already
    /// continues with another.
    ///
    /// # Errors
    ///
    /// If `mv` is illegal, or the line is over.
    pub fn play(&mut self, mv: Move) -> Result<NodeId, EditError> {
        self.require_play()?;
        self.position().validate(mv)?;
        self.play_or_foul(mv)
    }

    /// Like [`play`](Editor::play), but keeps a [foul](IllegalMove::is_foul) as the line's last move.
    ///
    /// # Errors
    ///
    /// If the piece cannot physically make the move, or the line is over.
    pub fn play_or_foul(&mut self, mv: Move) -> Result<NodeId, EditError> {
        self.require_play()?;
        match self.child(|child| child.mv() == Some(mv)) {
            Some(child) => self.path.enter(&self.record.tree, child),
            None => self.path.add_move(&mut self.record.tree, mv)?,
        }
        Ok(self.id())
    }

    /// Ends the line with `ending` and moves the cursor to it. An equal ending is not added twice.
    ///
    /// # Errors
    ///
    /// If the cursor is at an ending.
    pub fn end(&mut self, ending: impl Into<Ending>) -> Result<NodeId, EditError> {
        if self.node().ending().is_some() {
            return Err(EditError::LineIsOver);
        }
        let ending = ending.into();
        match self.child(|child| child.ending() == Some(&ending)) {
            Some(child) => self.path.enter(&self.record.tree, child),
            None => self.path.add_ending(&mut self.record.tree, ending),
        }
        Ok(self.id())
    }

    /// Makes the line through the cursor the main line.
    #[doc(alias = "promote")]
    pub fn make_main_line(&mut self) {
        for &(id, _) in &self.path.steps {
            self.record.tree.promote(id);
        }
    }

    /// Deletes the node at the cursor with all that follows it, and goes back.
    /// At the start it deletes every move.
    pub fn delete(&mut self) {
        let id = self.id();
        match self.back() {
            Some(_) => self.record.tree.delete(id),
            None => self.record.tree.delete_after(id),
        }
    }

    /// Replaces the comment at the cursor. An empty one removes it.
    pub fn set_comment(&mut self, comment: &str) {
        let comment = (!comment.is_empty()).then(|| with_line_feeds(comment));
        self.record.tree.set_comment(self.path.id(), comment);
    }

    /// Replaces the bookmarks at the cursor. A name is one line, so each line becomes a bookmark.
    pub fn set_bookmarks<'n>(&mut self, names: impl IntoIterator<Item = &'n str>) {
        let lines = names.into_iter().flat_map(|name| name.split(['\r', '\n']));
        let names = lines.filter(|line| !line.is_empty()).map(str::to_owned);
        self.slot().notes_mut().bookmarks = names.collect();
    }

    /// Sets or clears the time taken for the node at the cursor. The start has none.
    pub fn set_time(&mut self, time: impl Into<Option<Duration>>) {
        if self.id() != NodeId::ROOT {
            (self.slot().time, self.slot().total_time) = (time.into(), None);
        }
    }

    fn require_play(&self) -> Result<(), EditError> {
        let is_over = self.node().is_foul() || self.node().ending().is_some();
        if is_over { Err(EditError::LineIsOver) } else { Ok(()) }
    }

    fn child(&self, wanted: impl Fn(&Node<'_>) -> bool) -> Option<NodeId> {
        self.node().children().find(wanted).map(Node::id)
    }

    fn slot(&mut self) -> &mut Slot {
        self.record.tree.slot_mut(self.path.id())
    }
}

/// Turns CRLF and CR into LF. A writer would otherwise pass a CR on as the end of a line.
pub(crate) fn with_line_feeds(text: &str) -> String {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}
