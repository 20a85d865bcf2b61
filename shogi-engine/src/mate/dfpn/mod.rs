//! Depth-first proof-number search (df-pn).
//!
//! The stack is on the heap, since a problem can be thousands of plies long.

mod edge;
pub mod line;
mod node;
mod path;
mod slots;
mod table;

use std::mem;

use shogi_core::Color;
use shogi_core::raw::accelerated;

use self::edge::{Cursor, Edge};
use self::node::{Child, Node, State, Step};
use self::path::Path;
use self::table::{Probe, Table};
use super::board::{HORIZON, MateBoard, Order};
use super::budget::Budget;
use super::status::{
    ANY_LENGTH, Counting, Cycle, Disproof, Key, MAX_PLIES, Proof, ProofNumbers, Role, Status,
};

const CACHE_SIZE: usize = 1 << 14;
/// The initial numbers of an interposition that does not lose quickly enough if it counts.
const FREE_CAPTURE_NUMBERS: ProofNumbers = ProofNumbers { proof: 8, disproof: 8 };

/// The searches of one problem, which share a table.
pub struct Dfpn<B: MateBoard> {
    pub budget: Budget,
    counting: Counting,
    cursor: Cursor<B>,
    table: Table,
    /// Initial numbers by the position's hash. The search re-enters a node many times, and
    /// evaluates all of its children each time.
    cache: Vec<Option<(u64, ProofNumbers)>>,
    path: Path,
    stack: Vec<Frame<B>>,
    /// The open children of each node on the stack, one node after another.
    children: Vec<Child<B::Move>>,
    pub scratch: B::Scratch,
}

/// A node with its place in the search.
struct Frame<B: MateBoard> {
    node: Node,
    /// Where its children begin in the list.
    first_child: usize,
    /// The node count when it was entered.
    entered_at: u64,
    /// The child being searched, by its place in the list, and how to come back from it.
    current: (usize, Option<B::Undo>),
}

impl<B: MateBoard> Dfpn<B> {
    /// The side to move on `root` attacks. Every board that is searched must have the same pieces
    /// as `root`, on the board and in the hands together.
    pub fn new(root: &B, counting: Counting, table_bytes: usize, budget: Budget) -> Dfpn<B> {
        Dfpn {
            budget,
            counting,
            cursor: Cursor { board: root.clone(), attacker: root.side_to_move(), interposed: None },
            table: Table::new(table_bytes),
            cache: vec![None; CACHE_SIZE],
            path: Path::new(),
            stack: Vec::new(),
            children: Vec::new(),
            scratch: B::Scratch::default(),
        }
    }

    /// Proves or disproves a mate on `board` in at most `plies`. The status is unknown if the
    /// budget runs out, and never depends on a path.
    pub fn search(&mut self, board: &B, plies: u16) -> Status {
        match self.probe(board, plies) {
            Status::Unknown(_) => self.expand(board, plies),
            solved => solved,
        }
    }

    /// Like [`search`](Dfpn::search), but gives up after `nodes`.
    pub fn search_for(&mut self, board: &B, plies: u16, nodes: u64) -> Status {
        let task = self.budget.narrow(nodes);
        let status = self.search(board, plies);
        self.budget.restore(task);
        status
    }

    /// Whether there is a mate of any length on `board`, if a search of `nodes` decides it.
    pub fn has_mate(&mut self, board: &B, nodes: u64) -> Option<bool> {
        self.search_for(board, self.budget.max_plies(), nodes).has_mate()
    }

    /// Like [`search`](Dfpn::search), but continues from the proof numbers of earlier searches.
    pub fn resume(&mut self, board: &B, plies: u16) -> Status {
        match self.probe(board, plies) {
            Status::Unknown(_) => self.run_accelerated(plies),
            solved => solved,
        }
    }

    /// Expands `board` even if the table has its result, so that the table has its children's too.
    pub fn expand(&mut self, board: &B, plies: u16) -> Status {
        self.table.next_generation();
        self.cursor.board.clone_from(board);
        self.run_accelerated(plies)
    }

    /// The status of `board` from the table or a leaf evaluation, without searching.
    pub fn probe(&mut self, board: &B, plies: u16) -> Status {
        self.cursor.board.clone_from(board);
        self.evaluate(plies).0
    }

    /// The shortest proof for `board` that is known without searching.
    pub fn known_proof(&mut self, board: &B) -> Option<Proof> {
        self.probe(board, MAX_PLIES).proof()
    }

    /// Records that there is a mate on `board` in at most `plies`, with every interposition counted.
    pub fn record_proof(&mut self, board: &B, plies: u16) {
        let key = board.table_key(self.attacker());
        let proof = Status::Proven(Proof::strict(plies, key.hand));
        self.table.store(key, proof, plies.into(), &self.path);
    }

    /// Makes `board` count as having no mate, so that the search only finds mates that avoid it.
    pub fn forbid(&mut self, board: &B) {
        let key = board.table_key(self.attacker());
        self.table.store(key, Status::disproven(ANY_LENGTH, key.hand), u64::MAX, &self.path);
    }

    pub fn attacker(&self) -> Color {
        self.cursor.attacker
    }

    pub fn role(&self, board: &B) -> Role {
        Role::of(board.side_to_move(), self.attacker())
    }

    fn run_accelerated(&mut self, plies: u16) -> Status {
        accelerated(
            #[inline(always)]
            || self.run(plies),
        )
    }

