//! Handing out a position's moves, the likeliest first, and generating no more than are asked for.

use super::history::{Context, History};
use crate::boards::{Node, Scored, Stage};

/// Lifts a killer above every history score.
const KILLER_BONUS: i32 = 1 << 20;
/// What a centipawn of gain is worth on the scale of the capture history.
const GAIN_WEIGHT: i32 = 12;
/// How many quiet moves are picked one by one, before sorting the rest pays.
const PICKED_SINGLY: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Stored,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub struct Picker<M> {
    step: Step,
    stored: Option<M>,
    killers: [Option<M>; 2],
    context: Context,
    skips_quiets: bool,
    /// Losing captures at the front, up to `losing`. Moves not yet handed out start at `next`.
    moves: Vec<Scored<M>>,
    losing: usize,
    next: usize,
    first_quiet: usize,
}

impl<M: Copy + Eq> Picker<M> {
    /// `buffer` is lent to spare an allocation, and [`finish`](Picker::finish) gives it back.
    pub fn new(
        stored: Option<M>,
        killers: [Option<M>; 2],
        context: Context,
        mut buffer: Vec<Scored<M>>,
    ) -> Picker<M> {
        buffer.clear();
        Picker {
            step: Step::Stored,
            stored,
            killers,
            context,
            skips_quiets: false,
            moves: buffer,
            losing: 0,
            next: 0,
            first_quiet: 0,
        }
    }

    pub fn finish(self) -> Vec<Scored<M>> {
        self.moves
    }

    pub fn skip_quiets(&mut self) {
        self.skips_quiets = true;
    }

    /// Whether only captures that lose material are left.
    pub fn is_down_to_losing_captures(&self) -> bool {
        self.step == Step::BadNoisy
    }

    #[inline]
    pub fn next<N: Node<Move = M>>(&mut self, node: &N, history: &History) -> Option<M> {
        loop {
            match self.step {
                Step::Stored => {
                    self.step = Step::GenerateNoisy;
                    if self.stored.is_some() {
                        return self.stored;
                    }
                }
                Step::GenerateNoisy => {
                    self.add_noisy(node, history);
                    self.step = Step::GoodNoisy;
                }
                Step::GoodNoisy => match self.take_best() {
                    Some(best) if node.exchange_reaches(best.mv, 0) => return Some(best.mv),
                    Some(best) => {
                        self.moves[self.losing] = best;
                        self.losing += 1;
                    }
                    None => {
                        self.first_quiet = self.next;
                        if !self.skips_quiets {
                            self.add_quiet(node, history);
                        }
                        self.step = Step::Quiet;
                    }
                },
                Step::Quiet if self.skips_quiets || self.next == self.moves.len() => {
                    self.moves.truncate(self.losing);
                    self.next = 0;
                    self.step = Step::BadNoisy;
                }
                Step::Quiet if self.next - self.first_quiet < PICKED_SINGLY => {
                    return self.take_best().map(|best| best.mv);
                }
                Step::Quiet => {
                    if self.next - self.first_quiet == PICKED_SINGLY {
                        self.moves[self.next..].sort_unstable_by_key(|it| -it.score);
                    }
                    return self.take_next();
                }
                Step::BadNoisy => return self.take_next(),
            }
        }
    }

    fn add_noisy<N: Node<Move = M>>(&mut self, node: &N, history: &History) {
        node.generate(Stage::Noisy, |mv| {
            if Some(mv) != self.stored {
                let score = GAIN_WEIGHT * node.gain(mv) + history.noisy(node.features(mv)) / 2;
                self.moves.push(Scored { mv, score });
            }
        });
    }

    fn add_quiet<N: Node<Move = M>>(&mut self, node: &N, history: &History) {
        node.generate(
            Stage::Quiet,
            #[inline(always)]
            |mv| {
                if Some(mv) != self.stored {
                    self.moves.push(Scored { mv, score: 0 });
                }
            },
        );
        node.add_promise(&mut self.moves[self.next..]);
        for Scored { mv, score } in &mut self.moves[self.next..] {
            *score += history.quiet(node.features(*mv), self.context);
            if self.killers.contains(&Some(*mv)) {
                *score += KILLER_BONUS;
            }
        }
    }

    fn take_best(&mut self) -> Option<Scored<M>> {
        let rest = &mut self.moves[self.next..];
        let (best, _) = rest.iter().enumerate().max_by_key(|(_, it)| it.score)?;
        rest.swap(0, best);
        self.next += 1;
        Some(rest[0])
    }

    fn take_next(&mut self) -> Option<M> {
        self.next += 1;
        self.moves.get(self.next - 1).map(|it| it.mv)
    }
}
