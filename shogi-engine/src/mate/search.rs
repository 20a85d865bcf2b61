//! Depth-first proof-number search (df-pn).
//!
//! The stack is on the heap, since a problem can be thousands of plies long.

use std::mem;

use shogi_core::Color;
use shogi_core::raw::{Board, MoveSet, PackedMove, PackedPiece, accelerated};

use super::budget::Budget;
use super::children::{self, Child, State};
use super::finding::{Cycle, Escape, FOREVER, Finding, Key, Mate, Numbers, Role};
use super::frontier::{Frontier, HORIZON};
use super::node::{Node, Step};
use super::path::Path;
use super::table::{Probe, Table};

/// The searches of one problem, which share a table.
pub struct Search {
    pub budget: Budget,
    attacker: Color,
    table: Table,
    frontier: Frontier,
    board: Board,
    path: Path,
    stack: Vec<Frame>,
    /// The unsettled moves of each node on the stack, one node after another.
    children: Vec<Child>,
    scratch: Vec<MoveSet>,
}

/// A node with its place in the search.
struct Frame {
    node: Node,
    /// Where its moves begin in the list of children.
    first_child: usize,
    /// The count of nodes when it was entered.
    entered_at: u64,
    /// The move being searched, by its place in the list of children, and what it captured.
    current: (usize, Option<PackedPiece>),
}

