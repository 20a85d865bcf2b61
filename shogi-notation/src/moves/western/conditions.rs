//! The grammar of Western moves: it turns text into the conditions that a move has to meet.

use std::ops::RangeInclusive;

use shogi_core::{PieceKind, Size, Square};

/// The most characters in an abbreviation, not counting a leading `+`.
const MAX_ABBREVIATION: usize = 5;
/// The number of the rank whose letter is also the mark of a capture.
const RANK_X: u8 = b'x' - b'a' + 1;
/// The board's size changes how a text is read. These sizes cover every such case.
const BOARDS: [Option<Size>; 4] =
    [Some(Size::STANDARD), Size::new(26, 23), Size::new(9, 26), Size::new(26, 26)];

/// What a text says about a move, apart from the piece.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub origin: Origin,
    pub path: Path,
    pub promote: bool,
    /// The piece after `=`, where there is a choice of promotions.
    pub becomes: Option<PieceKind>,
}

/// As much of the origin as was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub file: Option<u8>,
    pub rank: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
pub enum Path {
    /// `P7f`: a move or a capture, or else a drop.
    Unmarked(Square),
    /// `P*5e`.
    Drop(Square),
    /// `P-7f`, `Px7f`.
    One(Leg),
    /// `Lnx9e-9f`.
    Two(Leg, Leg),
    /// `Lnx!9e`.
    Igui(Square),
    /// `xP`, `Px`.
    Recapture,
}

#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub captures: bool,
    pub to: Square,
}

/// Where a reading stopped. Only ASCII comes before `offset`.
#[derive(Clone, Copy, Debug)]
pub struct Unreadable {
    pub offset: usize,
    pub expected: &'static str,
}

impl Origin {
    pub fn allows(self, square: Square) -> bool {
        self.file.is_none_or(|file| file == square.file())
            && self.rank.is_none_or(|rank| rank == square.rank())
    }

    pub fn square(self) -> Option<Square> {
        Square::new(self.file?, self.rank?)
    }
}

pub fn is_pass(text: &str) -> bool {
    text.eq_ignore_ascii_case("pass")
}

/// Where the abbreviation begins, and where its letters do.
pub fn piece_offsets(text: &str) -> (usize, usize) {
    let start = usize::from(text.starts_with('x'));
    (start, start + usize::from(text[start..].starts_with('+')))
}

/// Checks that `text` can be read with some abbreviation on some board.
pub fn check(text: &str) -> Result<(), Unreadable> {
    let (_, first) = piece_offsets(text);
    let letters = &text.as_bytes()[first..];
    let mut furthest = Unreadable { offset: first, expected: "a piece in upper case" };
    if !letters.first().is_some_and(u8::is_ascii_uppercase) {
        return if is_pass(text) { Ok(()) } else { Err(furthest) };
    }
    let is_part = |byte: &&u8| byte.is_ascii_alphabetic() || matches!(byte, b'\'' | b'!');
    let longest = letters.iter().take(MAX_ABBREVIATION).take_while(is_part).count();
    for size in BOARDS.into_iter().flatten() {
        for length in 1..=longest {
            match read(text, first + length, size) {
                Ok(_) => return Ok(()),
                Err(fault) if fault.offset > furthest.offset => furthest = fault,
                Err(_) => {}
            }
        }
    }
    if is_pass(text) { Ok(()) } else { Err(furthest) }
}

/// Reads `text` for a board of `size`, given that its abbreviation ends at `offset`.
pub fn read(text: &str, offset: usize, size: Size) -> Result<Conditions, Unreadable> {
    let mut cursor = Cursor { text: text.as_bytes(), offset, size };
    let (origin, path) = if text.starts_with('x') {
        (cursor.origin(), Path::Recapture)
    } else if let Some(to) = cursor.lone_square() {
        (Origin::default(), Path::Unmarked(to))
    } else if cursor.eat(b"*'@") {
        (Origin::default(), Path::Drop(cursor.square()?))
    } else if let Some((origin, to)) = cursor.origin_and_lone_square() {
        (origin, Path::Unmarked(to))
    } else {
        (cursor.origin(), cursor.marked_path()?)
    };
    let may_promote = !matches!(path, Path::Drop(_));
    let has_equals = may_promote && cursor.eat(b"=");
    let promote = may_promote && !has_equals && cursor.eat(b"+");
    let becomes = has_equals.then(|| text[cursor.offset..].parse().ok()).flatten();
    match cursor.peek().filter(|_| becomes.is_none()) {
        None => Ok(Conditions { origin, path, promote, becomes }),
        Some(_) => Err(cursor.expected("the end of the move")),
    }
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a [u8],
    offset: usize,
    size: Size,
}

