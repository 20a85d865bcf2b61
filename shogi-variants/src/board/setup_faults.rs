//! The faults that the pieces of a setup can have.

use shogi_core::{Color, InvalidSetup, Piece, PieceKind, Setup};

use super::{Board, Turn};
use crate::tables::{Index, Mover, PromotionChoice, PromotionContext, Tables};

/// The most pieces of one kind that a hand can count.
const HAND_LIMIT: u32 = u8::MAX as u32;

impl Board {
    pub(super) fn check_playable(
        &self,
        tables: &Tables,
        counts: &PieceCounts,
    ) -> Result<(), InvalidSetup> {
        let faces = tables.faces.iter().zip(&tables.pools);
        for (face, pool) in faces.filter(|(it, _)| tables.hand_kinds.contains(&it.definition.kind))
        {
            let count = counts.count(pool);
            if count > HAND_LIMIT {
                let piece = face.definition.name.clone();
                return Err(InvalidSetup::PastPieceLimit { piece, count, limit: HAND_LIMIT });
            }
        }
        for color in Color::ALL {
            if tables.has_one_king && self.royals[color.index()].count > 1 {
                return Err(InvalidSetup::TooManyKings { color });
            }
        }
        let color = !self.side_to_move;
        let waiting = Turn { us: color, ..Turn::new(tables, self) };
        if tables.facing_kings
            && let Some(royal) = waiting.find_royal(color, |it| waiting.faces_royal(it))
        {
            return Err(InvalidSetup::FacingKings { file: tables.grid.square(royal).file() });
        }
        match waiting.checkable_royal().and_then(|royal| waiting.attacker(royal, !color)) {
            Some(by) => Err(InvalidSetup::OpponentInCheck { color, by: tables.grid.square(by) }),
            None => Ok(()),
        }
    }

    /// Refuses the stray pieces, dead pieces and overfull files of `color` that no game leads to.
    pub(super) fn check_placement(
        &self,
        tables: &Tables,
        color: Color,
    ) -> Result<(), InvalidSetup> {
        let squares = &self.occupied[color.index()];
        let pieces = || squares.iter().map(|index| (index, tables.mover(self.cells[index])));
        for (index, piece) in pieces().filter(|(_, it)| !tables.face(it.cell).is_promotion_target) {
            if let Some(region) = piece.region.refuse(index).map(str::to_owned) {
                let (piece, square) = (tables.name(piece.cell), tables.grid.square(index));
                return Err(InvalidSetup::OutsideRegion { piece, square, region });
            }
        }
        let dead = pieces().find(|&(index, piece)| is_impossible_square(tables, piece, index));
        if let Some((index, piece)) = dead {
            let (piece, square) = (tables.name(piece.cell), tables.grid.square(index));
            return Err(InvalidSetup::DeadPiece { piece, square });
        }
        for (index, piece) in pieces() {
            let Some(limit) = piece.file_limit else { continue };
            let file = tables.grid.square(index).file();
            let on_file = tables.files[usize::from(file - 1)].iter();
            let count = on_file.filter(|&other| self.cells[other] == piece.cell).count();
            if count > limit.into() && enters_files_only_by_drops(tables, piece) {
                let piece = tables.name(piece.cell);
                return Err(InvalidSetup::CrowdedFile { color, piece, file, limit });
            }
        }
        Ok(())
    }
}

/// Whether `index` is a dead square for `piece` that no move, drop or promotion can bring it to.
fn is_impossible_square(tables: &Tables, piece: &Mover, index: Index) -> bool {
    // If a capture may leave the piece unpromoted then so may a quiet move, so only quiet moves
    // need testing.
    let may_keep = |starts_in_zone| {
        piece
            .choice(index, PromotionContext { starts_in_zone, captures: false })
            .allows(PromotionChoice::KEEP)
    };
    let is_droppable = tables.side(piece.piece.color).drops.iter().any(|drop| drop.1 == piece.cell);
    let can_arrive = may_keep(false)
        || may_keep(true)
        || (is_droppable && piece.drop_squares.contains(index))
        || tables.face(piece.cell).is_promotion_target
        || castles(tables, piece);
    piece.dead_squares.contains(index) && !can_arrive
}

fn enters_files_only_by_drops(tables: &Tables, piece: &Mover) -> bool {
    let face = tables.face(piece.cell);
    face.repertoire().flat_map(|it| it.pattern.rays()).all(|(ray, _)| ray.offset.0 == 0)
        && !castles(tables, piece)
        && !face.is_promotion_target
        && !tables.borrowed_moves
}

fn castles(tables: &Tables, piece: &Mover) -> bool {
    tables.castles.iter().any(|it| [it.king.cell, it.rook.cell].contains(&piece.cell))
}

/// How many pieces of each kind there are on the board and in the hands.
pub struct PieceCounts([u32; 256]);

impl PieceCounts {
    pub fn of(setup: &Setup) -> PieceCounts {
        let on_board = setup.pieces().map(|(_, Piece { kind, .. })| (kind, 1));
        let held = Color::ALL.into_iter().flat_map(|color| setup.hand(color));
        let mut counts = [0; 256];
        for (kind, count) in on_board.chain(held) {
            counts[kind.index()] += u32::from(count);
        }
        PieceCounts(counts)
    }

    fn count(&self, pool: &[PieceKind]) -> u32 {
        pool.iter().map(|kind| self.0[kind.index()]).sum()
    }

    /// Refuses more pieces of a kind than the start position has. A kind that the start lacks has
    /// no limit.
    pub fn check_against_set(&self, tables: &Tables) -> Result<(), InvalidSetup> {
        let Some(set) = tables.set.as_ref().map(PieceCounts::of) else { return Ok(()) };
        for (face, pool) in tables.faces.iter().zip(&tables.pools) {
            let (count, in_set) = (self.count(pool), set.count(pool));
            if count > in_set && in_set > 0 {
                let piece = face.definition.name.clone();
                return Err(InvalidSetup::TooManyPieces { piece, count, in_set });
            }
        }
        Ok(())
    }
}
