//! The moves of one player's piece, laid out on the grid.

use shogi_core::{Color, Piece};

use super::{Cell, Face, Grid, Index, Shift, SquareSet};
use crate::pattern::Offset;
use crate::{Definition, ForcedPromotion, Promotion, PromotionTrigger};

/// Everything that move generation asks about one face of one colour.
#[derive(Debug)]
pub struct Mover {
    pub piece: Piece,
    pub cell: Cell,
    /// What it turns to, or itself.
    pub turned: Cell,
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

impl Mover {
    /// `jumps` lists every jump of the variant, and the cells are this face and the turned one.
    pub fn compile(
        rules: &Definition,
        grid: &Grid,
        jumps: &[Offset],
        face: &Face,
        color: Color,
        [cell, turned]: [Cell; 2],
    ) -> Mover {
        let pattern = &face.pattern;
        let shift = |offset| grid.shift(color, offset);
        let slide = |((x, y), range): (Offset, u8)| {
            let is_jumped = |&distance: &i8| pattern.jumps.contains(&(x * distance, y * distance));
            let jumped = (1..=range as i8).filter(is_jumped).map(|distance| 1 << distance).sum();
            Slide { step: shift((x, y)), range, jumped }
        };
        let has_jump = jumps.iter().map(|jump| u64::from(pattern.jumps.contains(jump)));
        let nearest: Vec<Shift> = pattern.nearest().map(shift).collect();
        let dead_squares = grid.select(|index| {
            !nearest.iter().any(|&it| grid.is_square(index.wrapping_add_signed(it)))
        });
        let mut choices = vec![0; grid.places()];
        for to in grid.size.squares().map(|square| grid.index(square)) {
            let destination =
                Destination { depth: grid.depth(color, to), is_dead: dead_squares.contains(to) };
            choices[to] = destination.choices((turned != cell).then_some(rules.promotion));
        }
        Mover {
            piece: Piece::new(color, face.definition.kind),
            cell,
            turned,
            hand_place: rules.drops.hand.iter().position(|&kind| Some(kind) == face.held_as),
            ranges: pattern.ranges,
            jump_bits: has_jump.enumerate().map(|(place, bit)| bit << place).sum(),
            leaps: pattern.steps().chain(pattern.jumps.iter().copied()).map(shift).collect(),
            slides: pattern.slides().map(slide).collect(),
            legs: pattern.legs.iter().map(|&(first, then)| (shift(first), shift(then))).collect(),
            drop_squares: grid
                .select(|to| rules.drops.on_dead_squares || !dead_squares.contains(to)),
            dead_squares,
            file_limit: face.definition.file_limit,
            no_drop_mate: face.definition.no_drop_mate,
            choices: choices.into(),
        }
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
