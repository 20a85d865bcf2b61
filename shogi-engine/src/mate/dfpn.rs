//! Depth-first proof-number search (df-pn).
//!
//! The stack is on the heap, since a problem can be thousands of plies long.

use std::mem;

use shogi_core::Color;
use shogi_core::raw::{Board, MoveSet, PackedMove, PackedPiece, accelerated};

use super::budget::Budget;
use super::children::{self, Child, State};
use super::leaf::{HORIZON, LeafEvaluator};
use super::node::{Node, Step};
use super::path::Path;
use super::status::{ANY_LENGTH, Cycle, Disproof, Key, Proof, ProofNumbers, Role, Status};
use super::table::{Probe, Table};

/// The searches of one problem, which share a table.
pub struct Dfpn {
    pub budget: Budget,
    attacker: Color,
    table: Table,
    leaf: LeafEvaluator,
    board: Board,
    path: Path,
    stack: Vec<Frame>,
    /// The open children of each node on the stack, one node after another.
    children: Vec<Child>,
    scratch: Vec<MoveSet>,
}

/// A node with its place in the search.
struct Frame {
    node: Node,
    /// Where its moves begin in the list of children.
    first_child: usize,
    /// The node count when it was entered.
    entered_at: u64,
    /// The move being searched, by its place in the list of children, and what it captured.
    current: (usize, Option<PackedPiece>),
}

