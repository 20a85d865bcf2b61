//! The moves of XBoard's PGN.

use std::fmt;
use std::str::FromStr;

use shogi_core::{Move, PieceKind, Rules};

use super::point::{Point, scan_piece, scan_promotion};
use crate::moves::candidates::{self, checked, choose, no_such_piece, origins};
use crate::moves::error::{Expected, parse_whole};
use crate::moves::{ParseMoveError, ResolveError, SpellError};
use crate::text::scan::Scanner;

/// A move in XBoard's algebraic notation: `c4`, `exe6`, `Gde2`, `Bxc3=`, `+Bxc3`, `P@e6`.
///
/// A pawn has no letter. A last `+` promotes and never means check, `=` declines, and `#` is mate.
/// A move in two legs has its whole origin and both squares: `Nf6xg7-f6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct San {
    piece: Option<PieceKind>,
    is_drop: bool,
    origin: Point,
    via: Option<Leg>,
    to: Leg,
    promote: Option<bool>,
    is_mate: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Leg {
    captures: bool,
    point: Point,
}

impl San {
    /// The legal move that this means in `position`.
    ///
    /// # Errors
    ///
    /// Unless exactly one legal move fits.
    pub fn to_move(&self, position: &impl Rules) -> Result<Move, ResolveError> {
        let (size, kind) = (position.size(), self.piece.unwrap_or(PieceKind::PAWN));
        let (to, promote) = (self.to.point.on(size)?, self.promote == Some(true));
        if self.is_drop {
            return checked(position, Move::Drop { kind, to });
        }
        if self.to.captures && position.piece_at(to).is_none() {
            return Err(ResolveError::NothingToCapture { on: to });
        }
        if self.origin.is_whole() {
            let (from, via) = (self.origin.on(size)?, self.via.map(|via| via.point.on(size)));
            self.piece
                .map(|kind| candidates::board_move(position, kind, (from, to), promote))
                .transpose()?;
            return checked(position, candidates::by_way_of(from, via.transpose()?, to, promote));
        }
        let via = self.via.map(|via| via.point.on(size)).transpose()?;
        let rivals = origins(position, kind, via.unwrap_or(to));
        let candidates = (rivals.iter().filter(|&&from| self.origin.allows(from, size)))
            .map(|&from| candidates::by_way_of(from, via, to, promote));
        choose(position, candidates, |mv| San::from_move(position, mv)).unwrap_or_else(|| {
            Err(no_such_piece(
                position,
                kind,
                format!("that can go to {} as written", self.to.point),
            ))
        })
    }

    /// The text of `mv`.
    ///
    /// # Errors
    ///
    /// If the piece cannot physically make the move.
    pub fn from_move(position: &impl Rules, mv: Move) -> Result<San, SpellError> {
        let (size, kind) = (position.size(), candidates::moving_piece(position, mv)?);
        let leg = |square| Leg {
            captures: position
                .piece_at(square)
                .is_some_and(|it| it.color != position.side_to_move()),
            point: Point::of(square, size),
        };
        let to = leg(mv.destination());
        let is_bare_pawn = kind == PieceKind::PAWN && mv.origin().is_some();
        let origin = mv.origin().map_or(Point::default(), |from| {
            let (whole, rivals) =
                (Point::of(from, size), origins(position, kind, mv.destination()));
            let parts =
                [Point::default(), Point { rank: None, ..whole }, Point { file: None, ..whole }];
            let is_clear =
                |part: &Point| rivals.iter().filter(|&&it| part.allows(it, size)).eq([&from]);
            // A pawn that captures names its file, and the file x would look like a capture.
            let mut parts = parts.into_iter().skip(usize::from(is_bare_pawn && to.captures));
            let is_short = mv.via().is_none() && size.files() < b'x' - b'a' + 1;
            parts.find(is_clear).filter(|_| is_short).unwrap_or(whole)
        });
        let promote =
            (mv.is_promotion() || candidates::declines(position, mv)).then(|| mv.is_promotion());
        let mut after = position.clone();
        let is_mate = after.play(mv).is_ok() && after.is_check() && after.legal_moves().is_empty();
        Ok(San {
            piece: (!is_bare_pawn).then_some(kind),
            is_drop: mv.origin().is_none(),
            origin,
            via: mv.via().map(leg),
            to,
            promote,
            is_mate: is_mate && promote.is_none(),
        })
    }

    /// Whether the text cannot also be a Western move. Western `Px24` reads as SAN too: a pawn to
    /// file x.
    pub(crate) fn is_unlike_western(&self) -> bool {
        self.is_drop || self.to.point.file < Some(b'x' - b'a')
    }

    fn scan(scanner: &mut Scanner<'_>) -> Result<San, Expected> {
        const SQUARE: Expected = "a square such as c4";
        let piece = scan_piece(scanner);
        let is_drop = scanner.eat('@');
        let first = scanner.attempt(Leg::scan);
        let (origin, first) = match first {
            Some(leg) if leg.captures || is_drop || Leg::scan(&mut { *scanner }).is_none() => {
                (Point::default(), leg)
            }
            Some(leg) => (leg.point, Leg::scan(scanner).ok_or(SQUARE)?),
            None => (Point::scan_part(scanner), scanner.attempt(Leg::scan).ok_or(SQUARE)?),
        };
        let second = if is_drop { None } else { scanner.attempt(Leg::scan) };
        if is_drop && (first.captures || origin != Point::default()) {
            return Err("only a square after `@`");
        }
        let promote = if is_drop { None } else { scan_promotion(scanner) };
        let is_mate = scanner.eat('#');
        scanner.take_while(|glyph| matches!(glyph, '!' | '?'));
        let (via, to) = second.map_or((None, first), |second| (Some(first), second));
        Ok(San { piece, is_drop, origin, via, to, promote, is_mate })
    }
}

impl Leg {
    fn scan(scanner: &mut Scanner<'_>) -> Option<Leg> {
        let captured = scanner.attempt(|it| it.eat('x').then(|| Point::scan(it))?);
        captured.map(|point| Leg { captures: true, point }).or_else(|| {
            scanner.eat('-');
            Some(Leg { captures: false, point: Point::scan(scanner)? })
        })
    }
}

impl FromStr for San {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<San, ParseMoveError> {
        parse_whole(text, San::scan)
    }
}

impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.piece.iter().try_for_each(|piece| write!(f, "{piece}"))?;
        write!(f, "{}{}", self.origin, if self.is_drop { "@" } else { "" })?;
        let quiet = if self.via.is_some() { "-" } else { "" };
        for leg in self.via.iter().chain([&self.to]) {
            write!(f, "{}{}", if leg.captures { "x" } else { quiet }, leg.point)?;
        }
        let promotion = self.promote.map_or("", |promote| if promote { "+" } else { "=" });
        write!(f, "{promotion}{}", if self.is_mate { "#" } else { "" })
    }
}
