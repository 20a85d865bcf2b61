//! The arena that holds a record's moves. No operation on it recurses.

use std::num::NonZeroU32;
use std::ops::Range;
use std::time::Duration;

use shogi_core::Move;

use super::Ending;

/// Identifies one [`Node`](crate::Node) of one record. Editing the record does not change it.
///
/// It is also valid in a clone of the record. In any other record it means no node, or an
/// unrelated one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub(crate) const ROOT: NodeId = NodeId(NonZeroU32::MIN);

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// The node that was added `count` nodes after this one.
    #[inline]
    pub(crate) fn later(self, count: u32) -> NodeId {
        NodeId(self.0.saturating_add(count))
    }
}

/// What happens at a node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Start,
    Move(Move),
    /// Only an ending can follow.
    Foul(Move),
    /// Nothing can follow.
    End(Box<Ending>),
}

impl From<Ending> for Step {
    fn from(ending: Ending) -> Step {
        Step::End(Box::new(ending))
    }
}

/// A node's edited comment and its bookmarks. They are boxed because few nodes have any.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    comment: Option<String>,
    pub bookmarks: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub step: Step,
    pub ply: u32,
    pub parent: NodeId,
    pub first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    pub next_sibling: Option<NodeId>,
    pub is_deleted: bool,
    pub time: Option<Duration>,
    pub total_time: Option<Duration>,
    /// Where the comment is in the tree's `comments`, if it is as it was read.
    read_comment: Option<Range<u32>>,
    pub notes: Option<Box<Notes>>,
}

impl Slot {
    #[inline]
    fn new(step: Step, ply: u32, parent: NodeId) -> Slot {
        Slot {
            step,
            ply,
            parent,
            first_child: None,
            last_child: None,
            next_sibling: None,
            is_deleted: false,
            time: None,
            total_time: None,
            read_comment: None,
            notes: None,
        }
    }

    pub fn notes_mut(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }
}

/// A parent always stands before its children. A deleted node keeps its slot, and so its id.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub slots: Vec<Slot>,
    /// The comments that were read, end to end. An engine's game has one on every move, and
    /// allocating each would take a tenth of the time of reading.
    comments: String,
}

impl Tree {
    pub fn new() -> Tree {
        Tree { slots: vec![Slot::new(Step::Start, 0, NodeId::ROOT)], comments: String::new() }
    }

    #[inline]
    pub fn slot(&self, id: NodeId) -> &Slot {
        &self.slots[id.index()]
    }

    #[inline]
    pub fn slot_mut(&mut self, id: NodeId) -> &mut Slot {
        &mut self.slots[id.index()]
    }

    pub fn comment(&self, id: NodeId) -> Option<&str> {
        let slot = self.slot(id);
        match &slot.read_comment {
            Some(range) => Some(&self.comments[range.start as usize..range.end as usize]),
            None => slot.notes.as_ref()?.comment.as_deref(),
        }
    }

    pub fn set_comment(&mut self, id: NodeId, comment: Option<String>) {
        let slot = self.slot_mut(id);
        slot.read_comment = None;
        slot.notes_mut().comment = comment;
    }

    /// Adds a line to the comment of `id`. Only a reader calls this, so the text is within its limit.
    #[inline]
    pub fn add_comment_line(&mut self, id: NodeId, line: &str) {
        let (slot, end) = (&mut self.slots[id.index()], self.comments.len() as u32);
        let start = match &slot.read_comment {
            None if slot.notes.as_ref().is_none_or(|it| it.comment.is_none()) => end,
            Some(range) if range.end == end => {
                self.comments.push('\n');
                range.start
            }
            _ => return self.add_to_earlier_comment(id, line),
        };
        self.comments.push_str(line);
        slot.read_comment = Some(start..self.comments.len() as u32);
    }

    #[cold]
    fn add_to_earlier_comment(&mut self, id: NodeId, line: &str) {
        let own = self.slot_mut(id).notes_mut().comment.take();
        let mut comment = own.or_else(|| self.comment(id).map(str::to_owned)).unwrap_or_default();
        comment.extend(["\n", line]);
        self.set_comment(id, Some(comment));
    }

    pub fn contains(&self, id: NodeId) -> bool {
        self.slots.get(id.index()).is_some_and(|slot| !slot.is_deleted)
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(self.slot(id).first_child, |&child| self.slot(child).next_sibling)
    }

    /// Gives `parent` a last child.
    #[inline]
    pub fn add(&mut self, parent: NodeId, step: Step) -> NodeId {
        let id = NodeId::ROOT.later(self.slots.len() as u32);
        self.slots.push(Slot::new(step, self.slot(parent).ply + 1, parent));
        self.link(parent, id);
        id
    }

    #[inline]
    fn link(&mut self, parent: NodeId, child: NodeId) {
        match self.slot_mut(parent).last_child.replace(child) {
            Some(previous) => self.slot_mut(previous).next_sibling = Some(child),
            None => self.slot_mut(parent).first_child = Some(child),
        }
    }

    /// Makes `id` the first of its siblings.
    pub fn promote(&mut self, id: NodeId) {
        self.relink(id, Some(id));
    }

    /// Removes `id`, which is not the root, and everything after it.
    pub fn delete(&mut self, id: NodeId) {
        self.relink(id, None);
        self.delete_after(id);
        self.slot_mut(id).is_deleted = true;
    }

    /// Removes everything after `id`.
    pub fn delete_after(&mut self, id: NodeId) {
        let mut pending: Vec<_> = self.children(id).collect();
        let slot = self.slot_mut(id);
        (slot.first_child, slot.last_child) = (None, None);
        while let Some(id) = pending.pop() {
            pending.extend(self.children(id));
            self.slot_mut(id).is_deleted = true;
        }
    }

    /// Takes `id` from among its siblings, and puts `first` before them.
    fn relink(&mut self, id: NodeId, first: Option<NodeId>) {
        let parent = self.slot(id).parent;
        let others = self.children(parent).filter(|&child| child != id);
        let children: Vec<_> = first.into_iter().chain(others).collect();
        self.slot_mut(parent).first_child = None;
        self.slot_mut(parent).last_child = None;
        for child in children {
            self.slot_mut(child).next_sibling = None;
            self.link(parent, child);
        }
    }

    /// Every node, each before its children and the main line first.
    pub fn preorder(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(NodeId::ROOT), |&last| {
            let mut id = last;
            let mut next = self.slot(id).first_child;
            while next.is_none() && id != NodeId::ROOT {
                next = self.slot(id).next_sibling;
                id = self.slot(id).parent;
            }
            next
        })
    }
}
