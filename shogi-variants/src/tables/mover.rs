//! The moves of one player's piece, laid out on the grid.

use shogi_core::{Color, Piece};

use super::{Bounds, Cell, Compiler, Face, Index, Leaps, Legs, OffsetSet, Shift, SquareSet, Way};
use crate::pattern::{Hop, Offset};
use crate::{ForcedPromotion, MovePattern, Promotion, PromotionTrigger};

/// Everything that move generation asks about one face of one colour.
#[derive(Debug)]
pub struct Mover {
    pub piece: Piece,
    pub cell: Cell,
    /// What it turns to, or itself. Where it has a choice, this is the first.
    pub turned: Cell,
    /// What it may turn to, if it has a choice.
    pub options: Box<[Cell]>,
    /// Whether the pin and check shortcuts do not apply to it: it is or becomes royal, or has a move
    /// that empties a second square.
    pub is_delicate: bool,
    /// Where it stands with no move that could promote, if it is not delicate.
    pub free_squares: SquareSet,
    /// Its place among the hand kinds when it is captured or dropped.
    pub hand_place: Option<usize>,
    /// How far it attacks in each direction.
    pub ranges: [u8; 8],
    /// Which of the variant's jumps it has, one bit each.
    pub jump_bits: u64,
    /// Its steps and jumps.
    pub leaps: Box<[Shift]>,
    pub slides: Box<[Slide]>,
    /// The first and second step of each move with two legs.
    pub legs: Box<[(Shift, Shift)]>,
    /// The moves of a fairy piece, which has none of those above.
    pub ways: Box<[Way]>,
    pub fairy_leaps: Leaps,
    pub fairy_legs: Box<[Legs]>,
    /// Every offset at which it could attack.
    pub reach: OffsetSet,
    pub region: Bounds,
    pub drop_region: Bounds,
    double_step: Bounds,
    may_be_chased_in: Bounds,
    pub resets_count: bool,
    /// The squares from which it can never move.
    pub dead_squares: SquareSet,
    /// The squares on which it may be dropped, other pieces aside.
    pub drop_squares: SquareSet,
    pub file_limit: Option<u8>,
    pub no_drop_mate: bool,
    /// For each destination, a [`PromotionChoice`] for each case of [`case`].
    choices: Box<[u8]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub step: Shift,
    pub range: u8,
    /// One bit for each distance that a jump reaches too, so that the move is not listed twice.
    pub jumped: u32,
}

/// Whether a move may promote, may leave the piece as it is, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PromotionChoice(u8);

impl PromotionChoice {
    pub const KEEP: PromotionChoice = PromotionChoice(0b01);
    pub const PROMOTE: PromotionChoice = PromotionChoice(0b10);
    const EITHER: PromotionChoice = PromotionChoice(0b11);

    #[inline]
    pub fn allows(self, option: PromotionChoice) -> bool {
        self.0 & option.0 != 0
    }

    /// How many moves it stands for.
    #[inline]
    pub fn moves(self) -> u64 {
        u64::from(self.0 - (self.0 >> 1))
    }
}

/// The facts about a move, besides its destination, that decide promotion.
#[derive(Clone, Copy)]
pub struct PromotionContext {
    pub starts_in_zone: bool,
    pub captures: bool,
}

/// Where the choice for `context` lies in a byte.
#[inline]
fn case(context: PromotionContext) -> u8 {
    u8::from(context.starts_in_zone) * 4 + u8::from(context.captures) * 2
}

