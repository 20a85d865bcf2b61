//! Building a record from what a format's reader finds, with the checks that all formats share.

use std::time::Duration;

use shogi_core::{Color, Move, Reason, Rules};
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
    /// Why the last move was impossible, while a foul ending may still excuse it.
    impossible: Option<Fault<'t>>,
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
        Builder { record, path, last_foul: "", impossible: None, replayed: 0 }
    }

    pub fn finish(self) -> Record {
        self.record
    }

    /// The record after [`play_or_hold`](Self::play_or_hold), or the first fault in it.
    pub fn finish_after(mut self, read: Parsed<'t>) -> Parsed<'t, Record> {
        self.require_possible().and(read).map(|()| self.record)
    }

    pub fn record(&self) -> &Record {
        &self.record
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
        match self.node().turn_at_end() {
            turn if self.holds_move() => Turn { to_move: !turn.to_move, follows_foul: true },
            turn => turn,
        }
    }

    /// The ending by perpetual check here. The last move either gave the check or answered it.
    pub fn perpetual_check(&mut self) -> Ending {
        let (node, turn) = (self.node(), self.turn());
        let last_move = node.ending().and(node.parent()).unwrap_or(node);
        let (here, before) = (node.id(), last_move.parent().unwrap_or(last_move).id());
        let gave_check = self.position().is_check();
        self.path.go_to(&self.record.tree, before);
        let answered_check = self.position().is_check() && !gave_check;
        self.path.go_to(&self.record.tree, here);
        let winner = if answered_check { !turn.to_move } else { turn.to_move };
        Ending::win(winner, Reason::PerpetualCheck)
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
            Err(why) => return Err(self.refusal(at, why)),
        };
        self.path.add_move(&mut self.record.tree, mv).map_err(|why| self.refusal(at, why))?;
        if self.node().is_foul() {
            self.last_foul = at;
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, at: &'t str, why: impl Into<Cause>) -> Fault<'t> {
        Fault::new(at, why).within(self.position())
    }

    /// Like [`play`](Self::play), but holds back a move that the piece cannot make, such as a bishop's
    /// jump. It becomes a comment if a foul ending comes next, and is an error otherwise.
    #[inline]
    pub fn play_or_hold(
        &mut self,
        at: &'t str,
        resolve: impl FnOnce(&AnyPosition, Option<Move>) -> Result<Move, ResolveError>,
    ) -> Parsed<'t> {
        self.require_possible()?;
        self.play(at, resolve).or_else(|fault| self.hold(fault))
    }

    #[cold]
    fn hold(&mut self, fault: Fault<'t>) -> Parsed<'t> {
        use ResolveError::{Illegal, NoSuchPiece};
        let is_impossible = matches!(*fault.cause, Cause::Move(Illegal(_) | NoSuchPiece { .. }));
        if !is_impossible || self.node().is_foul() {
            return Err(fault);
        }
        self.impossible = Some(fault);
        Ok(())
    }

    #[inline]
    pub fn holds_move(&self) -> bool {
        self.impossible.is_some()
    }

    #[inline]
    fn require_possible(&mut self) -> Parsed<'t> {
        self.impossible.take().map_or(Ok(()), Err)
    }

    #[cold]
    fn no_move_can_follow(&self, at: &'t str) -> Fault<'t> {
        match self.node().mv().map(|mv| self.position().validate(mv)) {
            Some(Err(why)) => self.refusal(self.last_foul, why),
            _ => Fault::new(at, Cause::AfterEnding),
        }
    }

    /// Ends the line. Some servers add a second ending, whose text is kept as a comment.
    pub fn end(&mut self, at: &'t str, ending: Ending) -> Parsed<'t> {
        self.require_room(at)?;
        let excused = self.impossible.take_if(|_| ending.reason() == Some(Reason::Foul));
        self.require_possible()?;
        match self.node().ending() {
            Some(first) if *first == ending => {}
            Some(_) => self.comment(at),
            None => self.path.add_ending(&mut self.record.tree, ending),
        }
        excused.into_iter().for_each(|fault| self.comment(fault.at));
        Ok(())
    }

    /// Replaces the ending at which the builder stands.
    pub fn amend(&mut self, ending: Ending) {
        self.record.tree.slot_mut(self.path.id()).step = ending.into();
    }

    /// Replaces the ending at which the builder stands if `exact` has the same result, and returns
    /// whether it did.
    pub fn refine(&mut self, exact: Ending) -> bool {
        let result = |ending: &Ending| (ending.winner(), ending.is_draw());
        let agrees = self.node().ending().map(result) == Some(result(&exact));
        if agrees {
            self.amend(exact);
        }
        agrees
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
    #[inline]
    pub fn comment(&mut self, line: &str) {
        self.record.tree.add_comment_line(self.path.id(), line);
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
        if self.path.id() != NodeId::ROOT && !self.holds_move() {
            let slot = self.record.tree.slot_mut(self.path.id());
            (slot.time, slot.total_time) = (Some(spent), total);
        }
    }

    pub fn go_to(&mut self, at: &'t str, id: NodeId) -> Parsed<'t> {
        self.require_possible()?;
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
