//! What a book loses when it is read or written.

use std::fmt;

/// Something that a [`Book`](super::Book) does not keep of a file, or that the `.ybb` format cannot
/// hold. It displays as a warning for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The counts. Every move reads back with a count of 1.
    Counts,
    /// The expected replies.
    Replies,
    /// Scores past ±32000, and depths or move numbers past 65,535.
    ClampedNumbers,
    /// Positions that cannot be packed, such as those with a king missing.
    Positions {
        /// How many there were.
        count: usize,
    },
    /// The comments of a `.db` or `.sbk` file, and the latter's author and description.
    Comments,
    /// ShogiGUI's numbers of games and wins, its marks on moves, and its analyses.
    Statistics,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Loss::Counts => f.write_str("dropped the counts"),
            Loss::Replies => f.write_str("dropped the expected replies"),
            Loss::ClampedNumbers => f.write_str("clamped numbers that do not fit in 16 bits"),
            Loss::Comments => f.write_str("dropped the comments"),
            Loss::Statistics => f.write_str("dropped ShogiGUI's statistics, marks and analyses"),
            Loss::Positions { count } => {
                write!(f, "dropped {count} positions that cannot be packed")
            }
        }
    }
}
