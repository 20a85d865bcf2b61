//! Moves, and their USI text.

use core::fmt;
use core::str::FromStr;

use crate::padding::padded;
use crate::syntax::{Expected, Scanner, SyntaxError};
use crate::{PieceKind, Square};

/// A move in any variant. It is only a description: a position says whether it is legal.
///
/// Its text is USI: `7g7f`, `8h2b+`, `P*5e`, or `8f9e9f` for two legs.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Move {
    /// A piece goes from one square to another, and captures what stands there.
    Board {
        /// Where the piece stands.
        from: Square,
        /// Where it goes.
        to: Square,
        /// Whether it promotes. In micro and kyoto this also turns a promoted piece back.
        promote: bool,
    },
    /// A piece such as chu's lion takes two steps (legs) and may capture on each. It can end where
    /// it began.
    TwoLeg {
        /// Where the piece stands.
        from: Square,
        /// Where the first step ends.
        via: Square,
        /// Where the second step ends.
        to: Square,
        /// Whether it promotes.
        promote: bool,
    },
    /// A piece from the hand is put on an empty square.
    #[doc(alias = "uchi")]
    Drop {
        /// The face that is up after the drop.
        kind: PieceKind,
        /// Where it is put.
        to: Square,
    },
}

impl Move {
    /// The square that the piece leaves, or `None` for a drop.
    #[inline]
    pub const fn origin(self) -> Option<Square> {
        match self {
            Move::Board { from, .. } | Move::TwoLeg { from, .. } => Some(from),
            Move::Drop { .. } => None,
        }
    }

    /// The square on which the piece ends.
    #[inline]
    pub const fn destination(self) -> Square {
        match self {
            Move::Board { to, .. } | Move::TwoLeg { to, .. } | Move::Drop { to, .. } => to,
        }
    }

    /// The middle square of a move with two legs.
    #[inline]
    pub const fn via(self) -> Option<Square> {
        match self {
            Move::TwoLeg { via, .. } => Some(via),
            _ => None,
        }
    }

    /// Whether the piece promotes.
    #[inline]
    pub const fn is_promotion(self) -> bool {
        matches!(self, Move::Board { promote: true, .. } | Move::TwoLeg { promote: true, .. })
    }

    fn scan(scanner: &mut Scanner<'_>) -> Result<Move, SyntaxError> {
        if !scanner.at_digit() {
            let start = *scanner;
            let kind =
                PieceKind::scan(scanner).map_err(|_| start.expected(Expected::SquareOrPiece))?;
            scanner.require(b'*', Expected::DropMark)?;
            return Ok(Move::Drop { kind, to: Square::scan(scanner)? });
        }
        let from = Square::scan(scanner)?;
        let second = Square::scan(scanner)?;
        if scanner.at_digit() {
            let to = Square::scan(scanner)?;
            return Ok(Move::TwoLeg { from, via: second, to, promote: scanner.eat(b'+') });
        }
        Ok(Move::Board { from, to: second, promote: scanner.eat(b'+') })
    }
}

impl FromStr for Move {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Move, SyntaxError> {
        Scanner::whole(text, Move::scan)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plus = if self.is_promotion() { "+" } else { "" };
        padded(f, |f| match self {
            Move::Board { from, to, .. } => write!(f, "{from}{to}{plus}"),
            Move::TwoLeg { from, via, to, .. } => write!(f, "{from}{via}{to}{plus}"),
            Move::Drop { kind, to } => write!(f, "{kind}*{to}"),
        })
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
