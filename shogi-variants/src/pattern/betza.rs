//! Reading Betza notation.

use std::fmt;
use std::str::FromStr;

use nom::bytes::complete::take_while;
use nom::character::complete::{char, digit1, multispace0, one_of};
use nom::combinator::opt;
use nom::{IResult, Parser};
use shogi_core::{Glossary, Localize};

use super::{DIRECTIONS, Hop, MovePattern, Offset, Purpose, Ray, UNLIMITED};

/// The most direction letters in front of one atom.
const PREFIX_LIMIT: usize = 16;

/// Text that is not the Betza notation of a [`MovePattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize)]
#[serde(tag = "code", rename = "invalid-betza")]
#[error("expected {expected} at character {}, found {}", offset + 1, quoted(*found))]
pub struct InvalidBetza {
    offset: usize,
    expected: &'static str,
    found: Option<char>,
}

impl InvalidBetza {
    /// The byte offset of the fault in the text.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// A stable word for programs: `invalid-betza`.
    pub fn code(&self) -> &'static str {
        "invalid-betza"
    }
}

/// What was expected stays in English, like the notation itself.
impl Localize for InvalidBetza {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        write!(
            f,
            "{}文字目がBetza記法として読めません（expected {}）",
            self.offset + 1,
            self.expected
        )
    }
}

fn quoted(found: Option<char>) -> String {
    found.map_or_else(|| "the end of the text".to_owned(), |found| format!("{found:?}"))
}

/// The text from a fault onwards, and what should have stood there.
struct Fault<'a>(&'a str, &'static str);

impl<'a> nom::error::ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(rest: &'a str, _: nom::error::ErrorKind) -> Self {
        Fault(
            rest,
            "a direction (f b l r v s), a condition (m c p g n) or an atom (W F K R B Q D A H G N C Z L)",
        )
    }

    fn append(_: &'a str, _: nom::error::ErrorKind, first: Self) -> Self {
        first
    }
}

struct Term {
    offsets: Vec<Offset>,
    power: Power,
    /// The conditions. Its offset is filler.
    ray: Ray,
}

enum Power {
    Range(u8),
    LineLion,
    Lion,
}

impl FromStr for MovePattern {
    type Err = InvalidBetza;

    fn from_str(text: &str) -> Result<MovePattern, InvalidBetza> {
        let mut pattern = MovePattern::none();
        let mut rest = text;
        loop {
            let (after, term) =
                nom::Finish::finish(term(rest)).map_err(|Fault(at, expected)| InvalidBetza {
                    offset: text.len() - at.len(),
                    expected,
                    found: at.chars().next(),
                })?;
            pattern.add(&term);
            if after.is_empty() {
                return Ok(pattern);
            }
            rest = after;
        }
    }
}

fn term(input: &str) -> IResult<&str, Term, Fault<'_>> {
    let fail = |at, expected| Err(nom::Err::Failure(Fault(at, expected)));
    let (start, _) = multispace0(input)?;
    let (at_atom, prefix) = take_while(|letter| "fblrvshmcpgn".contains(letter)).parse(start)?;
    let (suffix, atom) = one_of("WFKRBQDAHGNCZL").parse(at_atom)?;
    let (rest, (doubled, digits, lion, _)) =
        (opt(char(atom)), opt(digit1), opt(char('!')), multispace0).parse(suffix)?;

    let (is_step, is_slide) = ("WFK".contains(atom), "RBQ".contains(atom));
    let power = match (doubled, digits, lion) {
        (None, None, None) if atom == 'L' && prefix.is_empty() => Power::Lion,
        (None, None, None) if atom == 'L' => return fail(start, "the lion's `L` without a prefix"),
        (None, None, None) => Power::Range(if is_slide { UNLIMITED } else { 1 }),
        (None, None, Some(_)) if is_step => Power::LineLion,
        (Some(_), None, None) if atom != 'L' && !is_slide => Power::Range(UNLIMITED),
        (None, Some(digits), None) if atom != 'L' => match digits.parse() {
            Ok(0) => Power::Range(UNLIMITED),
            Ok(range @ ..=UNLIMITED) => Power::Range(range),
            _ => return fail(suffix, "a range of at most 25"),
        },
        _ => return fail(suffix, "the next term (only steps take a `!`, and `L` takes no range)"),
    };
    let ray = conditions(prefix);
    match power {
        _ if prefix.contains('p') && prefix.contains('g') => {
            return fail(start, "only one of `p` and `g`");
        }
        _ if ray.blockable && (is_step || is_slide) => return fail(at_atom, "a jump after `n`"),
        Power::Range(1) if ray.hop != Hop::Never => {
            return fail(at_atom, "a slide or a repeated jump after `p` or `g`");
        }
        Power::LineLion if ray != Ray::plain(ray.offset) => {
            return fail(start, "a lion move without a condition");
        }
        _ => {}
    }
    let directions: Vec<u8> = prefix.bytes().filter(|letter| !b"mcpgn".contains(letter)).collect();
    match offsets(atom, &directions) {
        Some(offsets) => Ok((rest, Term { offsets, power, ray })),
        None => fail(start, "directions that suit the atom"),
    }
}

