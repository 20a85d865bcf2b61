//! Collects what an engine reports during one search, and checks it against the rules.

use std::collections::HashSet;

use shogi_core::{Move, Rules};
use shogi_variants::AnyPosition;

use crate::protocols::Thought;
use crate::{Analysis, Line, Score};

/// The most lines of a MultiPV search that are kept, and the most moves of each.
pub(super) const MAX_KEPT: usize = 1024;

pub(crate) struct Progress<'a> {
    position: &'a AnyPosition,
    /// The best line as the engine gave it.
    pub thought: Thought,
    /// Each line has only its legal moves.
    pub analysis: Analysis,
    /// The last best line whose score was only a bound. The engine may choose its move all the same.
    inexact: Option<Line>,
    on_change: &'a mut dyn FnMut(&Analysis),
}

impl<'a> Progress<'a> {
    pub fn new(position: &'a AnyPosition, on_change: &'a mut dyn FnMut(&Analysis)) -> Progress<'a> {
        let (thought, analysis) = Default::default();
        Progress { position, thought, analysis, inexact: None, on_change }
    }

    pub(super) fn set_nodes(&mut self, nodes: u64) {
        (self.thought.nodes, self.analysis.nodes) = (Some(nodes), nodes);
    }

    /// Sets the line at `index` from the best, which is 0. Lines must first come in order.
    pub(super) fn set_line(&mut self, index: usize, score: Score, moves: &[Move]) {
        let Some(line) = self.legal_line(score, moves) else { return };
        let lines = &mut self.analysis.lines;
        match lines.get_mut(index) {
            Some(old) => *old = line,
            None => lines.extend((index == lines.len() && index < MAX_KEPT).then_some(line)),
        }
    }

    pub(super) fn set_inexact_line(&mut self, score: Score, moves: &[Move]) {
        self.inexact = self.legal_line(score, moves);
    }

    /// Tells the caller of the lines so far.
    pub(super) fn publish(&mut self) {
        if let Some(best) = self.analysis.lines.first() {
            self.analysis.best_move = best.moves.first().copied();
            self.analysis.depth = self.thought.depth.unwrap_or_default();
            (self.on_change)(&self.analysis);
        }
    }

    fn legal_line(&self, score: Score, moves: &[Move]) -> Option<Line> {
        let mut position = self.position.clone();
        let legal =
            moves.iter().copied().take(MAX_KEPT).take_while(|&mv| position.play(mv).is_ok());
        Some(Line::new(score, legal)).filter(|line| !line.moves.is_empty())
    }

    /// The final analysis, in which the engine plays the legal `best_move` and expects `ponder`.
    pub(super) fn finish(mut self, best_move: Option<Move>, ponder: Option<Move>) -> Analysis {
        if let Some(mv) = best_move {
            self.put_first(mv, ponder);
        }
        // A search that stops within an iteration leaves lines of the one before.
        let mut seen = HashSet::new();
        self.analysis.lines.retain(|line| seen.insert(line.moves[0]));
        let depth = self.thought.depth.unwrap_or_default();
        Analysis { best_move, depth, ..self.analysis }
    }

    /// Makes the first line start with `mv`, if the engine has given any score.
    fn put_first(&mut self, mv: Move, ponder: Option<Move>) {
        let mut lines = self.analysis.lines.iter().chain(&self.inexact);
        let known = lines.find(|line| line.moves[0] == mv);
        let Some(score) = known.map(|line| line.score).or(self.thought.score) else { return };
        let stated: Vec<Move> = [mv].into_iter().chain(ponder).collect();
        let stated = self.legal_line(score, &stated);
        let line = match (known, stated) {
            (Some(known), Some(stated)) if !known.moves.starts_with(&stated.moves) => Some(stated),
            (known, stated) => known.cloned().or(stated),
        };
        let count = self.analysis.lines.len().max(1);
        self.analysis.lines.retain(|old| old.moves[0] != mv);
        self.analysis.lines.splice(..0, line);
        self.analysis.lines.truncate(count);
    }
}
