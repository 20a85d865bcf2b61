//! Shogi move text, positions, game records and diagrams.
//!
//! Read any file, whatever its format and encoding, and write it in another:
//!
//! ```
//! use shogi_notation::Format;
//!
//! let file = "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n3 投了\n".as_bytes(); // or a `File`
//! for record in shogi_notation::read(file) {
//!     let psn = record?.display(Format::Psn).to_string();
//!     assert!(psn.ends_with("1. P-7f P-3d {resign} 0-1"));
//! }
//! # Ok::<(), shogi_notation::ReadError>(())
//! ```
//!
//! Play moves from text, and learn why one is refused:
//!
//! ```
//! use shogi_core::{Game, Language, Localize};
//! use shogi_notation::PlayText;
//!
//! let mut game = Game::new();
//! game.play_text("P-7f")?;
//! game.play_text("３四歩")?;
//! let why = game.play_text("P*5e").unwrap_err();
//! assert_eq!(why.to_string(), "Black has no pawn in hand");
//! assert_eq!(why.display(Language::Japanese).to_string(), "先手の持駒に歩兵がありません");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Save a game, and learn what the format could not keep:
//!
//! ```
//! use shogi_core::{Color, Game};
//! use shogi_notation::{Format, Record};
//!
//! let mut record = Record::from(&Game::new());
//! record.set_player(Color::Black, "Zoë");
//! let written = record.write(Format::Kif)?; // `written.bytes()` is the file
//! assert_eq!(written.losses()[0].to_string(), "replaced characters that Shift_JIS lacks: ë");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Records in KIF, KI2, CSA, JKF, USI, PSN and PGN | [`read`], [`Record`], [`Format`], [`Writer`], [`limits`] |
//! | Moves as text | [`read_move`], [`Notation`], [`Western`], [`Japanese`], [`Csa`], [`xboard`] |
//! | Positions as text | [`sfen`], [`xboard`] |
//! | The commands and replies of the USI protocol | [`usi`] |
//! | Pictures of a board | [`diagram`] |
//! | Forum posts | [`forum`] |
//! | Training data: packed positions, samples and network inputs | [`training`] |
//! | The names of castles and openings | [`opening`] |
//! | Searching many games | [`collection`] |
//!
//! Every move notation has the same three steps. `text.parse()` checks the syntax and needs no
//! board, `to_move(&position)` finds the one legal move or says why there is none, and `from_move`
//! writes a move as text.

pub mod collection;
pub mod diagram;
mod formats;
pub mod forum;
mod moves;
pub mod opening;
mod positions;
mod reader;
mod record;
mod text;
pub mod training;
pub mod usi;
mod writer;
pub mod xboard;

#[doc(no_inline)]
pub use jiff::civil::{Date, Time};

pub use crate::formats::{Cause, Format, Loss, Place, ReadError, UnknownFormat};
pub use crate::moves::csa::Csa;
pub use crate::moves::japanese::Japanese;
pub use crate::moves::western::{self, PlayText, Western};
pub use crate::moves::{
    Notation, ParseMoveError, ResolveError, SpellError, UnknownNotation, read_move, read_square,
    split_moves,
};
pub use crate::positions::sfen;
pub use crate::reader::{Reader, Unparsed, read};
pub use crate::record::evaluation::{Evaluation, EvaluationScore, EvaluationSource};
pub use crate::record::{EditError, Editor, Ending, Node, NodeId, NotAGame, Record};
pub use crate::text::encoding::{Encoding, UnknownEncoding};
pub use crate::text::limits;
pub use crate::writer::{WriteError, Writer, Written};