fn conditions(prefix: &str) -> Ray {
    let purpose = match (prefix.contains('m'), prefix.contains('c')) {
        (true, false) => Purpose::Move,
        (false, true) => Purpose::Capture,
        _ => Purpose::Any,
    };
    let hop = match (prefix.contains('p'), prefix.contains('g')) {
        (true, _) => Hop::Cannon,
        (_, true) => Hop::Grasshopper,
        _ => Hop::Never,
    };
    Ray { offset: (0, 0), purpose, hop, blockable: prefix.contains('n') }
}

/// The offsets of `atom` that `prefix` picks.
fn offsets(atom: char, prefix: &[u8]) -> Option<Vec<Offset>> {
    let shapes: &[Offset] = match atom {
        'W' | 'R' => &[(1, 0)],
        'F' | 'B' => &[(1, 1)],
        'D' => &[(2, 0)],
        'A' => &[(2, 2)],
        'H' => &[(3, 0)],
        'G' => &[(3, 3)],
        'N' => &[(2, 1)],
        'C' => &[(3, 1)],
        'Z' => &[(3, 2)],
        _ => &[(1, 0), (1, 1)],
    };
    let mut offsets = Vec::new();
    for &(long, short) in shapes {
        let turns = [(long, short), (short, long)].into_iter();
        for offset in turns.flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]) {
            if prefix.is_empty() || picks(prefix, offset)? {
                offsets.push(offset);
            }
        }
    }
    Some(offsets)
}

/// Whether `prefix` picks `offset`, or `None` if it makes no sense for an offset of that shape.
fn picks(mut prefix: &[u8], (x, y): Offset) -> Option<bool> {
    if prefix.len() > PREFIX_LIMIT {
        return None;
    }
    let is_orthogonal = x == 0 || y == 0;
    let is_oblique = !is_orthogonal && x.abs() != y.abs();
    let is_vertical = |letter| b"fbv".contains(&letter);
    let leans = |letter| match letter {
        b'f' => y > 0,
        b'b' => y < 0,
        b'r' => x > 0,
        b'l' => x < 0,
        b'v' => y != 0,
        _ => x != 0,
    };
    // A knight-like jump counts as going in the direction of its longer side.
    let points =
        |letter| leans(letter) && (!is_oblique || is_vertical(letter) == (y.abs() > x.abs()));
    let mut picked = false;
    loop {
        let (length, matches) = match *prefix {
            [] => return Some(picked),
            [b'h', ..] => return None,
            [half, b'h', ..] if is_oblique => (2, leans(half)),
            [_, b'h', ..] => return None,
            [first, second, ..] if first == second => (2, points(first)),
            [first, second, ..] if !is_orthogonal && is_vertical(first) != is_vertical(second) => {
                (2, leans(first) && points(second))
            }
            [only, ..] => (1, points(only)),
        };
        picked |= matches;
        prefix = &prefix[length..];
    }
}

impl MovePattern {
    fn add(&mut self, term: &Term) {
        for &(x, y) in &term.offsets {
            match term.power {
                Power::Range(range) => self.add_ray(Ray { offset: (x, y), ..term.ray }, range),
                Power::LineLion => self.add_legs((x, y), &[(x, y), (-x, -y)]),
                Power::Lion => self.add_legs((x, y), &DIRECTIONS),
            }
        }
    }

    fn add_ray(&mut self, ray: Ray, range: u8) {
        if ray == Ray::plain(ray.offset) && (range == 1 || ray.length() == 1) {
            self.reach(ray.offset, range);
        } else {
            let longest = self.fairy.entry(ray).or_default();
            *longest = range.max(*longest);
        }
    }

    fn add_legs(&mut self, first: Offset, seconds: &[Offset]) {
        self.reach(first, 1);
        for &second in seconds {
            self.legs.insert((first, second));
            match (first.0 + second.0, first.1 + second.1) {
                (0, 0) => {}
                end => self.reach(end, 1),
            }
        }
    }

    fn reach(&mut self, offset: Offset, range: u8) {
        if let Some(direction) = DIRECTIONS.iter().position(|&it| it == offset) {
            self.ranges[direction] = self.ranges[direction].max(range);
        } else {
            self.jumps.insert(offset);
        }
    }
}
