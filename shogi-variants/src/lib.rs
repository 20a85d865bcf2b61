//! Shogi variants as data, on any board up to 26x26. The same data describes chess and xiangqi.
//!
//! Play a built-in variant through the same API as standard shogi:
//!
//! ```
//! use shogi_core::Game;
//! use shogi_variants::Variant;
//!
//! let mut game = Game::from(Variant::tori());
//! game.play("3d3c".parse()?)?;
//! let why = game.play("S*4d".parse()?).unwrap_err();
//! assert_eq!(why.to_string(), "White has no swallow in hand");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Ask what a piece does:
//!
//! ```
//! use shogi_variants::Variant;
//!
//! let tori = Variant::tori();
//! let pheasant = tori.piece("P".parse()?).unwrap();
//! assert_eq!((pheasant.names().english, pheasant.betza()), ("pheasant", "fD bF"));
//! println!("{pheasant}"); // its names, and a diagram of its moves
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Make your own, in code with a [`Definition`] or from a file:
//!
//! ```
//! use shogi_core::Rules;
//! use shogi_variants::Variant;
//!
//! let variant = Variant::from_toml(r#"
//!     name = "queen-mini"
//!     base = "mini"
//!     start = "rbsgk/4p/5/P4/KGSBR b Qq 1"
//!     drops.hand = ["Q", "R", "B", "G", "S", "P"]
//!     pieces = [{ kind = "Q", name = "queen", moves = "R B" }]
//! "#)?;
//! assert_eq!(variant.start().legal_moves().len(), 14 + 13);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Variant`] is a checked [`Definition`], compiled into tables once. Its positions are
//! [`VariantPosition`]s. An [`AnyPosition`] holds one of those or the faster 9x9
//! [`Position`](shogi_core::Position) of standard shogi, and suits a program that learns its
//! variant at run time.
//!
//! # Features
//!
//! | Feature | Gives |
//! |---|---|
//! | `serde` | Variants, and positions together with their variant. |
//! | `proptest` | The module `shogi_core::strategies`, which works in every variant. |

mod any;
mod board;
mod built_in;
mod definition;
mod description;
mod fen;
mod pattern;
mod position;
#[cfg(feature = "serde")]
mod stored;
mod tables;
mod variant;

pub use crate::any::{AnyPosition, AnyRules};
pub use crate::built_in::UnknownVariant;
pub use crate::definition::{
    CannotMate, Castling, CheckRule, Definition, Drops, Endings, ForcedPromotion,
    InvalidDefinition, PieceDefinition, Promotion, PromotionTrigger, Region, RegionalMoves, Sides,
    Stalemate,
};
pub use crate::description::PieceDescription;
pub use crate::pattern::{Gait, InvalidBetza, MovePattern, Purpose, Stride};
pub use crate::position::VariantPosition;
pub use crate::variant::Variant;
