//! The move picker: staged move generation and move ordering.

use super::history::{Continuations, HistoryTables};
use crate::boards::{SearchBoard, Stage};
use crate::evaluation::{Evaluator, Scored};

/// What a centipawn of gain is worth on the scale of the capture history.
const GAIN_WEIGHT: i32 = 12;
/// This many quiet moves are found by selection, and then the rest are sorted.
const PICKED_SINGLY: usize = 8;

/// The quiet moves that are wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quiets {
    None,
    /// See [`SearchBoard::is_forcing`].
    Forcing,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    /// With the index of the next killer.
    Killer(u8),
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub struct MovePicker<M> {
    step: Step,
    tt_move: Option<M>,
    killers: [Option<M>; 2],
    continuations: Continuations,
    wanted: Quiets,
    /// The quiet moves that `moves` has.
    listed: Quiets,
    /// Losing captures at the front, up to `losing`. Moves not yet handed out start at `next`.
    moves: Vec<Scored<M>>,
    losing: usize,
    next: usize,
    first_quiet: usize,
}

impl<M: Copy + Eq> MovePicker<M> {
    /// `buffer` is reused to save an allocation, and [`finish`](MovePicker::finish) gives it back.
    pub fn new(
        tt_move: Option<M>,
        killers: [Option<M>; 2],
        continuations: Continuations,
        mut buffer: Vec<Scored<M>>,
    ) -> MovePicker<M> {
        buffer.clear();
        MovePicker {
            step: Step::TtMove,
            tt_move,
            killers,
            continuations,
            wanted: Quiets::All,
            listed: Quiets::None,
            moves: buffer,
            losing: 0,
            next: 0,
            first_quiet: 0,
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
        self.step == Step::BadNoisy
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
                Step::GoodNoisy => match self.take_best() {
                    Some(best) if board.see_at_least(best.mv, 0) => return Some(best.mv),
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
                    self.first_quiet = self.next;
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

    fn add_quiet<B: SearchBoard<Move = M>>(
        &mut self,
        board: &B,
        evaluator: &impl Evaluator<B>,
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
        evaluator.add_policy(board, &mut self.moves[self.next..]);
        for Scored { mv, score } in &mut self.moves[self.next..] {
            *score += history.quiet(board.features(*mv), self.continuations);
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
        self.listed = Quiets::Forcing;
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

#[test]
fn the_picker_yields_each_wanted_move_once_and_the_table_move_first() {
    use crate::boards::standard::random_boards;
    use crate::evaluation::{Network, standard::StandardEvaluator};

    let (network, history, rng) =
        (Network::built_in(), HistoryTables::new(), &mut fastrand::Rng::with_seed(5));
    for board in random_boards(5, 10) {
        let evaluator =
            StandardEvaluator::new(network.own_inference(&board.board), network.policy());
        let mut expected = Vec::new();
        board.board.generate(shogi_core::raw::Bitboard::FULL, |moves| {
            let us = board.side_to_move();
            moves.without_needless_non_promotions(us).for_each(|mv| expected.push(mv));
        });
        let [tt_move, killers @ ..] =
            [(); 3].map(|()| rng.choice(&expected).copied().filter(|_| rng.bool()));
        let killers = [killers[0], killers[1].filter(|_| killers[0] != killers[1])];
        let mut picker = MovePicker::new(tt_move, killers, [0; 3], Vec::new());
        let mut picked: Vec<_> =
            std::iter::from_fn(|| picker.next(&board, &evaluator, &history)).collect();
        assert!(tt_move.is_none() || picked.first().copied() == tt_move);
        picked.sort_by_key(|mv| mv.bits());
        expected.sort_by_key(|mv| mv.bits());
        assert_eq!(picked, expected);

        // A restriction may come before the quiet moves are listed, or among them.
        let mut picker = MovePicker::new(None, killers, [0; 3], Vec::new());
        let next = |picker: &mut MovePicker<_>| picker.next(&board, &evaluator, &history);
        let early: Vec<_> = (0..rng.usize(..12)).map_while(|_| next(&mut picker)).collect();
        picker.restrict(Quiets::Forcing);
        let mut picked: Vec<_> = std::iter::from_fn(|| next(&mut picker)).collect();
        picked.sort_by_key(|mv| mv.bits());
        expected.retain(|&mv| board.is_noisy(mv) || board.is_forcing(&board.checks(), mv));
        expected.retain(|mv| !early.contains(mv));
        assert_eq!(picked, expected);
    }
}
