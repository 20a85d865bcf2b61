//! Making the tables from a definition.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use shogi_core::{Color, Coordinates, PieceKind};

use super::{Area, Cell, Face, Grid, Mover, Side, Tables, slot};
use crate::definition::reachable;
use crate::pattern::{DIRECTIONS, Offset, Ray};
use crate::{CheckRule, Definition, InvalidDefinition, Region};

impl Tables {
    /// Compiles a definition that has been checked.
    pub fn compile(rules: &Definition) -> Result<Tables, InvalidDefinition> {
        let faces = rules.pieces.iter().map(|piece| Face::compile(rules, piece));
        let faces: Box<[Face]> = faces.collect::<Result<_, _>>()?;
        let plain = faces.iter().filter(|face| !face.is_fairy);
        let jumps: BTreeSet<Offset> = plain.flat_map(|it| &it.pattern.jumps).copied().collect();
        let jumps = Vec::from_iter(jumps);
        let wall = rays(&faces).map(|(ray, _)| ray.length()).max();
        let grid = Grid::new(rules.start.size(), wall.unwrap_or(1).into());
        let areas =
            rules.regions.iter().map(|(name, region)| (&**name, areas(&grid, name, region)));
        let compiler =
            Compiler { rules, faces: &faces, jumps: &jumps, grid: &grid, areas: areas.collect() };

        let movers =
            faces.iter().flat_map(|face| Color::ALL.map(|color| compiler.mover(face, color)));
        let movers: Box<[Mover]> = movers.collect();
        let sides = Color::ALL.map(|color| compiler.side(color, &movers));
        let file = |file| grid.select(|index| grid.square(index).file() == file);
        let mut places = [None; 256];
        for (face, place) in faces.iter().zip(0..) {
            places[face.definition.kind.index()] = Some(place);
        }
        let endings = rules.endings;
        let has_clock = rules.move_count.is_some() || rules.coordinates != Coordinates::Shogi;
        let has_marks =
            has_clock || rules.castling.is_some() || rules.pieces.iter().any(|it| it.en_passant);
        Ok(Tables {
            kinds: rules.pieces.iter().map(|piece| piece.kind).collect(),
            hand_kinds: rules.drops.hand.clone().into(),
            files: (1..=grid.size.files()).map(file).collect(),
            castles: compiler.castles()?,
            pools: compiler.pools(),
            endings,
            stalemate: rules.stalemate,
            move_count: rules.move_count,
            insufficient_material: rules.insufficient_material,
            shatranj_bare_king: rules.shatranj_bare_king,
            facing_kings: rules.facing_kings,
            borrowed_moves: rules.borrowed_moves,
            lion_trading: rules.lion_trading,
            has_clock,
            has_marks,
            is_fairy: has_marks
                || rules.facing_kings
                || faces
                    .iter()
                    .any(|it| it.is_fairy || !it.definition.promotion_choices.is_empty()),
            is_symmetric: compiler.is_symmetric(),
            has_immediate_endings: endings.check == CheckRule::Wins
                || endings.try_rule
                || endings.bare_king
                || rules.shatranj_bare_king
                || sides.iter().any(|side| side.needs_royal),
            has_one_king: compiler.has_one_king(),
            set: (!rules.any_material).then(|| rules.start.clone()),
            sides,
            movers,
            places,
            faces,
            grid,
        })
    }
}

/// Every move of one leg that any of `faces` has, with its range.
fn rays(faces: &[Face]) -> impl Iterator<Item = (Ray, u8)> {
    faces.iter().flat_map(Face::repertoire).flat_map(|moves| moves.pattern.rays())
}

fn areas(grid: &Grid, name: &str, region: &Region) -> [Arc<Area>; 2] {
    Color::ALL.map(|color| {
        let squares = grid.select(|index| region.contains(grid.size, color, grid.square(index)));
        Arc::new(Area { name: name.to_owned(), squares })
    })
}

/// What the rest of the tables are made from.
pub struct Compiler<'a> {
    pub rules: &'a Definition,
    pub faces: &'a [Face],
    /// The jumps of the pieces that are not fairy pieces.
    pub jumps: &'a [Offset],
    pub grid: &'a Grid,
    /// By the name of the region, and then by colour.
    pub areas: BTreeMap<&'a str, [Arc<Area>; 2]>,
}