    #[inline(always)]
    fn run(&mut self, plies: u16) -> Status {
        let mut frame = self.enter(plies, ProofNumbers::both(ProofNumbers::INFINITE));
        loop {
            self.evaluate_pending(&mut frame);
            let node = &mut frame.node;
            if self.budget.is_spent() {
                (node.thresholds, node.extends_thresholds) = (ProofNumbers::both(0), false);
            }
            match node.step(&self.cursor.board, &self.children[frame.first_child..]) {
                Step::Search { child, thresholds } => {
                    let index = frame.first_child + child;
                    let edge = self.children[index].edge;
                    let remaining = node.remaining.saturating_sub(edge.plies());
                    let extends = mem::take(&mut node.extends_thresholds);
                    frame.current = (index, self.cursor.follow(edge));
                    // The search of another move may have solved this one by transposition.
                    let probe = self.table.probe(self.cursor.key(), remaining, &self.path);
                    if let Probe::Solved(status) = probe {
                        self.return_to(&mut frame, status);
                        continue;
                    }
                    let mut next = self.enter(remaining, thresholds);
                    next.node.extends_thresholds =
                        extends && matches!(probe, Probe::Searched { .. });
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
    fn enter(&mut self, remaining: u16, thresholds: ProofNumbers) -> Frame<B> {
        let (key, role) = (self.cursor.key(), self.cursor.role());
        let (first_child, entered_at) = (self.children.len(), self.budget.nodes());
        self.budget.count_node();
        self.path.push(key, self.cursor.hash());
        self.cursor.visit_edges(
            self.counting,
            &mut self.scratch,
            #[inline(always)]
            |edge, order| {
                let state = if order == Order::Now { State::Pending } else { State::Deferred };
                self.children.push(Child { edge, state });
            },
        );
        let node = Node::new(&self.cursor.board, key, role, remaining, thresholds);
        Frame { node, first_child, entered_at, current: (first_child, None) }
    }

    #[inline(always)]
    fn leave(&mut self, frame: &Frame<B>, status: Status) -> Status {
        self.children.truncate(frame.first_child);
        self.path.pop();
        let status = match status {
            Status::Disproven(it) => Status::Disproven(it.closed_at(self.path.next_ply())),
            _ => status,
        };
        let work = self.budget.nodes() - frame.entered_at;
        self.table.store(frame.node.key, status, work, &self.path);
        status
    }

    /// Comes back from the child that `frame` was searching, and records its status.
    #[inline(always)]
    fn return_to(&mut self, frame: &mut Frame<B>, status: Status) {
        let (index, undo) = frame.current;
        self.cursor.go_back(self.children[index].edge, undo);
        self.record(&mut frame.node, index, status);
    }

    #[inline(always)]
    fn evaluate_pending(&mut self, frame: &mut Frame<B>) {
        let (node, mut index) = (&mut frame.node, frame.first_child);
        while let Some(&Child { edge, state }) = self.children.get(index)
            && !node.is_won()
        {
            if state != State::Pending {
                index += 1;
                continue;
            }
            let undo = self.cursor.follow(edge);
            let (status, min_ply) = self.evaluate(node.remaining.saturating_sub(edge.plies()));
            self.cursor.go_back(edge, undo);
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
        node.back_up(&self.cursor.board, self.children.remove(index).edge, status);
        if let Some(next) = self.children.get_mut(index)
            && next.state == State::Deferred
        {
            next.state = State::Pending;
        }
    }

    /// The status of the node, and its minimum distance from the root if it has been searched.
    #[inline(always)]
    fn evaluate(&mut self, remaining: u16) -> (Status, Option<u16>) {
        let key = self.cursor.key();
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
                let status = match self.cursor.interposed {
                    None => self.evaluate_leaf(key, remaining),
                    Some(square) => self.evaluate_interposition(Edge::Count(square), remaining),
                };
                (status.at_least(floor), None)
            }
        }
    }

    #[inline(always)]
    fn evaluate_leaf(&mut self, key: Key, remaining: u16) -> Status {
        let (hash, role) = (self.cursor.hash(), self.cursor.role());
        let slot = hash as usize % CACHE_SIZE;
        if let Some((known, numbers)) = self.cache[slot]
            && known == hash
            && remaining >= HORIZON
        {
            return Status::Unknown(numbers);
        }
        let status = self.cursor.board.evaluate(role, remaining, self.counting, &mut self.scratch);
        if let Status::Unknown(numbers) = status {
            self.cache[slot] = Some((hash, numbers));
        } else if role == Role::Attacker && remaining >= HORIZON {
            self.table.store(key, status, 1, &self.path);
        }
        status
    }

    /// Evaluates the extra node after an interposition by the ordinary node behind `count`.
    #[inline(never)]
    fn evaluate_interposition(&mut self, count: Edge<B::Move>, remaining: u16) -> Status {
        self.cursor.follow(count);
        let (status, _) = self.evaluate(remaining.saturating_sub(count.plies()));
        self.cursor.go_back(count, None);
        match status {
            Status::Proven(proof) => Status::Proven(Proof { plies: proof.plies + 1, ..proof }),
            // Keeping the captured piece is no worse than handing it back.
            Status::Disproven(Disproof { within: ANY_LENGTH, cycle: None, .. }) => status,
            Status::Disproven(_) => Status::Unknown(FREE_CAPTURE_NUMBERS),
            Status::Unknown(_) => status,
        }
    }
}
