//! One record type for every format.

mod edit;
mod ending;
pub(crate) mod ending_words;
pub(crate) mod evaluation;
mod game;
pub(crate) mod headers;
mod moment;
mod node;
mod path;
mod stored;
pub(crate) mod time_control;
mod timed_game;
mod tree;

use std::fmt;

use shogi_core::{Color, IllegalMove, Move, Outcome, Position, Reason, Rules};
use shogi_variants::AnyPosition;

pub(crate) use self::edit::with_line_feeds;
pub use self::edit::{EditError, Editor};
pub use self::ending::Ending;
pub(crate) use self::ending::{REASONS, Turn};
pub use self::game::NotAGame;
pub(crate) use self::moment::Moment;
pub use self::node::Node;
pub(crate) use self::path::Path;
pub use self::tree::NodeId;
use self::tree::Tree;

/// A game as it was written down (kifu): headers, a start, and a tree of moves with their
/// comments, times and endings.
///
/// Every move in it is legal, except that a line can end in a [foul](Record::foul). Unlike a
/// [`Game`](shogi_core::Game), it can go on past a repetition, as real games have.
///
/// With serde it comes back equal from any data format, whatever its variant.
///
/// ```
/// use shogi_core::Color;
/// use shogi_notation::Record;
///
/// let record: Record = "先手：甲\n▲７六歩 △３四歩 ▲２二角成\nまで3手で先手の勝ち".parse()?;
/// assert_eq!(record.player(Color::Black), Some("甲"));
/// assert_eq!(record.moves().last(), Some("8h2b+".parse()?));
/// assert_eq!(record.winner(), Some(Color::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "kifu")]
#[derive(Clone)]
pub struct Record {
    pub(crate) headers: Vec<(String, String)>,
    pub(crate) start: AnyPosition,
    pub(crate) tree: Tree,
}

impl Record {
    /// A record that begins at `start` and has no moves.
    pub fn new(start: impl Into<AnyPosition>) -> Record {
        Record { headers: Vec::new(), start: start.into(), tree: Tree::new() }
    }

    /// The first position, which also names the variant.
    pub fn start(&self) -> &AnyPosition {
        &self.start
    }

    /// The node before the first move. It holds the comment on the game as a whole.
    pub fn root(&self) -> Node<'_> {
        Node { record: self, id: NodeId::ROOT }
    }

    /// The node with `id`, unless it was deleted.
    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        self.tree.contains(id).then_some(Node { record: self, id })
    }

    /// The moves of the main line and its ending, as nodes.
    pub fn main_line(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        self.root().line().skip(1)
    }

    /// The legal moves of the main line. A final [foul](Record::foul) is not among them.
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone {
        self.main_line().filter(|node| !node.is_foul()).filter_map(Node::mv)
    }

    /// The start, and the position after each of [`moves`](Record::moves).
    pub fn positions(&self) -> impl Iterator<Item = AnyPosition> {
        self.walk().take(self.moves().count() + 1).map(|(_, position)| position)
    }

    /// Every node from the root on, each before its children and the main line first.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree.preorder().map(|id| Node { record: self, id })
    }

    /// The [`nodes`](Record::nodes), each with the position after it.
    pub fn walk(&self) -> impl Iterator<Item = (Node<'_>, AnyPosition)> {
        let mut path = Path::new(self);
        self.nodes().map(move |node| {
            path.go_to(&self.tree, node.id);
            (node, path.position.clone())
        })
    }

    /// The illegal move that ends the main line, if one does, and the rule that it breaks.
    pub fn foul(&self) -> Option<(Move, IllegalMove)> {
        let node = self.main_line().find(|node| node.is_foul())?;
        let mv = node.mv()?;
        Some((mv, node.position().validate(mv).err()?))
    }

    /// The ending that the record states for the main line.
    pub fn ending(&self) -> Option<&Ending> {
        self.main_line().last()?.ending()
    }

    /// The result with its reason. It is the stated ending, or else follows from a final foul or
    /// the last position.
    #[doc(alias = "result")]
    pub fn outcome(&self) -> Option<Outcome> {
        let last = self.root().line().last()?;
        if let Some(&Ending::Outcome(stated)) = last.ending() {
            return Some(stated);
        }
        let position = last.position();
        let shown = if self.main_line().any(Node::is_foul) {
            Outcome::win(!position.side_to_move(), Reason::Foul)
        } else {
            position.outcome()?
        };
        let stated = last.ending().filter(|ending| ending.has_result());
        stated.is_none_or(|ending| ending.has_result_of(&shown.into())).then_some(shown)
    }

    /// The winner, whether or not the reason is known.
    pub fn winner(&self) -> Option<Color> {
        self.ending().and_then(Ending::winner).or_else(|| self.outcome()?.winner)
    }

    /// Whether the game was drawn, whether or not the reason is known. With no
    /// [`winner`](Record::winner) either, the record has no result.
    pub fn is_draw(&self) -> bool {
        self.ending().is_some_and(Ending::is_draw)
            || self.outcome().is_some_and(|outcome| outcome.winner.is_none())
    }

    /// A copy that states the result, if only the last move of the main line shows it.
    pub(crate) fn with_implied_ending(&self) -> Option<Record> {
        let last = self.main_line().last().filter(|last| last.ending().is_none())?;
        let (outcome, mut copy) = (self.outcome()?, self.clone());
        copy.tree.add(last.id, Ending::from(outcome).into());
        Some(copy)
    }

    /// A cursor at the start, for changing the moves and their notes.
    pub fn edit(&mut self) -> Editor<'_> {
        Editor::new(self)
    }
}

impl Default for Record {
    /// An even game of standard shogi with no moves.
    fn default() -> Record {
        Record::new(Position::new())
    }
}

impl PartialEq for Record {
    /// Compares the contents. Node ids, and the order in which nodes were added, do not count.
    fn eq(&self, other: &Record) -> bool {
        fn content(node: Node<'_>) -> impl PartialEq {
            let times = (node.time(), node.total_time());
            let bookmarks: Vec<_> = node.bookmarks().collect();
            (node.ply(), &node.slot().step, times, node.comment(), bookmarks)
        }
        self.headers == other.headers
            && self.start == other.start
            && self.start.move_number() == other.start.move_number()
            && self.nodes().map(content).eq(other.nodes().map(content))
    }
}

impl Eq for Record {}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record")
            .field("headers", &self.headers)
            .field("start", &self.start)
            .field("nodes", &self.nodes().collect::<Vec<_>>())
            .finish()
    }
}
