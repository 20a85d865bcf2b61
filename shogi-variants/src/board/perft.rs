//! Counting move sequences.

use shogi_core::{Leaves, Move};

use super::sink::{Count, Visit};
use super::{Board, Turn};
use crate::tables::Tables;

impl Board {
    pub fn perft(&mut self, tables: &Tables, depth: u8, leaves: Leaves) -> u64 {
        self.count(tables, depth, leaves, &mut Vec::new())
    }

    /// Every ply keeps its moves on the one `stack`.
    fn count(&mut self, tables: &Tables, depth: u8, leaves: Leaves, stack: &mut Vec<Move>) -> u64 {
        match (depth, leaves) {
            (0, _) => return 1,
            (1, Leaves::Count) => {
                let mut count = Count(0);
                let _ = Turn::new(tables, self).generate(&mut count);
                return count.0;
            }
            _ => {}
        }
        let first = stack.len();
        let mut push = Visit::<_, false> { grid: &tables.grid, visit: |mv| stack.push(mv) };
        let _ = Turn::new(tables, self).generate(&mut push);
        let mut nodes = 0;
        for place in first..stack.len() {
            let mv = stack[place];
            let trace = self.apply(tables, mv);
            nodes += self.count(tables, depth - 1, leaves, stack);
            self.revert(tables, mv, trace);
        }
        stack.truncate(first);
        nodes
    }
}
