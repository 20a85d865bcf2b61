//! The reranker's inputs. Some describe the position, and the rest a move in it.
//!
//! `style` and `movement` are those of the [`linear`] model. `side` is 0 for the mover and 1 for the
//! opponent. An `occupant` is 0 for none, 1 to 10 for the mover's pieces by movement, and 11 to 20 for
//! the opponent's. A square's `contest` is [packed](crate::boards::standard::Contests::packed). Its
//! `lines` have a bit each for our bishops, our rooks and lances, and the same of the opponent's.

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Face, PackedMove, Square81, attacks};

use super::geometry::{NEAR_OFFSETS, Offsets, along_file};
use super::linear::{self, LinearInputs, Mover};
use super::reranker::RerankerInputs;
use crate::boards::standard::{Attackers, Planes, pawn_drops};
use crate::evaluation::layout::tables;
use crate::evaluation::network::inputs::squares::{Occupants, count, movement_at};

tables! {
    /// The linear model's inputs come first.
    LINEAR [linear::COUNT];

    /// By side, face, and the pieces in hand.
    HAND [2, 7, 4];
    /// By side, and the worth of its best piece that hangs.
    HANGING [2, 11];
    /// By side, the attacked squares next to its king, and those that only the king defends.
    KING_DANGER [2, 6, 4];
    /// By side, and its king's file and rank.
    KING [2, 9, 9];
    /// By whether the mover is in check, the movement of the opponent's last piece to move, and
    /// the pieces that it attacks.
    LAST_MOVE [2, 10, 3];

    /// By style, and the destination's offset from the opponent's last piece.
    REPLY [30, NEAR_OFFSETS];
    /// The same from the mover's last piece.
    FOLLOW_UP [30, NEAR_OFFSETS];
    /// By style, and whether the piece attacks the opponent's last piece, guards what that attacks,
    /// flees from it, and is itself the mover's last piece.
    EXCHANGE [30, 2, 2, 2, 2];
    /// By style, the occupant in front of the destination, and whether the destination is attacked.
    IN_FRONT [30, 21, 2];
    /// By style, and the occupant two squares in front.
    FURTHER [30, 21];
    /// By style, and the occupant behind.
    BEHIND [30, 21];
    /// By style, and the halves of the destination's contest.
    CONTEST [30, 11, 11];
    /// By style, the destination's lines, and whether it is defended.
    BLOCKING [30, 16, 2];
    /// By style, and a bit each for whether the opponent can drop a pawn in front of the destination,
    /// can push one there, attacks that square, and attacks it twice.
    PAWN_REPLY [30, 16];
    /// By style, the squares next to the enemy king that the piece attacks, those of them that are
    /// undefended or attacked already, and whether the destination is attacked.
    SIEGE [30, 4, 3, 2];
    /// By style, the attacked squares next to the own king that the piece guards, all such squares
    /// that it guards, and whether the destination is attacked.
    SHELTER [30, 3, 4, 2];
    /// By style, and the outnumbered squares of the four nearest ranks that the piece guards.
    RELIEF [30, 3];
    /// A piece that it attacks or guards: by style, occupant less 1, and each side's attackers.
    CONTACT [30, 20, 3, 3];
    /// A way out of check: by style, each side's attackers, and whether it lands next to the king.
    EVASION [30, 3, 3, 2];

    /// A capture: by style, the victim's movement, and each side's attackers.
    SACRIFICE [20, 10, 3, 3];
    /// By the victim's movement, the squares next to its king that it guards, the attacked pieces
    /// that it guards, and the pieces that it attacks.
    VICTIM [10, 4, 2, 2];
    /// By the victim's movement, and its offset from its king.
    VICTIM_PLACE [10, NEAR_OFFSETS];

    /// A move on the board, by style, and the destination's offset from the origin.
    DIRECTION [20, NEAR_OFFSETS];
    /// By movement, and the origin's offset from the opponent's last piece.
    ORIGIN_REPLY [10, NEAR_OFFSETS];
    /// By movement, and the halves of the origin's contest.
    ORIGIN_CONTEST [10, 11, 11];
    /// By movement, the origin's lines, and the first two bits of [`PAWN_REPLY`] for the origin.
    OPENING [10, 16, 4];
    /// By movement, and the occupant in front of the origin.
    ORIGIN_FRONT [10, 21];
    /// By movement, and the attacked pieces and other attacked near squares that it stops guarding.
    NEGLECT [10, 3, 3];
}

/// The order of the pieces by worth, by movement. The king comes last.
const WORTH: [usize; 10] = [1, 2, 3, 4, 6, 7, 5, 10, 8, 9];

/// Where each colour's last move ended, if that is known.
pub type Arrivals = [Option<Square81>; 2];

