//! A record's nodes in the order that writers need, and the players' total times.

use std::fmt;
use std::time::Duration;

use crate::record::{Node, Record};

/// A step through a tree for a format that nests each variation after the move that it replaces.
#[derive(Clone, Copy)]
pub(crate) enum Visit<'r> {
    Node(Node<'r>),
    /// A variation begins. It replaces the last node visited outside it.
    Open,
    Close,
}

/// Every node but the root.
pub(crate) fn nested(record: &Record) -> impl Iterator<Item = Visit<'_>> {
    let mut pending: Vec<_> = record.main_line().take(1).map(Visit::Node).collect();
    std::iter::from_fn(move || {
        let visit = pending.pop()?;
        if let Visit::Node(node) = visit {
            pending.extend(node.children().next().map(Visit::Node));
            let mut siblings = node.parent()?.children();
            if siblings.next()?.id() == node.id() {
                let first = pending.len();
                pending
                    .extend(siblings.flat_map(|it| [Visit::Open, Visit::Node(it), Visit::Close]));
                pending[first..].reverse();
            }
        }
        Some(visit)
    })
}

/// For each node, the time that its player has used in that line.
pub(crate) struct Totals(Vec<Duration>);

impl Totals {
    /// The totals that the record states, and sums where it does not.
    pub fn new(record: &Record) -> Totals {
        Totals::with(record, Node::total_time)
    }

    pub fn summed(record: &Record) -> Totals {
        Totals::with(record, |_| None)
    }

    fn with<'r>(record: &'r Record, stated: impl Fn(Node<'r>) -> Option<Duration>) -> Totals {
        let mut totals = Totals(vec![Duration::ZERO; record.tree.slots.len()]);
        for node in record.nodes() {
            let before = node.parent().and_then(Node::parent).map(|own_last| totals.at(own_last));
            let sum = before.unwrap_or_default().saturating_add(node.time().unwrap_or_default());
            totals.0[node.id().index()] = stated(node).unwrap_or(sum);
        }
        totals
    }

    pub fn at(&self, node: Node<'_>) -> Duration {
        self.0[node.id().index()]
    }

    /// The node's times, if it has any.
    pub fn times(&self, node: Node<'_>) -> Option<Times> {
        Some(Times { spent: node.time()?, total: self.at(node) })
    }
}

/// Displays as `( 0:03/00:00:03)`, or with `{:#}` as `(00:03/00:00:03)`.
#[derive(Clone, Copy)]
pub(crate) struct Times {
    pub spent: Duration,
    pub total: Duration,
}

/// Whole hours, minutes and seconds.
pub(crate) fn clock_face(time: Duration) -> [u64; 3] {
    let seconds = time.as_secs();
    [seconds / 3600, seconds / 60 % 60, seconds % 60]
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (minutes, seconds) = (self.spent.as_secs() / 60, self.spent.as_secs() % 60);
        if f.alternate() { write!(f, "({minutes:02}") } else { write!(f, "({minutes:2}") }?;
        let [h, m, s] = clock_face(self.total);
        write!(f, ":{seconds:02}/{h:02}:{m:02}:{s:02})")
    }
}
