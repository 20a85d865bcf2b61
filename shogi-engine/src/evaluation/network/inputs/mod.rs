//! The network's input features, listed once from each side's perspective.
//!
//! A side sees the board as Black does, mirrored if need be to put its king on files 5 to 9.
//! `owner` is 0 for its own pieces and 1 for the opponent's, and `turn` is 0 if it is to move.
//! `movement` counts the ten ways of moving. Attackers and defenders are counted up to two.
//!
//! The inputs for [`pieces`] change little with a move, so their sum is kept up to date. Those for
//! [`threats`] are found anew for each position. They tell a small network what a large one would
//! need billions of positions to work out. A table is worth adding only if it gains more than the
//! search loses in speed.

pub mod pieces;
mod sink;
pub mod squares;
pub mod threats;

pub use self::sink::{GroupCache, Inputs, Sum};
use crate::evaluation::layout::tables;

/// The index of an input feature.
pub type Input = u16;

tables! {
    /// Always there.
    BIAS [1];
    /// A piece on the board, by owner, face, file and rank.
    PLACE [2, 14, 9, 9];
    /// The same by owner, movement, and files and ranks from the king, plus 8.
    OFFSET [2, 10, 13, 17];
    /// A piece in hand, by owner, face, and how many like it come before it.
    HELD [2, 7, 18];
    /// The same by owner, face, and the king's rank.
    HELD_BY_KING [2, 7, 9];

    /// A square next to the king, or an attacked one two steps away: by files and ranks from the
    /// king plus 2, by attackers, by defenders, and by empty, own piece or the opponent's.
    KING_AREA [5, 5, 3, 3, 3];
    /// By turn, the attacked squares next to the king, and its safe moves.
    FLIGHTS [2, 6, 7];
    /// By turn, the attacked squares that only the king defends, and the power of the enemy's hand.
    WEAK [2, 5, 8];
    /// A kind that the opponent can drop with a safe check: by turn, face, and further such squares.
    DROP_CHECK [2, 7, 3];
    /// By the opponent's pawns in hand, and whether they can be dropped on the file inside the
    /// king's, on the king's, and on the one outside.
    PAWN_DROPS [4, 2, 2, 2];
    /// An attacked piece: by turn, face, defenders, whether the cheapest attacker is a pawn, a
    /// minor piece or more, and whether there are several.
    THREATENED [2, 14, 3, 3, 2];
    /// An undefended piece other than a pawn or a lance, by movement less 2, file and rank.
    LOOSE [8, 9, 9];
    /// A pinned piece, by turn and movement.
    PINNED [2, 10];
    /// A bishop, rook, horse or dragon: by turn, by which, by whether it can safely enter the enemy
    /// camp, by whether it can safely check, and by its safe moves.
    MAJOR [2, 4, 2, 2, 14];
    /// By the pawns in hand, and the files without a pawn.
    OPEN_FILES [3, 6];
    /// By the enemy camp or the middle ranks, and the squares covered there.
    SPACE [2, 24];
    /// By the opponent's rooks and bishops in hand, and the empty, uncovered squares of the camp.
    HOLES [2, 2, 12];

    /// An attacked square of the five nearest ranks: by file, by rank less 4, by whether several
    /// pieces attack it plus 2 if a pawn does, by defenders, and by empty, own pawn, other own piece,
    /// the opponent's pawn or its other piece. A file of version 1 ends before this table.
    CONTESTED [9, 5, 4, 3, 5];
    /// A piece in front of which the opponent can put a pawn: by a drop or a push, by turn, by
    /// movement, and by the attackers and defenders of that square.
    PAWN_ATTACK [2, 2, 10, 3, 3];
    /// The same by a drop or a push, and the square's file, rank, attackers and defenders.
    PAWN_ATTACK_AT [2, 9, 8, 3, 3];
    /// The opponent can safely attack a piece worth having: by turn; by a knight's move, a silver's
    /// move, a knight drop or a silver drop; and by whether it attacks two at once.
    FORK [2, 4, 2];
    /// The opponent can safely promote a pawn: by turn, by a push now or after a drop, and by
    /// further such squares.
    TOKIN [2, 2, 3];
}

/// The way of moving of each face, by its index.
pub const MOVEMENTS: [usize; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9, 0, 0];