/// What is worked out once for all the moves of a position. Pairs are by side.
#[allow(missing_debug_implementations, reason = "it is public for the trainer alone")]
pub struct Details<'a> {
    basics: &'a LinearInputs<'a>,
    is_check: bool,
    /// The last piece to move, or else the king.
    last: [Square81; 2],
    from_last: [Offsets; 2],
    last_reach: Bitboard,
    /// The squares next to the king.
    rings: [Bitboard; 2],
    /// Each square's lines in the low half, and its bits of [`PAWN_REPLY`] in the high half.
    marks: Planes,
    outnumbered: Bitboard,
}

impl<'a> Details<'a> {
    /// The inputs for the position that `basics` has.
    #[inline(always)]
    pub fn new(basics: &'a LinearInputs<'a>, arrivals: Arrivals) -> Details<'a> {
        let LinearInputs { board, kings, with_kings: [ours, theirs], .. } = *basics;
        let (us, occupied) = (board.side_to_move(), board.occupied());
        let last =
            [arrivals[us.index()].unwrap_or(kings[0]), arrivals[(!us).index()].unwrap_or(kings[1])];
        let mut lines = [[Bitboard::EMPTY; 2]; 2];
        for (color, [diagonal, straight]) in [us, !us].into_iter().zip(&mut lines) {
            let like = |face| board.like(face) & board.side(color);
            for from in like(Face::BISHOP) | like(Face::HORSE) {
                *diagonal |= attacks::bishop(from, occupied);
            }
            for from in like(Face::ROOK) | like(Face::DRAGON) {
                *straight |= attacks::rook(from, occupied);
            }
            for from in like(Face::LANCE) {
                *straight |= attacks::lance(color, from, occupied);
            }
        }
        let [[a, b], [c, d]] = lines;
        let [e, f, g, h] = [pawn_drops(board, !us), theirs.by_pawns, theirs.once, theirs.twice]
            .map(|squares| squares.forward(!us));
        Details {
            basics,
            is_check: theirs.once.meets(board.like(Face::KING) & board.side(us)),
            last,
            from_last: [Offsets::from(last[0], us), Offsets::from(last[1], us)],
            last_reach: reach_from(basics, last[1]),
            rings: [attacks::king(kings[0]), attacks::king(kings[1])],
            marks: Planes::new([a, b, c, d, e, f, g, h]),
            outnumbered: Bitboard::far_ranks(!us, 4)
                & ((theirs.once - ours.once) | (theirs.twice - ours.twice)),
        }
    }

    #[inline(always)]
    fn visit_capture(&self, style: usize, to: Square81, note: &mut impl FnMut(usize)) {
        let LinearInputs { board, kings, ref contests, ref with_kings, .. } = *self.basics;
        let (victim, [ours, theirs]) =
            (movement_at(board, to), Attackers::unpack(contests.packed(to)));
        note(SACRIFICE.within([style, victim, ours.count, theirs.count]));
        let reach = reach_from(self.basics, to);
        let guards = reach.meets(board.side(!self.us()) & with_kings[0].once).into();
        let attacks = reach.meets(board.side(self.us())).into();
        note(VICTIM.at([victim, count(reach & self.rings[1]), guards, attacks]));
        note(VICTIM_PLACE.within([victim, Offsets::from(kings[1], self.us()).near(to)]));
    }

    #[inline(always)]
    fn visit_destination(&self, style: usize, to: Square81, note: &mut impl FnMut(usize)) {
        let (contest, [ahead, further, behind]) =
            (self.basics.contests.packed(to), along_file(to, self.us()));
        let ([ours, theirs], [lines, pawn_reply]) = (halves(contest), halves(self.marks.at(to)));
        note(REPLY.within([style, self.from_last[1].near(to)]));
        note(FOLLOW_UP.within([style, self.from_last[0].near(to)]));
        note(IN_FRONT.within([style, self.occupant(ahead), theirs.min(1)]));
        note(FURTHER.within([style, self.occupant(further)]));
        note(BEHIND.within([style, self.occupant(behind)]));
        note(CONTEST.within([style, ours, theirs]));
        note(BLOCKING.within([style, lines, ours.min(1)]));
        note(PAWN_REPLY.within([style, pawn_reply]));
        if self.is_check {
            let ([ours, theirs], is_close) =
                (Attackers::unpack(contest), self.rings[0].contains(to));
            note(EVASION.within([style, ours.count, theirs.count, is_close.into()]));
        }
    }

    #[inline(always)]
    fn visit_reach(
        &self,
        mover: &Mover,
        to: Square81,
        reach: Bitboard,
        note: &mut impl FnMut(usize),
    ) {
        let LinearInputs {
            board,
            ref contests,
            ref without_kings,
            with_kings: [ref ours, ref theirs],
            ..
        } = *self.basics;
        let Mover { style, from, .. } = *mover;
        note(EXCHANGE.within([
            style,
            reach.contains(self.last[1]).into(),
            reach.meets(self.last_reach & board.side(self.us())).into(),
            from.is_some_and(|it| self.last_reach.contains(it)).into(),
            (from == Some(self.last[0])).into(),
        ]));
        let in_danger = usize::from(contests.packed(to) >= 16);
        let (guarded, besieged) = (reach & self.rings[0], reach & self.rings[1]);
        let weak = besieged & (ours.once | !without_kings[1].once);
        note(SIEGE.at([style, count(besieged), count(weak), in_danger]));
        note(SHELTER.at([style, count(guarded & theirs.once), count(guarded), in_danger]));
        note(RELIEF.at([style, count(reach & self.outnumbered)]));
        for square in reach & board.occupied() {
            let [ours, theirs] = Attackers::unpack(contests.packed(square));
            note(CONTACT.within([style, self.occupant(square) - 1, ours.count, theirs.count]));
        }
    }

    #[inline(always)]
    fn visit_origin(
        &self,
        movement: usize,
        from: Square81,
        reach: Bitboard,
        note: &mut impl FnMut(usize),
    ) {
        let (us, own) = (self.us(), self.basics.board.side(self.us()));
        note(ORIGIN_REPLY.within([movement, self.from_last[1].near(from)]));
        let [ours, theirs] = halves(self.basics.contests.packed(from));
        note(ORIGIN_CONTEST.within([movement, ours, theirs]));
        let [lines, pawn_reply] = halves(self.marks.at(from));
        note(OPENING.within([movement, lines, pawn_reply & 3]));
        note(ORIGIN_FRONT.within([movement, self.occupant(along_file(from, us)[0])]));
        let left = (reach_from(self.basics, from) - reach) & self.basics.with_kings[1].once;
        let near = (left & Bitboard::far_ranks(!us, 4)) - own;
        note(NEGLECT.at([movement, count(left & own), count(near)]));
    }

    #[inline(always)]
    fn occupant(&self, square: Square81) -> usize {
        static OCCUPANTS: Occupants = Occupants::new(10);
        OCCUPANTS.at(self.basics.board, square, self.us())
    }

    #[inline(always)]
    fn us(&self) -> Color {
        self.basics.view.us
    }
}

