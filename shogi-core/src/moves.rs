//! Moves, and their USI text.

use core::fmt;
use core::str::FromStr;

use crate::padding::padded;
use crate::syntax::{Expected, Scanner, SyntaxError};
use crate::{Color, Coordinates, Glossary, Localize, Piece, PieceKind, Square};

/// A move in any variant. It is only a description: a position says whether it is legal.
///
/// Its text is USI: `7g7f`, `8h2b+`, `P*5e`, `8f9e9f` for two legs, or `4b4a=Q` for a choice of
/// promotion. Castling is the king's [`Board`](Move::Board) move, and en passant the pawn's.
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
    /// A piece that has a [choice of promotions](crate::Rules::promotion_choices), such as the pawn
    /// of chess, moves and promotes.
    Promotion {
        /// Where the piece stands.
        from: Square,
        /// Where the first step ends, if the move has two legs.
        via: Option<Square>,
        /// Where it goes.
        to: Square,
        /// What it becomes.
        kind: PieceKind,
    },
}

impl Move {
    /// The square that the piece leaves, or `None` for a drop.
    #[inline]
    pub const fn origin(self) -> Option<Square> {
        match self {
            Move::Board { from, .. } | Move::TwoLeg { from, .. } | Move::Promotion { from, .. } => {
                Some(from)
            }
            Move::Drop { .. } => None,
        }
    }

    /// The square on which the piece ends.
    #[inline]
    pub const fn destination(self) -> Square {
        match self {
            Move::Board { to, .. }
            | Move::TwoLeg { to, .. }
            | Move::Drop { to, .. }
            | Move::Promotion { to, .. } => to,
        }
    }

    /// The middle square of a move with two legs.
    #[inline]
    pub const fn via(self) -> Option<Square> {
        match self {
            Move::TwoLeg { via, .. } => Some(via),
            Move::Promotion { via, .. } => via,
            _ => None,
        }
    }

    /// Whether the piece promotes.
    #[inline]
    pub const fn is_promotion(self) -> bool {
        matches!(
            self,
            Move::Board { promote: true, .. }
                | Move::TwoLeg { promote: true, .. }
                | Move::Promotion { .. }
        )
    }

    /// What the piece is to become, if the move names that.
    #[inline]
    pub const fn promotion_choice(self) -> Option<PieceKind> {
        match self {
            Move::Promotion { kind, .. } => Some(kind),
            _ => None,
        }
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
        let (via, to) = if scanner.at_digit() {
            (Some(second), Square::scan(scanner)?)
        } else {
            (None, second)
        };
        if scanner.eat(b'=') {
            return Ok(Move::Promotion { from, via, to, kind: PieceKind::scan(scanner)? });
        }
        let promote = scanner.eat(b'+');
        Ok(match via {
            Some(via) => Move::TwoLeg { from, via, to, promote },
            None => Move::Board { from, to, promote },
        })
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
            Move::Promotion { from, via: None, to, kind } => write!(f, "{from}{to}={kind}"),
            Move::Promotion { from, via: Some(via), to, kind } => {
                write!(f, "{from}{via}{to}={kind}")
            }
        })
    }
}

/// A move is USI in both languages. With the coordinates of chess it is `e2e4`, `e7e8q` or `N@f3`.
impl Localize for Move {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        if glossary.board().0 == Coordinates::Shogi {
            return write!(f, "{self}");
        }
        if let Move::Drop { kind, .. } = self {
            write!(f, "{kind}@")?;
        }
        for square in [self.origin(), self.via(), Some(self.destination())].iter().flatten() {
            write!(f, "{}", glossary.show(square))?;
        }
        match self.promotion_choice() {
            Some(kind) => write!(f, "{}", Piece::new(Color::White, kind.unpromoted())),
            None => f.write_str(if self.is_promotion() { "+" } else { "" }),
        }
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        self.fmt_english(f, glossary)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
