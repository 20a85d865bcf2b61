//! The tables of weights, and where each lies in the one array that holds them all.
//!
//! `turn` is 0 for the side to move and 1 for the other. `gait` counts the ten ways of moving.
//! `power` grades the opponent's hand, from 0 to 7.

/// A table with up to three indexes.
#[derive(Clone, Copy)]
pub struct Term {
    pub name: &'static str,
    pub shape: [usize; 3],
    start: usize,
}

impl Term {
    /// The place of an entry. An index past the table counts as its last.
    #[inline(always)]
    pub fn at(self, indexes: [usize; 3]) -> usize {
        let index = |axis: usize| indexes[axis].min(self.shape[axis] - 1);
        self.start + (index(0) * self.shape[1] + index(1)) * self.shape[2] + index(2)
    }

    /// The place of an entry by its count from the table's first, for indexes known to fit.
    #[inline(always)]
    pub fn nth(self, offset: usize) -> usize {
        self.start + offset
    }

    pub const fn end(self) -> usize {
        self.start + self.shape[0] * self.shape[1] * self.shape[2]
    }
}

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident $shape:expr;)*) => {
        terms!(@place 0; $($(#[$doc])* $name $shape;)*);
        pub const TERMS: &[Term] = &[$($name),*];
    };
    (@place $start:expr; $(#[$doc:meta])* $name:ident $shape:expr; $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: Term = Term { name: stringify!($name), shape: $shape, start: $start };
        terms!(@place $name.end(); $($rest)*);
    };
    (@place $end:expr;) => {
        pub const WEIGHT_COUNT: usize = $end;
    };
}

terms! {
    /// Having the move.
    TEMPO [1, 1, 1];
    /// A piece on the board, by face.
    MATERIAL [1, 1, 14];
    /// A piece in hand, by face.
    HELD [1, 1, 7];
    /// A correction by face and by how many are held.
    HELD_COUNT [1, 7, 6];
    /// By gait, file and rank, on a board mirrored to put the own king on the higher files.
    PLACE [10, 9, 9];
    /// By gait, and files and ranks from the own king.
    NEAR_OWN_KING [10, 9, 17];
    /// By gait, and files and ranks from the enemy king.
    NEAR_ENEMY_KING [10, 9, 17];
    /// By slider, and the squares that it reaches and the opponent does not cover.
    MOBILITY [1, 5, 13];
    /// An attacked piece: by turn, by undefended, defended or attacked by a pawn, and by gait.
    THREATENED [2, 3, 10];
    /// By the number of undefended pieces other than pawns, lances and the king.
    LOOSE [1, 1, 7];
    /// By turn, and the number of pinned pieces.
    PINNED [1, 2, 3];
    /// By whether a pawn is in hand, and the files without a pawn.
    OPEN_FILES [1, 2, 6];
    /// Each covered square: in the enemy camp or in the middle, once or twice.
    SPACE [1, 2, 2];
    /// Each empty and uncovered square of the own camp, by the enemy's rook and bishop in hand.
    CAMP_HOLE [1, 2, 2];
    /// A square next to the king: by direction, by attackers and defenders up to two each, and by
    /// whether an own piece stands there.
    KING_RING [5, 9, 2];
    /// By power, and the king's safe moves.
    KING_FLIGHTS [1, 8, 6];
    /// By turn, power, and the attacked squares next to the king.
    KING_ATTACKED [2, 8, 6];
    /// By turn, power, and those of them that only the king defends.
    KING_WEAK [2, 8, 4];
    /// By power, and the attacked squares two steps from the king.
    KING_BESIEGED [1, 8, 9];
    /// By power, and the golds and silvers within two steps of the king.
    KING_GUARDS [1, 8, 5];
    /// By power, and half the empty, undefended squares within two steps of the king.
    KING_HOLES [1, 8, 8];
    /// By power, and the king's rank.
    KING_RANK [1, 8, 9];
    /// By turn, and the face with which the opponent has a safe check by a drop.
    DROP_CHECK [1, 2, 7];
}
