//! Reading Japanese move text, without a board.

use std::str::FromStr;

use shogi_core::{Color, Square};

use super::{Action, Flank, Japanese, Legs, Marks, Motion, Name, words};
use crate::moves::ParseMoveError;
use crate::moves::error::{Expected, parse_whole};
use crate::text::scan::{Scanner, narrowed};

/// The words for a move in two legs that ends where it began.
const RETURNS: [(&str, Legs); 3] =
    [("居喰い", Legs::Igui), ("居食い", Legs::Igui), ("じっと", Legs::Pass)];

impl Japanese {
    /// Reads a move of KIF or KI2, where other text may follow it without a space. So it takes
    /// only the squares of a 9x9 board and the [names](Name::scan) that those formats have.
    #[inline]
    pub(crate) fn scan(scanner: &mut Scanner<'_>) -> Result<Japanese, Expected> {
        let side = scan_side(scanner);
        let to = words::scan_square(scanner);
        let is_same = scan_same(scanner);
        if to.is_none() && !is_same {
            return Err("a square or 同");
        }
        let piece = Name::scan(scanner).ok_or("a piece")?;
        let (marks, action) = (scan_marks(scanner), scan_action(scanner));
        let text =
            Japanese { side, to, is_same, piece, marks, legs: Legs::One, action, from: None };
        text.scan_origin(scanner)
    }

    /// Reads a move of any variant. Its name ends at the first place where only marks follow.
    fn scan_any(scanner: &mut Scanner<'_>) -> Result<Japanese, Expected> {
        let side = scan_side(scanner);
        let start = *scanner;
        let (mut to, mut via) = (scan_any_square(scanner), None);
        if to.is_some() && scanner.eat('・') {
            (via, to) = (to, Some(scan_any_square(scanner).ok_or("a square")?));
        }
        let is_same = scan_same(scanner);
        let before_word = *scanner;
        let word = narrowed(scan_word(scanner));
        let has_square = to.is_some() || is_same;
        match split_word(&word) {
            Some((piece, marks, legs, action))
                if (has_square || legs == Legs::Pass) && (via.is_none() || legs == Legs::One) =>
            {
                let legs = via.map_or(legs, Legs::Via);
                Japanese { side, to, is_same, piece, marks, legs, action, from: None }
                    .scan_origin(scanner)
            }
            _ => {
                *scanner = if has_square { before_word } else { start };
                Err(if has_square { "a piece" } else { "a square or 同" })
            }
        }
    }

    /// Adds the origin in brackets, if one follows. `(00)` marks a drop.
    #[inline]
    fn scan_origin(self, scanner: &mut Scanner<'_>) -> Result<Japanese, Expected> {
        let before = *scanner;
        let Some((file, rank)) = scanner.attempt(scan_bracketed) else { return Ok(self) };
        match (Square::new(file, rank), self.action) {
            (from @ Some(_), None | Some(Action::Promote | Action::Decline)) => {
                Ok(Japanese { from, ..self })
            }
            (_, None | Some(Action::Drop)) if (file, rank, self.legs) == (0, 0, Legs::One) => {
                Ok(Japanese { action: Some(Action::Drop), ..self })
            }
            _ => {
                *scanner = before;
                Err("an origin on the board for a move, and none for a drop")
            }
        }
    }
}

impl FromStr for Japanese {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Japanese, ParseMoveError> {
        parse_whole(text, Japanese::scan_any)
    }
}

/// Whether `name` is read back whole, whatever square precedes it and whatever marks follow it.
pub(super) fn is_readable(name: Name) -> bool {
    let text = name.as_str();
    let is_part_of_square = |it| words::numeral_of(it).is_some() || "十同仝".contains(it);
    matches!(name, Name::Standard(_))
        || (scan_word(&mut Scanner::new(text)) == text
            && !text.starts_with(is_part_of_square)
            && !text.ends_with('不')
            && split_word(&narrowed(text)) == Some((name, Marks::default(), Legs::One, None)))
}