impl Cursor<'_> {
    fn marked_path(&mut self) -> Result<Path, Unreadable> {
        let captures = self.eat(b"x");
        if captures && self.at_promotion_or_end() {
            return Ok(Path::Recapture);
        }
        if self.eat(b"!") {
            return Ok(Path::Igui(self.square()?));
        }
        if !captures && !self.eat(b"-") {
            return Err(self.expected("`-`, `x`, `*` or a square"));
        }
        let first = Leg { captures, to: self.square()? };
        let captures = self.eat(b"x");
        if captures || self.eat(b"-") {
            return Ok(Path::Two(first, Leg { captures, to: self.square()? }));
        }
        Ok(Path::One(first))
    }

    /// Takes a square if nothing follows it except a promotion mark.
    fn lone_square(&mut self) -> Option<Square> {
        let mut ahead = *self;
        let square = ahead.square().ok().filter(|_| ahead.at_promotion_or_end())?;
        // On a board without file 12, `G12b` is a gold from file 1 to 2b. On one without rank x,
        // `S5x` is a recapture.
        let is_other = (square.file() > self.size.files().max(9))
            || (square.rank() == RANK_X && self.size.ranks() < RANK_X);
        (!is_other).then(|| {
            *self = ahead;
            square
        })
    }

    /// Takes `45h`, `i5h`, `4i5h` or `4958`, leaving as much as it can to the destination.
    fn origin_and_lone_square(&mut self) -> Option<(Origin, Square)> {
        const MAX_ORIGIN: usize = "12l".len();

        let rest = &self.text[self.offset..];
        let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        (self.offset + 1..self.offset + length.min(MAX_ORIGIN + 1)).find_map(|split| {
            let mut before = Cursor { text: &self.text[..split], ..*self };
            let mut after = Cursor { offset: split, ..*self };
            let origin = before.origin();
            let to = after.lone_square().filter(|_| before.peek().is_none())?;
            *self = after;
            Some((origin, to))
        })
    }

    fn origin(&mut self) -> Origin {
        let mut file = self.digit();
        let mut rank = None;
        if let Some((tens, units)) = file.zip(self.clone().number(b'0'..=b'9', b'0')) {
            if tens * 10 + units <= self.size.files() {
                self.offset += 1;
                file = Some(tens * 10 + units);
            } else {
                rank = self.digit();
            }
        }
        // Without a file before it, `x` is a capture even on a board that has a rank x.
        let is_capture = self.peek() == Some(b'x') && file.is_none();
        if rank.is_none() && !is_capture {
            rank = self.number(b'a'..=b'a' + self.size.ranks() - 1, b'a' - 1);
        }
        Origin { file, rank }
    }

    /// Takes `7f`, `10f` or `76`, whether or not this board has the square.
    fn square(&mut self) -> Result<Square, Unreadable> {
        let start = *self;
        let first = self.digit().ok_or_else(|| self.expected("a square"))?;
        let second = self.number(b'0'..=b'9', b'0');
        let mut ahead = *self;
        let letter = ahead.number(b'a'..=b'z', b'a' - 1);
        let square = match (second, letter) {
            (None, None) => return Err(self.expected("a rank")),
            (Some(rank), None) => Square::new(first, rank),
            (Some(rank), Some(RANK_X)) if self.size.ranks() < RANK_X => Square::new(first, rank),
            (_, Some(rank)) => {
                *self = ahead;
                Square::new(second.map_or(first, |units| first * 10 + units), rank)
            }
        };
        square.ok_or_else(|| start.expected("a square"))
    }

    fn digit(&mut self) -> Option<u8> {
        self.number(b'1'..=b'9', b'0')
    }

    /// Takes one of `bytes`, and returns how far it lies past `zero`.
    fn number(&mut self, bytes: RangeInclusive<u8>, zero: u8) -> Option<u8> {
        let byte = self.peek().filter(|byte| bytes.contains(byte))?;
        self.offset += 1;
        Some(byte - zero)
    }

    fn eat(&mut self, marks: &[u8]) -> bool {
        let is_there = self.peek().is_some_and(|byte| marks.contains(&byte));
        self.offset += usize::from(is_there);
        is_there
    }

    fn peek(&self) -> Option<u8> {
        self.text.get(self.offset).copied()
    }

    fn at_promotion_or_end(&self) -> bool {
        matches!(self.peek(), None | Some(b'+' | b'='))
    }

    fn expected(&self, expected: &'static str) -> Unreadable {
        Unreadable { offset: self.offset, expected }
    }
}
