//! Counting points when kings have entered.

use core::fmt;

use crate::{
    Color, Glossary, Handicap, Localize, Outcome, PieceKind, PointRule, Reason, Regulations, Rules,
    Square,
};

const ZONE_RANKS: u8 = 3;
const PIECES_IN_ZONE: u32 = 10;

/// Why an entering-king declaration is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum FalseDeclaration {
    /// The variant or the regulations have no declarations.
    #[error("these rules have no entering-king declaration")]
    NotInTheRules,
    /// The declarer's king has not entered.
    #[error("the king is not in the promotion zone")]
    KingOutsideZone,
    /// The declarer is in check.
    #[error("the king is in check")]
    InCheck,
    /// Too few other pieces have entered.
    #[error("{count} pieces besides the king are in the zone, and {PIECES_IN_ZONE} are needed")]
    TooFewPieces { count: u32 },
    /// The pieces in the zone and in hand are not worth enough.
    #[error("the zone and the hand hold {points} points, and {needed} are needed")]
    TooFewPoints { points: u32, needed: u32 },
}

impl FalseDeclaration {
    /// A stable word for programs, such as `king-outside-zone`.
    pub fn code(&self) -> &'static str {
        match self {
            FalseDeclaration::KingOutsideZone => "king-outside-zone",
            FalseDeclaration::NotInTheRules => "not-in-the-rules",
            FalseDeclaration::InCheck => "in-check",
            FalseDeclaration::TooFewPieces { .. } => "too-few-pieces",
            FalseDeclaration::TooFewPoints { .. } => "too-few-points",
        }
    }
}

impl Localize for FalseDeclaration {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        match self {
            FalseDeclaration::NotInTheRules => f.write_str("このルールに入玉宣言はありません"),
            FalseDeclaration::KingOutsideZone => f.write_str("玉が敵陣に入っていません"),
            FalseDeclaration::InCheck => f.write_str("玉に王手がかかっています"),
            FalseDeclaration::TooFewPieces { count } => {
                write!(f, "敵陣の駒は玉を除いて{count}枚ですが、{PIECES_IN_ZONE}枚必要です")
            }
            FalseDeclaration::TooFewPoints { points, needed } => {
                write!(f, "敵陣の駒と持駒は{points}点ですが、{needed}点必要です")
            }
        }
    }
}

impl Regulations {
    /// The outcome if the side to move declared in `position`.
    ///
    /// # Errors
    ///
    /// The condition that the declaration would fail.
    pub fn declaration_in(self, position: &impl Rules) -> Result<Outcome, FalseDeclaration> {
        let rule = self.declaration.filter(|_| position.has_impasse());
        let rule = rule.ok_or(FalseDeclaration::NotInTheRules)?;
        let color = position.side_to_move();
        let in_zone = |square| position.size().relative_rank(square, color) <= ZONE_RANKS;
        let entered = || own_kinds(position, color, in_zone);
        if !entered().any(|kind| kind == PieceKind::KING) {
            return Err(FalseDeclaration::KingOutsideZone);
        }
        if position.is_check() {
            return Err(FalseDeclaration::InCheck);
        }
        let count = entered().count() as u32 - 1;
        if count < PIECES_IN_ZONE {
            return Err(FalseDeclaration::TooFewPieces { count });
        }
        let points = points(position, color, in_zone);
        let [needed, to_win] = self.thresholds(rule, position, color);
        if points < needed {
            return Err(FalseDeclaration::TooFewPoints { points, needed });
        }
        Ok(Outcome { winner: (points >= to_win).then_some(color), reason: Reason::Declaration })
    }

    /// How many points `color` needs, in the zone and in hand, to win by declaring. It is `None` if
    /// the rules have no declarations.
    pub fn points_to_win(self, position: &impl Rules, color: Color) -> Option<u32> {
        let rule = self.declaration.filter(|_| position.has_impasse())?;
        Some(self.thresholds(rule, position, color)[1])
    }

    /// The points for a valid declaration, and for a winning one.
    fn thresholds(self, rule: PointRule, position: &impl Rules, color: Color) -> [u32; 2] {
        let credit = self.credit(position, color);
        let even = match (rule, color) {
            (PointRule::TwentyFour, _) => [24, 31],
            (PointRule::TwentySeven, Color::Black) => [28, 28],
            (PointRule::TwentySeven, Color::White) => [27, 27],
        };
        even.map(|points| points - credit)
    }

    /// The outcome of counting the whole board and both hands, if the players may agree to that.
    pub(super) fn impasse_outcome(self, position: &impl Rules) -> Option<Outcome> {
        let rule = self.impasse.filter(|_| position.has_impasse())?;
        let total = |color| points(position, color, |_| true) + self.credit(position, color);
        let [black, white] = Color::ALL.map(total);
        let winner = match rule {
            PointRule::TwentyFour if (black < 24) == (white < 24) => None,
            _ if black > white => Some(Color::Black),
            _ => Some(Color::White),
        };
        Some(Outcome { winner, reason: Reason::Impasse })
    }

    /// The points that `color` counts for the pieces that it gave as a handicap.
    fn credit(self, position: &impl Rules, color: Color) -> u32 {
        let is_due = self.handicap_credit && color == Color::White;
        let given = is_due.then(|| Handicap::missing_from(position)).flatten();
        given.map_or(0, |it| it.removed().map(|(_, kind)| point_value(kind)).sum())
    }
}

fn own_kinds(
    position: &impl Rules,
    color: Color,
    counts: impl Fn(Square) -> bool,
) -> impl Iterator<Item = PieceKind> {
    let own = position.pieces().filter(move |&(square, it)| it.color == color && counts(square));
    own.map(|(_, piece)| piece.kind)
}

/// The points of `color` in hand and on the squares that count.
fn points(position: &impl Rules, color: Color, counts: impl Fn(Square) -> bool) -> u32 {
    let on_board: u32 = own_kinds(position, color, counts).map(point_value).sum();
    let held: u32 =
        position.hand(color).map(|(kind, count)| point_value(kind) * u32::from(count)).sum();
    on_board + held
}

fn point_value(kind: PieceKind) -> u32 {
    match kind.unpromoted() {
        PieceKind::KING => 0,
        PieceKind::ROOK | PieceKind::BISHOP => 5,
        _ => 1,
    }
}
