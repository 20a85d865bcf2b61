//! Our NNUE: a small network in integers that evaluates standard shogi.
//!
//! Each side has an accumulator: the sum of one row of weights for each of its [`inputs`]. Both are
//! clipped and squared (SCReLU), and pass through one hidden layer. The first number of each sum also goes straight to
//! the output, which keeps material linear in positions that training never saw.

mod accumulators;
mod evaluator;
mod file;
pub mod inputs;
mod kernels;
pub mod policy;
pub mod weights;

use std::fmt;
use std::io::Read;
use std::sync::{Arc, LazyLock};

use shogi_core::Position;
use shogi_core::raw::{Board, PackedMove};

use self::accumulators::Accumulators;
pub use self::evaluator::NetworkEvaluator;
pub use self::file::NetworkError;
use self::weights::Weights;
use crate::boards::standard::AttackMap;

/// The neural network (NNUE) that evaluates positions of standard shogi. Clones share its weights.
///
/// ```
/// use shogi_core::Position;
/// use shogi_engine::Network;
///
/// let rook_up: Position = "lnsgkgsnl/7b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b R 1".parse()?;
/// assert!(Network::built_in().evaluate(&rook_up) > 1000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "NNUE")]
#[derive(Clone, PartialEq, Eq)]
pub struct Network(Arc<Weights>);

impl Network {
    /// The network that comes with the engine. It has learnt from the engine's own games alone.
    pub fn built_in() -> Network {
        static BUILT_IN: LazyLock<Network> = LazyLock::new(|| {
            Network::read(&include_bytes!("built_in.nnue")[..]).expect("the built-in file is whole")
        });
        BUILT_IN.clone()
    }

    /// Reads a file that `shogi-train` wrote. Give it to an engine in
    /// [`Options::network`](crate::Options::network).
    ///
    /// # Errors
    ///
    /// If it cannot be read, is damaged, or is not a network for this engine.
    pub fn read(file: impl Read) -> Result<Network, NetworkError> {
        Ok(Network(Arc::new(file::read(file)?)))
    }

    /// The static evaluation, in centipawns for the side to move. It is meant for quiet positions, and
    /// knows nothing of checks or mates. The result is the same on every machine.
    pub fn evaluate(&self, position: &Position) -> i32 {
        let board = position.board();
        Accumulators::new(self).evaluate(board, &AttackMap::of_both(board))
    }
}

impl Network {
    /// Makes a function that gives the policy's logit for each quiet move on `board`, in [`policy::ONE`]s.
    #[inline(always)]
    pub(crate) fn policy<'a>(&'a self, board: &'a Board) -> impl Fn(PackedMove) -> i32 + 'a {
        let (inputs, weights) = (policy::PolicyInputs::new(board), &self.0.policy[..policy::COUNT]);
        #[inline(always)]
        move |mv| {
            let mut total = 0;
            inputs.visit(
                mv,
                #[inline(always)]
                |place| total += i32::from(weights[place]),
            );
            total
        }
    }
}

#[cfg(feature = "tuning")]
#[doc(hidden)]
impl Network {
    pub fn from_weights(weights: Weights) -> Network {
        Network(Arc::new(weights))
    }

    pub fn weights(&self) -> &Weights {
        &self.0
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(&self.0)
    }
}

impl Default for Network {
    fn default() -> Network {
        Network::built_in()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
