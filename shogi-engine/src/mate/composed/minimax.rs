//! The length of a mate by the composers' rules: minimax over positions, guided by df-pn.
//!
//! Whether an interposition is futile depends on the exact length of the other defences, so a
//! larger hand can make a mate longer, and df-pn cannot apply the rule itself. It gives bounds: its
//! relaxed length from below, and its strict length from above. This module applies the rule
//! wherever those bounds leave the question open.
//!
//! The work goes in rounds. In each, a df-pn search gets a fixed effort, and one that gives up is
//! assumed to have failed. Every round so yields an answer, and later rounds correct or prove it.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::length::{Length, NO_MATE, Range, Window};
use crate::mate::board::MateBoard;
use crate::mate::budget::{Budget, MIN_EFFORT};
use crate::mate::dfpn::Dfpn;
use crate::mate::status::{ANY_LENGTH, Counting, MAX_PLIES, Role, Status};

/// The deepest recursion. It keeps the stack well within the megabyte that WebAssembly has.
const MAX_DEPTH: u32 = 1000;
/// The part of the memory, one in this many, that holds the lengths. The rest is df-pn's table.
const MEMO_DIVISOR: usize = 4;
/// About what one length takes in a hash map, with its spare room.
const MEMO_ENTRY_BYTES: usize = 80;

pub struct Minimax<B: MateBoard> {
    pub dfpn: Dfpn<B>,
    /// The position that the methods speak of.
    pub board: B,
    /// The nodes that one df-pn search gets.
    pub effort: u64,
    /// Each position's length by its hash, and the round that made its assumptions.
    memo: HashMap<u64, (Length, u32)>,
    memo_capacity: usize,
    round: u32,
    depth: u32,
}

/// The round was not finished, for want of time, stack or a proof that the table has lost.
pub struct Unfinished;

/// Whether an interposition is futile (mudaai).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Futility {
    pub holds: bool,
    pub is_proved: bool,
}

/// The length of a position with the defender to move, and the replies that were examined.
pub struct Defence<M> {
    pub length: Length,
    pub replies: Vec<(M, Futility)>,
}

impl<B: MateBoard> Minimax<B> {
    /// The side to move on `root` attacks.
    pub fn new(root: &B, bytes: usize, budget: Budget) -> Minimax<B> {
        let memo_bytes = bytes / MEMO_DIVISOR;
        Minimax {
            dfpn: Dfpn::new(root, Counting::Relaxed, bytes - memo_bytes, budget),
            board: root.clone(),
            effort: MIN_EFFORT,
            memo: HashMap::new(),
            memo_capacity: memo_bytes / MEMO_ENTRY_BYTES,
            round: 0,
            depth: 0,
        }
    }

    /// Drops all assumptions.
    pub fn start_round(&mut self, effort: u64) {
        (self.round, self.effort) = (self.round + 1, effort);
    }

    pub fn role(&self) -> Role {
        self.dfpn.role(&self.board)
    }

    /// Runs `task` on the position after `mv`.
    pub fn after<T>(
        &mut self,
        mv: B::Move,
        task: impl FnOnce(&mut Self) -> Result<T, Unfinished>,
    ) -> Result<T, Unfinished> {
        if self.depth >= MAX_DEPTH {
            return Err(Unfinished);
        }
        let undo = self.board.make(mv);
        self.depth += 1;
        let result = task(self);
        self.depth -= 1;
        self.board.unmake(mv, undo);
        result
    }

    /// The length of the mate, as closely as `window` asks. The window's ends must be odd if the
    /// attacker is to move, and even otherwise.
    pub fn length(&mut self, window: Window) -> Result<Length, Unfinished> {
        self.dfpn.budget.count_node();
        if self.dfpn.budget.is_spent() {
            return Err(Unfinished);
        }
        let mut length = self.known_length();
        if length.assumed.answers(window) {
            return Ok(length);
        }
        if length.assumed.most > window.cap && !self.search(&mut length, window.cap) {
            length.narrow(Length::assumed_at_least(window.cap + 2));
        }
        if !length.assumed.answers(window) {
            let window = Window { cap: window.cap.min(length.assumed.most), ..window };
            match self.role() {
                Role::Attacker => self.attack(&mut length, window)?,
                Role::Defender => length.narrow(self.defence(window)?.length),
            }
            // This hands the children's shorter proofs up to the position's own entry.
            let most = length.assumed.most;
            if most < NO_MATE {
                self.search(&mut length, most);
            }
        }
        if self.memo.len() >= self.memo_capacity {
            self.memo.clear();
        }
        self.memo.insert(self.board.hash(), (length, self.round));
        Ok(length)
    }

