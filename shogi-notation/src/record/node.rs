//! A view of one place in a record's tree.

use std::fmt;
use std::time::Duration;

use shogi_core::{Color, Move, Rules};
use shogi_variants::AnyPosition;

use super::tree::{Slot, Step};
use super::{Ending, NodeId, Path, Record, Turn};

/// The start, a move or an ending in a [`Record`], with its comment, bookmarks and times.
///
/// A node's first child continues its line, and any others begin variations.
#[derive(Clone, Copy)]
pub struct Node<'r> {
    pub(crate) record: &'r Record,
    pub(crate) id: NodeId,
}

impl<'r> Node<'r> {
    /// The id that [`Record::node`] and [`Editor::go_to`](crate::Editor::go_to) take.
    #[inline]
    pub fn id(self) -> NodeId {
        self.id
    }

    /// The number of nodes between the start and this one, counting this one. The start is 0.
    #[inline]
    pub fn ply(self) -> u32 {
        self.slot().ply
    }

    /// The move, which may be a [foul](Node::is_foul). The start and an ending have none.
    #[inline]
    pub fn mv(self) -> Option<Move> {
        match self.slot().step {
            Step::Move(mv) | Step::Foul(mv) => Some(mv),
            Step::Start | Step::End(_) => None,
        }
    }

    /// Whether the move is illegal. It is not made on the board, and only an ending can follow.
    #[inline]
    pub fn is_foul(self) -> bool {
        matches!(self.slot().step, Step::Foul(_))
    }

    /// The ending, if this node is one.
    #[inline]
    pub fn ending(self) -> Option<&'r Ending> {
        match &self.slot().step {
            Step::End(ending) => Some(ending),
            _ => None,
        }
    }

    /// The comment, with `\n` between its lines. A line of engine analysis begins with `*`.
    pub fn comment(self) -> Option<&'r str> {
        self.record.tree.comment(self.id)
    }

    /// The names of the bookmarks here.
    #[doc(alias = "shiori")]
    pub fn bookmarks(self) -> impl Iterator<Item = &'r str> {
        self.slot().notes.iter().flat_map(|notes| &notes.bookmarks).map(String::as_str)
    }

    /// The time that the player took.
    pub fn time(self) -> Option<Duration> {
        self.slot().time
    }

    /// The player's total time so far, where the record states it.
    pub fn total_time(self) -> Option<Duration> {
        self.slot().total_time
    }

    /// The node before, or `None` at the start.
    pub fn parent(self) -> Option<Node<'r>> {
        (self.id != NodeId::ROOT).then(|| self.at(self.slot().parent))
    }

    /// The continuation, then its alternatives.
    pub fn children(self) -> impl Iterator<Item = Node<'r>> + Clone {
        self.record.tree.children(self.id).map(move |id| self.at(id))
    }

    /// This node and its continuations, to the end of the line.
    pub fn line(self) -> impl Iterator<Item = Node<'r>> + Clone {
        std::iter::successors(Some(self), |node| node.children().next())
    }

    /// The position after this node, replayed from the start.
    /// To visit many nodes, [`Record::walk`] is faster.
    pub fn position(self) -> AnyPosition {
        let mut path = Path::new(self.record);
        path.go_to(&self.record.tree, self.id);
        path.position
    }

    /// The next alternative to this node.
    pub(crate) fn next_sibling(self) -> Option<Node<'r>> {
        self.slot().next_sibling.map(|id| self.at(id))
    }

    /// Who made this move, or was to move at this ending.
    pub(crate) fn mover(self) -> Color {
        let first = self.record.start.side_to_move();
        if self.ply() % 2 == 1 { first } else { !first }
    }

    /// Whose turn it is at this ending, or at an ending that would follow this move.
    pub(crate) fn turn_at_end(self) -> Turn {
        let last = self.ending().and(self.parent()).unwrap_or(self);
        Turn { to_move: !last.mover(), follows_foul: last.is_foul() }
    }

    fn at(self, id: NodeId) -> Node<'r> {
        Node { id, ..self }
    }

    #[inline]
    pub(super) fn slot(self) -> &'r Slot {
        self.record.tree.slot(self.id)
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Slot { ply, step, time, .. } = self.slot();
        write!(f, "{ply} {step:?}")?;
        time.iter().try_for_each(|time| write!(f, " {time:?}"))?;
        self.comment().iter().try_for_each(|comment| write!(f, " {comment:?}"))?;
        self.bookmarks().try_for_each(|name| write!(f, " &{name:?}"))
    }
}
