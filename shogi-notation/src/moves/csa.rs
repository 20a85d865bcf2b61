//! CSA move text: `+7776FU`.

use std::fmt;
use std::str::FromStr;

use shogi_core::{Color, Move, PieceKind, Rules, Size, Square};

use super::{ParseMoveError, ResolveError, SpellError, candidates};
use crate::moves::error::{Expected, parse_whole};
use crate::moves::japanese::name::is_standard_shogi;
use crate::moves::japanese::words::written_as;
use crate::text::scan::Scanner;

const CODES: [(PieceKind, &str); 14] = [
    (PieceKind::PAWN, "FU"),
    (PieceKind::LANCE, "KY"),
    (PieceKind::KNIGHT, "KE"),
    (PieceKind::SILVER, "GI"),
    (PieceKind::GOLD, "KI"),
    (PieceKind::BISHOP, "KA"),
    (PieceKind::ROOK, "HI"),
    (PieceKind::KING, "OU"),
    (PieceKind::TOKIN, "TO"),
    (PieceKind::PROMOTED_LANCE, "NY"),
    (PieceKind::PROMOTED_KNIGHT, "NK"),
    (PieceKind::PROMOTED_SILVER, "NG"),
    (PieceKind::HORSE, "UM"),
    (PieceKind::DRAGON, "RY"),
];

/// The length of a move in ASCII, with its side.
const PLAIN_BYTES: usize = 7;

/// The piece for each pair of capitals. A table is much faster here than a search.
static BY_LETTERS: [[Option<PieceKind>; 26]; 26] = {
    let mut table = [[None; 26]; 26];
    let mut index = 0;
    while index < CODES.len() {
        let (kind, code) = (CODES[index].0, CODES[index].1.as_bytes());
        table[(code[0] - b'A') as usize][(code[1] - b'A') as usize] = Some(kind);
        index += 1;
    }
    table
};

pub(crate) fn code_of(kind: PieceKind) -> Option<&'static str> {
    CODES.iter().find(|it| it.0 == kind).map(|it| it.1)
}

#[inline]
pub(crate) fn scan_piece(scanner: &mut Scanner<'_>) -> Option<PieceKind> {
    let letter = |it: char| it.is_ascii_uppercase().then(|| usize::from(it as u8 - b'A'));
    scanner.attempt(|it| BY_LETTERS[it.take(letter)?][it.take(letter)?])
}

#[inline]
pub(crate) fn scan_side(scanner: &mut Scanner<'_>) -> Option<Color> {
    scanner.take(|sign| match sign {
        '+' => Some(Color::Black),
        '-' => Some(Color::White),
        _ => None,
    })
}

pub(crate) fn sign_of(color: Color) -> char {
    ['+', '-'][color.index()]
}

/// Reads two digits: a square, or `Some(None)` for the hand.
#[inline(always)]
pub(crate) fn scan_place(scanner: &mut Scanner<'_>) -> Option<Option<Square>> {
    scanner.attempt(|it| match (it.digit()?, it.digit()?) {
        (0, 0) => Some(None),
        (file, rank) => Square::new(file, rank).map(Some),
    })
}

/// A move in CSA notation: the side, the origin or `00` for a drop, the destination, and the piece
/// as it is after the move. The side may be left out when reading.
///
/// ```
/// use shogi_core::Position;
/// use shogi_notation::Csa;
///
/// let position = Position::new();
/// let mv = "+7776FU".parse::<Csa>()?.to_move(&position)?;
/// assert_eq!(mv.to_string(), "7g7f");
/// assert_eq!(Csa::from_move(&position, mv)?.to_string(), "+7776FU");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Csa {
    side: Option<Color>,
    from: Option<Square>,
    to: Square,
    piece: PieceKind,
}

impl Csa {
    /// The legal move that this means in `position`.
    ///
    /// # Errors
    ///
    /// If the move is illegal, or the side or the piece is not the one that the text names.
    pub fn to_move(&self, position: &impl Rules) -> Result<Move, ResolveError> {
        candidates::checked(position, self.intended(position)?)
    }

    /// The move that the text describes, not yet checked for legality.
    #[inline]
    pub(crate) fn intended(&self, position: &impl Rules) -> Result<Move, ResolveError> {
        candidates::require_turn(position, self.side)?;
        if !is_standard_shogi(position) {
            return self.intended_in_variant(position);
        }
        let Some(from) = self.from else { return Ok(Move::Drop { kind: self.piece, to: self.to }) };
        let before = position.piece_at(from).map_or(self.piece, |piece| piece.kind);
        let promote = before != self.piece;
        if promote && position.turned(before) != Some(self.piece) {
            return Err(candidates::no_such_piece(position, self.piece, format!("on {from}")));
        }
        Ok(Move::Board { from, to: self.to, promote })
    }

