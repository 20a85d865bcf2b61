//! The tables of weights, and where each lies in the one array that holds them all.
//!
//! `turn` is 0 for the side to move and 1 for the other. `gait` counts the ten ways of moving.
//! `power` grades the opponent's hand, from 0 up.
//!
//! The `ANY` tables serve all the variants. `drops` is 1 in a game with drops, and `class` is a
//! piece's `Worth::class`.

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

    /// Having the move, by drops.
    ANY_TEMPO [1, 1, 2];
    /// A piece on the board by its worth: by drops and class.
    ANY_MATERIAL [1, 2, 5];
    /// A piece in hand by its worth, by class.
    ANY_HELD [1, 1, 5];
    /// Holding a kind at all, by class.
    ANY_HELD_KIND [1, 1, 5];
    /// Each square that a piece can go to, by drops and class.
    ANY_MOBILITY [1, 2, 5];
    /// By drops, class, and fifth of the board from the own back rank.
    ANY_ADVANCE [2, 5, 5];
    /// By drops, class, and fifth of the board from the nearer side.
    ANY_CENTRE [2, 5, 3];
    /// By drops, class, and steps from the own royal.
    ANY_GUARDING [2, 5, 4];
    /// By drops, class, and steps from the enemy royal.
    ANY_BESIEGING [2, 5, 4];
    /// By its worth, a piece that is loose, hanging, attacked by a minor one, or attacked and
    /// defended: by drops and turn.
    ANY_PLIGHT [2, 2, 4];
    /// By power, and the royal's fifth of the board from the back rank.
    ANY_ROYAL_ADVANCE [1, 5, 5];
    /// By power, and its fifth from the nearer side.
    ANY_ROYAL_CENTRE [1, 5, 3];
    /// By turn, power, and the safe empty squares next to it.
    ANY_ROYAL_FLIGHTS [2, 5, 4];
    /// By power, and the own pieces next to it.
    ANY_ROYAL_GUARDS [1, 5, 4];
    /// By power, and the empty squares next to it that nothing else defends.
    ANY_ROYAL_HOLES [1, 5, 5];
    /// By turn, power, and the attacked squares next to it.
    ANY_ROYAL_ATTACKED [2, 5, 5];
    /// By turn, power, and those of them that are too little defended.
    ANY_ROYAL_WEAK [2, 5, 4];
    /// By turn, and the squares next to it on which the opponent has a safe check by a drop.
    ANY_ROYAL_DROP_CHECKS [1, 2, 3];
    /// Without drops, each step from a piece to the enemy royal, by class.
    ANY_DISTANCE [1, 1, 5];
    /// Without drops, each step between the royals, for the side that has more pieces once the
    /// other has almost none.
    ANY_HUNT [1, 1, 1];
}
