//! The input features of mini's network, listed anew for each position from each side's perspective.
//!
//! The terms are those of the standard network's inputs, and each side has its own [`View`].

use shogi_core::Color;

use super::view::{View, face_index};
use crate::boards::mini::squares::{self, ALL};
use crate::boards::mini::{AttackMap, Cover, Force, HELD as HELD_FACES, MiniBoard, attacks};
use crate::evaluation::layout::tables;
use crate::evaluation::network::inputs::Inputs;

tables! {
    /// Always there.
    BIAS [1];
    /// By colour and turn, since Black loses a repetition.
    SIDE [2, 2];
    /// A piece on the board, by owner, face, file and rank.
    PLACE [2, 10, 5, 5];
    /// The same by owner, face, and files and ranks from the king, plus 4. The king is on the last
    /// three files, so the two highest offsets never occur.
    OFFSET [2, 10, 7, 9];
    /// A piece in hand, by owner, face, and how many like it come before it.
    HELD [2, 5, 2];
    /// The same by owner, face, and the king's rank.
    HELD_BY_KING [2, 5, 5];
    /// A square next to the king: by files and ranks from it plus 1, by attackers, by defenders,
    /// and by empty, own piece or the opponent's.
    KING_AREA [3, 3, 3, 3, 3];
    /// Any other empty square, by file, rank, attackers and defenders.
    CONTROL [5, 5, 3, 3];
    /// By turn, the attacked squares next to the king, and its safe moves.
    FLIGHTS [2, 6, 7];
    /// A kind that the opponent holds: by turn, face, and its safe checks from next to the king.
    DROP_CHECK [2, 5, 3];
    /// An attacked piece: by turn, face, defenders, whether a pawn attacks it, and whether several do.
    THREATENED [2, 10, 3, 2, 2];
    /// A piece that is not attacked, by face and defenders.
    GUARDED [10, 3];
    /// By face, and the squares that the piece can go to.
    MOBILITY [10, 10];
    /// A piece of either side that shields the king from a slider: by turn, owner and face.
    PINNED [2, 2, 10];
    /// What a piece of the opponent's can do: by turn, face, whether it can check on a square that
    /// is not defended, or next to the king with support, and whether it can safely promote.
    MENACE [2, 10, 2, 2, 2];
    /// A kind that the opponent holds: by turn, face, and whether a safe drop checks from afar,
    /// attacks a loose piece, and attacks two.
    DROP_MENACE [2, 5, 2, 2, 2];
}

/// Lists the inputs of the side to move if `turn` is 0, and of the other side if it is 1.
#[inline(always)]
pub fn list(board: &MiniBoard, map: &AttackMap, turn: usize, inputs: &mut impl Inputs) {
    let us = if turn == 0 { board.turn() } else { !board.turn() };
    let (ours, theirs) = (&map.forces[turn], &map.forces[1 - turn]);
    let side = Side { board, map, us, turn, ours, theirs, view: View::new(us, ours.king) };
    inputs.push(BIAS.start);
    inputs.push(SIDE.within([us.index(), turn]));
    side.pieces(inputs);
    side.hands(inputs);
    side.squares(inputs);
    side.threats(inputs);
    side.menaces(inputs);
}

/// One side's view of the board.
struct Side<'a> {
    board: &'a MiniBoard,
    map: &'a AttackMap,
    us: Color,
    turn: usize,
    ours: &'a Force,
    theirs: &'a Force,
    view: View,
}

