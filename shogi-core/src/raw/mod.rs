//! The bitboards and packed moves under [`Position`](crate::Position), for writing an engine.
//!
//! This layer checks nothing. A move that does not belong to a [`Board`] leaves it in a meaningless
//! state, though never an unsafe one. Nothing here allocates.
//!
//! ```
//! use shogi_core::Position;
//! use shogi_core::raw::Bitboard;
//!
//! let board = *Position::new().board();
//! let mut replies = 0;
//! board.generate(Bitboard::FULL, |moves| {
//!     moves.for_each(|mv| {
//!         let mut next = board;
//!         next.make(mv);
//!         next.generate(Bitboard::FULL, |moves| replies += moves.count());
//!     });
//! });
//! assert_eq!(replies, 900);
//! ```

pub mod attacks;
mod bitboard;
mod board;
mod checks;
mod cpu;
mod face;
mod generate;
mod hand;
mod legality;
mod moves;
mod perft;
mod square;
mod threats;
mod zobrist;

pub use self::bitboard::{Bitboard, Squares};
pub use self::board::Board;
pub use self::checks::CheckSquares;
pub use self::cpu::accelerated;
pub use self::face::{Face, PackedPiece};
pub use self::hand::Hand;
pub(crate) use self::legality::Violation;
pub use self::moves::{MoveSet, PackedMove};
pub(crate) use self::perft::perft;
pub use self::square::Square81;