impl Dfpn {
    /// The side to move on `root` attacks.
    pub fn new(root: &Board, table_bytes: usize, budget: Budget) -> Dfpn {
        Dfpn {
            budget,
            attacker: root.side_to_move(),
            table: Table::new(table_bytes),
            leaf: LeafEvaluator::new(),
            board: *root,
            path: Path::new(),
            stack: Vec::new(),
            children: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// Proves or disproves a mate on `board` in at most `plies`. The status is unknown if the
    /// budget runs out, and never depends on a path.
    pub fn search(&mut self, board: &Board, plies: u16) -> Status {
        self.table.next_generation();
        self.resume(board, plies)
    }

    /// Like [`search`](Dfpn::search), but continues from the proof numbers of earlier searches.
    pub fn resume(&mut self, board: &Board, plies: u16) -> Status {
        match self.probe(board, plies) {
            Status::Unknown(_) => self.run_accelerated(plies),
            solved => solved,
        }
    }

    /// Expands `board` even if the table has its result, so that the table has its children's too.
    pub fn expand(&mut self, board: &Board, plies: u16) -> Status {
        self.table.next_generation();
        self.board = *board;
        self.run_accelerated(plies)
    }

    /// The status of `board` from the table or a leaf evaluation, without searching.
    pub fn probe(&mut self, board: &Board, plies: u16) -> Status {
        self.board = *board;
        self.evaluate(plies).0
    }

    /// Records that there is a mate on `board` in at most `plies`.
    pub fn record_proof(&mut self, board: &Board, plies: u16) {
        self.board = *board;
        let key = self.key();
        let mate = Status::Proven(Proof { plies, hand: key.hand });
        self.table.store(key, mate, plies.into(), &self.path);
    }

    pub fn role(&self, board: &Board) -> Role {
        if board.side_to_move() == self.attacker { Role::Attacker } else { Role::Defender }
    }

    fn run_accelerated(&mut self, plies: u16) -> Status {
        accelerated(
            #[inline(always)]
            || self.run(plies),
        )
    }

    #[inline(always)]
    fn run(&mut self, plies: u16) -> Status {
        let unlimited =
            ProofNumbers { proof: ProofNumbers::INFINITE, disproof: ProofNumbers::INFINITE };
        let mut frame = self.enter(plies, unlimited);
        loop {
            self.evaluate_pending(&mut frame);
            let node = &mut frame.node;
            if self.budget.is_spent() {
                (node.thresholds, node.extends_thresholds) =
                    (ProofNumbers { proof: 0, disproof: 0 }, false);
            }
            match node.step(&self.board, &self.children[frame.first_child..]) {
                Step::Search { child, thresholds } => {
                    let (remaining, extends_thresholds) =
                        (node.remaining - 1, mem::take(&mut node.extends_thresholds));
                    let index = frame.first_child + child;
                    frame.current = (index, self.board.make(self.children[index].mv));
                    // The search of another move may have solved this one by transposition.
                    let probe = self.table.probe(self.key(), remaining, &self.path);
                    if let Probe::Solved(status) = probe {
                        self.return_to(&mut frame, status);
                        continue;
                    }
                    let mut next = self.enter(remaining, thresholds);
                    next.node.extends_thresholds =
                        extends_thresholds && matches!(probe, Probe::Searched { .. });
                    self.stack.push(mem::replace(&mut frame, next));
                }
                Step::Leave(status) => {
                    let status = self.leave(&frame, status);
                    let Some(parent) = self.stack.pop() else { return status };
                    frame = parent;
                    self.return_to(&mut frame, status);
                }
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, remaining: u16, thresholds: ProofNumbers) -> Frame {
        let (key, role) = (self.key(), self.role(&self.board));
        let (first_child, entered_at) = (self.children.len(), self.budget.nodes());
        self.budget.count_node();
        self.path.push(key, self.board.key());
        children::generate(&self.board, role, &mut self.scratch, &mut self.children);
        let node = Node::new(&self.board, key, role, remaining, thresholds);
        Frame { node, first_child, entered_at, current: (first_child, None) }
    }

    #[inline(always)]
    fn leave(&mut self, frame: &Frame, status: Status) -> Status {
        self.children.truncate(frame.first_child);
        self.path.pop();
        let status = match status {
            Status::Disproven(disproof) => {
                Status::Disproven(disproof.closed_at(self.path.next_ply()))
            }
            _ => status,
        };
        let work = self.budget.nodes() - frame.entered_at;
        self.table.store(frame.node.key, status, work, &self.path);
        status
    }

    /// Takes back the move that `frame` was searching, and records the child's status.
    #[inline(always)]
    fn return_to(&mut self, frame: &mut Frame, status: Status) {
        let (index, captured) = frame.current;
        self.board.unmake(self.children[index].mv, captured);
        self.record(&mut frame.node, index, status);
    }

    #[inline(always)]
    fn evaluate_pending(&mut self, frame: &mut Frame) {
        let (node, mut index) = (&mut frame.node, frame.first_child);
        while let Some(&Child { mv, state }) = self.children.get(index)
            && !node.is_won()
        {
            if state != State::Pending {
                index += 1;
                continue;
            }
            let (status, min_ply) = self.evaluate_child(mv, node.remaining - 1);
            // A child that was first met nearer the root suggests a cycle.
            node.extends_thresholds |= min_ply.is_some_and(|ply| ply < self.path.next_ply());
            self.record(node, index, status);
        }
    }

    /// A solved child leaves the list, and a move that was deferred behind it becomes pending.
    #[inline(always)]
    fn record(&mut self, node: &mut Node, index: usize, status: Status) {
        if let Status::Unknown(numbers) = status {
            self.children[index].state = State::Open(numbers);
            return;
        }
        node.back_up(&self.board, self.children.remove(index).mv, status);
        if let Some(next) = self.children.get_mut(index)
            && next.state == State::Deferred
        {
            next.state = State::Pending;
        }
    }

    #[inline(always)]
    fn evaluate_child(&mut self, mv: PackedMove, remaining: u16) -> (Status, Option<u16>) {
        let captured = self.board.make(mv);
        let seen = self.evaluate(remaining);
        self.board.unmake(mv, captured);
        seen
    }

    /// The status of the board, and its minimum distance from the root if it has been searched.
    #[inline(always)]
    fn evaluate(&mut self, remaining: u16) -> (Status, Option<u16>) {
        let key = self.key();
        match (self.table.probe(key, remaining, &self.path), self.path.repeats(key)) {
            (Probe::Solved(status), _) => (status, None),
            (_, Some(ply)) => {
                let cycle = Some(Cycle { first: ply, last: ply });
                (Status::Disproven(Disproof { within: ANY_LENGTH, hand: key.hand, cycle }), None)
            }
            (Probe::Searched { numbers, ply }, None) if remaining >= HORIZON => {
                (Status::Unknown(numbers), Some(ply))
            }
            (Probe::Searched { numbers: floor, .. } | Probe::New { floor }, None) => {
                (self.evaluate_leaf(key, remaining, floor), None)
            }
        }
    }

    #[inline(always)]
    fn evaluate_leaf(&mut self, key: Key, remaining: u16, floor: ProofNumbers) -> Status {
        let role = self.role(&self.board);
        match self.leaf.evaluate(&mut self.board, role, remaining) {
            Status::Unknown(ProofNumbers { proof, disproof }) => Status::Unknown(ProofNumbers {
                proof: proof.max(floor.proof),
                disproof: disproof.max(floor.disproof),
            }),
            solved => {
                if role == Role::Attacker && remaining >= HORIZON {
                    self.table.store(key, solved, 1, &self.path);
                }
                solved
            }
        }
    }

    #[inline(always)]
    fn key(&self) -> Key {
        Key { board: self.board.key_without_hands(), hand: self.board.hand(self.attacker) }
    }
}
