//! XBoard's text for moves and positions, which follows the conventions of chess.
//!
//! Files are letters from Black's left, and ranks are numbers from Black's side, so 7f is `c4`.
//! XBoard calls Black, who moves first, White. Pieces keep their letters from SFEN.
//! In the chess family these are the usual SAN, coordinates and FEN.
//!
//! ```
//! use shogi_core::Position;
//! use shogi_notation::xboard::{self, Coordinates, San};
//!
//! let position = Position::new();
//! let mv = "f1e2".parse::<Coordinates>()?.to_move(&position)?;
//! assert_eq!(mv.to_string(), "4i5h");
//! assert_eq!(San::from_move(&position, mv)?.to_string(), "Gfe2");
//! assert!(xboard::write_fen(&position).ends_with("/LNSGKGSNL[-] w 0 1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::moves::xboard::{Coordinates, San};
pub use crate::positions::fen::{read_fen, write_fen};
