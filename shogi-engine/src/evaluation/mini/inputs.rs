//! The input features of mini's network, listed anew for each position from each side's perspective.
//!
//! The terms are those of the standard network's inputs. A side sees the board as Black does,
//! mirrored if need be to put its king on files 3 to 5.

use shogi_core::{Color, PieceKind, Rules, Square};
use smallvec::SmallVec;

use crate::boards::variant::{AttackMap, Cell};
use crate::evaluation::layout::tables;
use crate::evaluation::network::inputs::Input;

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

const LAST: usize = 4;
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

pub type Inputs = SmallVec<[Input; 96]>;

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

/// The inputs of `us` in a position of mini, or `None` if it has no king.
pub fn list(map: &AttackMap<'_>, us: Color) -> Option<Inputs> {
    let (position, king) = (map.position, map.royals[us.index()]?);
    let reverses_files = king.file() < 3 || king.file() == 3 && us == Color::White;
    let see = |square: Square| {
        let [file, rank] = [square.file(), square.rank()].map(|it| usize::from(it) - 1);
        let file = if reverses_files { LAST - file } else { file };
        [file, if us == Color::White { LAST - rank } else { rank }]
    };
    let ([king_file, king_rank], turn) = (see(king), usize::from(us != position.side_to_move()));
    let cover = |cell: Cell, by: Color| {
        usize::from(cell.cover[by.index()]) + usize::from(cell.by_royal[by.index()])
    };
    let mut inputs = Inputs::new();
    let mut note = |place: usize| inputs.push(place as Input);
    note(BIAS.start);
    note(SIDE.at([us.index(), turn]));

    for square in position.size().squares() {
        let (cell, [file, rank]) = (map.cell(square, (0, 0))?, see(square));
        let (attackers, defenders) = (cover(cell, !us), cover(cell, us));
        if cell.by_royal[us.index()] {
            let occupant = cell.owner.map_or(0, |owner| 1 + usize::from(owner != us));
            let (files, ranks) = (1 + file - king_file, 1 + rank - king_rank);
            note(KING_AREA.at([files, ranks, attackers, defenders - 1, occupant]));
        } else if cell.owner.is_none() {
            note(CONTROL.at([file, rank, attackers, defenders]));
        }
        let Some(piece) = position.piece_at(square) else { continue };
        let (owner, face) = (usize::from(piece.color != us), face(piece.kind));
        note(PLACE.at([owner, face, file, rank]));
        note(OFFSET.at([owner, face, LAST + file - king_file, LAST + rank - king_rank]));
        if piece.color == us && square != king {
            let by_pawn = usize::from(cell.by_minor[(!us).index()]);
            note(match attackers {
                0 => GUARDED.at([face, defenders]),
                _ => THREATENED.at([turn, face, defenders, by_pawn, attackers - 1]),
            });
        }
    }
    for unit in map.units.iter().filter(|unit| unit.color == us) {
        note(MOBILITY.at([face(position.piece_at(unit.square)?.kind), unit.mobility as usize]));
    }

    let attacked = map.ring(us, |it| it.is_covered(!us));
    let flights = map.ring(us, |it| it.owner != Some(us)) & !attacked;
    let weak = map.ring(us, |it| it.owner.is_none() && it.cover[us.index()] == 0) & attacked;
    note(FLIGHTS.at([turn, attacked.count_ones() as usize, flights.count_ones() as usize]));
    for (owner, color) in [us, !us].into_iter().enumerate() {
        for (kind, count) in position.hand(color) {
            for before in 0..count {
                note(HELD.at([owner, face(kind), before.into()]));
                note(HELD_BY_KING.at([owner, face(kind), king_rank]));
            }
            if color != us {
                let checks = map.values.of(kind).ring_checks[color.index()] & weak;
                note(DROP_CHECK.at([turn, face(kind), checks.count_ones() as usize]));
            }
        }
    }
    Some(inputs)
}
