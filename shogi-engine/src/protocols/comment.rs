//! What an engine reported about a move, as the comment of that move in a record.

use shogi_core::Rules;

use super::Thought;
use crate::review::{describe_line, describe_score};

impl Thought {
    /// For a move from `before`: `score +0.45, depth 9, nodes 1200, line P-7f P-3d`.
    pub(crate) fn comment(&self, before: &impl Rules) -> String {
        let parts = [
            self.score.map(|score| describe_score(score, before)),
            self.depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| format!("nodes {nodes}")),
            Some(describe_line(before, &self.line))
                .filter(|it| !it.is_empty())
                .map(|it| format!("line {it}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
