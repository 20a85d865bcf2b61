//! Writing moves in a notation that is chosen at run time.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use shogi_core::{Glossary, Language, Localize, Move, Rules};

use super::csa::Csa;
use super::japanese::Japanese;
use super::western::{Style, Western};
use super::xboard::{Coordinates, Ranks, San};
use super::{SpellError, candidates};

/// A way to write moves.
///
/// ```
/// use shogi_core::{Move, Position};
/// use shogi_notation::Notation;
///
/// let moves = ["7g7f", "3c3d", "8h2b+", "3a2b"].map(|usi| usi.parse::<Move>().unwrap());
/// let line = Notation::Japanese.spell_line(&Position::new(), None, moves)?;
/// assert_eq!(line.concat(), "▲７六歩△３四歩▲２二角成△同　銀");
/// # Ok::<(), shogi_notation::SpellError>(())
/// ```
///
/// It displays as, and parses from, `usi`, `japanese`, `csa`, `san`, `coordinates`, `algebraic`,
/// `uci`, or a Western style: `hodges` (also `western`), `numeric`, `hosking`, `long`, `long-numeric`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `7g7f`.
    Usi,
    /// `P-7f`, or another [`Style`].
    Western(Style),
    /// `▲７六歩`.
    Japanese,
    /// `+7776FU`.
    Csa,
    /// XBoard's algebraic notation: `c4`.
    San,
    /// XBoard's protocol: `c3c4`.
    Coordinates,
    /// Like `San`, with the ranks of a diagram. Xiangqi's count from 1, where XBoard's count from 0.
    Algebraic,
    /// Like `Coordinates`, with the ranks of a diagram: `g1f3`, `e7e8q`.
    Uci,
}

const NAMES: [(&str, Notation); 13] = [
    ("usi", Notation::Usi),
    ("hodges", Notation::Western(Style::Hodges)),
    ("western", Notation::Western(Style::Hodges)),
    ("numeric", Notation::Western(Style::Numeric)),
    ("hosking", Notation::Western(Style::Hosking)),
    ("long", Notation::Western(Style::Long)),
    ("long-numeric", Notation::Western(Style::LongNumeric)),
    ("japanese", Notation::Japanese),
    ("csa", Notation::Csa),
    ("san", Notation::San),
    ("coordinates", Notation::Coordinates),
    ("algebraic", Notation::Algebraic),
    ("uci", Notation::Uci),
];

impl Notation {
    /// What readers of `language` expect in the variant of `position`: Japanese or Hodges, and in
    /// the chess family `Algebraic`.
    pub fn for_readers(language: Language, position: &impl Rules) -> Notation {
        if position.is_chess_family() { Notation::Algebraic } else { language.into() }
    }

    /// What programs expect in the variant of `position`: USI, and in the chess family UCI.
    pub fn for_programs(position: &impl Rules) -> Notation {
        if position.is_chess_family() { Notation::Uci } else { Notation::Usi }
    }

    /// The text of `mv`, a legal move or a foul in `position`. `previous` is the move that led to
    /// the position, if it is known; Japanese needs it for `同`.
    ///
    /// # Errors
    ///
    /// If the piece cannot physically make the move, or the notation cannot write it.
    pub fn spell(
        self,
        position: &impl Rules,
        mv: Move,
        previous: Option<Move>,
    ) -> Result<String, SpellError> {
        Ok(match self {
            Notation::Usi => candidates::moving_piece(position, mv).map(|_| mv.to_string())?,
            Notation::Western(style) => Western::from_move(position, mv, style)?.to_string(),
            Notation::Japanese => Japanese::from_move_after(position, mv, previous)?.to_string(),
            Notation::Csa => Csa::from_move(position, mv)?.to_string(),
            Notation::San => San::from_move(position, mv)?.to_string(),
            Notation::Coordinates => Coordinates::from_move(position, mv)?.to_string(),
            Notation::Algebraic => San::spell(position, mv, Ranks::Own)?.to_string(),
            Notation::Uci => Coordinates::spell(position, mv, Ranks::Own)?.to_string(),
        })
    }

    /// The text of each of `moves`, which are played one after another from `start`. `previous` is
    /// the move that led to `start`, if it is known. Only the last move may be a foul.
    ///
    /// # Errors
    ///
    /// At the first move that cannot be played or written.
    pub fn spell_line(
        self,
        start: &impl Rules,
        mut previous: Option<Move>,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Vec<String>, SpellError> {
        let (mut position, mut line) = (start.clone(), Vec::new());
        let mut moves = moves.into_iter().peekable();
        while let Some(mv) = moves.next() {
            line.push(self.spell(&position, mv, previous.replace(mv))?);
            if moves.peek().is_some() {
                position.play(mv)?;
            }
        }
        Ok(line)
    }
}

impl From<Language> for Notation {
    /// The notation that readers of `language` expect: Japanese, or Hodges for English.
    fn from(language: Language) -> Notation {
        match language {
            Language::Japanese => Notation::Japanese,
            _ => Notation::Western(Style::Hodges),
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES.iter().find(|it| it.1 == *self).expect("every notation has a name").0)
    }
}

impl FromStr for Notation {
    type Err = UnknownNotation;

    fn from_str(text: &str) -> Result<Notation, UnknownNotation> {
        NAMES
            .iter()
            .find(|it| it.0.eq_ignore_ascii_case(text))
            .map(|it| it.1)
            .ok_or(UnknownNotation)
    }
}

impl Serialize for Notation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Notation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Notation, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// Text that names no [`Notation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no such notation; the names are {}", NAMES.map(|it| it.0).join(" "))]
#[non_exhaustive]
pub struct UnknownNotation;

shogi_core::serde_unit_error!(UnknownNotation);

impl UnknownNotation {
    /// A stable word for programs: `unknown-notation`.
    pub fn code(&self) -> &'static str {
        "unknown-notation"
    }
}

impl Localize for UnknownNotation {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        write!(f, "その表記法はありません。指定できる名前：{}", NAMES.map(|it| it.0).join(" "))
    }
}
