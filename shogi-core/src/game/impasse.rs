//! Counting points when kings have entered.

use crate::{Color, Handicap, Outcome, PieceKind, PointRule, Reason, Rules, Square};

const ZONE_RANKS: u8 = 3;
const PIECES_IN_ZONE: u32 = 10;

/// The condition that an entering-king declaration fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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

impl PointRule {
    /// The outcome if the side to move declared in `position`.
    ///
    /// # Errors
    ///
    /// The condition that the declaration would fail.
    pub fn declaration(self, position: &impl Rules) -> Result<Outcome, FalseDeclaration> {
        if !position.has_impasse() {
            return Err(FalseDeclaration::NotInTheRules);
        }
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
        let [needed, to_win] = self.thresholds(position, color);
        if points < needed {
            return Err(FalseDeclaration::TooFewPoints { points, needed });
        }
        Ok(Outcome { winner: (points >= to_win).then_some(color), reason: Reason::Declaration })
    }

    /// The points in the zone and in hand with which `color` wins by declaring.
    ///
    /// The giver of a handicap needs fewer, by the worth of the pieces given. A game counts as a
    /// handicap game when the pieces that it lacks are exactly those of a [`Handicap`].
    pub fn points_to_win(self, position: &impl Rules, color: Color) -> u32 {
        self.thresholds(position, color)[1]
    }

    /// The points for a valid declaration, and for a winning one.
    fn thresholds(self, position: &impl Rules, color: Color) -> [u32; 2] {
        let credit = credit(position, color);
        let even = match (self, color) {
            (PointRule::TwentyFour, _) => [24, 31],
            (PointRule::TwentySeven, Color::Black) => [28, 28],
            (PointRule::TwentySeven, Color::White) => [27, 27],
        };
        even.map(|points| points - credit)
    }

    /// The outcome of counting the whole board and both hands.
    pub(super) fn count(self, position: &impl Rules) -> Outcome {
        let [black, white] =
            Color::ALL.map(|color| points(position, color, |_| true) + credit(position, color));
        let winner = match self {
            PointRule::TwentyFour if (black < 24) == (white < 24) => None,
            _ if black > white => Some(Color::Black),
            _ => Some(Color::White),
        };
        Outcome { winner, reason: Reason::Impasse }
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
    let on_board: u32 = own_kinds(position, color, counts).map(worth).sum();
    let held: u32 = position.hand(color).map(|(kind, count)| worth(kind) * u32::from(count)).sum();
    on_board + held
}

/// The points of the pieces that `color` gave as a handicap.
fn credit(position: &impl Rules, color: Color) -> u32 {
    let given = (color == Color::White).then(|| Handicap::lacking_from(position)).flatten();
    given.map_or(0, |it| it.removed().map(|(_, kind)| worth(kind)).sum())
}

fn worth(kind: PieceKind) -> u32 {
    match kind.unpromoted() {
        PieceKind::KING => 0,
        PieceKind::ROOK | PieceKind::BISHOP => 5,
        _ => 1,
    }
}
