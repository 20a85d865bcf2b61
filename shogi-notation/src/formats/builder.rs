//! Building a record from what a format's reader finds, with the checks that all formats share.

use std::time::Duration;

use shogi_core::{Color, Move, Rules};
use shogi_variants::AnyPosition;

use super::{Cause, Fault, Parsed};
use crate::moves::ResolveError;
use crate::record::{Ending, Node, NodeId, Path, Record, Turn};
use crate::text::limits;

/// Unlike an editor it never merges a move with an equal one, so a repeated move in a variation
/// cannot lengthen the main line.
pub(crate) struct Builder<'t> {
    record: Record,
    path: Path,
    /// The text of the latest foul. If a move follows a foul, the error points here.
    last_foul: &'t str,
    replayed: usize,
}

impl<'t> Builder<'t> {
    pub fn new(start: AnyPosition) -> Self {
        /// Room for most games.
        const USUAL_PLIES: usize = 160;
        let mut record = Record::new(start);
        let mut path = Path::new(&record);
        record.tree.slots.reserve(USUAL_PLIES);
        path.steps.reserve(USUAL_PLIES);
        Builder { record, path, last_foul: "", replayed: 0 }
    }

    pub fn finish(self) -> Record {
        self.record
    }

    #[inline]
    pub fn node(&self) -> Node<'_> {
        Node { record: &self.record, id: self.path.id() }
    }

    #[inline]
    pub fn position(&self) -> &AnyPosition {
        &self.path.position
    }

    #[inline]
    pub fn is_ended(&self) -> bool {
        self.node().ending().is_some()
    }

    pub fn turn(&self) -> Turn {
        self.node().turn_at_end()
    }

    pub fn header(&mut self, at: &'t str, name: &str, value: &str) -> Parsed<'t> {
        if self.record.headers.len() == limits::HEADERS {
            return Err(Fault::past_limit(at, limits::HEADERS, "headers"));
        }
        self.record.push_header(name, value);
        Ok(())
    }

    /// Adds the move that `resolve` makes of the text `at`, given the position and the move before.
    #[inline]
    pub fn play(
        &mut self,
        at: &'t str,
        resolve: impl FnOnce(&AnyPosition, Option<Move>) -> Result<Move, ResolveError>,
    ) -> Parsed<'t> {
        self.require_room(at)?;
        let node = self.node();
        if node.is_foul() || self.is_ended() {
            return Err(self.no_move_can_follow(at));
        }
        let mv = match resolve(self.position(), node.mv()) {
            Ok(mv) | Err(ResolveError::Foul { mv, .. }) => mv,
            Err(why) => return Err(Fault::new(at, why)),
        };
        self.path.add_move(&mut self.record.tree, mv).map_err(|why| Fault::new(at, why))?;
        if self.node().is_foul() {
            self.last_foul = at;
        }
        Ok(())
    }

    #[cold]
    fn no_move_can_follow(&self, at: &'t str) -> Fault<'t> {
        match self.node().mv().map(|mv| self.position().validate(mv)) {
            Some(Err(why)) => Fault::new(self.last_foul, why),
            _ => Fault::new(at, Cause::AfterEnding),
        }
    }

    /// Ends the line. Some servers add a second ending, whose text is kept as a comment.
    pub fn end(&mut self, at: &'t str, ending: Ending) -> Parsed<'t> {
        self.require_room(at)?;
        match self.node().ending() {
            Some(first) if *first == ending => {}
            Some(_) => self.comment(at),
            None => self.path.add_ending(&mut self.record.tree, ending),
        }
        Ok(())
    }

    /// Replaces the ending at which the builder stands.
    pub fn amend(&mut self, ending: Ending) {
        self.record.tree.slot_mut(self.path.id()).step = ending.into();
    }

    /// Ends the line with a result that has no reason. An existing ending is corrected to that
    /// result, and keeps its reason if both are wins.
    pub fn settle(&mut self, at: &'t str, winner: Option<Color>) -> Parsed<'t> {
        let bare = winner.map_or(Ending::Draw, Ending::Win);
        match self.node().ending() {
            None => return self.end(at, bare),
            Some(ending) if ending.has_result_of(&bare) => {}
            Some(ending) => match (ending.reason(), winner) {
                (Some(reason), Some(winner)) => self.amend(Ending::win(winner, reason)),
                _ => {
                    if let Ending::Other(words) = ending.clone() {
                        self.comment(&words);
                    }
                    self.amend(bare);
                }
            },
        }
        Ok(())
    }

    #[inline]
    fn require_room(&self, at: &'t str) -> Parsed<'t> {
        if self.record.tree.slots.len() > limits::MOVES {
            return Err(Fault::past_limit(at, limits::MOVES, "moves"));
        }
        Ok(())
    }

    /// Adds a line to the comment.
    pub fn comment(&mut self, line: &str) {
        match &mut self.record.tree.slot_mut(self.path.id()).notes_mut().comment {
            Some(comment) => comment.extend(["\n", line]),
            none => *none = Some(line.to_owned()),
        }
    }

    pub fn bookmark(&mut self, at: &'t str, name: &str) -> Parsed<'t> {
        let bookmarks = &mut self.record.tree.slot_mut(self.path.id()).notes_mut().bookmarks;
        if bookmarks.len() == limits::BOOKMARKS {
            return Err(Fault::past_limit(at, limits::BOOKMARKS, "bookmarks on a move"));
        }
        bookmarks.push(name.to_owned());
        Ok(())
    }

    /// Sets the time of the last move. A time before any move, as in damaged files, is ignored.
    #[inline]
    pub fn time(&mut self, (spent, total): (Duration, Option<Duration>)) {
        if self.path.id() != NodeId::ROOT {
            let slot = self.record.tree.slot_mut(self.path.id());
            (slot.time, slot.total_time) = (Some(spent), total);
        }
    }

    pub fn go_to(&mut self, at: &'t str, id: NodeId) -> Parsed<'t> {
        self.replayed += self.path.go_to(&self.record.tree, id);
        if self.replayed > limits::REPLAYED_MOVES {
            return Err(Fault::past_limit(at, limits::REPLAYED_MOVES, "replayed moves"));
        }
        Ok(())
    }

    /// Goes to the parent of `id`, to begin a variation that replaces `id` at nesting `depth`.
    pub fn branch(&mut self, at: &'t str, id: NodeId, depth: usize) -> Parsed<'t> {
        if depth > limits::NESTING {
            return Err(Fault::past_limit(at, limits::NESTING, "nested variations"));
        }
        let parent = Node { record: &self.record, id }.parent();
        self.go_to(at, parent.ok_or_else(|| Fault::new(at, Cause::NothingToReplace))?.id())
    }
}
