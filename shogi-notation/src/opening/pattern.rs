//! A partial description of a position: its text, and matching it on any board.

use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, digit1, one_of, satisfy, u8 as number};
use nom::combinator::{all_consuming, opt, recognize, verify};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use shogi_core::{Piece, Rules, Square};

use super::error::{ParsePatternError, excerpt};

/// Conditions on some of the pieces of a position, in any variant.
///
/// The text is a list of conditions, separated by spaces or commas, that must all hold. Pieces are
/// spelt as in SFEN (upper case for Black) and squares as in USI.
///
/// | Condition | Meaning |
/// |---|---|
/// | `S3h`, `+r2i` | The piece is on the square |
/// | `R9a-5i` | The piece is somewhere in the rectangle with these corners |
/// | `.4h`, `.5d-5f` | The square or rectangle is empty |
/// | `B*`, `2p*` | The hand has at least one such piece, or at least that many |
/// | `!P2a-2i` | The condition after `!` does not hold |
/// | `K8h\|K7i` | At least one of the alternatives holds |
///
/// ```
/// use shogi_core::Position;
/// use shogi_notation::opening::Pattern;
///
/// assert!("R2h r8a-8i !B*".parse::<Pattern>()?.matches(&Position::new()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Each condition is a list of alternatives.
    pub(super) conditions: Vec<Vec<Term>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub test: Test,
    pub is_negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Test {
    OnBoard(Piece, Area),
    Empty(Area),
    InHand(Piece, u8),
}

/// A rectangle, by two opposite corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area(Square, Square);

impl Pattern {
    /// The most conditions in a pattern, counting each alternative as one.
    pub const MAX_TERMS: usize = 128;

    /// Whether every condition holds in `position`.
    pub fn matches(&self, position: &impl Rules) -> bool {
        self.conditions.iter().all(|terms| terms.iter().any(|term| term.holds(position)))
    }

    /// Whether the variant of `position` has every piece and square that the pattern mentions.
    pub fn fits(&self, position: &impl Rules) -> bool {
        let is_on_board = |Area(a, b)| position.size().contains(a) && position.size().contains(b);
        self.conditions.iter().flatten().all(|term| match term.test {
            Test::OnBoard(piece, area) => {
                position.kinds().contains(&piece.kind) && is_on_board(area)
            }
            Test::Empty(area) => is_on_board(area),
            Test::InHand(piece, _) => position.hand_kinds().contains(&piece.kind),
        })
    }

    /// The pattern with the colours swapped and the board of `like` turned round. It is `None` if
    /// the pattern does not [fit](Pattern::fits).
    pub(crate) fn flipped(&self, like: &impl Rules) -> Option<Pattern> {
        self.fits(like).then_some(())?;
        let turn_area = |Area(a, b)| Area(a.flipped(like.size()), b.flipped(like.size()));
        let swap = |piece: Piece| Piece::new(!piece.color, piece.kind);
        let mut flipped = self.clone();
        for term in flipped.conditions.iter_mut().flatten() {
            term.test = match term.test {
                Test::OnBoard(piece, area) => Test::OnBoard(swap(piece), turn_area(area)),
                Test::Empty(area) => Test::Empty(turn_area(area)),
                Test::InHand(piece, count) => Test::InHand(swap(piece), count),
            };
        }
        Some(flipped)
    }
}

impl Term {
    fn holds(self, position: &impl Rules) -> bool {
        let passes = match self.test {
            Test::OnBoard(piece, area) => {
                area.squares().any(|square| position.piece_at(square) == Some(piece))
            }
            Test::Empty(area) => area.squares().all(|square| position.piece_at(square).is_none()),
            Test::InHand(piece, count) => position.in_hand(piece.color, piece.kind) >= count,
        };
        passes != self.is_negated
    }
}

impl Area {
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let between = |a: u8, b: u8| a.min(b)..=a.max(b);
        let Area(a, b) = self;
        between(a.file(), b.file()).flat_map(move |file| {
            between(a.rank(), b.rank()).filter_map(move |rank| Square::new(file, rank))
        })
    }
}

impl FromStr for Pattern {
    type Err = ParsePatternError;

    fn from_str(text: &str) -> Result<Pattern, ParsePatternError> {
        let is_separator = |it: char| it.is_whitespace() || it == ',';
        let words = text.split(is_separator).filter(|word| !word.is_empty());
        match words.clone().flat_map(|word| word.split('|')).take(Pattern::MAX_TERMS + 1).count() {
            0 => return Err(ParsePatternError::EmptyPattern),
            1..=Pattern::MAX_TERMS => {}
            _ => return Err(ParsePatternError::TooManyConditions { limit: Pattern::MAX_TERMS }),
        }
        let condition = |word: &str| {
            let terms = word.split('|').map(|text| Some(all_consuming(term).parse(text).ok()?.1));
            let terms: Option<Vec<_>> = terms.collect();
            terms.ok_or_else(|| ParsePatternError::BadCondition { word: excerpt(word) })
        };
        Ok(Pattern { conditions: words.map(condition).collect::<Result<_, _>>()? })
    }
}

fn term(text: &str) -> IResult<&str, Term> {
    let count = opt(verify(number, |&count| count > 0));
    let test = alt((
        preceded(char('.'), area).map(Test::Empty),
        (piece, area).map(|(piece, area)| Test::OnBoard(piece, area)),
        terminated((count, piece), char('*')).map(|(n, piece)| Test::InHand(piece, n.unwrap_or(1))),
    ));
    (opt(char('!')), test).map(|(not, test)| Term { test, is_negated: not.is_some() }).parse(text)
}

fn piece(text: &str) -> IResult<&str, Piece> {
    let letter = satisfy(|it| it.is_ascii_alphabetic());
    recognize((opt(char('+')), letter, opt(one_of("'!")))).map_res(str::parse).parse(text)
}

fn area(text: &str) -> IResult<&str, Area> {
    let square =
        || recognize((digit1, take_while(|it: char| it.is_ascii_lowercase()))).map_res(str::parse);
    (square(), opt(preceded(char('-'), square()))).map(|(a, b)| Area(a, b.unwrap_or(a))).parse(text)
}
