//! The names of castles (囲い) and openings (戦法), in Japanese and English.
//!
//! ```
//! use shogi_core::Color;
//! use shogi_notation::{Record, opening};
//!
//! let record: Record = "startpos moves 7g7f 8c8d 2h6h 8d8e 8h7g 7a6b 5i4h 5a4b \
//!                       4h3h 4b3b 3h2h 6a5b 3i3h 1c1d 6i5h".parse()?;
//! let names = opening::classify(&record);
//!
//! let castle = names.castles(Color::Black)[0];
//! assert_eq!((castle.name.japanese(), castle.ply), ("本美濃", 15));
//! assert_eq!(names.openings(Color::Black)[0].name.english(), "Fourth-File Rook");
//! assert_eq!(names.header().unwrap().japanese(), "四間飛車");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The names are data. [`Catalogue::extended`] adds your own. Only standard shogi has names, with
//! or without a handicap.

mod catalogue;
mod classification;
mod definition;
mod detector;
mod error;
mod name;
mod pattern;
mod recognise;
mod shape;
mod triggers;

pub use self::catalogue::Catalogue;
pub use self::classification::{Appearance, Classification};
pub(crate) use self::detector::Detector;
pub use self::error::{CatalogueError, ParsePatternError};
pub use self::name::{Kind, Name};
pub use self::pattern::Pattern;
pub(crate) use self::shape::Shape;
use crate::record::Record;

/// Names the castles and openings in the main line of `record`, from the built-in catalogue.
///
/// To name a position alone, pass `&Record::new(position)`.
pub fn classify(record: &Record) -> Classification<'static> {
    Catalogue::built_in().classify(record)
}
