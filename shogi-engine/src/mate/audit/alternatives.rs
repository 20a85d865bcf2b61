//! Classifying the moves that leave a main line: other checks, and other defences.

use std::mem;

use super::finding::{Branch, Dual, Finding, SolutionFault};
use crate::mate::board::MateBoard;
use crate::mate::composed::best_play::{self, Finish, are_twins};
use crate::mate::composed::length::Window;
use crate::mate::composed::minimax::Minimax;
use crate::mate::dfpn::Dfpn;
use crate::mate::status::Counting;

/// A mate that avoids the main line is called a cook if, at this effort, no best play is seen to
/// rejoin it. In a long problem, best play after a cook is often too hard to prove.
const REJOIN_EFFORT: u64 = 500;

/// What a move that leaves the main line turns out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// A check that does not mate, or a futile interposition.
    Irrelevant,
    ShorterMate,
    Cook,
    Dual(Dual),
    ShorterVariation,
    EqualVariation,
    LongerVariation,
    Refutation,
    /// The main line's own move is a futile interposition.
    Futile,
    Undecided,
}

/// A move, and how many moves of the main line come before it.
#[derive(Clone, Copy)]
pub struct Alternative<M> {
    pub ply: usize,
    pub mv: M,
    pub class: Class,
}

/// A main line, with every other move that either side could play along it.
pub struct Alternatives<B: MateBoard> {
    /// The position before each move of the main line, and after the last.
    pub boards: Vec<B>,
    /// The hashes of those positions.
    pub hashes: Vec<u64>,
    line: Vec<B::Move>,
    pub moves: Vec<Alternative<B::Move>>,
    /// A search in which the main line's positions are forbidden, made when first needed.
    off_line: Option<Dfpn<B>>,
    off_line_bytes: usize,
}

impl<B: MateBoard> Alternatives<B> {
    pub fn new(boards: Vec<B>, line: Vec<B::Move>, off_line_bytes: usize) -> Alternatives<B> {
        let mut moves = Vec::new();
        // Late moves come first, since their results help with the earlier ones.
        for (ply, &main) in line.iter().enumerate().rev() {
            let is_check = ply.is_multiple_of(2);
            let all = if is_check { boards[ply].checks() } else { boards[ply].legal_moves() };
            let others = all.into_iter().filter(|&mv| mv != main || !is_check);
            moves.extend(others.map(|mv| Alternative { ply, mv, class: Class::Undecided }));
        }
        let hashes = boards.iter().map(B::hash).collect();
        Alternatives { boards, hashes, line, moves, off_line: None, off_line_bytes }
    }

    pub fn is_decided(&self) -> bool {
        self.moves.iter().all(|it| it.class != Class::Undecided)
    }

    /// Frees the memory of the search that avoids the main line.
    pub fn free_table(&mut self) {
        self.off_line = None;
    }

    /// Tries once more to classify the move at `index`, at the current round's effort.
    pub fn classify(&mut self, minimax: &mut Minimax<B>, index: usize) -> Class {
        let Alternative { ply, mv, class } = self.moves[index];
        if class == Class::Undecided && !minimax.dfpn.budget.is_spent() {
            let class = match ply.is_multiple_of(2) {
                true => self.classify_check(minimax, ply, mv),
                false => self.classify_reply(minimax, ply, mv),
            };
            self.moves[index].class = class.unwrap_or(Class::Undecided);
        }
        self.moves[index].class
    }

    /// The plies of the main line that follow its move at `ply`.
    fn rest(&self, ply: usize) -> i32 {
        (self.line.len() - ply - 1) as i32
    }

    fn classify_check(
        &mut self,
        minimax: &mut Minimax<B>,
        ply: usize,
        mv: B::Move,
    ) -> Option<Class> {
        let (next, rest) = (self.boards[ply].after(mv), self.rest(ply));
        if !minimax.dfpn.has_mate(&next, minimax.effort)? {
            return Some(Class::Irrelevant);
        }
        let length = minimax.bounds(&next, Window::around(rest));
        if length.most < rest {
            Some(Class::ShorterMate)
        } else if let Some(dual) = self.dual(ply, mv) {
            (length.least >= rest).then_some(Class::Dual(dual))
        } else if length.most == rest || !self.rejoins(minimax, &next)? {
            Some(Class::Cook)
        } else {
            (length.least > rest).then_some(Class::Dual(Dual::Detour))
        }
    }

