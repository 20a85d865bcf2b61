//! Running our network on a position.

use shogi_core::Color;
use shogi_core::raw::{Board, PackedMove};

use super::inputs::pieces::Perspective;
use super::inputs::threats::Survey;
use super::inputs::{BIAS, COUNT, GroupCache, Input, Sum};
use super::kernels::Kernel;
use super::weights::{Row, Weights};
use crate::boards::standard::AttackMap;
use crate::evaluation::accumulators::{Accumulators, FeatureTransformer, Location};
use crate::evaluation::standard::Inference;

#[derive(Clone, Copy)]
struct Layers<'a> {
    weights: &'a Weights,
    kernel: Kernel,
}

impl FeatureTransformer for Layers<'_> {
    type Sum = Row;
    type Input = Input;
    type Perspective = Perspective;

    #[inline(always)]
    fn is_king_relative(&self) -> bool {
        true
    }

    #[inline(always)]
    fn perspective(&self, board: &Board, us: Color) -> Perspective {
        Perspective::new(board, us)
    }

    #[inline(always)]
    fn push_inputs(&self, view: Perspective, piece: Location, inputs: &mut Vec<Input>) {
        inputs.extend_from_slice(&view.inputs(piece));
    }

    fn bias(&self, _: Perspective) -> Row {
        self.weights.rows[BIAS.start]
    }

    #[inline(always)]
    fn combine(&self, base: &Row, added: &[Input], removed: &[Input], sum: &mut Row) {
        self.kernel.combine(&self.weights.rows, base, added, removed, sum);
    }
}

#[derive(Clone)]
pub struct OwnInference<'a> {
    layers: Layers<'a>,
    accumulators: Accumulators<Layers<'a>>,
    groups: Option<GroupCache>,
}

impl<'a> OwnInference<'a> {
    pub fn new(weights: &'a Weights, root: &Board) -> OwnInference<'a> {
        let layers = Layers { weights, kernel: Kernel::best() };
        OwnInference { layers, accumulators: Accumulators::new(layers, root), groups: None }
    }

    /// With a cache that pays when many like positions are evaluated.
    pub fn with_cache(self) -> OwnInference<'a> {
        OwnInference { groups: Some(GroupCache::new()), ..self }
    }
}

impl Inference for OwnInference<'_> {
    #[inline(always)]
    fn push(&mut self, board: &Board, mv: PackedMove) {
        self.accumulators.push(board, mv);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.accumulators.pop();
    }

    #[inline(always)]
    fn centipawns(&mut self, board: &Board, attack_maps: &[AttackMap; 2]) -> i32 {
        let Layers { weights, kernel } = self.layers;
        let (pieces, mut sums) = (self.accumulators.sums(board), [Row::ZERO; 2]);
        let survey = Survey::new(board, attack_maps);
        for (side, us) in [board.side_to_move(), !board.side_to_move()].into_iter().enumerate() {
            let cache = self.groups.as_mut();
            let mut sum = Sum { rows: &weights.rows[..COUNT], total: *pieces[side], cache };
            survey.list(us, &mut sum);
            sums[side] = sum.total;
        }
        weights.output(&sums, &kernel.propagate(&sums, &weights.dense))
    }
}

#[test]
fn sums_that_follow_a_search_equal_those_made_anew() {
    let layers = Layers { weights: &Weights::built_in(), kernel: Kernel::best() };
    let start = shogi_core::Position::new();
    crate::evaluation::accumulators::assert_updates_equal_fresh_sums(layers, start.board());
}
