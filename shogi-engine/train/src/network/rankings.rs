//! What a policy's network is given for the moves of a position.

use std::ops::Range;

use fastrand::Rng;
use shogi_core::raw::{Board, PackedMove};
use shogi_engine::tuning::mini::{self, MiniBoard, PolicyInputs};
use shogi_engine::tuning::network::policy::{self, Details, RerankerInputs};

use super::boards::TrainingBoard;
use super::samples::Choice;

/// How far below the best logit a shortlist ends. It varies, as it does in the search.
const SHORTLIST: Range<f32> = 3.5..6.0;

pub struct Candidate<M> {
    pub mv: M,
    /// It starts as the linear model's, if there is one.
    pub logit: f32,
    /// Its run in the ranking's inputs. That is empty for a move that is off the shortlist.
    pub inputs: Range<usize>,
}

/// The moves of a position that the policy ranks.
pub struct Ranking<M> {
    pub candidates: Vec<Candidate<M>>,
    pub inputs: Vec<usize>,
    /// This many of the inputs come first, and belong to every move.
    pub shared: usize,
}

impl<M: Copy + Eq> Ranking<M> {
    pub fn new() -> Ranking<M> {
        Ranking { candidates: Vec::new(), inputs: Vec::new(), shared: 0 }
    }

    #[inline(always)]
    pub fn best_logit(&self) -> f32 {
        self.candidates.iter().fold(f32::MIN, |best, it| best.max(it.logit))
    }

    #[inline(always)]
    fn add(&mut self, mv: M) {
        self.candidates.push(Candidate { mv, logit: 0.0, inputs: 0..0 });
    }

    #[inline(always)]
    fn place(&self, mv: M) -> Option<usize> {
        self.candidates.iter().position(|it| it.mv == mv)
    }

    /// Lists the inputs of the position, and of each move whose logit is `least` or more.
    #[inline(always)]
    fn describe(&mut self, source: &impl RerankerInputs<Move = M>, least: f32) {
        let Ranking { candidates, inputs, shared } = self;
        source.visit_position(|input| inputs.push(input));
        *shared = inputs.len();
        for candidate in candidates.iter_mut().filter(|it| it.logit >= least) {
            let start = inputs.len();
            source.visit(candidate.mv, |input| inputs.push(input));
            candidate.inputs = start..inputs.len();
        }
    }
}

pub trait Ranker<B: TrainingBoard>: Sync {
    /// Fills an empty `ranking`, and returns the place of the move played if it is ranked.
    fn rank(
        &self,
        choice: &Choice<'_, B>,
        ranking: &mut Ranking<B::Move>,
        rng: &mut Rng,
    ) -> Option<usize>;
}

/// The standard policy, with the weights of its linear model.
pub struct Standard<'a>(pub &'a [i16]);

impl Ranker<Board> for Standard<'_> {
    #[inline(always)]
    fn rank(
        &self,
        choice: &Choice<'_, Board>,
        ranking: &mut Ranking<PackedMove>,
        rng: &mut Rng,
    ) -> Option<usize> {
        policy::moves(choice.board, |mv| ranking.add(mv));
        let played = ranking.place(choice.played)?;
        let basics = policy::inputs(choice.board);
        for candidate in &mut ranking.candidates {
            let mut logit = 0;
            basics.visit(candidate.mv, |index| logit += i32::from(self.0[index]));
            candidate.logit = logit as f32 / policy::LINEAR_ONE as f32;
        }

        let mut arrivals = choice.last.map(|mv| mv.map(PackedMove::destination));
        arrivals.rotate_left((!choice.board.side_to_move()).index());
        let details = Details::new(&basics, arrivals);
        let least =
            ranking.best_logit() - SHORTLIST.start - rng.f32() * (SHORTLIST.end - SHORTLIST.start);
        ranking.describe(&details, least);
        Some(played)
    }
}

pub struct Mini;

impl Ranker<MiniBoard> for Mini {
    #[inline(always)]
    fn rank(
        &self,
        choice: &Choice<'_, MiniBoard>,
        ranking: &mut Ranking<mini::MiniMove>,
        _: &mut Rng,
    ) -> Option<usize> {
        mini::moves(choice.board, |mv| ranking.add(mv));
        let played = ranking.place(choice.played)?;
        ranking.describe(&PolicyInputs::new(choice.board), f32::MIN);
        Some(played)
    }
}