impl Compiler<'_> {
    pub(super) fn mover(&self, face: &Face, color: Color) -> Mover {
        static NO_MOVES: MovePattern = MovePattern::none();
        let Compiler { rules, grid, jumps, .. } = *self;
        let piece = &face.definition;
        let cell = self.cell(color, piece.kind);
        let turned = piece.targets().next().map_or(cell, |kind| self.cell(color, kind));
        let plain = if face.is_fairy { &NO_MOVES } else { &face.pattern };
        let shift = |offset| grid.shift(color, offset);
        let slide = |((x, y), range): (Offset, u8)| {
            let is_jumped = |&distance: &i8| plain.jumps.contains(&(x * distance, y * distance));
            let jumped = (1..=range as i8).filter(is_jumped).map(|distance| 1 << distance).sum();
            Slide { step: shift((x, y)), range, jumped }
        };
        let has_jump = jumps.iter().map(|jump| u64::from(plain.jumps.contains(jump)));
        let bounds = |region: &Option<String>| self.bounds(color, region.as_ref());
        let (region, drop_region) = (bounds(&piece.region), bounds(&piece.drop_region));
        let dead_squares = self.dead_squares(face, color, &region);
        let mut choices = vec![0; grid.places()];
        for to in grid.size.squares().map(|square| grid.index(square)) {
            let destination =
                Destination { depth: grid.depth(color, to), is_dead: dead_squares.contains(to) };
            choices[to] = destination.choices((turned != cell).then_some(rules.promotion));
        }
        let rays = face.repertoire().flat_map(|it| it.pattern.rays());
        let is_live = |to| rules.drops.on_dead_squares || !dead_squares.contains(to);
        let ways = if face.is_fairy { self.ways(face, color) } else { Box::default() };
        let is_delicate =
            piece.targets().chain([piece.kind]).any(|it| self.cell(color, it).is_royal())
                || face.has_legs();
        let promoting_depth = self.promoting_depth(face);
        Mover {
            piece: Piece::new(color, piece.kind),
            cell,
            turned,
            options: piece.promotion_choices.iter().map(|&kind| self.cell(color, kind)).collect(),
            is_delicate,
            free_squares: grid
                .select(|from| !is_delicate && grid.depth(color, from) > promoting_depth),
            hand_place: rules.drops.hand.iter().position(|&kind| Some(kind) == face.held_as),
            ranges: plain.ranges,
            jump_bits: has_jump.enumerate().map(|(place, bit)| bit << place).sum(),
            leaps: plain.steps().chain(plain.jumps.iter().copied()).map(shift).collect(),
            slides: plain.slides().map(slide).collect(),
            legs: plain.legs.iter().map(|&(first, then)| (shift(first), shift(then))).collect(),
            fairy_leaps: self.leaps(&ways, &region),
            ways,
            fairy_legs: if face.is_fairy { self.legs(face, color) } else { Box::default() },
            reach: grid.offsets(color, rays.flat_map(|(ray, range)| ray.landings(range))),
            drop_squares: grid
                .select(|to| is_live(to) && region.admit(to) && drop_region.admit(to)),
            region,
            drop_region,
            double_step: bounds(&piece.double_step),
            may_be_chased_in: bounds(&piece.may_be_chased_in),
            resets_count: piece.resets_count,
            dead_squares,
            file_limit: piece.file_limit,
            no_drop_mate: piece.no_drop_mate,
            choices: choices.into(),
        }
    }

    /// The greatest depth from which a move of `face` might promote.
    fn promoting_depth(&self, face: &Face) -> u8 {
        let rays = face.repertoire().flat_map(|it| it.pattern.rays());
        let advances = rays.map(|(ray, range)| ray.offset.1.max(0) as u8 * range);
        match self.rules.promotion {
            _ if face.definition.targets().next().is_none() => 0,
            Promotion { when: PromotionTrigger::Zone, zone, .. } => {
                zone + advances.max().unwrap_or(0)
            }
            _ => u8::MAX,
        }
    }

    /// The squares from which none of the moves of `face` ends on the board and in its `region`.
    fn dead_squares(&self, face: &Face, color: Color, region: &Bounds) -> SquareSet {
        let grid = self.grid;
        let mut ways = Vec::new();
        for moves in face.repertoire() {
            let bounds = [moves.from, moves.to].map(|region| self.bounds(color, region));
            ways.extend(moves.pattern.rays().map(|ray| (ray, bounds.clone())));
        }
        grid.select(|from| {
            !ways.iter().any(|((ray, range), [start, end])| {
                let line = grid.line(from, grid.shift(color, ray.offset)).take((*range).into());
                let mut landings = line.skip(usize::from(ray.hop != Hop::Never));
                start.admit(from) && landings.any(|to| end.admit(to) && region.admit(to))
            })
        })
    }
}

impl Mover {
    pub fn has_double_step(&self, from: Index) -> bool {
        self.double_step.0.is_some() && self.double_step.admit(from)
    }

    pub fn may_be_chased_on(&self, index: Index) -> bool {
        self.may_be_chased_in.0.is_some() && self.may_be_chased_in.admit(index)
    }

    /// What the piece may do about promotion on a move to `to`.
    #[inline]
    pub fn choice(&self, to: Index, context: PromotionContext) -> PromotionChoice {
        PromotionChoice(self.choices[to] >> case(context) & PromotionChoice::EITHER.0)
    }
}

/// The facts about a destination that decide promotion.
#[derive(Clone, Copy)]
struct Destination {
    depth: u8,
    is_dead: bool,
}

impl Destination {
    /// The choice in every case, for a piece that promotes by `rule` or not at all.
    fn choices(self, rule: Option<Promotion>) -> u8 {
        let mut packed = 0;
        for starts_in_zone in [false, true] {
            for captures in [false, true] {
                let context = PromotionContext { starts_in_zone, captures };
                let choice = rule.map_or(PromotionChoice::KEEP, |rule| self.choice(rule, context));
                packed |= choice.0 << case(context);
            }
        }
        packed
    }

    fn choice(self, rule: Promotion, context: PromotionContext) -> PromotionChoice {
        let PromotionContext { starts_in_zone, captures } = context;
        let ends_in_zone = self.depth <= rule.zone;
        let may_promote = match rule.when {
            PromotionTrigger::Zone => starts_in_zone || ends_in_zone,
            PromotionTrigger::EntryOrCapture => {
                let is_last_chance = self.depth == 1 && self.is_dead;
                is_last_chance || if starts_in_zone { captures } else { ends_in_zone }
            }
            PromotionTrigger::Capture => captures,
            PromotionTrigger::EveryMove => true,
        };
        match rule.forced {
            _ if !may_promote => PromotionChoice::KEEP,
            ForcedPromotion::Always => PromotionChoice::PROMOTE,
            ForcedPromotion::WhenStuck if self.is_dead => PromotionChoice::PROMOTE,
            ForcedPromotion::WhenStuck | ForcedPromotion::Never => PromotionChoice::EITHER,
        }
    }
}
