//! A definition compiled for move generation.

mod cell;
mod face;
mod grid;
mod mover;

use std::collections::BTreeSet;

use shogi_core::{Color, Piece, PieceKind, Setup};

pub use self::cell::Cell;
pub use self::face::Face;
pub use self::grid::{Grid, Index, Shift, SquareSet, WORD, members};
pub use self::mover::{Mover, PromotionChoice, PromotionContext};
use crate::pattern::{DIRECTIONS, Offset};
use crate::{CheckRule, Definition, Endings, InvalidDefinition};

/// The rules of a variant in the form that a board reads. Positions share one copy.
pub struct Tables {
    pub grid: Grid,
    pub faces: Box<[Face]>,
    pub kinds: Box<[PieceKind]>,
    pub hand_kinds: Box<[PieceKind]>,
    /// The squares of each file, from file 1.
    pub files: Box<[SquareSet]>,
    pub endings: Endings,
    pub borrowed_moves: bool,
    pub lion_trading: bool,
    /// Whether a game can end while there are moves on the board.
    pub has_immediate_endings: bool,
    /// Whether no game can give a player a second royal piece.
    pub has_one_king: bool,
    /// The definition's start, whose pieces make a set.
    pub start: Setup,
    sides: [Side; 2],
    /// By [`Cell::number`].
    movers: Box<[Mover]>,
    /// The place in `faces` of each [`PieceKind::index`].
    places: [Option<u8>; 256],
}

/// What depends on the way that a player faces.
pub struct Side {
    /// The step in each of [`DIRECTIONS`].
    pub steps: [Shift; 8],
    /// The longest range of any piece in each direction.
    pub longest: [u8; 8],
    /// Every jump of any piece, in the order of [`Mover::jump_bits`].
    pub jumps: Box<[Shift]>,
    pub zone: SquareSet,
    /// Each face that can be dropped, paired with its slot in the hands.
    pub drops: Box<[(usize, Cell)]>,
    /// Whether this player loses when its last royal piece is captured.
    pub needs_royal: bool,
}

/// The place of a player's count of one hand kind among all the counts of a board.
#[inline]
pub fn slot(color: Color, hand_place: usize) -> usize {
    hand_place * 2 + color.index()
}

impl Tables {
    /// Compiles a definition that has been checked.
    pub fn compile(rules: &Definition) -> Result<Tables, InvalidDefinition> {
        let faces = rules.pieces.iter().map(|piece| Face::compile(rules, piece));
        let faces: Box<[Face]> = faces.collect::<Result<_, _>>()?;
        let jumps: BTreeSet<Offset> =
            faces.iter().flat_map(|it| &it.pattern.jumps).copied().collect();
        let jumps = Vec::from_iter(jumps);
        let wall = jumps.iter().map(|(x, y)| x.unsigned_abs().max(y.unsigned_abs())).max();
        let grid = Grid::new(rules.start.size(), wall.unwrap_or(1).into());
        let compiler = Compiler { rules, faces: &faces, jumps: &jumps, grid: &grid };

        let sides = Color::ALL.map(|color| compiler.side(color));
        let movers =
            faces.iter().flat_map(|face| Color::ALL.map(|color| compiler.mover(face, color)));
        let file = |file| grid.select(|index| grid.square(index).file() == file);
        let mut places = [None; 256];
        for (face, place) in faces.iter().zip(0..) {
            places[face.definition.kind.index()] = Some(place);
        }
        let endings = rules.endings;
        Ok(Tables {
            kinds: rules.pieces.iter().map(|piece| piece.kind).collect(),
            hand_kinds: rules.drops.hand.clone().into(),
            files: (1..=grid.size.files()).map(file).collect(),
            endings,
            borrowed_moves: rules.borrowed_moves,
            lion_trading: rules.lion_trading,
            has_immediate_endings: endings.check == CheckRule::Wins
                || endings.try_rule
                || endings.bare_king
                || sides.iter().any(|side| side.needs_royal),
            has_one_king: compiler.has_one_king(),
            start: rules.start.clone(),
            sides,
            movers: movers.collect(),
            places,
            faces,
            grid,
        })
    }

