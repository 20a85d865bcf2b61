//! Western move text: `P-7f`, `Bx2b+`, `P*5e`, `G4i-5h`.
//!
//! Text parses without a board, and a position then says which move it means:
//!
//! ```
//! use shogi_core::Position;
//! use shogi_notation::western::{Style, Western};
//!
//! let position = Position::new();
//! let mv = "G45h".parse::<Western>()?.to_move(&position)?;
//! assert_eq!(mv.to_string(), "4i5h");
//! assert_eq!(Western::from_move(&position, mv, Style::Hodges)?.to_string(), "G4i-5h");
//!
//! let why = "G-5h".parse::<Western>()?.to_move(&position).unwrap_err();
//! assert_eq!(why.to_string(), "more than one move fits: G4i-5h, G6i-5h");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod conditions;
mod loose;
mod resolve;
mod write;

use std::fmt;
use std::str::FromStr;

use self::conditions::Unreadable;
pub(crate) use self::loose::Typed;
pub use self::write::Style;
pub use super::play::{PlayError, PlayText};
use crate::moves::ParseMoveError;
pub use crate::moves::ResolveError;
use crate::text::typed;

/// A move in Western notation, in any style and any variant.
///
/// A move is the piece, its origin if needed, `-` (moves), `x` (captures) or `*` (drops), the
/// destination, and `+` (promotes) or `=` (declines).
///
/// | Form | Examples |
/// |---|---|
/// | Hodges | `P-7f`, `Px2d`, `P*5e`, `G4i-5h`, `+R-2c`, `Bx2b+`, `S-2c=` |
/// | Ranks as digits | `P-76`, `P76`, `P'55`, `G49-58` |
/// | No mark, or only the origin's file or rank | `P7f`, `G45h`, `Gi5h` |
/// | Captures the piece that has just moved | `xP`, `Px`, `xS6`, `Gcx`, `x+B`, `Sx=` |
/// | Other names for `+R`, `+B`, `+P` | `D-2c`, `Hx5e`, `T-4b` |
/// | Variants | `Sw*5d`, `Q-10h`, `Lnx9e-9f`, igui `Lnx!9e`, a pass `Ln-8g-8f` or `pass` |
/// | A choice of promotions | `P-5a=Q`, with the piece's letter in SFEN |
///
/// It displays as it was written, in ASCII and without any `!` or `?` that followed.
// It keeps the text, because how the text splits into parts depends on the variant: `Ph-5g` is a
// phoenix in chu and a pawn from rank h in shogi, and `G12b` goes to 12b in one and to 2b in the
// other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Western(String);

impl FromStr for Western {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Western, ParseMoveError> {
        let rest = text.trim_start_matches(typed::is_blank);
        let plain = typed::plain(rest.trim_end_matches(typed::is_blank));
        let bare = plain.trim_end_matches(['!', '?', '#']);
        match conditions::check(bare) {
            Ok(()) => Ok(Western(bare.to_owned())),
            Err(Unreadable { offset, expected }) => {
                let offset = text.len() - rest.len() + typed::offset_of(rest, offset);
                Err(ParseMoveError::at(text, offset, expected))
            }
        }
    }
}

impl fmt::Display for Western {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