impl Compiler<'_> {
    pub(super) fn cell(&self, color: Color, kind: PieceKind) -> Cell {
        let place = self.faces.iter().position(|face| face.definition.kind == kind);
        let place = place.expect("a checked definition names only its own pieces");
        let (face, cell) = (&self.faces[place], Cell::piece(color, place));
        let cell = if face.definition.royal { cell.royal() } else { cell };
        if self.rules.lion_trading && face.pattern.is_lion() { cell.lion() } else { cell }
    }

    fn side(&self, color: Color, movers: &[Mover]) -> Side {
        let Compiler { rules, faces, jumps, grid, .. } = *self;
        let longest = |direction| movers.iter().map(|mover| mover.ranges[direction]).max();
        let mut drops = Vec::new();
        for (place, &held) in rules.drops.hand.iter().enumerate() {
            let turned =
                rules.piece(held).and_then(|it| it.promotes_to).filter(|_| rules.drops.either_face);
            let turned = turned.filter(|&face| rules.held_as(face) == Some(held));
            let kinds = [held].into_iter().chain(turned);
            drops.extend(kinds.map(|kind| (slot(color, place), self.cell(color, kind))));
        }
        // Under a check rule, the last royal piece can be captured only by a move in two legs that
        // takes two royal pieces at once.
        let has_legs = faces.iter().any(Face::has_legs);
        let can_lose_royal =
            rules.endings.check == CheckRule::MayIgnore || (!self.has_one_king() && has_legs);
        let probes = self.probes(movers.iter().filter(|it| it.piece.color == color));
        Side {
            steps: DIRECTIONS.map(|direction| grid.shift(color, direction)),
            longest: std::array::from_fn(|direction: usize| longest(direction).unwrap_or(0)),
            jumps: jumps.iter().map(|&jump| grid.shift(color, jump)).collect(),
            has_hoppers: probes.iter().flatten().any(|probe| probe.track.hops),
            probes,
            lines: grid.offsets(color, rays(faces).flat_map(|(ray, range)| ray.sight_lines(range))),
            zone: grid.select(|index| grid.depth(color, index) <= rules.promotion.zone),
            drops: drops.into(),
            needs_royal: can_lose_royal && self.royals_at_start(color) > 0,
        }
    }

    fn pools(&self) -> Box<[Vec<PieceKind>]> {
        let sources = |kind: PieceKind| {
            let turned = self.rules.piece(kind).and_then(|piece| piece.promotes_to);
            let becomes = move |face: &&Face| {
                face.held_as == Some(kind) || face.definition.targets().any(|it| it == kind)
            };
            self.faces.iter().filter(becomes).map(|face| face.definition.kind).chain(turned)
        };
        self.faces.iter().map(|face| reachable(face.definition.kind, sources)).collect()
    }

    /// Whether every rule is the same to the left as to the right.
    fn is_symmetric(&self) -> bool {
        let size = self.grid.size;
        let is_even = |region: &Region| {
            let has = |square| region.contains(size, Color::Black, square);
            size.squares().all(|square| has(square) == has(square.mirrored(size)))
        };
        self.faces.iter().flat_map(Face::repertoire).all(|moves| moves.pattern.is_symmetric())
            && self.rules.regions.values().all(is_even)
    }

    fn is_royal(&self, kind: PieceKind) -> bool {
        self.rules.piece(kind).is_some_and(|piece| piece.royal)
    }

    fn royals_at_start(&self, color: Color) -> usize {
        let pieces = self.rules.start.pieces();
        pieces.filter(|(_, piece)| piece.color == color && self.is_royal(piece.kind)).count()
    }

    fn has_one_king(&self) -> bool {
        let mut commoners = self.rules.pieces.iter().filter(|piece| !piece.royal);
        !commoners.any(|piece| piece.targets().any(|kind| self.is_royal(kind)))
            && Color::ALL.into_iter().all(|color| self.royals_at_start(color) <= 1)
    }
}
