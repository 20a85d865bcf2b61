//! Reading SAN, without a board.

use std::str::FromStr;

use shogi_core::PieceKind;

use super::{Body, Leg, Path, San, Wing};
use crate::moves::ParseMoveError;
use crate::moves::error::{Expected, parse_whole};
use crate::moves::xboard::point::{Point, scan_letter, scan_piece, scan_promotion};
use crate::text::scan::Scanner;

const SQUARE: Expected = "a square such as c4";

/// Unicode has the six white figures and then the six black ones, each in this order.
const FIGURES: [char; 6] = ['K', 'Q', 'R', 'B', 'N', 'P'];

impl FromStr for San {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<San, ParseMoveError> {
        parse_whole(text, San::scan)
    }
}

impl San {
    fn scan(scanner: &mut Scanner<'_>) -> Result<San, Expected> {
        let body = match scanner.attempt(scan_castling) {
            Some(wing) => Body::Castling(wing),
            None => scan_body(scanner)?,
        };
        scan_en_passant(scanner);
        let becomes = scanner.attempt(|it| {
            matches!(body, Body::Board(_)).then_some(())?;
            it.eat('=');
            it.take(figure).or_else(|| scan_letter(it))
        });
        let has_plus = scan_promotion(scanner);
        // `++` is a double check, or in old scores a mate.
        let is_mate = scanner.eat('#') || has_plus == Some(true) && scanner.eat('+');
        scanner.take_while(|glyph| matches!(glyph, '!' | '?'));
        Ok(San { body, becomes, has_plus, is_mate })
    }
}

fn scan_castling(scanner: &mut Scanner<'_>) -> Option<Wing> {
    let ring = scanner.take(|it| matches!(it, 'O' | 'o' | '0').then_some(it))?;
    let mut another = || scanner.attempt(|it| (it.eat('-') && it.eat(ring)).then_some(()));
    another()?;
    Some(if another().is_some() { Wing::Queenside } else { Wing::Kingside })
}

fn figure(character: char) -> Option<PieceKind> {
    let index = ('♔'..='♟').position(|figure| figure == character)?;
    PieceKind::from_letter(FIGURES[index % FIGURES.len()])
}

fn scan_body(scanner: &mut Scanner<'_>) -> Result<Body, Expected> {
    let piece = scan_piece(scanner).or_else(|| scanner.take(figure));
    if scanner.eat('@') {
        return Ok(Body::Drop {
            piece,
            to: Point::scan(scanner).ok_or("only a square after `@`")?,
        });
    }
    let (origin, first) = match scanner.attempt(Leg::scan) {
        Some(leg) if leg.captures || Leg::scan(&mut { *scanner }).is_none() => {
            (Point::default(), leg)
        }
        Some(leg) => (leg.point, Leg::scan(scanner).ok_or(SQUARE)?),
        None => (Point::scan_part(scanner), scanner.attempt(Leg::scan).ok_or(SQUARE)?),
    };
    let second = scanner.attempt(Leg::scan);
    let (via, to) = second.map_or((None, first), |second| (Some(first), second));
    Ok(Body::Board(Path { piece, origin, via, to }))
}

/// Skips `e.p.`, which adds nothing to a move.
fn scan_en_passant(scanner: &mut Scanner<'_>) {
    let _ = ["e.p.", "e.p", "ep"].into_iter().any(|mark| scanner.eat_word(mark));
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
