//! The move picker: staged move generation and move ordering.

#[cfg(test)]
mod tests;

use super::history::{Continuations, HistoryTables, Tried};
use super::logarithm::{CENTINAT, log_sum_exp, surprisal};
use super::value::MAX_EVAL;
use crate::boards::{SearchBoard, Stage};
use crate::evaluation::{Evaluator, Scored};

/// What a centipawn of gain is worth on the scale of the capture history.
const GAIN_WEIGHT: i32 = 12;
/// This many quiet moves are found by selection, and then the rest are sorted.
const PICKED_SINGLY: usize = 8;

/// The picker's tuned numbers for one node.
#[derive(Clone, Copy)]
pub struct Margins {
    /// A capture is good if it loses no more than this.
    pub losing_capture: i32,
    /// How far below the best move the policy's shortlist reaches, in hundredths of a nat.
    pub shortlist: i32,
    /// The weight of a quiet move's history, in 64ths.
    pub history_weight: i32,
}

impl Margins {
    #[inline(always)]
    pub fn is_good_capture<B: SearchBoard>(self, board: &B, capture: B::Move) -> bool {
        board.see_at_least(capture, -self.losing_capture)
    }

    /// What the history tables add to the policy's score for `mv`.
    #[inline(always)]
    pub fn history_score<B: SearchBoard>(
        self,
        board: &B,
        history: &HistoryTables,
        continuations: Continuations,
        mv: B::Move,
    ) -> i32 {
        let tried = Tried::new(board, mv);
        let score = history.score(tried, continuations);
        if tried.is_noisy { score } else { score * self.history_weight / 64 }
    }
}

/// The quiet moves that are wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quiets {
    None,
    /// See [`SearchBoard::is_forcing`].
    Forcing,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    /// With the index of the next killer.
    Killer(u8),
    GenerateQuiet,
    /// With a policy, the losing captures are ranked among the quiet moves.
    Quiet,
    /// The losing captures that are left.
    BadNoisy,
    /// See [`MovePicker::last_resort`].
    Refusals,
}

pub struct MovePicker<M> {
    step: Step,
    tt_move: Option<M>,
    killers: [Option<M>; 2],
    continuations: Continuations,
    margins: Margins,
    wanted: Quiets,
    /// The quiet moves that `moves` has.
    listed: Quiets,
    /// Losing captures at the front, up to `losing`. Moves not yet handed out start at `next`.
    moves: Vec<Scored<M>>,
    losing: usize,
    next: usize,
    first_quiet: usize,
    /// The end of the policy's shortlist, whose moves are tried first.
    shortlist_end: usize,
    /// The score of a move that would be certain, if the policy has ranked all the moves.
    certainty: Option<i32>,
}

impl<M: Copy + Eq> MovePicker<M> {
    /// `buffer` is reused to save an allocation, and [`finish`](MovePicker::finish) gives it back.
    pub fn new(
        tt_move: Option<M>,
        killers: [Option<M>; 2],
        continuations: Continuations,
        margins: Margins,
        mut buffer: Vec<Scored<M>>,
    ) -> MovePicker<M> {
        buffer.clear();
        MovePicker {
            step: Step::TtMove,
            tt_move,
            killers,
            continuations,
            margins,
            certainty: None,
            wanted: Quiets::All,
            listed: Quiets::None,
            moves: buffer,
            losing: 0,
            next: 0,
            first_quiet: 0,
            shortlist_end: 0,
        }
    }

    pub fn finish(self) -> Vec<Scored<M>> {
        self.moves
    }

    /// From now on, skips the quiet moves that are not `wanted`.
    pub fn restrict(&mut self, wanted: Quiets) {
        self.wanted = self.wanted.min(wanted);
    }

    /// Whether only captures that lose material are left.
    pub fn is_down_to_losing_captures(&self) -> bool {
        self.step >= Step::BadNoisy
    }

    pub fn is_past_good_captures(&self) -> bool {
        self.step > Step::GoodNoisy
    }

    /// How unlikely the move just handed out is to be the best of those that the policy ranked: minus
    /// the logarithm of its probability, in hundredths. It is `None` for any other move.
    #[inline]
    pub fn surprisal(&self) -> Option<i32> {
        Some(surprisal(self.certainty?, self.moves[self.next - 1].score))
    }

    #[inline]
    pub fn next<B: SearchBoard<Move = M>>(
        &mut self,
        board: &B,
        evaluator: &impl Evaluator<B>,
        history: &HistoryTables,
    ) -> Option<M> {
        loop {
            match self.step {
                Step::TtMove => {
                    self.step = Step::GenerateNoisy;
                    if self.tt_move.is_some() {
                        return self.tt_move;
                    }
                }
                Step::GenerateNoisy => {
                    self.add_noisy(board, history);
                    self.step = Step::GoodNoisy;
                }
                Step::GoodNoisy => match self.take_best(self.moves.len()) {
                    Some(best) if self.margins.is_good_capture(board, best.mv) => {
                        return Some(best.mv);
                    }
                    Some(best) => {
                        self.moves[self.losing] = best;
                        self.losing += 1;
                    }
                    None if self.wanted == Quiets::All => self.step = Step::Killer(0),
                    None => {
                        self.killers = [None; 2];
                        self.step = Step::GenerateQuiet;
                    }
                },
                Step::Killer(index) => {
                    self.step = if index == 0 { Step::Killer(1) } else { Step::GenerateQuiet };
                    let killer = &mut self.killers[usize::from(index)];
                    killer.take_if(|&mut mv| {
                        self.wanted != Quiets::All
                            || Some(mv) == self.tt_move
                            || board.resolve(board.tag(mv)) != Some(mv)
                            || board.is_noisy(mv)
                    });
                    if killer.is_some() {
                        return *killer;
                    }
                }
                Step::GenerateQuiet => {
                    (self.first_quiet, self.shortlist_end) = (self.next, self.next);
                    if self.wanted != Quiets::None {
                        self.add_quiet(board, evaluator, history);
                    }
                    self.step = Step::Quiet;
                }
                Step::Quiet if self.wanted == Quiets::None || self.next == self.moves.len() => {
                    self.moves.truncate(self.losing);
                    self.next = 0;
                    self.step = Step::BadNoisy;
                }
                Step::Quiet if self.wanted < self.listed => self.keep_forcing(board),
                Step::Quiet => return self.take_ranked(board),
                Step::BadNoisy | Step::Refusals => return self.take_next(),
            }
        }
    }

