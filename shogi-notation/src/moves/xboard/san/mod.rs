//! Algebraic notation (SAN), in which PGN has its moves.

mod grammar;
mod resolve;
mod write;

use std::fmt;

use shogi_core::PieceKind;

use super::point::Point;

/// A move in algebraic notation as XBoard has it. A pawn has no letter, and `#` is mate.
///
/// | Family | Examples | A last `+` |
/// |---|---|---|
/// | Shogi | `c4`, `exe6`, `Gde2`, `Bxc3=`, `+Bxc3`, `P@e6`, and in two legs `Nf6xg7-f6` | Promotes. `=` declines |
/// | Chess | `e4`, `exd6`, `Nbd2`, `O-O`, `e8=Q+`, `N@f3` | Is check |
///
/// It also reads `0-0`, `e8Q`, `Ng1-f3`, `g1f3`, `♘f3` and `@e4`. Ranks count from 0 on a board that
/// has ten, such as xiangqi's. [`Notation::Algebraic`](crate::Notation::Algebraic) counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct San {
    body: Body,
    /// The piece after `=`.
    becomes: Option<PieceKind>,
    /// `Some(true)` for a last `+`, and `Some(false)` for a last `=`.
    has_plus: Option<bool>,
    is_mate: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Body {
    Board(Path),
    Drop { piece: Option<PieceKind>, to: Point },
    Castling(Wing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Path {
    piece: Option<PieceKind>,
    origin: Point,
    via: Option<Leg>,
    to: Leg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Leg {
    captures: bool,
    point: Point,
}

/// The side to which a king castles. The kingside is on the first player's right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Wing {
    Kingside,
    Queenside,
}

impl San {
    /// Whether the text cannot also be a Western move. Western `Px24` reads as SAN too: a pawn to
    /// file x.
    pub(crate) fn is_unlike_western(&self) -> bool {
        !matches!(self.body, Body::Board(path) if path.to.point.file >= Some(b'x' - b'a'))
    }
}

impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.body {
            Body::Castling(Wing::Kingside) => f.write_str("O-O")?,
            Body::Castling(Wing::Queenside) => f.write_str("O-O-O")?,
            Body::Drop { piece, to } => {
                piece.iter().try_for_each(|piece| write!(f, "{piece}"))?;
                write!(f, "@{to}")?;
            }
            Body::Board(Path { piece, origin, via, to }) => {
                piece.iter().try_for_each(|piece| write!(f, "{piece}"))?;
                write!(f, "{origin}")?;
                let quiet = if via.is_some() { "-" } else { "" };
                for leg in via.iter().chain([&to]) {
                    write!(f, "{}{}", if leg.captures { "x" } else { quiet }, leg.point)?;
                }
            }
        }
        self.becomes.iter().try_for_each(|piece| write!(f, "={piece}"))?;
        let mark = self.has_plus.map_or("", |plus| if plus { "+" } else { "=" });
        write!(f, "{mark}{}", if self.is_mate { "#" } else { "" })
    }
}
