//! An index from a move to the few shapes that it could complete, so that the rest are not tested.

use std::cmp::Reverse;

use shogi_core::Color;
use shogi_core::raw::{PackedMove, PackedPiece, Square81};

use super::catalogue::Entry;
use super::shape::{Shape, Test};

const SQUARES: usize = 81;
/// One more than the largest [`PackedPiece::index`].
const PIECES: usize = 32;

/// One way for one side to earn a name.
#[derive(Clone)]
pub(super) struct Candidate {
    pub entry: usize,
    pub owner: Color,
    pub shape: Shape,
}

/// A reference to a candidate, with a copy of its entry's deadline.
#[derive(Clone, Copy)]
pub(super) struct Trigger {
    pub candidate: u32,
    pub deadline: u32,
}

/// Each list of triggers has the latest deadline first.
#[derive(Clone)]
pub(super) struct Triggers {
    /// In the order of the entries.
    pub candidates: Vec<Candidate>,
    /// No move after the one with this number completes anything.
    pub last_deadline: u32,
    /// By piece and square: the shapes that want that piece there.
    arrivals: Vec<Vec<Trigger>>,
    /// By square: the shapes that want it empty, occupied, or without some piece.
    squares: Vec<Vec<Trigger>>,
    /// The shapes that mention a hand.
    hands: Vec<Trigger>,
    /// By entry and colour: the candidates that wait for that side to have that name.
    dependents: Vec<[Vec<Trigger>; 2]>,
}

impl Triggers {
    /// Indexes the entries that are marked in `is_included`.
    pub fn new(entries: &[Entry], is_included: &[bool]) -> Triggers {
        let included = || entries.iter().enumerate().filter(|&(index, _)| is_included[index]);
        let mut triggers = Triggers {
            candidates: included().flat_map(candidates).collect(),
            last_deadline: included().map(|(_, entry)| entry.deadline).max().unwrap_or(0),
            arrivals: vec![Vec::new(); PIECES * SQUARES],
            squares: vec![Vec::new(); SQUARES],
            hands: Vec::new(),
            dependents: vec![Default::default(); entries.len()],
        };
        let mut by_deadline: Vec<_> = (0..).zip(&triggers.candidates).collect();
        by_deadline.sort_by_key(|(_, candidate)| Reverse(entries[candidate.entry].deadline));
        for (index, Candidate { entry, owner, shape }) in by_deadline {
            let entry = &entries[*entry];
            let add = |list: &mut Vec<Trigger>| {
                if list.last().is_none_or(|last| last.candidate != index) {
                    list.push(Trigger { candidate: index, deadline: entry.deadline });
                }
            };
            for term in shape.terms() {
                match term.test {
                    Test::OnBoard(piece, area) if !term.is_negated => {
                        area.into_iter()
                            .for_each(|to| add(&mut triggers.arrivals[slot(piece, to)]));
                    }
                    Test::OnBoard(_, area) | Test::Empty(area) => {
                        area.into_iter().for_each(|it| add(&mut triggers.squares[it.index()]));
                    }
                    Test::InHand(..) => add(&mut triggers.hands),
                }
            }
            for (names, color) in [(&entry.after, *owner), (&entry.against, !*owner)] {
                names.iter().for_each(|&name| add(&mut triggers.dependents[name][color.index()]));
            }
        }
        triggers
    }

    /// The lists with every shape that may have become true through `mv`, which left `piece` on its
    /// destination and took `captured`.
    #[inline]
    pub fn of_move(
        &self,
        mv: PackedMove,
        piece: PackedPiece,
        captured: Option<PackedPiece>,
    ) -> [&[Trigger]; 4] {
        let (from, to) = (mv.origin(), mv.destination());
        [
            &self.arrivals[slot(piece, to)],
            &self.squares[to.index()],
            from.map_or(&[], |from| &self.squares[from.index()]),
            if from.is_none() || captured.is_some() { &self.hands } else { &[] },
        ]
    }

    pub fn of_name(&self, entry: usize, owner: Color) -> &[Trigger] {
        &self.dependents[entry][owner.index()]
    }
}

/// An entry without shapes needs only its `after` and `against`. If it lacks those too, it is a
/// family, which only its members can earn.
fn candidates((index, entry): (usize, &Entry)) -> Vec<Candidate> {
    let needs_names = !(entry.after.is_empty() && entry.against.is_empty());
    let anything = (entry.shapes.is_empty() && needs_names).then(<[Shape; 2]>::default);
    let shapes = entry.shapes.iter().cloned().chain(anything);
    let owned = shapes.flat_map(|shapes| Color::ALL.into_iter().zip(shapes));
    owned.map(|(owner, shape)| Candidate { entry: index, owner, shape }).collect()
}

#[inline]
fn slot(piece: PackedPiece, square: Square81) -> usize {
    piece.index() * SQUARES + square.index()
}