    /// Goes on to the refusals to promote, if the `best` of all the other moves loses. A weaker
    /// piece may leave its king so trapped that a pawn cannot legally be dropped to check it.
    #[inline]
    pub fn last_resort(&mut self, board: &impl SearchBoard<Move = M>, best: i32) -> Option<M> {
        if best >= -MAX_EVAL || self.step == Step::Refusals {
            return None;
        }
        (self.step, self.next, self.certainty) = (Step::Refusals, 0, None);
        self.moves.clear();
        board.generate_refusals(|mv| self.moves.push(Scored { mv, score: 0 }));
        self.take_next()
    }

    fn add_noisy(&mut self, board: &impl SearchBoard<Move = M>, history: &HistoryTables) {
        board.generate(
            Stage::Noisy,
            #[inline(always)]
            |mv| self.moves.push(Scored { mv, score: 0 }),
        );
        self.discard(self.tt_move);
        for Scored { mv, score } in &mut self.moves {
            *score = GAIN_WEIGHT * board.gain(*mv) + history.noisy(board.features(*mv)) / 2;
        }
    }

    fn add_quiet<B: SearchBoard<Move = M>, E: Evaluator<B>>(
        &mut self,
        board: &B,
        evaluator: &E,
        history: &HistoryTables,
    ) {
        self.listed = self.wanted;
        let moves = &mut self.moves;
        if self.wanted == Quiets::Forcing {
            board.generate_forcing(&board.checks(), |mv| moves.push(Scored { mv, score: 0 }));
        } else {
            board.generate(
                Stage::Quiet,
                #[inline(always)]
                |mv| moves.push(Scored { mv, score: 0 }),
            );
        }
        for tried in [self.tt_move, self.killers[0], self.killers[1]] {
            self.discard(tried);
        }
        if self.moves.len() == self.next {
            return;
        }
        let ranks_all = E::HAS_POLICY && self.wanted == Quiets::All;
        if ranks_all {
            self.moves.extend_from_within(..self.losing);
        }
        let (earlier, listed) = self.moves.split_at_mut(self.next);
        // A few checks are not worth a shortlist.
        let margin = if ranks_all { self.margins.shortlist * CENTINAT } else { 0 };
        let (continuations, margins) = (self.continuations, self.margins);
        let shortlist = match listed {
            [_] => 1,
            _ => evaluator.rank(
                board,
                margin,
                listed,
                #[inline(always)]
                |mv| margins.history_score(board, history, continuations, mv),
            ),
        };
        self.shortlist_end += shortlist;
        if ranks_all {
            self.certainty = Some(log_sum_exp(&listed[..shortlist]));
            let losing = &mut earlier[..self.losing];
            for capture in &mut *losing {
                *capture = *listed.iter().find(|it| it.mv == capture.mv).unwrap_or(capture);
            }
            losing.sort_unstable_by_key(|it| -it.score);
        }
    }

    /// Takes a move that was handed out before the list was made out of that list.
    #[inline]
    fn discard(&mut self, tried: Option<M>) {
        if let Some(tried) = tried
            && let Some(index) = self.moves[self.next..].iter().position(|it| it.mv == tried)
        {
            self.moves.swap_remove(self.next + index);
        }
    }

    fn keep_forcing(&mut self, board: &impl SearchBoard<Move = M>) {
        let checks = board.checks();
        self.moves.extract_if(self.next.., |it| !board.is_forcing(&checks, it.mv)).for_each(drop);
        (self.listed, self.shortlist_end) = (Quiets::Forcing, self.moves.len());
    }

    /// Takes the best move of the quiet step, and strikes it from the losing captures if it is one.
    #[inline]
    fn take_ranked(&mut self, board: &impl SearchBoard<Move = M>) -> Option<M> {
        let mv = if self.next < self.first_quiet + PICKED_SINGLY {
            let is_short = self.next < self.shortlist_end;
            self.take_best(if is_short { self.shortlist_end } else { self.moves.len() })?.mv
        } else {
            if self.next == self.first_quiet + PICKED_SINGLY {
                self.moves[self.next..].sort_unstable_by_key(|it| -it.score);
            }
            self.take_next()?
        };
        if board.is_noisy(mv)
            && let Some(index) = self.moves[..self.losing].iter().position(|it| it.mv == mv)
        {
            self.moves[index..self.losing].rotate_left(1);
            self.losing -= 1;
        }
        Some(mv)
    }

    /// Takes the best of the moves before `end`.
    fn take_best(&mut self, end: usize) -> Option<Scored<M>> {
        let rest = &mut self.moves[self.next..end];
        // With the index in the low half, the maximum takes no branch.
        let packed = rest.iter().zip(0..).map(|(it, index)| i64::from(it.score) << 32 | index);
        let best = packed.max()? as u32 as usize;
        rest.swap(0, best);
        self.next += 1;
        Some(rest[0])
    }

    fn take_next(&mut self) -> Option<M> {
        self.next += 1;
        self.moves.get(self.next - 1).map(|it| it.mv)
    }
}