impl Search {
    /// The side to move on `root` attacks.
    pub fn new(root: &Board, table_bytes: usize, budget: Budget) -> Search {
        Search {
            budget,
            attacker: root.side_to_move(),
            table: Table::new(table_bytes),
            frontier: Frontier::new(),
            board: *root,
            path: Path::new(),
            stack: Vec::new(),
            children: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// Whether there is a mate on `board` in at most `plies`. The finding is open if the budget
    /// runs out, and never depends on a path.
    pub fn settle(&mut self, board: &Board, plies: u16) -> Finding {
        self.table.start_round();
        self.resume(board, plies)
    }

    /// Does as [`settle`](Search::settle), but goes on from the numbers that earlier searches left.
    pub fn resume(&mut self, board: &Board, plies: u16) -> Finding {
        match self.glance(board, plies) {
            Finding::Open(_) => self.run_accelerated(plies),
            settled => settled,
        }
    }

    /// Searches the moves of `board` even if the table has its result, so that it has theirs too.
    pub fn settle_again(&mut self, board: &Board, plies: u16) -> Finding {
        self.table.start_round();
        self.board = *board;
        self.run_accelerated(plies)
    }

    /// What can be said of `board` without searching.
    pub fn glance(&mut self, board: &Board, plies: u16) -> Finding {
        self.board = *board;
        self.look(plies).0
    }

    /// Records that there is a mate on `board` in at most `plies`.
    pub fn note_mate(&mut self, board: &Board, plies: u16) {
        self.board = *board;
        let key = self.key();
        let mate = Finding::Mate(Mate { plies, hand: key.hand });
        self.table.store(key, mate, plies.into(), &self.path);
    }

    pub fn role(&self, board: &Board) -> Role {
        if board.side_to_move() == self.attacker { Role::Attacker } else { Role::Defender }
    }

    fn run_accelerated(&mut self, plies: u16) -> Finding {
        accelerated(
            #[inline(always)]
            || self.run(plies),
        )
    }

    #[inline(always)]
    fn run(&mut self, plies: u16) -> Finding {
        let unlimited = Numbers { proof: Numbers::INFINITE, disproof: Numbers::INFINITE };
        let mut frame = self.enter(plies, unlimited);
        loop {
            self.look_at_due_moves(&mut frame);
            let node = &mut frame.node;
            if self.budget.is_spent() {
                (node.thresholds, node.insists) = (Numbers { proof: 0, disproof: 0 }, false);
            }
            match node.step(&self.board, &self.children[frame.first_child..]) {
                Step::Search { child, thresholds } => {
                    let (remaining, insists) = (node.remaining - 1, mem::take(&mut node.insists));
                    let index = frame.first_child + child;
                    frame.current = (index, self.board.make(self.children[index].mv));
                    // The search of another move may have settled this one on its way.
                    let probe = self.table.probe(self.key(), remaining, &self.path);
                    if let Probe::Settled(finding) = probe {
                        self.come_back(&mut frame, finding);
                        continue;
                    }
                    let mut next = self.enter(remaining, thresholds);
                    next.node.insists = insists && matches!(probe, Probe::Searched { .. });
                    self.stack.push(mem::replace(&mut frame, next));
                }
                Step::Leave(finding) => {
                    let finding = self.leave(&frame, finding);
                    let Some(parent) = self.stack.pop() else { return finding };
                    frame = parent;
                    self.come_back(&mut frame, finding);
                }
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, remaining: u16, thresholds: Numbers) -> Frame {
        let (key, role) = (self.key(), self.role(&self.board));
        let (first_child, entered_at) = (self.children.len(), self.budget.nodes());
        self.budget.count_node();
        self.path.push(key, self.board.key());
        children::generate(&self.board, role, &mut self.scratch, &mut self.children);
        let node = Node::new(&self.board, key, role, remaining, thresholds);
        Frame { node, first_child, entered_at, current: (first_child, None) }
    }

    #[inline(always)]
    fn leave(&mut self, frame: &Frame, finding: Finding) -> Finding {
        self.children.truncate(frame.first_child);
        self.path.pop();
        let finding = match finding {
            Finding::Escape(escape) => Finding::Escape(escape.closed_at(self.path.next_ply())),
            _ => finding,
        };
        let work = self.budget.nodes() - frame.entered_at;
        self.table.store(frame.node.key, finding, work, &self.path);
        finding
    }

    /// Takes back the move that `frame` was searching, with what was found after it.
    #[inline(always)]
    fn come_back(&mut self, frame: &mut Frame, finding: Finding) {
        let (index, captured) = frame.current;
        self.board.unmake(self.children[index].mv, captured);
        self.record(&mut frame.node, index, finding);
    }

    #[inline(always)]
    fn look_at_due_moves(&mut self, frame: &mut Frame) {
        let (node, mut index) = (&mut frame.node, frame.first_child);
        while let Some(&Child { mv, state }) = self.children.get(index)
            && !node.is_won()
        {
            if state != State::Due {
                index += 1;
                continue;
            }
            let (finding, first_met) = self.look_after(mv, node.remaining - 1);
            // A move back to a position first met nearer the root is the sign of a cycle.
            node.insists |= first_met.is_some_and(|ply| ply < self.path.next_ply());
            self.record(node, index, finding);
        }
    }

    /// A move that is settled leaves the list, and one that waited for it becomes due.
    #[inline(always)]
    fn record(&mut self, node: &mut Node, index: usize, finding: Finding) {
        if let Finding::Open(numbers) = finding {
            self.children[index].state = State::Open(numbers);
            return;
        }
        node.settle(&self.board, self.children.remove(index).mv, finding);
        if let Some(next) = self.children.get_mut(index)
            && next.state == State::Waiting
        {
            next.state = State::Due;
        }
    }

    #[inline(always)]
    fn look_after(&mut self, mv: PackedMove, remaining: u16) -> (Finding, Option<u16>) {
        let captured = self.board.make(mv);
        let seen = self.look(remaining);
        self.board.unmake(mv, captured);
        seen
    }

    /// What is known of the board, and the least ply at which it was searched if it is open.
    #[inline(always)]
    fn look(&mut self, remaining: u16) -> (Finding, Option<u16>) {
        let key = self.key();
        match (self.table.probe(key, remaining, &self.path), self.path.repeats(key)) {
            (Probe::Settled(finding), _) => (finding, None),
            (_, Some(ply)) => {
                let cycle = Some(Cycle { first: ply, last: ply });
                (Finding::Escape(Escape { within: FOREVER, hand: key.hand, cycle }), None)
            }
            (Probe::Searched { numbers, ply }, None) if remaining >= HORIZON => {
                (Finding::Open(numbers), Some(ply))
            }
            (Probe::Searched { numbers: floor, .. } | Probe::New { floor }, None) => {
                (self.look_afresh(key, remaining, floor), None)
            }
        }
    }

    #[inline(always)]
    fn look_afresh(&mut self, key: Key, remaining: u16, floor: Numbers) -> Finding {
        let role = self.role(&self.board);
        match self.frontier.look(&mut self.board, role, remaining) {
            Finding::Open(Numbers { proof, disproof }) => Finding::Open(Numbers {
                proof: proof.max(floor.proof),
                disproof: disproof.max(floor.disproof),
            }),
            settled => {
                if role == Role::Attacker && remaining >= HORIZON {
                    self.table.store(key, settled, 1, &self.path);
                }
                settled
            }
        }
    }

    #[inline(always)]
    fn key(&self) -> Key {
        Key { board: self.board.key_without_hands(), hand: self.board.hand(self.attacker).into() }
    }
}
