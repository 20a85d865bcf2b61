//! Judging one given move, and naming the rule that it breaks.

use shogi_core::{IllegalMove, Move, Piece, PieceKind};

use super::Turn;
use super::drops::bit_in;
use super::fairy::Hindrance;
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
        if via.is_none()
            && let Some(verdict) = self.judge_castling(path)
        {
            return verdict.and(if mv.is_promotion() {
                Err(IllegalMove::CannotPromote)
            } else {
                Ok(())
            });
        }
        let effect = self.with_victim(path);
        match via {
            Some(_) => self.validate_legs(path, moves)?,
            None if effect != path => {}
            None if !moves.ways.is_empty() => self.validate_ways(path, moves)?,
            None => self.validate_reach(path, moves)?,
        }
        if let Some(index) = path.landings().find(|&index| self.cells.at(index).is(self.us)) {
            return Err(IllegalMove::OwnPiece { to: self.square(index) });
        }
        for index in path.landings() {
            if let Some(region) = self.tables.mover(cell).region.refuse(index) {
                return Err(self.outside(from, index, region));
            }
        }
        let placed = self.validate_promotion(effect, mv)?;
        if let Some(on) = self.forbidden_lion(effect).map(|index| self.square(index)) {
            return Err(match cell.is_lion() {
                true => IllegalMove::ProtectedLion { on },
                false => IllegalMove::LionCounterStrike { on },
            });
        }
        self.validate_safety(effect, placed)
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

    fn validate_ways(&self, path: Path, moves: &Mover) -> Result<(), IllegalMove> {
        let captures = !self.cells.at(path.to).is_empty();
        let verdicts = moves
            .ways
            .iter()
            .filter_map(|way| Some((way.suits(captures), self.try_way(way, path.from, path.to)?)));
        // The way that comes nearest to allowing the move gives the reason.
        let best = verdicts.min_by_key(|(suits, verdict)| (!suits, verdict.is_err()));
        let (from, to) = (self.square(path.from), self.square(path.to));
        Err(match best.ok_or_else(|| self.unreachable(path))? {
            (true, Ok(())) => return Ok(()),
            (_, Err(hindrance)) => self.hindered(path, hindrance),
            _ if self.cells.at(path.to).is(self.us) => IllegalMove::OwnPiece { to },
            _ if captures => {
                IllegalMove::CannotCapture { piece: self.name_on(path.from), from, to }
            }
            _ => IllegalMove::MustCapture { piece: self.name_on(path.from), from, to },
        })
    }

    fn hindered(&self, path: Path, hindrance: Hindrance<'_>) -> IllegalMove {
        let (piece, from, to) =
            (self.name_on(path.from), self.square(path.from), self.square(path.to));
        match hindrance {
            Hindrance::NotFrom(region) => {
                IllegalMove::NotFromRegion { piece, from, region: region.to_owned() }
            }
            Hindrance::NotTo(region) => self.outside(path.from, path.to, region),
            Hindrance::Blocked(by) => IllegalMove::Blocked { by: self.square(by) },
            Hindrance::NoScreen => IllegalMove::NoScreen { piece, from, to },
        }
    }

    fn validate_legs(&self, path: Path, moves: &Mover) -> Result<(), IllegalMove> {
        let Path { from, via, to } = path;
        let legs = moves.legs.iter().chain(moves.fairy_legs.iter().map(|it| &it.steps));
        let mut legs = legs.filter(|leg| from.wrapping_add_signed(leg.0) == via);
        if legs.clone().next().is_none() {
            let (piece, from, via) = (self.name_on(from), self.square(from), self.square(via));
            return Err(IllegalMove::NoSecondLeg { piece, from, via });
        }
        let steps = legs.find(|leg| via.wrapping_add_signed(leg.1) == to);
        let steps = steps.ok_or_else(|| self.unreachable(path))?;
        let faults = moves.fairy_legs.iter().filter(|it| it.steps == *steps).map(|it| {
            let start =
                it.from.refuse(from).map(|name| self.hindered(path, Hindrance::NotFrom(name)));
            start.or_else(|| {
                path.landings().find_map(|at| Some(self.outside(from, at, it.to.refuse(at)?)))
            })
        });
        faults.min_by_key(Option::is_some).flatten().map_or(Ok(()), Err)
    }

    /// Returns the face that is up after the move.
    fn validate_promotion(&self, path: Path, mv: Move) -> Result<Cell, IllegalMove> {
        let mover = self.tables.mover(self.cells.at(path.from));
        let context = PromotionContext {
            starts_in_zone: self.tables.side(self.us).zone.contains(path.from),
            captures: self.captures_along(path),
        };
        let allows = |option| mover.choice(path.to, context).allows(option);
        let piece = || self.name_on(path.from);
        if !mv.is_promotion() {
            return if allows(PromotionChoice::KEEP) {
                Ok(mover.cell)
            } else {
                Err(IllegalMove::MustPromote)
            };
        }
        match mv.promotion_choice() {
            _ if mover.turned == mover.cell => Err(IllegalMove::Unpromotable { piece: piece() }),
            _ if !allows(PromotionChoice::PROMOTE) => Err(IllegalMove::CannotPromote),
            None if mover.options.is_empty() => Ok(mover.turned),
            None => Err(IllegalMove::MustChoosePromotion { piece: piece() }),
            Some(_) if mover.options.is_empty() => {
                Err(IllegalMove::NoPromotionChoice { piece: piece() })
            }
            Some(kind) => {
                let option =
                    mover.options.iter().find(|&&it| self.tables.mover(it).piece.kind == kind);
                option.copied().ok_or_else(|| IllegalMove::NoSuchPromotion {
                    piece: piece(),
                    choice: self.name_of(kind),
                })
            }
        }
    }

    fn name_of(&self, kind: PieceKind) -> String {
        self.tables
            .face_of(kind)
            .map_or_else(|| kind.to_string(), |face| face.definition.name.clone())
    }

    fn validate_drop(&self, kind: PieceKind, index: Index) -> Result<(), IllegalMove> {
        let (color, to) = (self.us, self.square(index));
        let name = || self.name_of(kind);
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
        if let Some(region) = piece.region.refuse(index).or(piece.drop_region.refuse(index)) {
            return Err(IllegalMove::DropOutsideRegion {
                piece: name(),
                to,
                region: region.to_owned(),
            });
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

    fn outside(&self, from: Index, to: Index, region: &str) -> IllegalMove {
        IllegalMove::OutsideRegion {
            piece: self.name_on(from),
            to: self.square(to),
            region: region.to_owned(),
        }
    }
}

impl<V: View> Turn<'_, V> {
    pub(super) fn validate_safety(&self, path: Path, placed: Cell) -> Result<(), IllegalMove> {
        match (self.checker_after(path, placed), self.facing_after(path, placed)) {
            (Some(by), _) => Err(IllegalMove::LeavesKingInCheck { by: self.square(by) }),
            (_, Some(royal)) => Err(IllegalMove::FacingKings { file: self.square(royal).file() }),
            _ => Ok(()),
        }
    }
}