impl Side<'_> {
    #[inline(always)]
    fn pieces(&self, inputs: &mut impl Inputs) {
        let Side { board, view, .. } = *self;
        for square in squares::each(board.occupied()) {
            let owner = squares::has(board.side(!self.us), square);
            let face = face_index(board.face(square));
            inputs.push(PLACE.within([owner, face, 0, 0]) + view.place(square));
            inputs.push(OFFSET.within([owner, face, 0, 0]) + view.offset(self.ours.king, square));
        }
    }

    #[inline(always)]
    fn hands(&self, inputs: &mut impl Inputs) {
        let Side { board, us, turn, ours, theirs, .. } = *self;
        let king_rank = self.view.place(ours.king) % 5;
        // Where the opponent can safely drop next to the king.
        let weak = ours.ring & theirs.with_king.once & !ours.without_king.once & !board.occupied();
        for (owner, color) in [us, !us].into_iter().enumerate() {
            for (index, face) in HELD_FACES.into_iter().enumerate() {
                let count = usize::from(board.hand(color).count(face));
                for before in 0..count {
                    inputs.push(HELD.at([owner, index, before]));
                    inputs.push(HELD_BY_KING.within([owner, index, king_rank]));
                }
                if owner == 1 && count > 0 {
                    let checks = attacks::of(us, face, ours.king, ALL) & weak;
                    inputs.push(DROP_CHECK.at([turn, index, checks.count_ones() as usize]));
                }
            }
        }
    }

    /// The squares next to the king, and the other empty ones.
    #[inline(always)]
    fn squares(&self, inputs: &mut impl Inputs) {
        let Side { board, us, turn, ours, theirs, view, .. } = *self;
        for square in squares::each(ALL & !board.occupied() & !ours.ring) {
            let (attackers, defenders) =
                (theirs.with_king.count(square), ours.with_king.count(square));
            inputs.push(CONTROL.start + 9 * view.place(square) + 3 * attackers + defenders);
        }
        for square in squares::each(ours.ring) {
            let (attackers, defenders) =
                (theirs.with_king.count(square), ours.without_king.count(square));
            let occupant =
                squares::has(board.occupied(), square) + squares::has(board.side(!us), square);
            let offset = view.offset(ours.king, square);
            inputs.push(KING_AREA.within([
                offset / 9 - 3,
                offset % 9 - 3,
                attackers,
                defenders,
                occupant,
            ]));
        }
        let attacked = ours.ring & theirs.with_king.once;
        let flights = ours.ring & !attacked & !board.side(us);
        inputs.push(FLIGHTS.at([
            turn,
            attacked.count_ones() as usize,
            flights.count_ones() as usize,
        ]));
    }

    /// The threats to each of its pieces, and that piece's mobility.
    #[inline(always)]
    fn threats(&self, inputs: &mut impl Inputs) {
        let Side { board, us, turn, ours, theirs, .. } = *self;
        for square in squares::each(board.side(us) ^ 1 << ours.king) {
            let (face, defenders) = (face_index(board.face(square)), ours.with_king.count(square));
            let [by_pawn, attacked, several] =
                [theirs.by_pawns, theirs.with_king.once, theirs.with_king.twice]
                    .map(|it| squares::has(it, square));
            let threatened = THREATENED.within([turn, face, defenders, by_pawn, several]);
            inputs.push(if attacked == 0 { GUARDED.within([face, defenders]) } else { threatened });
            let moves = (self.map.reach[square] & !board.side(us)).count_ones();
            inputs.push(MOBILITY.at([face, moves as usize]));
        }
    }

    /// What the opponent could do next.
    #[inline(always)]
    fn menaces(&self, inputs: &mut impl Inputs) {
        let Side { board, us, turn, ours, theirs, .. } = *self;
        let occupied = board.occupied();
        for square in squares::each(board.blockers(us)) {
            let owner = squares::has(board.side(!us), square);
            inputs.push(PINNED.within([turn, owner, face_index(board.face(square))]));
        }
        let free = !ours.with_king.once;
        let supported = ours.ring & !ours.without_king.once & theirs.with_king.twice;
        for from in squares::each(board.side(!us) ^ 1 << theirs.king) {
            let (face, moves) = (board.face(from), self.map.reach[from] & !board.side(!us));
            let checks = moves & attacks::of(us, face, ours.king, occupied);
            let promotes = moves & board.promotion_squares(!us, from) & (free | supported) != 0;
            let [afar, near] = [free, supported].map(|it| usize::from(checks & it != 0));
            inputs.push(MENACE.within([turn, face_index(face), afar, near, promotes.into()]));
        }
        let loose = board.side(us) & (free | board.bishops() | board.rooks()) & !(1 << ours.king);
        for (index, face) in HELD_FACES.into_iter().enumerate() {
            if board.hand(!us).count(face) > 0 {
                let checks = attacks::of(us, face, ours.king, occupied);
                let mut cover = Cover::default().and(checks);
                for target in squares::each(loose) {
                    cover = cover.and(attacks::of(us, face, target, occupied));
                }
                let [checks, once, twice] = [checks, cover.once & !checks, cover.twice]
                    .map(|it| usize::from(it & free & !occupied != 0));
                inputs.push(DROP_MENACE.within([turn, index, checks, once, twice]));
            }
        }
    }
}