    /// The proved bounds on the length of `board`, after trying to answer `window`.
    pub fn bounds(&mut self, board: &B, window: Window) -> Range {
        self.board.clone_from(board);
        self.length(window).unwrap_or_else(|_| self.known_length()).proved
    }

    /// Whether the reply `mv` on `board` is a futile interposition, if this round proves either.
    /// Where another reply escapes, no interposition is called futile.
    pub fn is_futile(&mut self, board: &B, mv: B::Move) -> Option<bool> {
        if !board.gap().contains(&mv.into().destination()) {
            return Some(false);
        }
        self.board.clone_from(board);
        let defence = self.defence(Window::up_to((MAX_PLIES - 1).into())).ok()?;
        match defence.replies.iter().find(|&&(reply, _)| reply == mv) {
            Some((_, futility)) => futility.is_proved.then_some(futility.holds),
            None => (defence.length.proved.least == NO_MATE).then_some(false),
        }
    }

    /// What is known of the length without searching.
    pub fn known_length(&mut self) -> Length {
        let mut length = match self.memo.get(&self.board.hash()) {
            Some(&(length, round)) if round == self.round => length,
            Some(&(length, _)) => length.proved.into(),
            None => Length::at_least(self.longer_than(-1)),
        };
        if let Some(proof) = self.dfpn.known_proof(&self.board) {
            length.narrow(Length::at_most(proof.strict_plies.into()));
        }
        length
    }

    /// The attacker's checks, those with the shortest known proofs first.
    pub fn checks(&mut self) -> Vec<B::Move> {
        let mut checks = self.board.checks();
        checks.sort_by_cached_key(|&mv| proof_lengths(&mut self.dfpn, &self.board.after(mv)));
        checks
    }

    /// Asks df-pn for a mate in at most `plies`, adds what it finds to `length`, and returns
    /// whether it found one under relaxed counting.
    fn search(&mut self, length: &mut Length, plies: i32) -> bool {
        let Ok(plies) = u16::try_from(plies) else { return false };
        let status = self.dfpn.search_for(&self.board, plies, self.effort);
        length.narrow(match status {
            Status::Proven(proof) => Length::at_most(proof.strict_plies.into()),
            Status::Disproven(it) if it.within == ANY_LENGTH => Length::at_least(NO_MATE),
            Status::Disproven(it) => Length::at_least(self.longer_than(it.within.into())),
            Status::Unknown(_) => return false,
        });
        status.proof().is_some()
    }

    /// The least length above `plies` that the side to move can have.
    fn longer_than(&self, plies: i32) -> i32 {
        match self.role() {
            Role::Attacker => (plies + 1) | 1,
            Role::Defender => (plies | 1) + 1,
        }
    }

    /// Narrows `length` to the quickest of the attacker's checks.
    fn attack(&mut self, length: &mut Length, window: Window) -> Result<(), Unfinished> {
        let failed_at = self.shorten_proof(length, window.floor);
        let mut checks = self.checks();
        let mut quickest = Length::at_least(NO_MATE);
        let mut tried = Vec::new();
        while let Some(&mv) = checks.first() {
            if length.assumed.answers(window) {
                return Ok(());
            }
            // The first check is examined even if it is no quicker than the known proof, since
            // that proof may be shortened further down the line.
            let cap = window.cap.min(length.assumed.most - if tried.is_empty() { 0 } else { 2 });
            let is_new = self.dfpn.probe(&self.board, cap as u16).proof().is_none();
            if is_new && (failed_at == Some(cap) || !self.search(length, cap)) {
                length.narrow(Length::assumed_at_least(cap + 2));
                return Ok(());
            }
            if is_new {
                checks = self.checks();
                checks.retain(|mv| !tried.contains(mv));
                continue;
            }
            let rest = self.after(mv, |it| it.length(Window { cap, ..window }.next()))?;
            length.narrow(rest.previous().upper());
            quickest = quickest.min(rest.previous());
            tried.push(checks.remove(0));
        }
        length.narrow(quickest.lower());
        Ok(())
    }

