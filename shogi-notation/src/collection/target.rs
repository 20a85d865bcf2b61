//! Finds where a game's main line first reaches a position or a pattern.

use shogi_core::{Color, Position, Rules};
use shogi_variants::AnyPosition;

use super::{Continuation, GameResult};
use crate::opening::{Pattern, Shape};
use crate::record::Record;

/// Where a game passed a [`Filter`](super::Filter).
#[derive(Clone, Copy, Debug)]
pub struct Match<'r> {
    record: &'r Record,
    ply: u32,
    is_flipped: bool,
}

impl<'r> Match<'r> {
    pub(super) fn at_start(record: &'r Record) -> Match<'r> {
        Match { record, ply: 0, is_flipped: false }
    }

    /// After how many moves the game first reached the filter's first position or pattern. It is 0
    /// if the filter has neither.
    pub fn ply(&self) -> u32 {
        self.ply
    }

    /// Whether the game reached it with the colours swapped.
    pub fn is_flipped(&self) -> bool {
        self.is_flipped
    }

    /// The next move and the result, for an [`Explorer`](super::Explorer). If the match is flipped,
    /// both are flipped back, so that they apply to the position searched for.
    pub fn continuation(&self) -> Continuation {
        let mut mv = self.record.moves().nth(self.ply as usize);
        let mut result = GameResult::of(self.record);
        if self.is_flipped {
            mv = mv.map(|mv| mv.flipped(self.record.start().size()));
            if let GameResult::Win(winner) = &mut result {
                *winner = !*winner;
            }
        }
        Continuation { mv, result }
    }
}

/// What to look for. Each array has it as given and then flipped.
#[derive(Clone, Debug)]
pub(super) enum Target {
    Position(Box<[AnyPosition; 2]>),
    /// The shapes are `None` if the pattern does not fit standard shogi.
    Pattern(Pattern, [Option<Shape>; 2]),
}

impl Target {
    pub fn position(position: AnyPosition) -> Target {
        let flipped = position.flipped();
        Target::Position(Box::new([position, flipped]))
    }

    pub fn pattern(pattern: Pattern) -> Target {
        let shapes = Color::ALL.map(|owner| Shape::new(&pattern, owner));
        Target::Pattern(pattern, shapes)
    }

    pub fn find<'r>(&self, record: &'r Record, or_flipped: bool) -> Option<Match<'r>> {
        let ways = 1 + usize::from(or_flipped);
        match (self, record.start()) {
            (Target::Position(positions), AnyPosition::Standard(start)) => {
                let boards = [positions[0].as_standard()?, positions[1].as_standard()?];
                let boards = &boards.map(Position::board)[..ways];
                replay(record, start, |now| {
                    let (now, key) = (now.board(), now.board().key_without_hands());
                    boards.iter().position(|&it| it.key_without_hands() == key && it == now)
                })
            }
            (Target::Position(positions), start) if start.variant() == positions[0].variant() => {
                replay(record, start, |now| {
                    positions[..ways].iter().position(|it| it.key() == now.key() && it == now)
                })
            }
            (Target::Position(_), _) => None,
            (Target::Pattern(_, [given, flipped]), AnyPosition::Standard(start)) => {
                let shapes = &[given.as_ref()?, flipped.as_ref()?][..ways];
                replay(record, start, |now| shapes.iter().position(|it| it.matches(now.board())))
            }
            (Target::Pattern(pattern, _), start) => {
                let flipped = pattern.flipped(start)?;
                let patterns = &[pattern, &flipped][..ways];
                replay(record, start, |now| patterns.iter().position(|it| it.matches(now)))
            }
        }
    }
}

/// `test` returns 0 for a position that matches as given, and 1 for one that matches flipped.
#[inline]
fn replay<'r, P: Rules>(
    record: &'r Record,
    start: &P,
    test: impl Fn(&P) -> Option<usize>,
) -> Option<Match<'r>> {
    let (mut position, mut moves, mut ply) = (start.clone(), record.moves(), 0);
    loop {
        if let Some(way) = test(&position) {
            return Some(Match { record, ply, is_flipped: way == 1 });
        }
        // A record's moves were checked when they were added.
        let _ = position.make_unchecked(moves.next()?);
        ply += 1;
    }
}
