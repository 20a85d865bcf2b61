//! What a format of training data could not keep.

use std::fmt;

/// Something in a game that is not in what was written. It displays as a warning for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Loss {
    /// The game has no result, and was written as a draw.
    NoResult,
    /// A move has no score, and was written with 0.
    NoScore,
    /// A score was outside the format's range.
    ClampedScore,
    /// A last ply that cannot be played, such as a foul.
    UnplayablePly,
    /// A record's variations.
    Variations,
    /// A record's headers, times, bookmarks, and the text of its comments.
    Notes,
    /// The reason for the result.
    Reason,
    /// The move numbers.
    MoveNumber,
    /// The candidate moves with their visits.
    Candidates,
    /// Which side another engine played.
    Opponent,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Loss::NoResult => "wrote a draw for a game with no result",
            Loss::NoScore => "wrote a score of 0 for moves that have none",
            Loss::ClampedScore => "clamped scores to ±32000",
            Loss::UnplayablePly => "dropped a last move that cannot be played",
            Loss::Variations => "dropped the variations",
            Loss::Notes => "dropped the headers, times and comments, apart from scores",
            Loss::Reason => "dropped the reason for the result",
            Loss::MoveNumber => "dropped the move numbers",
            Loss::Candidates => "dropped the candidate moves and their visits",
            Loss::Opponent => "dropped which side another engine played",
        })
    }
}
