//! Kinds of piece, and pieces with an owner.

use core::fmt::{self, Write};
use core::num::NonZeroU8;
use core::str::FromStr;

use crate::padding::padded;
use crate::syntax::{Expected, Scanner, SyntaxError};
use crate::{Color, Glossary, Localize};

/// A kind of piece, identified by its SFEN spelling: `P`, `+R`, `L!`. The two sides (faces) of one
/// physical piece are two kinds.
///
/// A spelling is an optional `+`, a letter, and an optional `'` or `!`. The variant gives it its
/// meaning: `P` is a pawn in shogi and a pheasant in tori. Ask a position for
/// [`names`](crate::Rules::names) and for the [other face](crate::Rules::turned).
/// The constants are the kinds of standard shogi, and work in a `match`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PieceKind(NonZeroU8);

const LETTER_BITS: u8 = 0x1f;
const APOSTROPHE: u8 = 0x20;
const EXCLAMATION: u8 = 0x40;
const PLUS: u8 = 0x80;

impl PieceKind {
    /// `P`, fuhyo.
    #[doc(alias = "fu")]
    pub const PAWN: PieceKind = PieceKind::spelt(b'P', 0);
    /// `L`, kyosha.
    #[doc(alias = "kyosha")]
    pub const LANCE: PieceKind = PieceKind::spelt(b'L', 0);
    /// `N`, keima.
    #[doc(alias = "keima")]
    pub const KNIGHT: PieceKind = PieceKind::spelt(b'N', 0);
    /// `S`, ginsho.
    #[doc(alias = "gin")]
    pub const SILVER: PieceKind = PieceKind::spelt(b'S', 0);
    /// `G`, kinsho.
    #[doc(alias = "kin")]
    pub const GOLD: PieceKind = PieceKind::spelt(b'G', 0);
    /// `B`, kakugyo.
    #[doc(alias = "kaku")]
    pub const BISHOP: PieceKind = PieceKind::spelt(b'B', 0);
    /// `R`, hisha.
    #[doc(alias = "hisha")]
    pub const ROOK: PieceKind = PieceKind::spelt(b'R', 0);
    /// `K`, gyokusho.
    #[doc(alias = "gyoku")]
    pub const KING: PieceKind = PieceKind::spelt(b'K', 0);
    /// `+P`, the promoted pawn.
    pub const TOKIN: PieceKind = PieceKind::spelt(b'P', PLUS);
    /// `+L`, narikyo.
    pub const PROMOTED_LANCE: PieceKind = PieceKind::spelt(b'L', PLUS);
    /// `+N`, narikei.
    pub const PROMOTED_KNIGHT: PieceKind = PieceKind::spelt(b'N', PLUS);
    /// `+S`, narigin.
    pub const PROMOTED_SILVER: PieceKind = PieceKind::spelt(b'S', PLUS);
    /// `+B`, the promoted bishop, uma.
    #[doc(alias = "uma")]
    pub const HORSE: PieceKind = PieceKind::spelt(b'B', PLUS);
    /// `+R`, the promoted rook, ryu.
    #[doc(alias = "ryu")]
    pub const DRAGON: PieceKind = PieceKind::spelt(b'R', PLUS);

    /// The kind spelt by one ASCII letter, in either case.
    #[inline]
    pub const fn from_letter(letter: char) -> Option<PieceKind> {
        if letter.is_ascii_alphabetic() { Some(PieceKind::spelt(letter as u8, 0)) } else { None }
    }

    /// Whether the spelling starts with `+`.
    #[inline]
    pub const fn is_promoted(self) -> bool {
        self.0.get() & PLUS != 0
    }

    /// The same spelling with a `+`. A variant may have no such piece.
    #[inline]
    #[must_use]
    pub const fn promoted(self) -> PieceKind {
        PieceKind::spelt(self.0.get(), self.0.get() | PLUS)
    }

    /// The same spelling without a `+`.
    #[inline]
    #[must_use]
    pub const fn unpromoted(self) -> PieceKind {
        PieceKind::spelt(self.0.get(), self.0.get() & !PLUS)
    }

    /// A number below 256 that no other kind has, for indexing a table.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize
    }

    #[inline]
    const fn spelt(letter: u8, marks: u8) -> PieceKind {
        PieceKind(NonZeroU8::new(letter & LETTER_BITS | marks).expect("letters count from 1"))
    }
}

impl FromStr for PieceKind {
    type Err = SyntaxError;

    /// Reads an upper-case spelling.
    fn from_str(text: &str) -> Result<PieceKind, SyntaxError> {
        Scanner::whole(text, PieceKind::scan)
    }
}

impl PieceKind {
    pub(crate) fn scan(scanner: &mut Scanner<'_>) -> Result<PieceKind, SyntaxError> {
        let start = *scanner;
        match Piece::scan(scanner)? {
            Piece { color: Color::Black, kind } => Ok(kind),
            _ => Err(start.expected(Expected::UpperCasePiece)),
        }
    }
}

impl fmt::Display for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Piece::new(Color::Black, *self), f)
    }
}

impl Localize for PieceKind {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match glossary.names(*self) {
            Some(names) => f.write_str(names.kanji),
            None => write!(f, "{self}"),
        }
    }
}

impl fmt::Debug for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A piece and its owner, written as in SFEN: upper case for Black, lower case for White.
#[doc(alias = "koma")]
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    /// The owner.
    pub color: Color,
    /// The face that is up.
    pub kind: PieceKind,
}

impl Piece {
    /// A piece of `kind` that `color` owns.
    #[inline]
    pub const fn new(color: Color, kind: PieceKind) -> Piece {
        Piece { color, kind }
    }

    #[inline]
    pub(crate) fn scan(scanner: &mut Scanner<'_>) -> Result<Piece, SyntaxError> {
        let plus = if scanner.eat(b'+') { PLUS } else { 0 };
        let letter = scanner.take(|byte| byte.is_ascii_alphabetic());
        let letter = letter.ok_or_else(|| scanner.expected(Expected::Piece))?;
        let suffix = match scanner.take(|byte| byte == b'\'' || byte == b'!') {
            Some(b'!') => EXCLAMATION,
            Some(_) => APOSTROPHE,
            None => 0,
        };
        let color = if letter.is_ascii_uppercase() { Color::Black } else { Color::White };
        Ok(Piece::new(color, PieceKind::spelt(letter, plus | suffix)))
    }

    #[inline]
    pub(crate) fn spell(self, out: &mut impl Write) -> fmt::Result {
        let bits = self.kind.0.get();
        let first_letter = [b'A', b'a'][self.color.index()];
        if bits & PLUS != 0 {
            out.write_char('+')?;
        }
        out.write_char(char::from(first_letter + (bits & LETTER_BITS) - 1))?;
        match bits & (APOSTROPHE | EXCLAMATION) {
            APOSTROPHE => out.write_char('\''),
            EXCLAMATION => out.write_char('!'),
            _ => Ok(()),
        }
    }
}

impl FromStr for Piece {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Piece, SyntaxError> {
        Scanner::whole(text, Piece::scan)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(f, |f| self.spell(f))
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spell(f)
    }
}

/// What a variant calls one kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceNames<'a> {
    /// The English name in lower case: `dragon king`.
    pub english: &'a str,
    /// The full Japanese name: `龍王`.
    pub kanji: &'a str,
    /// The short Japanese form that diagrams show, as a rule one character: `龍`.
    pub symbol: &'a str,
    /// The abbreviation in Western notation: `+R`, or tori's `Sw`.
    pub abbreviation: &'a str,
}
