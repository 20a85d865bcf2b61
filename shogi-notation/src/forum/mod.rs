//! The `[shogivariant]` syntax of the MafiaScum forum, and its FFEN boards.
//!
//! Read the games of a post, and check one by the rules:
//!
//! ```
//! use shogi_notation::forum;
//!
//! let post = r#"Your move!
//! [shogivariant][FEN "Modernshogi"][UseDrops]
//! g7f7 c3d3 h8b2=+Bx=B a3b2x=B B*e4
//! [/shogivariant]"#;
//!
//! for document in forum::read(post) {
//!     let record = document?.to_record()?;
//!     assert_eq!(record.moves().last(), Some("B*4e".parse()?));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The syntax knows no rules of play, so a [`Document`] can replay and draw any game, even one for
//! four players on a board with holes:
//!
//! ```
//! use shogi_notation::forum::{Document, Side};
//!
//! let post = r#"[shogivariant][FEN "-K-/(gox90).(rox270)/-k-"] b3b1x=(gox) [/shogivariant]"#;
//! let board = post.parse::<Document>()?.end();
//! assert_eq!(board.to_string(), "-K-/2(gox90)/-k-");
//! assert_eq!(board.hand(Side::Green).count(), 1);
//! assert!(board.diagram().to_svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To write a game as a post, use [`Format::Forum`](crate::Format::Forum) or
//! [`Document::from_record`]; for a position, [`Document::from_position`] or [`ffen`].

mod alias;
mod board;
mod document;
mod ending;
mod error;
mod from_position;
pub(crate) mod from_record;
pub(crate) mod grammar;
mod grid;
mod japanese;
mod piece;
mod piece_set;
pub(crate) mod post;
mod replay;
mod start;
mod tag;
mod to_move;
mod to_record;
mod turn;
mod typed;
mod vocabulary;

pub use self::board::Board;
pub use self::document::{Block, Document};
pub use self::error::{Fault, ForumError};
pub use self::from_position::ffen;
pub use self::piece::{Piece, PieceRef};
pub use self::post::Documents;
pub use self::tag::Tag;
pub use self::turn::{Part, Turn};
pub use crate::diagram::side::Side;

/// Every `[shogivariant]` and `[shogivarboard]` block in `post`. The text around them is skipped,
/// and a faulty block does not hide the ones after it.
pub fn read(post: &str) -> Documents<'_> {
    Documents::new(post)
}