impl RerankerInputs for Details<'_> {
    type Move = PackedMove;

    #[inline(always)]
    fn visit_position(&self, mut note: impl FnMut(usize)) {
        let LinearInputs { board, view, kings, ref without_kings, ref with_kings, .. } =
            *self.basics;
        for (side, color) in [self.us(), !self.us()].into_iter().enumerate() {
            for face in Face::IN_HAND {
                note(HAND.at([side, face.index(), board.hand(color).count(face).into()]));
            }
            let (own, enemy) = (&with_kings[side], &with_kings[1 - side]);
            let hanging = (enemy.once - own.once) | (enemy.by_pawns - board.like(Face::PAWN));
            let worths =
                (hanging & board.side(color)).into_iter().map(|it| WORTH[movement_at(board, it)]);
            note(HANGING.within([side, worths.max().unwrap_or(0)]));
            let attacked = self.rings[side] & enemy.once;
            note(KING_DANGER.at([
                side,
                count(attacked),
                count(attacked - without_kings[side].once),
            ]));
            let [file, rank] = view.see(kings[side]);
            note(KING.within([side, file, rank]));
        }
        let targets = count(self.last_reach & board.side(self.us()));
        note(LAST_MOVE.at([self.is_check.into(), movement_at(board, self.last[1]), targets]));
    }

    #[inline(always)]
    fn visit(&self, mv: PackedMove, mut note: impl FnMut(usize)) {
        let (mover, to) = (self.basics.visit_mover(mv, &mut note), mv.destination());
        let reach = self.basics.visit_arrival(&mover, to, &mut note);
        // These limits change nothing, but let the compiler drop the bounds checks.
        let mover = Mover { style: mover.style.min(29), movement: mover.movement.min(9), ..mover };
        self.visit_destination(mover.style, to, &mut note);
        self.visit_reach(&mover, to, reach, &mut note);
        if let Some(from) = mover.from {
            note(DIRECTION.within([mover.style, Offsets::from(from, self.us()).near(to)]));
            self.visit_origin(mover.movement, from, reach, &mut note);
            if self.basics.board.piece_at(to).is_some() {
                self.visit_capture(mover.style, to, &mut note);
            }
        }
    }
}

/// The squares that any piece on `square` attacks.
#[inline(always)]
fn reach_from(LinearInputs { board, .. }: &LinearInputs<'_>, square: Square81) -> Bitboard {
    match board.piece_at(square) {
        Some(piece) => attacks::of(piece, square, board.occupied()),
        None => Bitboard::EMPTY,
    }
}

#[inline(always)]
fn halves(byte: u8) -> [usize; 2] {
    [(byte & 15).into(), (byte >> 4).into()]
}