    /// The tolerated dual that the mating check `mv` is by its form alone.
    fn dual(&self, ply: usize, mv: B::Move) -> Option<Dual> {
        if are_twins(&self.boards[ply], mv, self.line[ply]) {
            let is_drop = mv.into().origin().is_none();
            return Some(if is_drop { Dual::DropDistance } else { Dual::Promotion });
        }
        (ply > 0 && self.rest(ply) == 0).then_some(Dual::LastMove)
    }

    /// Whether the defender can force the attack on `board` back to the main line, or best play
    /// returns to it.
    fn rejoins(&mut self, minimax: &mut Minimax<B>, board: &B) -> Option<bool> {
        if !self.mates_off_line(minimax, board)? {
            return Some(true);
        }
        if let Ok(best) = best_play::read(minimax, board, Finish::Through(&self.hashes)) {
            let mut next = board.clone();
            let rejoins = best.moves.into_iter().any(|mv| {
                next.make(mv);
                self.hashes.contains(&next.hash())
            });
            if rejoins || best.is_proved {
                return best.is_proved.then_some(rejoins);
            }
        }
        (minimax.effort >= REJOIN_EFFORT).then_some(false)
    }

    /// Whether there is a mate on `board` that never returns to the main line.
    fn mates_off_line(&mut self, minimax: &mut Minimax<B>, board: &B) -> Option<bool> {
        let budget = &mut minimax.dfpn.budget;
        let dfpn = self.off_line.get_or_insert_with(|| {
            let mut dfpn =
                Dfpn::new(&self.boards[0], Counting::Relaxed, self.off_line_bytes, budget.clone());
            self.boards.iter().for_each(|board| dfpn.forbid(board));
            dfpn
        });
        mem::swap(&mut dfpn.budget, budget);
        let mates = dfpn.has_mate(board, minimax.effort);
        mem::swap(&mut dfpn.budget, budget);
        mates
    }

    fn classify_reply(
        &mut self,
        minimax: &mut Minimax<B>,
        ply: usize,
        mv: B::Move,
    ) -> Option<Class> {
        let is_futile = minimax.is_futile(&self.boards[ply], mv);
        if mv == self.line[ply] {
            return Some(if is_futile? { Class::Futile } else { Class::Irrelevant });
        } else if is_futile == Some(true) {
            return Some(Class::Irrelevant);
        }
        let (next, rest) = (self.boards[ply].after(mv), self.rest(ply));
        let length = minimax.bounds(&next, Window::around(rest));
        if length.most < rest {
            return Some(Class::ShorterVariation);
        }
        is_futile?;
        if length.least <= rest {
            return (length.least == length.most).then_some(Class::EqualVariation);
        }
        let mates = minimax.dfpn.has_mate(&next, minimax.effort)?;
        Some(if mates { Class::LongerVariation } else { Class::Refutation })
    }
}

impl Class {
    pub fn is_flaw(self) -> bool {
        let branch = Branch { ply: 0, moves: Vec::new(), leftover: None };
        self.finding(branch).is_some_and(|finding| finding.is_flaw())
    }

    /// Whether a mate follows the move.
    pub fn has_line(self) -> bool {
        !matches!(self, Class::Irrelevant | Class::Refutation | Class::Futile | Class::Undecided)
    }

    /// What to report about `branch`, if anything.
    pub fn finding(self, branch: Branch) -> Option<Finding> {
        Some(match self {
            Class::Irrelevant | Class::ShorterVariation => return None,
            Class::ShorterMate => Finding::ShorterMate(branch),
            Class::Cook => Finding::Cook(branch),
            Class::Dual(dual) => Finding::Dual(dual, branch),
            Class::EqualVariation => Finding::EqualVariation(branch),
            Class::LongerVariation => Finding::LongerVariation(branch),
            Class::Refutation => Finding::Refutation(branch),
            Class::Futile => Finding::WrongSolution {
                ply: branch.ply,
                fault: SolutionFault::FutileInterposition,
            },
            Class::Undecided => Finding::UndecidedMove(branch),
        })
    }
}