    #[inline]
    pub fn side(&self, color: Color) -> &Side {
        &self.sides[color.index()]
    }

    /// The tables of the piece in `cell`.
    #[inline]
    pub fn mover(&self, cell: Cell) -> &Mover {
        &self.movers[cell.number()]
    }

    /// The tables of the same kind of piece for the other player.
    #[inline]
    pub fn opposite(&self, cell: Cell) -> &Mover {
        &self.movers[cell.number() ^ 1]
    }

    #[inline]
    pub fn mover_of(&self, piece: Piece) -> Option<&Mover> {
        let place = usize::from(self.places[piece.kind.index()]?);
        Some(&self.movers[place * 2 + piece.color.index()])
    }

    #[inline]
    pub fn face(&self, cell: Cell) -> &Face {
        &self.faces[cell.number() / 2]
    }

    #[inline]
    pub fn face_of(&self, kind: PieceKind) -> Option<&Face> {
        Some(&self.faces[usize::from(self.places[kind.index()]?)])
    }

    /// The English name of the piece in `cell`, for an error.
    pub fn name(&self, cell: Cell) -> String {
        self.face(cell).definition.name.clone()
    }

    /// Where a board counts the pieces of `kind` that `color` holds, if a hand can hold them.
    #[inline]
    pub fn slot_of(&self, color: Color, kind: PieceKind) -> Option<usize> {
        let place = self.mover_of(Piece::new(color, kind))?.hand_place?;
        (self.hand_kinds[place] == kind).then(|| slot(color, place))
    }
}

/// What the rest of the tables are made from.
struct Compiler<'a> {
    rules: &'a Definition,
    faces: &'a [Face],
    jumps: &'a [Offset],
    grid: &'a Grid,
}

impl Compiler<'_> {
    fn cell(&self, color: Color, kind: PieceKind) -> Cell {
        let place = self.faces.iter().position(|face| face.definition.kind == kind);
        let place = place.expect("a checked definition names only its own pieces");
        let (face, cell) = (&self.faces[place], Cell::piece(color, place));
        let cell = if face.definition.royal { cell.royal() } else { cell };
        if self.rules.lion_trading && face.pattern.is_lion() { cell.lion() } else { cell }
    }

    fn mover(&self, face: &Face, color: Color) -> Mover {
        let kind = face.definition.kind;
        let kinds = [kind, face.definition.promotes_to.unwrap_or(kind)];
        let cells = kinds.map(|kind| self.cell(color, kind));
        Mover::compile(self.rules, self.grid, self.jumps, face, color, cells)
    }

    fn side(&self, color: Color) -> Side {
        let Compiler { rules, faces, jumps, grid } = *self;
        let longest = |direction| faces.iter().map(|face| face.pattern.ranges[direction]).max();
        let mut drops = Vec::new();
        for (place, &held) in rules.drops.hand.iter().enumerate() {
            let turned = rules.later_faces(held).next().filter(|_| rules.drops.either_face);
            let turned = turned.filter(|&face| rules.held_as(face) == Some(held));
            let kinds = [held].into_iter().chain(turned);
            drops.extend(kinds.map(|kind| (slot(color, place), self.cell(color, kind))));
        }
        // Under a check rule, the last royal piece can be captured only by a move in two legs that
        // takes two royal pieces at once.
        let can_lose_royal = rules.endings.check == CheckRule::MayIgnore
            || (!self.has_one_king() && faces.iter().any(|face| !face.pattern.legs.is_empty()));
        Side {
            steps: DIRECTIONS.map(|direction| grid.shift(color, direction)),
            longest: std::array::from_fn(|direction: usize| longest(direction).unwrap_or(0)),
            jumps: jumps.iter().map(|&jump| grid.shift(color, jump)).collect(),
            zone: grid.select(|index| grid.depth(color, index) <= rules.promotion.zone),
            drops: drops.into(),
            needs_royal: can_lose_royal && self.royals_at_start(color) > 0,
        }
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
        !commoners.any(|piece| piece.promotes_to.is_some_and(|kind| self.is_royal(kind)))
            && Color::ALL.into_iter().all(|color| self.royals_at_start(color) <= 1)
    }
}
