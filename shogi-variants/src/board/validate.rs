//! Judging one given move, and naming the rule that it breaks.

use shogi_core::{IllegalMove, Move, Piece, PieceKind, Square};

use super::Turn;
use super::drops::bit_in;
use super::view::{Path, View};
use crate::tables::{Cell, Index, Mover, PromotionChoice, PromotionContext, WORD};

impl Turn<'_> {
    pub fn validate(&self, mv: Move) -> Result<(), IllegalMove> {
        if let Some(outcome) = self.sudden_outcome() {
            return Err(IllegalMove::GameOver { outcome });
        }
        let find = |square| self.tables.grid.find(square).ok_or(IllegalMove::OffBoard { square });
        let from = find(mv.origin().unwrap_or(mv.destination()))?;
        let via = mv.via().map(find).transpose()?;
        let to = find(mv.destination())?;
        if let Move::Drop { kind, .. } = mv {
            return self.validate_drop(kind, to);
        }

        let cell = self.cells.at(from);
        if cell.is_empty() {
            return Err(IllegalMove::NoPiece { from: self.square(from) });
        }
        if !cell.is(self.us) {
            return Err(IllegalMove::OpponentsPiece { from: self.square(from), owner: !self.us });
        }
        let path = Path { from, via: via.unwrap_or(from), to };
        let moves = self.moves_of(from, cell, self.us);
        match via {
            Some(_) => self.validate_legs(path, moves)?,
            None => self.validate_reach(path, moves)?,
        }
        if let Some(index) = path.landings().find(|&index| self.cells.at(index).is(self.us)) {
            return Err(IllegalMove::OwnPiece { to: self.square(index) });
        }
        let option =
            if mv.is_promotion() { PromotionChoice::PROMOTE } else { PromotionChoice::KEEP };
        let placed = self.validate_promotion(path, option)?;
        if let Some(on) = self.forbidden_lion(path).map(|index| self.square(index)) {
            return Err(match cell.is_lion() {
                true => IllegalMove::ProtectedLion { on },
                false => IllegalMove::LionCounterStrike { on },
            });
        }
        self.validate_safety(path, placed)
    }

    fn validate_reach(&self, path: Path, moves: &Mover) -> Result<(), IllegalMove> {
        let Path { from, to, .. } = path;
        if moves.leaps.iter().any(|&leap| from.wrapping_add_signed(leap) == to) {
            return Ok(());
        }
        for slide in &moves.slides {
            let mut ray = (1..=slide.range)
                .map(|distance| from.wrapping_add_signed(slide.step * isize::from(distance)))
                .take_while(|&index| self.cells.at(index) != Cell::WALL);
            if ray.clone().any(|index| index == to) {
                return match ray.find(|&index| index == to || !self.cells.at(index).is_empty()) {
                    Some(by) if by != to => Err(IllegalMove::Blocked { by: self.square(by) }),
                    _ => Ok(()),
                };
            }
        }
        Err(self.unreachable(path))
    }

    fn validate_legs(&self, path: Path, moves: &Mover) -> Result<(), IllegalMove> {
        let Path { from, via, to } = path;
        let mut legs = moves.legs.iter().filter(|leg| from.wrapping_add_signed(leg.0) == via);
        if legs.clone().next().is_none() {
            let (piece, from, via) = (self.name_on(from), self.square(from), self.square(via));
            return Err(IllegalMove::NoSecondLeg { piece, from, via });
        }
        let arrives = legs.any(|leg| via.wrapping_add_signed(leg.1) == to);
        if arrives { Ok(()) } else { Err(self.unreachable(path)) }
    }

    /// Returns the face that is up after the move.
    fn validate_promotion(&self, path: Path, option: PromotionChoice) -> Result<Cell, IllegalMove> {
        let piece = self.tables.mover(self.cells.at(path.from));
        let context = PromotionContext {
            starts_in_zone: self.tables.side(self.us).zone.contains(path.from),
            captures: self.captures_along(path),
        };
        match (option == PromotionChoice::PROMOTE, piece.choice(path.to, context).allows(option)) {
            (true, true) => Ok(piece.turned),
            (false, true) => Ok(piece.cell),
            (true, false) if piece.turned == piece.cell => {
                Err(IllegalMove::Unpromotable { piece: self.name_on(path.from) })
            }
            (true, false) => Err(IllegalMove::CannotPromote),
            (false, false) => Err(IllegalMove::MustPromote),
        }
    }

    fn validate_safety(&self, path: Path, placed: Cell) -> Result<(), IllegalMove> {
        match self.checker_after(path, placed) {
            Some(by) => Err(IllegalMove::LeavesKingInCheck { by: self.square(by) }),
            None => Ok(()),
        }
    }

    fn validate_drop(&self, kind: PieceKind, index: Index) -> Result<(), IllegalMove> {
        let (color, to) = (self.us, self.square(index));
        let name = || {
            let face = self.tables.face_of(kind);
            face.map_or_else(|| kind.to_string(), |face| face.definition.name.clone())
        };
        let drops = &self.tables.side(color).drops;
        let is_held = |piece: &&Mover| {
            drops.iter().any(|&(slot, cell)| cell == piece.cell && self.board.held(slot) > 0)
        };
        let Some(piece) = self.tables.mover_of(Piece::new(color, kind)).filter(is_held) else {
            return Err(IllegalMove::NotInHand { color, piece: name() });
        };
        if !self.cells.at(index).is_empty() {
            return Err(IllegalMove::Occupied { to });
        }
        if !piece.drop_squares.contains(index) {
            return Err(IllegalMove::DeadSquare { to });
        }
        // The errors that are worded for the pawn must not be given for another piece.
        let is_pawn = self.tables.face(piece.cell).definition.name == "pawn";
        let file = to.file();
        match piece.file_limit.filter(|_| self.full_files(piece) >> (file - 1) & 1 != 0) {
            Some(1) if is_pawn => return Err(IllegalMove::TwoPawnsOnFile { file }),
            Some(limit) => return Err(IllegalMove::FileLimit { piece: name(), file, limit }),
            None => {}
        }
        self.validate_safety(Path::direct(index, index), piece.cell)?;
        let word = index / WORD;
        match piece.no_drop_mate && self.mating_drops(piece, word, bit_in(word, index)) != 0 {
            true if is_pawn => Err(IllegalMove::PawnDropMate),
            true => Err(IllegalMove::DropMate { piece: name() }),
            false => Ok(()),
        }
    }

    fn unreachable(&self, Path { from, to, .. }: Path) -> IllegalMove {
        let (piece, from, to) = (self.name_on(from), self.square(from), self.square(to));
        IllegalMove::Unreachable { piece, from, to }
    }

    fn name_on(&self, index: Index) -> String {
        self.tables.name(self.cells.at(index))
    }

    fn square(&self, index: Index) -> Square {
        self.tables.grid.square(index)
    }
}
