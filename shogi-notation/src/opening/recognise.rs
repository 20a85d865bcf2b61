//! Replays a line of moves and notes when each side first earns each name.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use shogi_core::raw::{Board, Face, Hand, PackedMove};
use shogi_core::{Color, Move, Position, Rules};

use super::catalogue::{Catalogue, Entry};
use super::classification::Classification;
use super::name::{Kind, Name};
use super::triggers::{Candidate, Trigger, Triggers};
use crate::record::Record;

/// For how many plies an entry's `keeps` must stay true: two moves by each side.
const KEEP_PLIES: usize = 4;

impl Catalogue {
    /// Names the castles and openings in the start position and the main line of `record`.
    /// A variant's record gets no names.
    pub fn classify(&self, record: &Record) -> Classification<'_> {
        self.classify_line(&self.triggers, record, record.moves(), |_| false)
    }

    /// The most specific names that the side to move would complete by playing `mv` at the end of
    /// the main line of `record`. An illegal move completes none.
    pub fn names_of_move(&self, record: &Record, mv: Move) -> Vec<Name<'_>> {
        let Some(end) = record.positions().last().filter(|end| end.validate(mv).is_ok()) else {
            return Vec::new();
        };
        let ply = record.moves().count() as u32 + 1;
        let names =
            self.classify_line(&self.triggers, record, record.moves().chain([mv]), |_| false);
        let mover = end.side_to_move();
        let all = names.openings(mover).into_iter().chain(names.castles(mover));
        all.filter(|it| it.ply == ply).map(|it| it.name).collect()
    }

    /// Stops early if `is_enough` accepts the names found so far.
    pub(super) fn classify_line(
        &self,
        triggers: &Triggers,
        record: &Record,
        moves: impl Iterator<Item = Move> + Clone,
        is_enough: impl Fn(&Classification<'_>) -> bool,
    ) -> Classification<'_> {
        let names = Classification::empty(self);
        let Some(start) = record.start().as_standard() else { return names };
        let mut recogniser = Recogniser {
            catalogue: self,
            triggers,
            names,
            board: *start.board(),
            rest: moves.filter_map(PackedMove::new),
            ply: 0,
            move_number: 0,
            is_in_opening: true,
            matching: BinaryHeap::new(),
        };
        recogniser.run(start, is_enough);
        recogniser.names
    }
}

struct Recogniser<'c, 't, Moves> {
    catalogue: &'c Catalogue,
    triggers: &'t Triggers,
    names: Classification<'c>,
    board: Board,
    /// The moves that have not been made on `board`.
    rest: Moves,
    ply: u32,
    /// The number of the last move made. It is 0 in the start position, to which no deadline
    /// applies, because its shapes may have been there for long.
    move_number: u32,
    /// The opening ends once anything but pawns and bishops has been captured.
    is_in_opening: bool,
    /// The candidates whose shape is on the board, to be judged in the order of the catalogue.
    matching: BinaryHeap<Reverse<u32>>,
}

impl<Moves: Iterator<Item = PackedMove> + Clone> Recogniser<'_, '_, Moves> {
    fn run(&mut self, start: &Position, is_enough: impl Fn(&Classification<'_>) -> bool) {
        let triggers = self.triggers;
        let is_opening_hand =
            |hand: Hand| hand.with(Face::PAWN, 0).with(Face::BISHOP, 0).is_empty();
        self.is_in_opening = Color::ALL.iter().all(|&it| is_opening_hand(self.board.hand(it)));
        if *start != Position::new() {
            (0..triggers.candidates.len() as u32).for_each(|candidate| self.test(candidate));
            self.judge_matching();
        }
        for move_number in start.move_number()..=triggers.last_deadline {
            let Some(mv) = self.rest.next() else { break };
            let captured = self.board.make(mv);
            (self.ply, self.move_number) = (self.ply + 1, move_number);
            self.is_in_opening &= captured.is_none_or(|piece| {
                [Face::PAWN, Face::BISHOP].contains(&piece.face().unpromoted())
            });
            let Some(piece) = self.board.piece_at(mv.destination()) else { break };
            for list in triggers.of_move(mv, piece, captured) {
                self.test_all(list);
            }
            if !self.matching.is_empty() {
                self.judge_matching();
                if is_enough(&self.names) {
                    break;
                }
            }
        }
    }

    #[inline]
    fn test_all(&mut self, triggers: &[Trigger]) {
        let move_number = self.move_number;
        for trigger in triggers.iter().take_while(|it| it.deadline >= move_number) {
            self.test(trigger.candidate);
        }
    }

    #[inline]
    fn test(&mut self, index: u32) {
        let Candidate { entry, owner, shape } = &self.triggers.candidates[index as usize];
        if !self.names.has(*owner, *entry) && shape.matches(&self.board) {
            self.matching.push(Reverse(index));
        }
    }

    #[inline]
    fn judge_matching(&mut self) {
        while let Some(Reverse(index)) = self.matching.pop() {
            let Candidate { entry, owner, .. } = self.triggers.candidates[index as usize];
            if !self.names.has(owner, entry)
                && self.qualifies(owner, &self.catalogue.entries[entry])
            {
                self.award(owner, entry);
            }
        }
    }

    fn qualifies(&self, owner: Color, entry: &Entry) -> bool {
        let is_available = |entry: &Entry| {
            self.move_number <= entry.deadline && !self.names.rules_out(owner, entry)
        };
        let mut new_ancestors =
            entry.ancestors.iter().filter(|&&name| !self.names.has(owner, name));
        (self.is_in_opening || entry.kind == Kind::Castle)
            && entry.after.iter().all(|&name| self.names.has(owner, name))
            && entry.against.iter().all(|&name| self.names.has(!owner, name))
            && is_available(entry)
            && new_ancestors.all(|&name| is_available(&self.catalogue.entries[name]))
            && self.is_kept(owner, entry)
    }

    /// Looks ahead, so that a piece that only passes through a square earns no name.
    fn is_kept(&self, owner: Color, entry: &Entry) -> bool {
        let Some(keeps) = &entry.keeps else { return true };
        let mut board = self.board;
        self.rest.clone().take(KEEP_PLIES).all(|mv| {
            board.make(mv);
            keeps[owner.index()].matches(&board)
        })
    }

    fn award(&mut self, owner: Color, index: usize) {
        let catalogue = self.catalogue;
        let lineage =
            |index: usize| catalogue.entries[index].ancestors.iter().copied().chain([index]);
        for name in lineage(index) {
            self.note(owner, name);
            if catalogue.entries[name].definition.shared && !self.names.has(!owner, name) {
                lineage(name).for_each(|name| self.note(!owner, name));
            }
        }
    }

    fn note(&mut self, owner: Color, entry: usize) {
        if !self.names.has(owner, entry) {
            self.names.plies[entry][owner.index()] = Some(self.ply);
            self.test_all(self.triggers.of_name(entry, owner));
        }
    }
}
