//! The moves of the XBoard protocol.

use std::fmt;
use std::str::FromStr;

use shogi_core::{Move, PieceKind, Rules};

use super::point::{Point, scan_piece, scan_promotion};
use crate::moves::error::{Expected, parse_whole};
use crate::moves::western::Western;
use crate::moves::{ParseMoveError, ResolveError, SpellError, candidates};
use crate::text::scan::Scanner;

/// A move as engines exchange it with XBoard: `c3c4`, `b2h8+`, `P@e5`, or in two legs `f6g7,g7f6`.
///
/// It also reads `=` for a declined promotion, and `@@@@` for a lion's pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coordinates(Form);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Form {
    Board { from: Point, via: Option<Point>, to: Point, promote: bool },
    Drop { kind: PieceKind, to: Point },
    Pass,
}

const PASS: &str = "@@@@";

impl Coordinates {
    /// The legal move that this means in `position`.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    pub fn to_move(&self, position: &impl Rules) -> Result<Move, ResolveError> {
        let size = position.size();
        let mv = match self.0 {
            Form::Drop { kind, to } => Move::Drop { kind, to: to.on(size)? },
            Form::Board { from, via, to, promote } => {
                let via = via.map(|via| via.on(size)).transpose()?;
                candidates::by_way_of(from.on(size)?, via, to.on(size)?, promote)
            }
            Form::Pass => {
                return "pass".parse::<Western>().expect("it is a move").to_move(position);
            }
        };
        candidates::checked(position, mv)
    }

    /// The text of `mv`.
    ///
    /// # Errors
    ///
    /// If the piece cannot physically make the move.
    pub fn from_move(position: &impl Rules, mv: Move) -> Result<Coordinates, SpellError> {
        let kind = candidates::moving_piece(position, mv)?;
        let point = |square| Point::of(square, position.size());
        let (via, to, promote) = (mv.via().map(point), point(mv.destination()), mv.is_promotion());
        Ok(Coordinates(match mv.origin() {
            Some(from) => Form::Board { from: point(from), via, to, promote },
            None => Form::Drop { kind, to },
        }))
    }

    fn scan(scanner: &mut Scanner<'_>) -> Result<Form, Expected> {
        let square = |scanner: &mut Scanner<'_>| Point::scan(scanner).ok_or("a square such as c4");
        if scanner.eat_word(PASS) {
            return Ok(Form::Pass);
        }
        if let Some(kind) = scan_piece(scanner) {
            scanner.eat('@').then_some(()).ok_or("`@` after the piece to drop")?;
            return Ok(Form::Drop { kind, to: square(scanner)? });
        }
        let (from, mut via, mut to) = (square(scanner)?, None, square(scanner)?);
        if scanner.eat_spaced(',') {
            via = scanner.attempt(|it| Point::scan(it).filter(|&via| via == to));
            via.ok_or("the square on which the first leg ended")?;
            to = square(scanner)?;
        }
        Ok(Form::Board { from, via, to, promote: scan_promotion(scanner) == Some(true) })
    }
}

impl FromStr for Coordinates {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Coordinates, ParseMoveError> {
        parse_whole(text, Coordinates::scan).map(Coordinates)
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Form::Board { from, via, to, promote } => {
                write!(f, "{from}")?;
                via.iter().try_for_each(|via| write!(f, "{via},{via}"))?;
                write!(f, "{to}{}", if promote { "+" } else { "" })
            }
            Form::Drop { kind, to } => write!(f, "{kind}@{to}"),
            Form::Pass => f.write_str(PASS),
        }
    }
}
