//! The input features of mini's network, listed anew for each position from each side's perspective.
//!
//! The terms are those of the standard network's inputs. A side sees the board as Black does,
//! mirrored if need be to put its king on files 3 to 5.

use shogi_core::{Color, PieceKind, Rules, Square};

use crate::boards::variant::{AttackMap, Cell, PlacedPiece, RING};
use crate::evaluation::layout::tables;
use crate::evaluation::network::inputs::Inputs;

tables! {
    /// Always there.
    BIAS [1];
    /// By colour and turn, since Black loses a repetition.
    SIDE [2, 2];
    /// A piece on the board, by owner, face, file and rank.
    PLACE [2, 10, 5, 5];
    /// The same by owner, face, and files and ranks from the king, plus 4.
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
}

/// The last file and rank, from 0.
const LAST: usize = 4;
/// A set has two of each kind. More in one hand, as in a problem, do not count.
const MOST_HELD: u8 = 2;
/// The kinds that can be held come first.
const FACES: [PieceKind; 10] = [
    PieceKind::PAWN,
    PieceKind::SILVER,
    PieceKind::GOLD,
    PieceKind::BISHOP,
    PieceKind::ROOK,
    PieceKind::TOKIN,
    PieceKind::PROMOTED_SILVER,
    PieceKind::HORSE,
    PieceKind::DRAGON,
    PieceKind::KING,
];

#[inline]
fn face(kind: PieceKind) -> usize {
    const BY_KIND: [u8; 256] = {
        let (mut faces, mut face) = ([0; 256], 0);
        while face < FACES.len() {
            faces[FACES[face].index()] = face as u8;
            face += 1;
        }
        faces
    };
    BY_KIND[kind.index()].into()
}

/// The inputs of the side to move in a position of mini, and those of the other side. It is `None`
/// if a side has no king.
#[inline(always)]
pub fn list<I: Inputs>(map: &AttackMap<'_>, empty: impl Fn() -> I) -> Option<[I; 2]> {
    let (position, us) = (map.position, map.position.side_to_move());
    let mut sides = [Side::new(map, us, empty())?, Side::new(map, !us, empty())?];
    for color in Color::ALL {
        let king = map.royals[color.index()]?;
        for side in &mut sides {
            side.place(king, color, face(PieceKind::KING));
        }
        for (kind, count) in position.hand(color) {
            for side in &mut sides {
                side.hold(color, kind, count);
            }
        }
    }
    for unit in &map.units {
        let face = face(position.piece_at(unit.square)?.kind);
        for side in &mut sides {
            side.place(unit.square, unit.color, face);
        }
        sides[usize::from(unit.color != us)].assess(unit, face);
    }
    let [ours, theirs] = sides;
    Some([ours.inputs, theirs.inputs])
}

/// One side's view of the board, and the inputs that it has so far.
struct Side<'a, 'b, I> {
    map: &'a AttackMap<'b>,
    us: Color,
    turn: usize,
    reverses_files: bool,
    /// The file and rank of its king, as it sees them.
    king: [usize; 2],
    /// The neighbours of its king on which the opponent can safely drop, as [`AttackMap::ring`] has them.
    weak: u8,
    inputs: I,
}

impl<'a, 'b, I: Inputs> Side<'a, 'b, I> {
    #[inline(always)]
    fn new(map: &'a AttackMap<'b>, us: Color, inputs: I) -> Option<Self> {
        let king = map.royals[us.index()]?;
        let mut side = Side {
            map,
            us,
            turn: usize::from(us != map.position.side_to_move()),
            reverses_files: king.file() < 3 || king.file() == 3 && us == Color::White,
            king: [0; 2],
            weak: 0,
            inputs,
        };
        side.king = side.see(coordinates(king));
        side.inputs.push(BIAS.start);
        side.inputs.push(SIDE.within([us.index(), side.turn]));
        side.survey(coordinates(king));
        Some(side)
    }

    #[inline(always)]
    fn see(&self, [file, rank]: [usize; 2]) -> [usize; 2] {
        let file = if self.reverses_files { LAST - file } else { file };
        [file, if self.us == Color::White { LAST - rank } else { rank }]
    }

