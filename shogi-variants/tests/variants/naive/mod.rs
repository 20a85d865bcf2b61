//! A slow and plain reading of any definition, to hold the real board against.
//!
//! It plays on setups, tries every move on a copy, and knows nothing of lion trading or of endings.

mod moves;

use shogi_core::{Color, Piece, PieceKind, Setup, Square};
use shogi_variants::{Definition, Gait, MovePattern, Purpose, Stride, Variant};

type Region<'a> = Option<&'a String>;

#[derive(Clone)]
pub struct Naive<'a> {
    variant: &'a Variant,
    rules: &'a Definition,
    pub setup: Setup,
}

impl<'a> Naive<'a> {
    pub fn new(variant: &'a Variant, setup: Setup) -> Naive<'a> {
        Naive { variant, rules: variant.definition(), setup }
    }

    fn shifted(&self, square: Square, color: Color, (right, forward): (i8, i8)) -> Option<Square> {
        let sign = if color == Color::Black { -1 } else { 1 };
        let file = square.file().checked_add_signed(sign * right)?;
        let rank = square.rank().checked_add_signed(sign * forward)?;
        Square::new(file, rank).filter(|&square| self.setup.size().contains(square))
    }

    fn owner(&self, square: Square) -> Option<Color> {
        self.setup.piece_at(square).map(|piece| piece.color)
    }

    fn is_in(&self, region: Region<'_>, color: Color, square: Square) -> bool {
        region
            .is_none_or(|name| self.rules.regions[name].contains(self.setup.size(), color, square))
    }

    fn may_stand(&self, piece: Piece, square: Square) -> bool {
        self.is_in(self.rules.piece(piece.kind).unwrap().region.as_ref(), piece.color, square)
    }

    /// The kind whose moves the piece on `from` has.
    fn lender(&self, from: Square, piece: Piece) -> PieceKind {
        let behind =
            self.shifted(from, piece.color, (0, -1)).and_then(|it| self.setup.piece_at(it));
        behind
            .filter(|it| self.rules.borrowed_moves && it.color == piece.color)
            .unwrap_or(piece)
            .kind
    }

    /// The Betza notation that `kind` has on `from`, each part with the region that it must end in.
    fn notation(&self, kind: PieceKind, color: Color, from: Square) -> Vec<(&'a str, Region<'a>)> {
        let piece = self.rules.piece(kind).unwrap();
        let regional =
            piece.regional_moves.iter().filter(|it| self.is_in(it.from.as_ref(), color, from));
        let double_step = self.has_double_step(kind, color, from).then_some(("mnfD", None));
        let regional = regional.map(|it| (&*it.moves, it.to.as_ref()));
        regional.chain([(&*piece.moves, None)]).chain(double_step).collect()
    }

    fn has_double_step(&self, kind: PieceKind, color: Color, from: Square) -> bool {
        let region = self.rules.piece(kind).unwrap().double_step.as_ref();
        region.is_some() && self.is_in(region, color, from)
    }

    /// Each line of squares that `piece` could go along with the moves of `kind` on an empty board,
    /// and the region that it must end in.
    fn lines(
        &self,
        kind: PieceKind,
        color: Color,
        from: Square,
    ) -> Vec<(Stride, Vec<Square>, Region<'a>)> {
        let mut lines = Vec::new();
        for (betza, region) in self.notation(kind, color, from) {
            for stride in betza.parse::<MovePattern>().unwrap().strides() {
                let range = match stride.gait {
                    Gait::Slide { limit } | Gait::Hop { limit } | Gait::Grasshop { limit } => limit,
                    _ => Some(1),
                };
                let next = |&at: &Square| self.shifted(at, color, (stride.right, stride.forward));
                let line = std::iter::successors(Some(from), next)
                    .take(1 + usize::from(range.unwrap_or(99)));
                lines.push((stride, line.collect(), region));
            }
        }
        lines
    }

    /// The squares that the piece on `from` reaches in one leg by moves that are not only for
    /// `unwanted`, whatever stands on them.
    pub fn reach(&self, from: Square, unwanted: Purpose) -> Vec<Square> {
        let piece = self.setup.piece_at(from).unwrap();
        let mut squares = Vec::new();
        for (stride, line, region) in self.lines(self.lender(from, piece), piece.color, from) {
            for end in 1..line.len() {
                let passed: Vec<usize> =
                    (1..end).filter(|&it| self.owner(line[it]).is_some()).collect();
                let is_open = match stride.gait {
                    Gait::Hop { .. } => passed.len() == 1,
                    Gait::Grasshop { .. } => passed == [end - 1],
                    _ => passed.is_empty(),
                };
                let is_blocked = stride.blockable
                    && line[..end].iter().any(|&at| self.blocks(at, piece.color, stride));
                let is_inside =
                    self.is_in(region, piece.color, line[end]) && self.may_stand(piece, line[end]);
                if stride.purpose != unwanted && is_open && !is_blocked && is_inside {
                    squares.push(line[end]);
                }
            }
        }
        squares.sort();
        squares.dedup();
        squares
    }

    /// Walks one jump a square at a time: straight while one side is longer, then diagonally.
    fn blocks(&self, mut at: Square, color: Color, stride: Stride) -> bool {
        let (mut x, mut y) = (stride.right, stride.forward);
        while x.abs().max(y.abs()) > 1 {
            let step = (
                x.signum() * i8::from(x.abs() >= y.abs()),
                y.signum() * i8::from(y.abs() >= x.abs()),
            );
            (at, x, y) = (self.shifted(at, color, step).unwrap(), x - step.0, y - step.1);
            if self.owner(at).is_some() {
                return true;
            }
        }
        false
    }

    fn two_leg_paths(&self, from: Square, piece: Piece) -> Vec<(Option<Square>, Square)> {
        let steps = |betza: &str| {
            Vec::from_iter(
                betza.parse::<MovePattern>().unwrap().strides().map(|it| (it.right, it.forward)),
            )
        };
        let mut paths = Vec::new();
        for (betza, region) in self.notation(self.lender(from, piece), piece.color, from) {
            let may_land = |&it: &Square| {
                it == from
                    || (self.owner(it) != Some(piece.color)
                        && self.is_in(region, piece.color, it)
                        && self.may_stand(piece, it))
            };
            for term in betza.split(' ').filter(|&it| it == "L" || it.ends_with('!')) {
                for (x, y) in steps(term.strip_suffix('!').unwrap_or("K")) {
                    let Some(via) = self.shifted(from, piece.color, (x, y)).filter(may_land) else {
                        continue;
                    };
                    let seconds = if term == "L" { steps("K") } else { vec![(x, y), (-x, -y)] };
                    let ends =
                        seconds.into_iter().filter_map(|it| self.shifted(via, piece.color, it));
                    paths.extend(ends.filter(may_land).map(|to| (Some(via), to)));
                }
            }
        }
        paths
    }

    fn is_dead(&self, piece: Piece, square: Square) -> bool {
        self.lines(piece.kind, piece.color, square).iter().all(|(stride, line, region)| {
            let hops = matches!(stride.gait, Gait::Hop { .. } | Gait::Grasshop { .. });
            let mut ends = line.iter().skip(1 + usize::from(hops));
            !ends.any(|&to| self.is_in(*region, piece.color, to) && self.may_stand(piece, to))
        })
    }
}
