//! The engine's settings.

use std::time::Duration;

use crate::book::Book;
use crate::{Level, Network};

/// The settings of an [`Engine`](crate::Engine). Start from the default and change its fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The size of the transposition table, from 1 to [`MAX_HASH_MEGABYTES`](Self::MAX_HASH_MEGABYTES).
    /// The default is 16. On Linux the table takes at most three quarters of the free memory.
    pub hash_megabytes: usize,
    /// The threads that search, from 1 to [`MAX_THREADS`](Self::MAX_THREADS). The default is 1,
    /// and levels below Master use only one.
    pub threads: usize,
    /// How many of the best moves get a line and a score. The default is 1.
    pub multi_pv: usize,
    /// How well to play. The default is full strength.
    pub level: Level,
    /// Decides the book moves and a lower level's mistakes. Each [new game](crate::Engine::new_game)
    /// differs, and the same seed repeats the same series of games.
    pub seed: u64,
    /// The opening book, for standard shogi. The default is none. It is not used when several
    /// lines are asked for.
    pub book: Option<Book>,
    /// The network that evaluates standard shogi. The default is the built-in network.
    pub network: Network,
    /// The time kept back from a [clock](crate::Limits::clock) for delays outside the engine.
    /// The default is 10 ms, on top of a twentieth of the time left, up to 100 ms.
    pub move_overhead: Duration,
}

impl Options {
    /// The largest table. A larger setting counts as this.
    pub const MAX_HASH_MEGABYTES: usize = 1 << 16;
    /// The most threads. A larger setting counts as this.
    pub const MAX_THREADS: usize = 256;
}

impl Default for Options {
    fn default() -> Options {
        Options {
            hash_megabytes: 16,
            threads: 1,
            multi_pv: 1,
            level: Level::Master,
            seed: 0,
            book: None,
            network: Network::built_in(),
            move_overhead: Duration::from_millis(10),
        }
    }
}