    /// The attackers and the defenders of a cell, kings included.
    #[inline(always)]
    fn contest(&self, cell: Cell) -> [usize; 2] {
        [!self.us, self.us]
            .map(|by| usize::from(cell.cover[by.index()]) + usize::from(cell.by_royal[by.index()]))
    }

    /// Adds the inputs of the squares next to the `king`, and of the other empty ones.
    #[inline(always)]
    fn survey(&mut self, king: [usize; 2]) {
        for (rank, row) in self.map.cells().as_chunks::<5>().0.iter().enumerate() {
            for (file, &cell) in row.iter().enumerate() {
                let ([attackers, defenders], [file, rank]) =
                    (self.contest(cell), self.see([file, rank]));
                let control = CONTROL.at([file, rank, attackers, defenders]);
                self.inputs
                    .push_if(cell.owner.is_none() & !cell.by_royal[self.us.index()], control);
            }
        }
        let (mut attacked, mut flights) = (0, 0);
        for (place, (files, ranks)) in RING.into_iter().enumerate() {
            let [file, rank] = [
                king[0].wrapping_add_signed(files as isize),
                king[1].wrapping_add_signed(ranks as isize),
            ];
            if file > LAST || rank > LAST {
                continue;
            }
            let cell = self.map.cells()[5 * rank + file];
            let ([attackers, defenders], [file, rank]) =
                (self.contest(cell), self.see([file, rank]));
            let occupant = cell.owner.map_or(0, |owner| 1 + usize::from(owner != self.us));
            let (files, ranks) = (1 + file - self.king[0], 1 + rank - self.king[1]);
            self.inputs.push(KING_AREA.at([files, ranks, attackers, defenders - 1, occupant]));
            attacked += usize::from(attackers > 0);
            flights += usize::from((attackers == 0) & (occupant != 1));
            self.weak |= u8::from((attackers > 0) & (defenders == 1) & (occupant == 0)) << place;
        }
        self.inputs.push(FLIGHTS.at([self.turn, attacked, flights]));
    }

    #[inline(always)]
    fn place(&mut self, square: Square, color: Color, face: usize) {
        let (owner, [file, rank]) = (usize::from(color != self.us), self.see(coordinates(square)));
        let (files, ranks) = (LAST + file - self.king[0], LAST + rank - self.king[1]);
        self.inputs.push(PLACE.within([owner, face, file, rank]));
        self.inputs.push(OFFSET.within([owner, face, files, ranks]));
    }

    #[inline(always)]
    fn hold(&mut self, color: Color, kind: PieceKind, count: u8) {
        let (owner, face) = (usize::from(color != self.us), face(kind));
        for before in 0..count.min(MOST_HELD) {
            self.inputs.push(HELD.at([owner, face, before.into()]));
            self.inputs.push(HELD_BY_KING.at([owner, face, self.king[1]]));
        }
        let checks = self.map.values.of(kind).ring_checks[color.index()] & self.weak;
        self.inputs
            .push_if(owner == 1, DROP_CHECK.at([self.turn, face, checks.count_ones() as usize]));
    }

    /// Adds the threats to one of its own pieces, and that piece's mobility.
    #[inline(always)]
    fn assess(&mut self, unit: &PlacedPiece<'_>, face: usize) {
        let [file, rank] = coordinates(unit.square);
        let cell = self.map.cells()[5 * rank + file];
        let ([attackers, defenders], by_pawn) =
            (self.contest(cell), cell.by_minor[(!self.us).index()]);
        self.inputs.push(match attackers {
            0 => GUARDED.at([face, defenders]),
            _ => THREATENED.at([self.turn, face, defenders, by_pawn.into(), attackers - 1]),
        });
        self.inputs.push(MOBILITY.at([face, unit.mobility as usize]));
    }
}

/// The file and rank of `square`, from 0.
#[inline(always)]
fn coordinates(square: Square) -> [usize; 2] {
    [usize::from(square.file()) - 1, usize::from(square.rank()) - 1]
}
