//! The conditions that a game must meet to be found.

use std::ops::{Bound, RangeBounds};

use jiff::civil::Date;
use shogi_core::Color;
use shogi_variants::{AnyPosition, Variant};

use super::GameResult;
use super::target::{Match, Target};
use crate::opening::{Detector, Name, Pattern};
use crate::record::Record;
use crate::text::scan::narrowed;

/// The side of a game to which a condition of a [`Filter`] applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// One side or the other, whatever the other conditions say.
    Either,
    /// Black, who is sente.
    Black,
    /// White, who is gote.
    White,
    /// Either colour, but the same one in all the conditions that use `Player`.
    Player,
    /// The opponent of `Player`.
    Opponent,
}

impl Side {
    fn includes(self, color: Color, player: Color) -> bool {
        match self {
            Side::Either => true,
            Side::Black => color == Color::Black,
            Side::White => color == Color::White,
            Side::Player => color == player,
            Side::Opponent => color != player,
        }
    }
}

/// Conditions on a game, which must all hold. Each method adds one. Only the main line counts.
///
/// ```
/// use shogi_notation::collection::{Filter, Side};
/// use shogi_notation::opening::{Catalogue, Kind};
///
/// let ranging_rook = Catalogue::built_in().get(Kind::Opening, "ranging rook").unwrap();
/// let filter = Filter::new()
///     .player(Side::Player, "甲")
///     .name(Side::Player, ranging_rook)
///     .winner(Side::Player);
/// assert!(filter.matches(&"後手：甲\n▲７六歩 △４二飛\nまで2手で後手の勝ち".parse()?));
/// assert!(!filter.matches(&"先手：甲\n▲７六歩 △４二飛\nまで2手で後手の勝ち".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter<'c> {
    variants: Vec<Variant>,
    dates: Vec<(Bound<Date>, Bound<Date>)>,
    plies: Vec<(Bound<usize>, Bound<usize>)>,
    results: Vec<GameResult>,
    winners: Vec<Side>,
    players: Vec<(Side, String)>,
    names: Vec<(Side, Detector<'c>)>,
    targets: Vec<Target>,
    or_flipped: bool,
}

impl<'c> Filter<'c> {
    /// A filter that every game passes.
    pub fn new() -> Filter<'c> {
        Filter::default()
    }

    /// The game reaches `position`, by any order of moves. The board, the hands, the side to move
    /// and the variant must be the same; the move number need not be.
    pub fn position(mut self, position: impl Into<AnyPosition>) -> Self {
        self.targets.push(Target::position(position.into()));
        self
    }

    /// Some position of the game matches `pattern`. No game does if the pattern does not
    /// [fit](Pattern::fits) its variant.
    pub fn pattern(mut self, pattern: Pattern) -> Self {
        self.targets.push(Target::pattern(pattern));
        self
    }

    /// Lets the positions and patterns also match with the colours swapped and the board turned
    /// round.
    pub fn or_flipped(self) -> Self {
        Filter { or_flipped: true, ..self }
    }

    /// The name of the player of `side` contains `name`. Case, spaces and the width of characters
    /// do not matter.
    pub fn player(mut self, side: Side, name: &str) -> Self {
        self.players.push((side, folded(name)));
        self
    }

    /// `side` has the castle or opening `name`, or a more specific one that implies it.
    pub fn name(mut self, side: Side, name: Name<'c>) -> Self {
        self.names.push((side, Detector::new(name)));
        self
    }

    /// `side` won.
    pub fn winner(mut self, side: Side) -> Self {
        self.winners.push(side);
        self
    }

    /// The game has this result.
    pub fn result(mut self, result: GameResult) -> Self {
        self.results.push(result);
        self
    }

    /// The game has a [date](Record::date), and it lies in `dates`.
    pub fn dates(mut self, dates: impl RangeBounds<Date>) -> Self {
        self.dates.push((dates.start_bound().cloned(), dates.end_bound().cloned()));
        self
    }

    /// The number of [moves](Record::moves), counting both players', lies in `plies`.
    pub fn plies(mut self, plies: impl RangeBounds<usize>) -> Self {
        self.plies.push((plies.start_bound().cloned(), plies.end_bound().cloned()));
        self
    }

    /// The game is of this variant.
    pub fn variant(mut self, variant: Variant) -> Self {
        self.variants.push(variant);
        self
    }

    /// Whether `record` meets every condition.
    pub fn matches(&self, record: &Record) -> bool {
        self.find(record).is_some()
    }

    /// Where `record` matches, if it meets every condition.
    pub fn find<'r>(&self, record: &'r Record) -> Option<Match<'r>> {
        // The conditions that need no replay come first.
        let passes = self.variants.iter().all(|it| it == record.start().variant())
            && self.dates.iter().all(|it| record.date().is_some_and(|date| it.contains(&date)))
            && self.plies.iter().all(|it| it.contains(&record.moves().count()));
        passes.then_some(())?;
        let mut players = Players([true; 2]);
        for (side, wanted) in &self.players {
            let is_named = |it| record.player(it).is_some_and(|name| folded(name).contains(wanted));
            players.require(*side, is_named)?;
        }

        let mut found = self.targets.iter().map(|target| target.find(record, self.or_flipped));
        let first = found.next().unwrap_or(Some(Match::at_start(record)))?;
        found.all(|it| it.is_some()).then_some(())?;

        if !(self.results.is_empty() && self.winners.is_empty()) {
            let result = GameResult::of(record);
            self.results.iter().all(|&it| it == result).then_some(())?;
            for &side in &self.winners {
                players.require(side, |color| result == GameResult::Win(color))?;
            }
        }
        for (side, detector) in &self.names {
            let has_name = detector.sides(record);
            players.require(*side, |color| has_name[color.index()])?;
        }
        Some(first)
    }
}

/// By colour: whether that colour can still be [`Side::Player`].
struct Players([bool; 2]);

impl Players {
    /// Rules out each colour with which `side` would fail `test`. It is `None` if none is left.
    fn require(&mut self, side: Side, test: impl Fn(Color) -> bool) -> Option<()> {
        let passes = Color::ALL.map(test);
        for player in Color::ALL {
            self.0[player.index()] &= Color::ALL
                .iter()
                .any(|&color| side.includes(color, player) && passes[color.index()]);
        }
        self.0.contains(&true).then_some(())
    }
}

fn folded(name: &str) -> String {
    let mut folded = narrowed(name).to_lowercase();
    folded.retain(|it| !it.is_whitespace());
    folded
}
