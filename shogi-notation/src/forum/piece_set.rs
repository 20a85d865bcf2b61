//! A variant's pieces under the names that a post gives them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use shogi_core::{Color, PieceKind, Rules, Setup};
use shogi_variants::{AnyPosition, Variant};

use super::grid::{Grid, Slot};
use super::piece::{MAX_NAME, Piece};
use crate::diagram::face::Face;

/// Each preset with the variant that it starts.
const PRESETS: [(&str, &str); 8] = [
    ("Modernshogi", "shogi"),
    ("Micro", "micro"),
    ("Mini", "mini"),
    ("Tori", "tori"),
    ("Wa", "wa"),
    ("Chu", "chu"),
    ("Chushogi", "chu"),
    ("Dai", "dai"),
];

/// A post is never taken for a game of the chess family.
static BUILT_IN: LazyLock<Vec<Arc<PieceSet>>> = LazyLock::new(|| {
    let starts = Variant::built_in().map(|it| it.start()).filter(|it| !it.is_chess_family());
    starts.map(|start| Arc::new(PieceSet::new(start))).collect()
});

#[derive(Debug)]
pub struct Entry {
    pub kind: PieceKind,
    pub name: Arc<str>,
    pub face: Arc<Face>,
}

#[derive(Debug)]
pub struct PieceSet {
    pub initial: AnyPosition,
    /// The unpromoted faces come first, so that a shared name finds the starting piece.
    pub entries: Vec<Entry>,
    /// The place in `entries` of the first face with each name.
    names: HashMap<Arc<str>, usize>,
    /// The start position's board with every piece by its name.
    pub start: Grid<Piece>,
}

/// Whether a game has hands. This tells apart two variants with the same start position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drops {
    Used,
    Unused,
}

impl PieceSet {
    fn new(initial: AnyPosition) -> PieceSet {
        let mut faces = Face::all_of(&initial);
        faces.sort_by_key(|(kind, _)| kind.is_promoted());
        let (mut entries, mut names) = (Vec::new(), HashMap::new());
        for (kind, face) in faces {
            let mut name = simplified(&face.english).into_owned();
            name.truncate(name.floor_char_boundary(MAX_NAME - 8));
            // A face that can be dropped needs a name that no other face has.
            let can_drop = !kind.is_promoted() || initial.turned(kind).is_some();
            let is_taken = can_drop && names.contains_key(name.as_str());
            if is_taken || !name.ends_with(char::is_alphabetic) {
                name.extend(kind.to_string().chars().map(|it| match it {
                    '+' => 'p',
                    '\'' => 'a',
                    '!' => 'e',
                    letter => letter.to_ascii_lowercase(),
                }));
            }
            let name = Arc::<str>::from(name);
            names.entry(name.clone()).or_insert(entries.len());
            entries.push(Entry { kind, name, face });
        }
        let start = named_grid(&entries, &initial.to_setup());
        PieceSet { initial, entries, names, start }
    }