    /// Looks for ever shorter proofs down to `floor`, and returns the length that was not reached.
    fn shorten_proof(&mut self, length: &mut Length, floor: i32) -> Option<i32> {
        let mut plies = NO_MATE;
        loop {
            // The table does not keep a mate in one that was found with few plies left.
            plies = (plies - 2).min(self.dfpn.known_proof(&self.board)?.plies.into());
            if plies <= floor.max(length.assumed.least) {
                return None;
            }
            if !self.search(length, plies - 2) {
                return Some(plies - 2);
            }
        }
    }

    /// The longest of the defender's replies that are not futile.
    ///
    /// King moves and captures come first, and then the squares of the gap from the king outwards.
    /// An interposition is measured against the longest defence before its own square.
    pub fn defence(&mut self, window: Window) -> Result<Defence<B::Move>, Unfinished> {
        let gap = self.board.gap();
        let distance = |mv: B::Move| gap.iter().position(|&it| it == mv.into().destination());
        let mut moves = self.board.legal_moves();
        moves.sort_by_cached_key(|&mv| {
            let evasion = distance(mv).is_none().then(|| self.board.after(mv));
            (distance(mv), evasion.map(|next| Reverse(proof_lengths(&mut self.dfpn, &next))))
        });

        // If counting every interposition stays below the window, their futility does not matter.
        let mut counted = 0;
        for &mv in moves.iter().filter(|&&mv| distance(mv).is_some()) {
            counted = counted.max(self.counted_length(mv)?);
        }
        let (floor, mut longest) = if counted <= window.floor.max(0) {
            moves.retain(|&mv| distance(mv).is_none());
            (window.floor, Length::at_most(counted))
        } else {
            (0, Length::at_most(0))
        };

        let mut replies = Vec::new();
        for group in moves.chunk_by(|&a, &b| distance(a) == distance(b)) {
            let before = longest;
            for &mv in group {
                let futility = match distance(mv) {
                    Some(_) => self.after(mv, |it| it.futility(mv, before))?,
                    None => Futility { holds: false, is_proved: true },
                };
                replies.push((mv, futility));
                let window = Window { floor: floor.max(longest.assumed.most), ..window };
                longest = longest.max(self.reply_length(mv, futility, window)?);
                if longest.assumed.least > window.cap {
                    return Ok(Defence { length: longest.lower(), replies });
                }
            }
        }
        Ok(Defence { length: longest, replies })
    }

    /// A proved upper bound on the length if the defender plays `mv`, and it counts.
    fn counted_length(&mut self, mv: B::Move) -> Result<i32, Unfinished> {
        self.after(mv, |it| Ok(it.known_length().previous().proved.most))
    }

    /// What the reply `mv` adds to the defender's longest defence.
    fn reply_length(
        &mut self,
        mv: B::Move,
        futility: Futility,
        window: Window,
    ) -> Result<Length, Unfinished> {
        let mut length = Length::at_most(0);
        if !futility.holds {
            length = self.after(mv, |it| it.length(window.next()))?.previous();
        } else if !futility.is_proved {
            length.proved.most = self.counted_length(mv)?;
        }
        if !futility.is_proved {
            length.proved.least = 0;
        }
        Ok(length)
    }

    /// Whether the attacker can take the piece that `interposition` has just placed, hand it back,
    /// and still mate within `longest`.
    fn futility(
        &mut self,
        interposition: B::Move,
        longest: Length,
    ) -> Result<Futility, Unfinished> {
        let mut captures = self.board.checking_captures(interposition.into().destination());
        captures.sort_by_cached_key(|&mv| {
            let mut next = self.board.clone();
            next.make_returning(mv);
            proof_lengths(&mut self.dfpn, &next)
        });
        let mut is_proved = true;
        for mv in captures {
            let undo = self.board.make_returning(mv);
            let length = self.length(Window::within(longest.assumed.most));
            self.board.unmake_returning(mv, undo);
            let length = length?;
            if length.assumed.most <= longest.assumed.most {
                let is_proved = length.proved.most <= longest.proved.least;
                return Ok(Futility { holds: true, is_proved });
            }
            is_proved &= length.proved.least > longest.proved.most;
        }
        Ok(Futility { holds: false, is_proved })
    }
}

/// A key that sorts positions by their known proofs, shortest first.
fn proof_lengths<B: MateBoard>(dfpn: &mut Dfpn<B>, board: &B) -> (u16, u16) {
    dfpn.known_proof(board).map_or((u16::MAX, u16::MAX), |it| (it.plies, it.strict_plies))
}
