//! What `shogi-train` needs from inside the engine. It is no part of the API.

/// The network's shape, inputs and integers.
pub mod network {
    use shogi_core::raw::{Board, PackedMove};

    use crate::boards::standard::{AttackMap, see};
    use crate::evaluation::accumulators::visit_new_pieces;
    use crate::evaluation::network::inputs::threats::Survey;
    use crate::evaluation::network::inputs::{BIAS, pieces};
    pub use crate::evaluation::network::inputs::{COUNT as INPUTS, Input, MOVEMENTS, TABLES};
    pub use crate::evaluation::network::weights::{
        ACTIVE_ONE, CENTIPAWNS, DENSE_ONE, Dense, HIDDEN, ONE, Row, WIDTH, Weights,
    };

    pub mod policy {
        pub use crate::evaluation::network::policy::details::{
            Arrivals, COUNT as RERANKER_INPUTS, Details,
        };
        pub use crate::evaluation::network::policy::linear::{
            COUNT as LINEAR_INPUTS, LinearInputs, ONE as LINEAR_ONE,
        };
        pub use crate::evaluation::network::policy::reranker::{
            ONE as RERANKER_ONE, RerankerInputs,
        };
        pub use crate::evaluation::network::policy::{RerankerRow, UNITS};

        /// Calls `visit` with the moves that the policy ranks: the quiet ones, and the captures that
        /// seem to lose material. The search lets a capture lose a little, so it may rank fewer.
        #[inline(always)]
        pub fn moves(board: &super::Board, mut visit: impl FnMut(super::PackedMove)) {
            let us = board.side_to_move();
            board.generate(!board.occupied(), |set| {
                set.without_needless_non_promotions(us).for_each(&mut visit)
            });
            board.generate(board.side(!us), |set| {
                set.without_needless_non_promotions(us).for_each(|mv| {
                    if !super::see::at_least(board, mv, 0) {
                        visit(mv);
                    }
                });
            });
        }

        /// The policy's inputs for the side to move on `board`.
        #[inline(always)]
        pub fn inputs(board: &super::Board) -> LinearInputs<'_> {
            LinearInputs::new(board, &super::AttackMap::of_both(board))
        }
    }

    /// Sets `both` to the inputs of the side to move and then those of the other, and says how many
    /// the first are.
    #[inline(always)]
    pub fn inputs(board: &Board, both: &mut Vec<Input>) -> usize {
        let (attack_maps, mut movers) = (AttackMap::of_both(board), 0);
        let survey = Survey::new(board, &attack_maps);
        both.clear();
        for us in [board.side_to_move(), !board.side_to_move()] {
            let view = pieces::Perspective::new(board, us);
            movers = both.len();
            both.push(BIAS.start as Input);
            visit_new_pieces(None, board, |piece| both.extend(view.inputs(piece)));
            survey.list(us, both);
        }
        movers
    }
}

/// The network for mini, and its inputs.
pub mod mini {
    use super::network::{Input, Weights};
    use crate::boards::SearchBoard;
    use crate::boards::mini::{AttackMap, squares};
    pub use crate::boards::mini::{MiniBoard, MiniMove};
    pub use crate::evaluation::mini::MiniNetwork;
    pub use crate::evaluation::mini::inputs::{COUNT as INPUTS, TABLES};
    pub use crate::evaluation::mini::policy::{
        COUNT as POLICY_INPUTS, PolicyInputs, UNITS as POLICY_UNITS,
    };
    use crate::evaluation::mini::{FORMAT, inputs};

    /// How its file starts.
    pub const SIGNATURE: &[u8] = FORMAT.signature;

    impl MiniNetwork {
        /// Its weights.
        pub fn weights(&self) -> &Weights {
            &self.weights
        }

        /// Its file.
        pub fn to_bytes(&self) -> Vec<u8> {
            FORMAT.write(&self.weights)
        }
    }

    /// Sets `both` to the inputs of the side to move and then those of the other, and says how many
    /// the first are.
    #[inline(always)]
    pub fn inputs(board: &MiniBoard, both: &mut Vec<Input>) -> usize {
        let map = AttackMap::new(board);
        both.clear();
        inputs::list(board, &map, 0, both);
        let movers = both.len();
        inputs::list(board, &map, 1, both);
        movers
    }

    /// Makes `mv`, and says whether there was neither a check before it nor a capture by it.
    #[inline]
    pub fn play(board: &mut MiniBoard, mv: MiniMove) -> bool {
        let before = board.make(mv);
        !before.in_check() && !before.is_noisy(mv)
    }

    /// Calls `visit` with the moves that the policy ranks, which are as in standard shogi.
    #[inline(always)]
    pub fn moves(board: &MiniBoard, mut visit: impl FnMut(MiniMove)) {
        board.visit_moves(squares::ALL, |mv| {
            if !board.is_noisy(mv) || !board.see_at_least(mv, 0) {
                visit(mv);
            }
        });
    }
}

/// The weights for variants, and what they multiply.
pub mod variant {
    use std::sync::Arc;

    use shogi_core::Rules;
    use shogi_variants::{Variant, VariantPosition};

    use crate::boards::variant::{AttackMap, PieceValues};
    pub use crate::evaluation::variant::VariantWeights;
    pub use crate::evaluation::variant::terms::TABLES;
    use crate::evaluation::variant::{features, terms};

    impl VariantWeights {
        /// The weights, table after table.
        pub fn as_mut_slice(&mut self) -> &mut [i16] {
            &mut Arc::make_mut(&mut self.0)[..terms::COUNT]
        }
    }

    /// Makes a function that lists, for a position of `variant`, the index of each weight that
    /// applies, and its count for the side to move.
    pub fn features(variant: &Variant) -> impl Fn(&VariantPosition) -> Vec<(u16, f32)> + use<> {
        let values = PieceValues::new(variant);
        move |position| {
            let (us, mut features) = (position.side_to_move(), Vec::new());
            let map = AttackMap::new(position, &values);
            for (side, sign) in [(us, 1.0), (!us, -1.0)] {
                features::visit(&map, side, |place, times| {
                    features.push((place as u16, sign * times as f32 / features::UNIT as f32));
                });
            }
            features.retain(|&(_, times)| times != 0.0);
            features
        }
    }
}

pub use crate::evaluation::layout::AnyTable;
pub use crate::search::Parameters;
