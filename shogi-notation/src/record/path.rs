//! A cursor in the tree that keeps its position up to date by making and undoing moves.

use shogi_core::raw::PackedMove;
use shogi_core::{IllegalMove, Move, Rules, Unmake};
use shogi_variants::AnyPosition;

use super::tree::{Step, Tree};
use super::{Ending, NodeId, Record};

#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub position: AnyPosition,
    /// The nodes after the root, up to the present one.
    pub steps: Vec<(NodeId, Option<Unmake>)>,
}

impl Path {
    pub fn new(record: &Record) -> Path {
        Path { position: record.start.clone(), steps: Vec::new() }
    }

    #[inline]
    pub fn id(&self) -> NodeId {
        self.steps.last().map_or(NodeId::ROOT, |&(id, _)| id)
    }

    /// Adds `mv` as a new child and goes there. A foul is added as one.
    #[inline]
    pub fn add_move(&mut self, tree: &mut Tree, mv: Move) -> Result<(), IllegalMove> {
        // The raw board answers yes or no, which is quicker than preparing a reason.
        let is_surely_legal = self.position.as_standard().is_some_and(|position| {
            PackedMove::new(mv).is_some_and(|packed| position.board().is_legal(packed))
        });
        let verdict = if is_surely_legal { Ok(()) } else { self.position.validate(mv) };
        let (step, undo) = match verdict {
            Ok(()) => (Step::Move(mv), Some(self.position.make_unchecked(mv))),
            Err(why) if why.is_foul() => (Step::Foul(mv), None),
            Err(why) => return Err(why),
        };
        self.steps.push((tree.add(self.id(), step), undo));
        Ok(())
    }

    pub fn add_ending(&mut self, tree: &mut Tree, ending: Ending) {
        self.steps.push((tree.add(self.id(), ending.into()), None));
    }

    /// Goes to `child`, which is a child of the present node.
    pub fn enter(&mut self, tree: &Tree, child: NodeId) {
        let undo = match tree.slot(child).step {
            // The move was checked when it was added.
            Step::Move(mv) => Some(self.position.make_unchecked(mv)),
            _ => None,
        };
        self.steps.push((child, undo));
    }

    pub fn back(&mut self) {
        if let Some((_, Some(undo))) = self.steps.pop() {
            self.position.unmake(undo);
        }
    }

    /// Goes to `target` by the shortest way, and returns how many moves it made.
    pub fn go_to(&mut self, tree: &Tree, target: NodeId) -> usize {
        let is_on_path = |id: NodeId| match tree.slot(id).ply.checked_sub(1) {
            Some(index) => self.steps.get(index as usize).is_some_and(|step| step.0 == id),
            None => true,
        };
        let mut descent = smallvec::SmallVec::<[NodeId; 4]>::new();
        let mut fork = target;
        while !is_on_path(fork) {
            descent.push(fork);
            fork = tree.slot(fork).parent;
        }
        while self.id() != fork {
            self.back();
        }
        descent.iter().rev().for_each(|&id| self.enter(tree, id));
        descent.len()
    }
}
