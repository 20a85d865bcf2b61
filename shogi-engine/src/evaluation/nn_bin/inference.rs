//! Running an `nn.bin` on a position.

use std::num::NonZeroU8;

use shogi_core::Color;
use shogi_core::raw::{Board, PackedMove};

use super::NnBin;
use super::features::{self, WITHOUT_KINGS};
use super::kernels::{self, BLOCK, Block, Kernel, MAX_OUTPUTS};
use super::shape::{Features, MAX_WIDTH};
use crate::boards::standard::AttackMap;
use crate::evaluation::accumulators::{Accumulators, FeatureTransformer, Location};
use crate::evaluation::standard::Inference;

/// A pawn in the network's own units.
const PAWN: i32 = 90;
/// YaneuraOu clamps a value to this, to keep it below its mate scores.
const MAX_VALUE: i32 = 31_753;

#[derive(Clone, Copy)]
pub struct Perspective {
    us: Color,
    /// The input of piece number 0.
    first_input: usize,
}

#[derive(Clone, Copy)]
struct Transformer<'a> {
    network: &'a NnBin,
    missing_pieces: usize,
}

impl FeatureTransformer for Transformer<'_> {
    type Sum = Vec<Block>;
    type Input = usize;
    type Perspective = Perspective;

    #[inline(always)]
    fn is_king_relative(&self) -> bool {
        self.network.shape.features == Features::HalfKP
    }

    #[inline(always)]
    fn perspective(&self, board: &Board, us: Color) -> Perspective {
        let king = board.king(us).filter(|_| self.is_king_relative());
        Perspective { us, first_input: king.map_or(0, |it| WITHOUT_KINGS * it.seen_by(us).index()) }
    }

    #[inline(always)]
    fn push_inputs(&self, view: Perspective, piece: Location, inputs: &mut Vec<usize>) {
        let number = features::number(view.us, piece);
        if number < WITHOUT_KINGS || !self.is_king_relative() {
            inputs.push(view.first_input + number);
        }
    }

    fn bias(&self, view: Perspective) -> Vec<Block> {
        let (mut sum, missing) =
            (self.network.bias.clone(), vec![view.first_input; self.missing_pieces]);
        self.combine(&self.network.bias, &missing, &[], &mut sum);
        sum
    }

    #[inline(always)]
    fn combine(&self, base: &Vec<Block>, added: &[usize], removed: &[usize], sum: &mut Vec<Block>) {
        kernels::combine(&self.network.rows, base, added, removed, sum);
    }
}

#[derive(Clone)]
pub struct NnBinInference<'a> {
    network: &'a NnBin,
    scale: i32,
    kernel: Kernel,
    accumulators: Accumulators<Transformer<'a>>,
    /// Both accumulators, clipped.
    clipped: Box<[[u8; BLOCK]; 2 * MAX_WIDTH / BLOCK]>,
}

impl<'a> NnBinInference<'a> {
    /// `None` if the network's features cannot describe `root`.
    pub fn new(network: &'a NnBin, scale: NonZeroU8, root: &Board) -> Option<NnBinInference<'a>> {
        let transformer = Transformer { network, missing_pieces: features::missing_pieces(root)? };
        Some(NnBinInference {
            network,
            scale: scale.get().into(),
            kernel: Kernel::best(),
            accumulators: Accumulators::new(transformer, root),
            clipped: Box::new([[0; BLOCK]; _]),
        })
    }

    /// The evaluation for the side to move, in the network's own units.
    #[inline(always)]
    pub fn value(&mut self, board: &Board) -> i32 {
        let NnBin { bias, hidden, output_bias, output_weights, .. } = self.network;
        let clipped = &mut self.clipped[..2 * bias.len()];
        for (half, sum) in clipped.chunks_mut(bias.len()).zip(self.accumulators.sums(board)) {
            for (bytes, block) in half.iter_mut().zip(sum) {
                block.clip(bytes);
            }
        }
        let (mut first, mut second) = ([0; MAX_OUTPUTS], [0; MAX_OUTPUTS]);
        self.kernel.propagate(&hidden[0], clipped.as_flattened(), &mut first);
        self.kernel.propagate(&hidden[1], &first[..hidden[1].inputs()], &mut second);
        let products =
            second.iter().zip(output_weights).map(|(&a, &b)| i32::from(a) * i32::from(b));
        (output_bias.wrapping_add(products.sum()) / self.scale).clamp(-MAX_VALUE, MAX_VALUE)
    }
}

impl Inference for NnBinInference<'_> {
    #[inline(always)]
    fn push(&mut self, board: &Board, mv: PackedMove) {
        self.accumulators.push(board, mv);
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.accumulators.pop();
    }

    #[inline(always)]
    fn centipawns(&mut self, board: &Board, _: &[AttackMap; 2]) -> i32 {
        100 * self.value(board) / PAWN
    }
}

#[test]
fn sums_that_follow_a_search_equal_those_made_anew() {
    use shogi_core::{Handicap, Position};

    use super::kernels::Layer;
    use super::shape::Shape;

    let rng = &mut fastrand::Rng::with_seed(7);
    let pool: Vec<_> = (0..1009).map(|_| Block(std::array::from_fn(|_| rng.i16(..)))).collect();
    for features in [Features::KP, Features::HalfKP] {
        let network = &NnBin {
            shape: Shape { features, width: BLOCK, hidden: [8, 8] },
            bias: vec![pool[0]],
            rows: pool.iter().copied().cycle().take(features.count()).collect(),
            hidden: [2 * BLOCK, 32].map(|inputs| Layer::new(vec![0; 8], &vec![0; 8 * inputs])),
            output_bias: 0,
            output_weights: vec![0; 8],
        };
        let start = Position::from(Handicap::Rook);
        let missing_pieces = features::missing_pieces(start.board()).unwrap();
        let transformer = Transformer { network, missing_pieces };
        crate::evaluation::accumulators::assert_updates_equal_fresh_sums(
            transformer,
            start.board(),
        );
    }
}
