//! Training data for standard shogi, as YaneuraOu, Apery, cshogi and dlshogi write it.
//!
//! Turn a game record into samples, and read them back as a network's inputs and targets:
//!
//! ```
//! use shogi_core::Rules;
//! use shogi_notation::training::{Format, Planes, PolicyLabel, Reader, Writer};
//!
//! let record = "PI\n+\n+7776FU\n'** 30\n-3334FU\n'** 25\n%TORYO\n".parse()?;
//! let mut writer = Writer::new(Vec::new(), Format::Hcpe); // or a `BufWriter<File>`
//! writer.write_record(&record)?;
//! let file = writer.into_inner();
//!
//! let mut input = vec![0.0; Planes::Basic.value_count()];
//! let mut targets = Vec::new();
//! for sample in Reader::new(&file[..], Format::Hcpe).samples() {
//!     let sample = sample?;
//!     Planes::Basic.write(&sample.position, &mut input)?;
//!     let mover = sample.position.side_to_move();
//!     let label = sample.choice.mv().and_then(|mv| PolicyLabel::from_move(mv, mover));
//!     targets.push((label.unwrap().index(), sample.score, sample.result()));
//! }
//! assert_eq!(targets, [(59, 30, -1), (59, -25, 1)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Files of samples or games | [`Reader`], [`Writer`], [`Format`], [`Sample`], [`ScoredGame`] |
//! | A position in 32 bytes | [`PackedSfen`], [`Hcp`] |
//! | A move in 16 bits | [`MoveCode`] |
//! | dlshogi's network | [`Planes`], [`PolicyLabel`] |

mod endings;
mod error;
mod format;
mod game;
mod japanese;
mod loss;
mod read;
mod records;
mod sample;
mod write;

pub use self::error::{Cause, ReadError, WriteError};
pub use self::format::{Format, UnknownFormat};
pub use self::game::{Ply, ScoredGame};
pub use self::loss::Loss;
pub use self::read::Reader;
pub use self::sample::{Candidate, Sample};
pub use self::write::Writer;
pub use crate::moves::packed::{Choice, MoveCode, PolicyLabel};
pub use crate::positions::packed::{Hcp, PackError, PackedSfen, Planes, UnpackError, WrongLength};

/// The most moves in one game of HCPE3 or `.pack`.
pub const MAX_MOVES: usize = 65_535;

/// The most candidates for one move of HCPE3. No position has more legal moves.
pub const MAX_CANDIDATES: usize = 593;

/// YaneuraOu's score for a mate on the board. A mate in `n` plies scores `n` less.
const MATE: i16 = 32_000;
