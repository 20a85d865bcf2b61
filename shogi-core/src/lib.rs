//! Exact shogi rules on a fast move generator.
//!
//! List the legal moves:
//!
//! ```
//! use shogi_core::{Position, Rules};
//!
//! let position = Position::new();
//! assert_eq!(position.legal_moves().len(), 30);
//! ```
//!
//! Play, and learn why a move is illegal:
//!
//! ```
//! use shogi_core::Game;
//!
//! let mut game = Game::new();
//! game.play("7g7f".parse()?)?;
//! let why = game.play("P*5e".parse()?).unwrap_err();
//! assert_eq!(why.to_string(), "White has no pawn in hand");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Detect the end:
//!
//! ```
//! use shogi_core::{Color, Game, Outcome, Position, Reason};
//!
//! let mut game = Game::from("4k4/9/4P4/9/9/9/9/9/9 b G 1".parse::<Position>()?);
//! game.play("G*5b".parse()?)?;
//! assert_eq!(game.outcome(), Some(Outcome::win(Color::Black, Reason::Checkmate)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Text parses to an unchecked [`Setup`]. A [`Position`] is a setup that has been checked. It gives
//! its legal moves through the [`Rules`] trait, which every variant implements. A [`Game`] adds
//! history. For an engine of your own, [`raw`] has the bitboards and packed moves underneath.
//!
//! A [`TimedGame`] adds a clock. Every error has a stable `code`, and [`Localize`] shows errors and
//! outcomes in Japanese.
//!
//! # Features
//!
//! | Feature | Gives |
//! |---|---|
//! | `std` (default) | AVX2, BMI2 and POPCNT where the processor has them, chosen at run time. Without it the crate is `no_std` with `alloc`. |
//! | `serde` | Squares, pieces and moves as USI text, positions as SFEN, games as their moves, errors as their code and fields. |
//! | `proptest` | The module `strategies`. |

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

#[doc(hidden)]
pub mod backend;
mod clock;
mod color;
mod coordinates;
mod game;
mod handicap;
mod illegal;
mod language;
mod list;
mod moves;
mod outcome;
mod padding;
mod piece;
mod position;
pub mod raw;
mod repetition;
mod rules;
#[cfg(feature = "serde")]
mod serde_text;
mod setup;
mod square;
mod standard;
#[cfg(feature = "proptest")]
pub mod strategies;
mod symmetry;
mod syntax;
mod timed;

pub use crate::clock::{Clock, OutOfTime, TimeControl};
pub use crate::color::{Color, UnknownColor};
pub use crate::coordinates::Coordinates;
pub use crate::game::{CannotEnd, FalseDeclaration, Game, PointRule, Regulations, Undone};
pub use crate::handicap::{Handicap, UnknownHandicap};
pub use crate::illegal::IllegalMove;
pub use crate::language::{Glossary, Language, Localize, UnknownLanguage};
pub use crate::list::{List, ListIter, MoveList, SquareList};
pub use crate::moves::Move;
pub use crate::outcome::{Outcome, Reason};
pub use crate::piece::{Piece, PieceKind, PieceNames};
pub use crate::position::Position;
pub use crate::repetition::{RepetitionResult, RepetitionRule};
pub use crate::rules::{Leaves, Rules, StaleUndo, Undo, Unmake};
pub use crate::setup::{InvalidSetup, ParsePositionError, Setup, Strictness};
pub use crate::square::{Size, Square};
pub use crate::syntax::SyntaxError;
pub use crate::timed::TimedGame;
