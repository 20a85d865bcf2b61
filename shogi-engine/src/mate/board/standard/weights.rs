//! The weights of the initial proof and disproof numbers, written by `shogi-train fit-mate`.

use super::estimate::Weights;

#[rustfmt::skip]
pub const FITTED: Weights = Weights {
    attacker_to_move: [
        [ 122,   62], // base
        [   7,   -5], // pawn in hand
        [   5,    4], // lance in hand
        [   1,    9], // knight in hand
        [  -4,   14], // silver in hand
        [  -3,   20], // bishop in hand
        [ -10,   22], // rook in hand
        [  -8,   16], // gold in hand
        [  -6,   15], // attacking rook on the board
        [  -6,   12], // attacking bishop on the board
        [  -4,    5], // attacking piece within two steps of the king
        [  -6,    1], // square next to the king
        [   4,   -2], // guarded square next to the king
        [   8,   -6], // defender next to the king
        [  14,   -3], // flight square
        [   5,   -2], // open square two steps from the king
        [   0,   -2], // rank that the king has advanced
        [  -3,    8], // check
        [  -6,   22], // capturing check
        [   0,    0], // unused
        [   0,    0], // unused
    ],
    defender_to_move: [
        [ 111,   88], // base
        [   2,   -4], // pawn in hand
        [   5,    7], // lance in hand
        [   0,    9], // knight in hand
        [  -6,   19], // silver in hand
        [  -7,   28], // bishop in hand
        [ -13,   37], // rook in hand
        [ -12,   24], // gold in hand
        [  -6,   18], // attacking rook on the board
        [  -7,   15], // attacking bishop on the board
        [  -7,    6], // attacking piece within two steps of the king
        [  -2,   -1], // square next to the king
        [   1,    5], // guarded square next to the king
        [   2,   -2], // defender next to the king
        [  11,    0], // flight square
        [   5,   -1], // open square two steps from the king
        [   2,   -6], // rank that the king has advanced
        [  28,  -16], // capture by the king
        [  14,   -7], // capture of the checker
        [  11,   -2], // block
        [  11,  -16], // rook or bishop given away
    ],
};
