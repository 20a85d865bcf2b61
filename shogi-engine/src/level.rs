//! Playing below full strength, with the kinds of mistake that people make.

use std::fmt;
use std::str::FromStr;

use shogi_core::{Color, Glossary, Localize, Move};

use crate::random::mix;

/// How well the engine plays.
///
/// A lower level looks less far ahead, misjudges positions, and fails to think of some moves,
/// above all drops, long slides and retreats. It counts positions, not time, so it plays alike on
/// every machine, and [`Options::seed`](crate::Options::seed) varies it from game to game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Level {
    /// Loses pieces to simple tactics. A novice can beat it.
    Beginner,
    /// Sees direct threats and little more.
    Casual,
    /// Sound, but slips.
    Club,
    /// Seldom misses a short combination.
    Strong,
    /// Reads well, and errs only in judgement.
    Expert,
    /// Full strength.
    #[default]
    Master,
}

/// Text that names no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no such level; use 1 to 6, or beginner, casual, club, strong, expert or master")]
#[non_exhaustive]
pub struct UnknownLevel;

impl UnknownLevel {
    /// A name for the error that never changes: `unknown-level`.
    pub fn code(&self) -> &'static str {
        "unknown-level"
    }
}

shogi_core::serde_unit_error!(UnknownLevel);

impl Localize for UnknownLevel {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        f.write_str("レベルは1から6で指定してください")
    }
}

impl Level {
    /// Every level, from the weakest.
    pub const ALL: [Level; 6] =
        [Level::Beginner, Level::Casual, Level::Club, Level::Strong, Level::Expert, Level::Master];

    /// The level with this [`number`](Level::number).
    pub fn from_number(number: u8) -> Option<Level> {
        Level::ALL.into_iter().find(|level| level.number() == number)
    }

    /// 1 for `Beginner`, up to 6 for `Master`.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// The level's weaknesses in one search. `seed` is fixed for a game, and `key` is the root position's.
    pub(crate) fn weakening(self, seed: u64, key: u64) -> Option<Weakening> {
        let (depth, nodes, eval_noise, blind_spot_percent) = match self {
            Level::Beginner => (1, 2_000, 600, 45),
            Level::Casual => (2, 2_000, 450, 20),
            Level::Club => (3, 1_000, 280, 4),
            Level::Strong => (5, 2_000, 160, 1),
            Level::Expert => (10, 6_000, 80, 0),
            Level::Master => return None,
        };
        Some(Weakening {
            depth,
            nodes,
            eval_noise,
            blind_spot_percent,
            game_seed: mix(seed),
            move_seed: mix(seed ^ key),
        })
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    /// Reads a name in any case, or a number.
    fn from_str(text: &str) -> Result<Level, UnknownLevel> {
        let named = Level::ALL.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(text));
        named.or_else(|| Level::from_number(text.parse().ok()?)).ok_or(UnknownLevel)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// How a level plays below full strength.
#[derive(Clone, Copy)]
pub(crate) struct Weakening {
    pub depth: u32,
    pub nodes: u64,
    /// The largest error added to a static evaluation, in centipawns.
    eval_noise: u64,
    /// The chance that an ordinary move is a blind spot. It doubles for one that is hard to see.
    blind_spot_percent: u64,
    game_seed: u64,
    move_seed: u64,
}

impl Weakening {
    /// The error added to the evaluation of a position. It is the same whenever the position comes up.
    pub fn eval_noise(self, key: u64) -> i32 {
        let dice = mix(self.game_seed ^ key);
        let roll = |bits: u64| ((bits & 0xffff_ffff) % (self.eval_noise + 1)) as i32;
        roll(dice) - roll(dice >> 32)
    }

    /// Whether `color`'s move is a blind spot. The answer is the same throughout one search.
    pub fn overlooks(self, mv: Move, color: Color) -> bool {
        let to = mv.destination();
        let is_hard_to_see = mv.origin().is_none_or(|from| {
            let retreats =
                from.rank() != to.rank() && (to.rank() > from.rank()) == (color == Color::Black);
            retreats || from.file().abs_diff(to.file()) > 2
        });
        let from = mv.origin().map_or([0, 0], |from| [from.file(), from.rank()]);
        let from_to = u32::from_le_bytes([from[0], from[1], to.file(), to.rank()]);
        mix(self.move_seed ^ u64::from(from_to)) % 100
            < self.blind_spot_percent << u32::from(is_hard_to_see)
    }
}
