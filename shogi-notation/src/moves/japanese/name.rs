//! The name of a piece in Japanese move text, and the pieces of a variant that it can mean.

use std::fmt;

use shogi_core::{PieceKind, PieceNames, Position, Rules};
use smallvec::{SmallVec, smallvec};

use super::words;
use crate::text::scan::Scanner;

/// Room for ten kanji.
const MAX_BYTES: usize = 30;

/// Other names in use, each with the name that the built-in variants have.
const ALIASES: [(&str, &str); 10] = [
    ("王将", "玉将"),
    ("竜王", "龍王"),
    ("竜馬", "龍馬"),
    ("飛竜", "飛龍"),
    ("酔象", "醉象"),
    ("堅行", "竪行"),
    ("小角", "角行"),
    ("金飛車", "飛車"),
    ("鉄将", "鐵将"),
    ("猫刃", "猫刄"),
];

/// Dobutsu's animals, each with the standard piece whose name some programs write for it.
const ANIMALS: [(&str, PieceKind); 5] = [
    ("ライオン", PieceKind::KING),
    ("きりん", PieceKind::ROOK),
    ("ぞう", PieceKind::BISHOP),
    ("ひよこ", PieceKind::PAWN),
    ("にわとり", PieceKind::TOKIN),
];

/// The kinds that share a name, as chu's lion and promoted kirin do.
pub(crate) type Kinds = SmallVec<[PieceKind; 2]>;

/// A piece's name as it was written. It is stored inline so that a move stays `Copy`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    /// The short name of a piece of standard shogi: `歩`, `成銀`.
    Standard(PieceKind),
    Other {
        length: u8,
        bytes: [u8; MAX_BYTES],
    },
}

impl Name {
    /// No name, which fits every piece. `６六居喰い` has none.
    pub const ANY: Name = Name::Other { length: 0, bytes: [0; MAX_BYTES] };

    /// `text` as a name, unless it is too long.
    pub fn new(text: &str) -> Option<Name> {
        let mut scanner = Scanner::new(text);
        let short = words::scan_piece(&mut scanner).filter(|_| scanner.rest.is_empty());
        if let Some(kind) = short.filter(|&kind| words::piece_name(kind).is_some()) {
            return Some(Name::Standard(kind));
        }
        let mut bytes = [0; MAX_BYTES];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Name::Other { length: text.len() as u8, bytes })
    }

    /// Reads the names that KIF has: those of standard shogi, and dobutsu's animals.
    #[inline]
    pub fn scan(scanner: &mut Scanner<'_>) -> Option<Name> {
        let standard = words::scan_piece(scanner).map(Name::Standard);
        standard.or_else(|| Name::new(ANIMALS.iter().find(|it| scanner.eat_word(it.0))?.0))
    }

    /// The names under which `kind` could be written, the best first.
    pub fn choices(position: &impl Rules, kind: PieceKind) -> impl Iterator<Item = Name> {
        let names = position.names(kind).into_iter();
        let texts = names.flat_map(|names| [names.kanji, names.symbol, names.abbreviation]);
        texts.filter_map(Name::new).map(|name| name.as_standard().map_or(name, Name::Standard))
    }

    pub fn as_str(&self) -> &str {
        match self {
            Name::Standard(kind) => words::piece_name(*kind)
                .or(words::piece_name(kind.unpromoted()))
                .unwrap_or_default(),
            Name::Other { length, bytes } => {
                str::from_utf8(&bytes[..usize::from(*length)]).expect("the bytes came from a `str`")
            }
        }
    }

    /// The standard piece of which this is the short or the full name.
    fn as_standard(self) -> Option<PieceKind> {
        static STANDARD: Position = Position::new();
        if let Name::Standard(kind) = self {
            return Some(kind);
        }
        let is_named = |&kind: &PieceKind| {
            STANDARD.names(kind).is_some_and(|names| names.kanji == unaliased(self.as_str()))
        };
        STANDARD.kinds().iter().copied().find(is_named)
    }

    /// The pieces of the variant that have this name.
    #[inline]
    pub fn kinds(self, position: &impl Rules) -> Kinds {
        match self {
            Name::Standard(kind) if is_standard_shogi(position) => smallvec![kind],
            _ => self.look_up(position),
        }
    }

    /// A full name comes before a symbol: chu's `飛` is the rook (飛車), and not the flying ox (飛牛).
    fn look_up(self, position: &impl Rules) -> Kinds {
        let (standard, text) = (self.as_standard(), unaliased(self.as_str()));
        let with = |test: &dyn Fn(PieceNames<'_>) -> bool| {
            let kinds = position.kinds().iter().copied();
            let found: Kinds =
                kinds.filter(|&kind| position.names(kind).is_some_and(test)).collect();
            (!found.is_empty()).then_some(found)
        };
        let promoted = || {
            let mut kinds = Name::new(text.strip_prefix('成')?)?.look_up(position);
            kinds.retain(|kind| kind.is_promoted());
            Some(kinds)
        };
        with(&|names| {
            text.is_empty()
                || unaliased(names.kanji) == text
                || standard.is_some_and(|_| standard_piece(names) == standard)
        })
        .or_else(|| with(&|names| Name::new(names.symbol) == Some(self)))
        .or_else(|| with(&|names| names.abbreviation == text))
        .or_else(promoted)
        .unwrap_or_default()
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

fn unaliased(name: &str) -> &str {
    ALIASES.iter().find(|it| it.0 == name).map_or(name, |it| it.1)
}

/// Whether every kind is the standard piece that it is spelt as, so that no name needs looking up.
#[inline]
pub(crate) fn is_standard_shogi(position: &impl Rules) -> bool {
    position.variant_name() == "shogi"
}

/// The standard piece that a variant's piece goes by, if any.
///
/// The name decides, not the SFEN letter: `P` is a pheasant in tori, and micro's gold is `+R`.
pub(crate) fn standard_piece(names: PieceNames<'_>) -> Option<PieceKind> {
    let by_english = || {
        let standard = Position::new();
        let is_named =
            |&kind: &PieceKind| standard.names(kind).is_some_and(|it| it.english == names.english);
        standard.kinds().iter().copied().find(is_named)
    };
    let has_kanji = names.kanji != names.abbreviation;
    let animal = || ANIMALS.iter().find(|it| it.0 == names.kanji).map(|it| it.1);
    if has_kanji { Name::new(names.kanji)?.as_standard().or_else(animal) } else { by_english() }
}
