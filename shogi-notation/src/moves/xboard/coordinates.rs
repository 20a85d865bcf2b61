//! The moves of the XBoard and UCI protocols.

use std::fmt;
use std::str::FromStr;

use shogi_core::{Color, IllegalMove, Move, Piece, PieceKind, Rules};

use super::point::{Grid, Point, Ranks, scan_letter, scan_piece, scan_promotion};
use crate::moves::error::{Expected, parse_whole};
use crate::moves::family::promotion_letter;
use crate::moves::western::Western;
use crate::moves::{ParseMoveError, ResolveError, SpellError, candidates};
use crate::text::scan::Scanner;

/// A move as engines exchange it with XBoard: `c3c4`, `b2h8+`, `P@e5`, or in two legs `f6g7,g7f6`.
///
/// In the chess family a promotion ends in its piece, as in `e7e8q`, and castling is the king's move.
/// It also reads `=` for a declined promotion, and `@@@@` for a lion's pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coordinates(Form);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Form {
    Board { from: Point, via: Option<Point>, to: Point, promote: bool, letter: Option<PieceKind> },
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
        candidates::checked(position, self.intended(position, Ranks::Xboard)?)
    }

    /// The move that the text describes, not yet checked for legality.
    pub(crate) fn intended(
        &self,
        position: &impl Rules,
        ranks: Ranks,
    ) -> Result<Move, ResolveError> {
        let grid = Grid::new(position, ranks);
        Ok(match self.0 {
            Form::Drop { kind, to } => Move::Drop { kind, to: to.on(grid)? },
            Form::Board { from, via, to, promote, letter } => {
                let via = via.map(|via| via.on(grid)).transpose()?;
                let mv = candidates::by_way_of(from.on(grid)?, via, to.on(grid)?, promote);
                completed(position, candidates::promoting_to(position, mv, letter))
            }
            Form::Pass => "pass".parse::<Western>().expect("it is a move").to_move(position)?,
        })
    }

    /// The text of `mv`.
    ///
    /// # Errors
    ///
    /// If the piece cannot physically make the move.
    pub fn from_move(position: &impl Rules, mv: Move) -> Result<Coordinates, SpellError> {
        Coordinates::spell(position, mv, Ranks::Xboard)
    }

    pub(crate) fn spell(
        position: &impl Rules,
        mv: Move,
        ranks: Ranks,
    ) -> Result<Coordinates, SpellError> {
        let kind = candidates::moving_piece(position, mv)?;
        let point = |square| Point::of(square, Grid::new(position, ranks));
        let (via, to) = (mv.via().map(point), point(mv.destination()));
        let letter = promotion_letter(position, kind, mv)
            .filter(|letter| !letter.is_promoted() || mv.promotion_choice().is_some());
        let promote = mv.is_promotion() && letter.is_none();
        Ok(Coordinates(match mv.origin() {
            Some(from) => Form::Board { from: point(from), via, to, promote, letter },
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
        scanner.eat('=');
        let letter = scan_letter(scanner);
        let promote = letter.is_none() && scan_promotion(scanner) == Some(true);
        Ok(Form::Board { from, via, to, promote, letter })
    }
}

/// `mv` as it is meant by chess programs that leave out a promotion which is the only one, or write
/// castling as the capture of the rook.
pub(super) fn completed(position: &impl Rules, mv: Move) -> Move {
    let Move::Board { from, to, promote: false } = mv else { return mv };
    if !position.is_chess_family() {
        return mv;
    }
    let meant = match position.validate(mv) {
        Ok(()) => None,
        Err(IllegalMove::MustPromote) => Some(Move::Board { from, to, promote: true }),
        Err(_) => (position.moves_from(from).into_iter())
            .find(|&it| position.castling_rook(it).is_some_and(|(rook, _)| rook == to)),
    };
    meant.filter(|&meant| position.validate(meant).is_ok()).unwrap_or(mv)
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
            Form::Board { from, via, to, promote, letter } => {
                write!(f, "{from}")?;
                via.iter().try_for_each(|via| write!(f, "{via},{via}"))?;
                write!(f, "{to}{}", if promote { "+" } else { "" })?;
                match letter {
                    Some(kind) if kind.to_string().len() > 1 => write!(f, "={kind}"),
                    Some(kind) => write!(f, "{}", Piece::new(Color::White, kind)),
                    None => Ok(()),
                }
            }
            Form::Drop { kind, to } => write!(f, "{kind}@{to}"),
            Form::Pass => f.write_str(PASS),
        }
    }
}
