//! The tables of weights that all the variants share.
//!
//! `turn` is 0 for the side to move and 1 for the other. `power` grades the opponent's hand, from 0
//! up. `drops` is 1 in a game with drops, and `class` is a piece's `PieceValue::class`.

use crate::evaluation::layout::tables;

tables! {
    /// Having the move, by drops.
    TEMPO [2];
    /// A piece on the board by its value: by drops and class.
    MATERIAL [2, 5];
    /// A piece in hand by its value, by class.
    HELD [5];
    /// Holding a kind at all, by class.
    HELD_KIND [5];
    /// Each square that a piece can go to, by drops and class.
    MOBILITY [2, 5];
    /// By drops, class, and fifth of the board from the own back rank.
    ADVANCE [2, 5, 5];
    /// By drops, class, and fifth of the board from the nearer side.
    CENTRE [2, 5, 3];
    /// By drops, class, and steps from the own royal.
    GUARDING [2, 5, 4];
    /// By drops, class, and steps from the enemy royal.
    BESIEGING [2, 5, 4];
    /// By its value, a piece that is loose, hanging, attacked by a minor one, or attacked and
    /// defended: by drops and turn.
    PLIGHT [2, 2, 4];
    /// By power, and the royal's fifth of the board from the back rank.
    ROYAL_ADVANCE [5, 5];
    /// By power, and its fifth from the nearer side.
    ROYAL_CENTRE [5, 3];
    /// By turn, power, and the safe empty squares next to it.
    ROYAL_FLIGHTS [2, 5, 4];
    /// By power, and the own pieces next to it.
    ROYAL_GUARDS [5, 4];
    /// By power, and the empty squares next to it that nothing else defends.
    ROYAL_HOLES [5, 5];
    /// By turn, power, and the attacked squares next to it.
    ROYAL_ATTACKED [2, 5, 5];
    /// By turn, power, and those of them that are too little defended.
    ROYAL_WEAK [2, 5, 4];
    /// By turn, and the squares next to it on which the opponent has a safe check by a drop.
    ROYAL_DROP_CHECKS [2, 3];
    /// Without drops, each step from a piece to the enemy royal, by class.
    DISTANCE [5];
    /// Without drops, each step between the royals, for the side that has more pieces once the
    /// other has almost none.
    HUNT [1];
}