    /// The piece sets of the built-in variants. The first is standard shogi's.
    pub fn built_in() -> &'static [Arc<PieceSet>] {
        &BUILT_IN
    }

    pub fn of(variant: &Variant) -> Arc<PieceSet> {
        let known = BUILT_IN.iter().find(|set| set.variant() == variant);
        known.cloned().unwrap_or_else(|| Arc::new(PieceSet::new(variant.start())))
    }

    pub fn of_preset(preset: &str) -> Option<&'static Arc<PieceSet>> {
        let (_, variant) = PRESETS.iter().find(|(name, _)| name.eq_ignore_ascii_case(preset))?;
        BUILT_IN.iter().find(|set| set.initial.variant_name() == *variant)
    }

    /// The preset whose board is `grid`. Names are compared exactly, as a piece set writes them.
    pub fn preset_showing(grid: &Grid<Piece>) -> Option<&'static str> {
        let mut presets = PRESETS.iter().map(|&(preset, _)| preset);
        presets.find(|preset| PieceSet::of_preset(preset).is_some_and(|set| set.start == *grid))
    }

    /// The variant whose start position is `grid`, or else the first with its size and pieces.
    pub fn recognise(
        grid: &Grid<Piece>,
        drops: Drops,
        own: Option<&Arc<PieceSet>>,
    ) -> Option<Arc<PieceSet>> {
        let sets = || own.into_iter().chain(BUILT_IN.iter());
        let started = sets().find(|set| are_alike(&set.start, grid));
        Some(started.or_else(|| sets().find(|set| set.fits(grid)))?.with_drops(drops))
    }

    /// The variant with the same start position and the given `drops`, or else this one.
    pub fn with_drops(self: &Arc<PieceSet>, drops: Drops) -> Arc<PieceSet> {
        let mut sets = [self].into_iter().chain(BUILT_IN.iter());
        sets.find(|set| set.drops() == drops && set.start == self.start).unwrap_or(self).clone()
    }

    /// Standard shogi's set if it has three quarters of the pieces in `grid`, or else the built-in
    /// set that has the most of them.
    pub fn nearest(grid: &Grid<Piece>) -> Arc<PieceSet> {
        let names: Vec<_> = grid.pieces().map(|(_, piece)| simplified(&piece.name)).collect();
        let unknown =
            |set: &PieceSet| names.iter().filter(|name| set.by_name(name).is_none()).count();
        let standard = &BUILT_IN[0];
        let others = BUILT_IN.iter().filter(|_| unknown(standard) > names.len() / 4);
        others.min_by_key(|set| unknown(set)).unwrap_or(standard).clone()
    }

    pub fn variant(&self) -> &Variant {
        self.initial.variant()
    }

    pub fn drops(&self) -> Drops {
        if self.initial.hand_kinds().is_empty() { Drops::Unused } else { Drops::Used }
    }

    pub fn by_kind(&self, kind: PieceKind) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.kind == kind)
    }

    /// `name` must be [`simplified`].
    pub fn by_name(&self, name: &str) -> Option<&Entry> {
        self.names.get(name).map(|&index| &self.entries[index])
    }

    pub fn by_abbreviation(&self, abbreviation: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.face.abbreviation == abbreviation)
    }

    pub fn turned(&self, kind: PieceKind) -> Option<&Entry> {
        self.by_kind(self.initial.turned(kind)?)
    }

    /// The face that a captured piece of `kind` shows in the hand.
    pub fn held(&self, kind: PieceKind) -> Option<&Entry> {
        let held = self.variant().piece(kind)?.held_as();
        self.by_kind(held.unwrap_or(kind.unpromoted())).or(self.by_kind(kind))
    }

    /// The board of `setup` with every piece by its name.
    pub fn grid(&self, setup: &Setup) -> Grid<Piece> {
        named_grid(&self.entries, setup)
    }

    /// `grid` as a setup of this variant, if the size and all the pieces fit.
    pub fn setup(&self, grid: &Grid<Piece>) -> Option<Setup> {
        if grid.size != self.initial.size() || grid.has_holes() {
            return None;
        }
        let mut setup = Setup::empty(grid.size);
        for (square, piece) in grid.pieces() {
            let kind = self.by_name(&simplified(&piece.name))?.kind;
            setup
                .set_piece_at(square, Some(shogi_core::Piece::new(piece.side.color()?, kind)))
                .ok()?;
        }
        Some(setup)
    }

    pub fn fits(&self, grid: &Grid<Piece>) -> bool {
        self.setup(grid).is_some()
    }
}

fn named_grid(entries: &[Entry], setup: &Setup) -> Grid<Piece> {
    Grid::of_setup(setup, |piece| {
        Some(entries.iter().find(|entry| entry.kind == piece.kind)?.piece(piece.color))
    })
}

/// Whether two boards have the same pieces, however they are spelt and turned.
pub fn are_alike(left: &Grid<Piece>, right: &Grid<Piece>) -> bool {
    let is_alike = |pair: (&Slot<Piece>, &Slot<Piece>)| match pair {
        (Slot::Piece(left), Slot::Piece(right)) => {
            left.side == right.side && simplified(&left.name) == simplified(&right.name)
        }
        (left, right) => left == right,
    };
    left.size == right.size && left.slots.iter().zip(&right.slots).all(is_alike)
}

impl Entry {
    pub fn piece(&self, color: Color) -> Piece {
        let rotation = (color == Color::White).then_some(180);
        Piece { side: color.into(), name: self.name.clone(), rotation }
    }
}

/// `name` in lower case, without spaces, punctuation or any bracketed part.
pub fn simplified(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return name.into();
    }
    let outside_brackets = name.split(['(', ')']).step_by(2).flat_map(str::chars);
    outside_brackets.flat_map(char::to_lowercase).filter(|it| it.is_alphanumeric()).collect()
}