#[inline]
fn scan_side(scanner: &mut Scanner<'_>) -> Option<Color> {
    let side = scanner.take(words::side_of);
    scanner.spaces();
    side
}

#[inline]
fn scan_same(scanner: &mut Scanner<'_>) -> bool {
    let is_same = scanner.take(|it| matches!(it, '同' | '仝').then_some(())).is_some();
    scanner.spaces();
    is_same
}

/// Reads `７六`, `76`, or on a larger board `10十二`.
pub(crate) fn scan_any_square(scanner: &mut Scanner<'_>) -> Option<Square> {
    let large =
        scanner.attempt(|it| scan_large(it).and_then(|(file, rank)| Square::new(file, rank)));
    large.or_else(|| words::scan_square(scanner))
}

fn scan_large(scanner: &mut Scanner<'_>) -> Option<(u8, u8)> {
    Some((scanner.number()?.try_into().ok()?, words::scan_kanji_number(scanner)?))
}

/// Reads the file and rank of `(77)`, `(７七)`, `(10十二)` or `（←3二）`.
#[inline]
fn scan_bracketed(scanner: &mut Scanner<'_>) -> Option<(u8, u8)> {
    scanner.spaces();
    scanner.eat('(').then_some(())?;
    scanner.attempt(|it| Some((it.digit()?, it.digit()?)).filter(|_| it.eat(')'))).or_else(|| {
        scanner.eat('←');
        scan_large(scanner).filter(|_| scanner.eat(')'))
    })
}

/// Reads a name with its marks. A piece that has no Japanese name goes by its abbreviation.
fn scan_word<'t>(scanner: &mut Scanner<'t>) -> &'t str {
    let start = *scanner;
    if scanner.peek().is_some_and(|first| first == '+' || first.is_ascii_uppercase()) {
        scanner.take_while(|it| it.is_ascii_alphabetic() || "+'!".contains(it));
    }
    scanner.take_while(|it| it.is_alphabetic() && !it.is_ascii());
    scanner.since(start)
}

/// Splits `word` into the shortest name and what follows it.
fn split_word(word: &str) -> Option<(Name, Marks, Legs, Option<Action>)> {
    let ends = word.char_indices().map(|(offset, _)| offset).chain([word.len()]);
    let mut splits = ends.map_while(|end| Some((Name::new(&word[..end])?, &word[end..])));
    splits.find_map(|(name, rest)| {
        // 行 is an old mark for forward, but it also ends names such as 角行 and 竪行.
        let takes_old_mark = matches!(name, Name::Standard(_)) && name.as_str() != "角";
        let mut scanner = Scanner::new(rest);
        let marks = scan_marks(&mut scanner);
        let legs = RETURNS.iter().find(|it| scanner.eat_word(it.0)).map_or(Legs::One, |it| it.1);
        let action = scan_action(&mut scanner);
        let fits = match legs {
            Legs::One => name != Name::ANY,
            _ => action != Some(Action::Drop) && (name != Name::ANY || marks == Marks::default()),
        };
        (fits && scanner.rest.is_empty() && (takes_old_mark || !rest.starts_with('行')))
            .then_some((name, marks, legs, action))
    })
}

#[inline]
fn scan_marks(scanner: &mut Scanner<'_>) -> Marks {
    let flank = scanner.take(|mark| match mark {
        '左' => Some(Flank::Left),
        '直' => Some(Flank::Straight),
        '右' => Some(Flank::Right),
        _ => None,
    });
    let motion = scanner.take(|mark| match mark {
        '上' | '行' | '入' => Some(Motion::Forward),
        '寄' => Some(Motion::Sideways),
        '引' | '下' => Some(Motion::Backward),
        _ => None,
    });
    Marks { flank, motion }
}

#[inline]
fn scan_action(scanner: &mut Scanner<'_>) -> Option<Action> {
    let action = scanner.take(|mark| match mark {
        '成' => Some(Action::Promote),
        '生' => Some(Action::Decline),
        '打' => Some(Action::Drop),
        _ => None,
    });
    action.or_else(|| scanner.eat_word("不成").then_some(Action::Decline))
}