    /// In a variant a code means the piece of that name, whatever its SFEN letter.
    #[cold]
    fn intended_in_variant(&self, position: &impl Rules) -> Result<Move, ResolveError> {
        let is_meant = |kind| written_as(position, kind) == Some(self.piece);
        let Some(kind) = position.kinds().iter().copied().find(|&kind| is_meant(kind)) else {
            let abbreviation = code_of(self.piece).unwrap_or_default().to_owned();
            return Err(ResolveError::UnknownPiece { abbreviation });
        };
        let Some(from) = self.from else { return Ok(Move::Drop { kind, to: self.to }) };
        let before = position.piece_at(from).map_or(kind, |piece| piece.kind);
        let promote = !is_meant(before);
        if promote && !position.turned(before).is_some_and(is_meant) {
            return Err(candidates::no_such_piece(position, kind, format!("on {from}")));
        }
        Ok(Move::Board { from, to: self.to, promote })
    }

    /// The text of `mv`.
    ///
    /// # Errors
    ///
    /// If the piece cannot physically make the move, or is not one of standard shogi.
    pub fn from_move(position: &impl Rules, mv: Move) -> Result<Csa, SpellError> {
        let before = candidates::moving_piece(position, mv)?;
        let after = if mv.is_promotion() { position.turned(before) } else { Some(before) };
        let after = after.filter(|_| mv.promotion_choice().is_none());
        let mut squares = mv.origin().into_iter().chain([mv.destination()]);
        let fits = mv.via().is_none() && squares.all(|square| Size::STANDARD.contains(square));
        let piece = after.filter(|_| fits).and_then(|kind| written_as(position, kind));
        let piece = piece.ok_or(SpellError::Unspellable)?;
        Ok(Csa {
            side: Some(position.side_to_move()),
            from: mv.origin(),
            to: mv.destination(),
            piece,
        })
    }

    #[inline(always)]
    pub(crate) fn scan(scanner: &mut Scanner<'_>) -> Result<Csa, Expected> {
        match scanner.rest.as_bytes().first_chunk().and_then(Csa::from_plain) {
            Some(text) => {
                scanner.rest = &scanner.rest[PLAIN_BYTES..];
                Ok(text)
            }
            None => Csa::scan_loosely(scanner),
        }
    }

    /// The fast path: reads the seven ASCII bytes that programs write.
    #[inline(always)]
    pub(crate) fn from_plain(
        &[sign, a, b, c, d, first, second]: &[u8; PLAIN_BYTES],
    ) -> Option<Csa> {
        let [a, b, c, d] = [a, b, c, d].map(|digit| digit.wrapping_sub(b'0'));
        let [first, second] = [first, second].map(|letter| usize::from(letter.wrapping_sub(b'A')));
        let is_plain =
            matches!(sign, b'+' | b'-') & (a.max(b).max(c).max(d) <= 9) & ((a == 0) == (b == 0));
        let side = Some(if sign == b'+' { Color::Black } else { Color::White });
        let (to, piece) = (Square::new(c, d)?, (*BY_LETTERS.get(first)?.get(second)?)?);
        is_plain.then_some(Csa { side, from: Square::new(a, b), to, piece })
    }

    /// Reads full-width characters too, and finds the place of a fault.
    #[cold]
    fn scan_loosely(scanner: &mut Scanner<'_>) -> Result<Csa, Expected> {
        let side = scan_side(scanner);
        let from = scan_place(scanner).ok_or("an origin of two digits")?;
        let to = scanner.attempt(|it| scan_place(it)?).ok_or("a destination of two digits")?;
        Ok(Csa { side, from, to, piece: scan_piece(scanner).ok_or("a piece such as FU")? })
    }
}

impl FromStr for Csa {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Csa, ParseMoveError> {
        parse_whole(text, Csa::scan)
    }
}

impl fmt::Display for Csa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |square: Square| square.file() * 10 + square.rank();
        self.side.iter().try_for_each(|&side| write!(f, "{}", sign_of(side)))?;
        let code = code_of(self.piece).unwrap_or_default();
        write!(f, "{:02}{}{code}", self.from.map_or(0, digits), digits(self.to))
    }
}
