//! The handicaps of standard shogi.

use core::fmt;
use core::str::FromStr;

use crate::{Glossary, Localize, PieceKind, Position, Rules, Square, standard};

/// The pieces that White plays without. White then moves first.
///
/// Left and right are as White sees them, so the left lance is on file 1. The text form is the name
/// in kebab case, with a digit for the number: `rook-lance`, `2-piece`, `5-piece-left`.
#[doc(alias = "komaochi")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Handicap {
    /// The left lance.
    Lance,
    /// The right lance.
    RightLance,
    /// The bishop.
    Bishop,
    /// The rook.
    Rook,
    /// The rook and the left lance.
    RookLance,
    /// The rook and the bishop.
    TwoPiece,
    /// The rook, the bishop and the left lance.
    ThreePiece,
    /// The rook, the bishop and both lances.
    FourPiece,
    /// The four-piece handicap and the right knight.
    FivePiece,
    /// The four-piece handicap and the left knight.
    FivePieceLeft,
    /// The four-piece handicap and both knights.
    SixPiece,
    /// The six-piece handicap and the left silver.
    SevenPieceLeft,
    /// The six-piece handicap and the right silver.
    SevenPieceRight,
    /// The six-piece handicap and both silvers.
    EightPiece,
    /// The eight-piece handicap and both golds.
    TenPiece,
}

/// Text that names no handicap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct UnknownHandicap;

impl UnknownHandicap {
    /// A stable word for programs: `unknown-handicap`.
    pub fn code(&self) -> &'static str {
        "unknown-handicap"
    }
}

impl Handicap {
    /// Every handicap, from the smallest.
    pub const ALL: &[Handicap] = &[
        Handicap::Lance,
        Handicap::RightLance,
        Handicap::Bishop,
        Handicap::Rook,
        Handicap::RookLance,
        Handicap::TwoPiece,
        Handicap::ThreePiece,
        Handicap::FourPiece,
        Handicap::FivePiece,
        Handicap::FivePieceLeft,
        Handicap::SixPiece,
        Handicap::SevenPieceLeft,
        Handicap::SevenPieceRight,
        Handicap::EightPiece,
        Handicap::TenPiece,
    ];

    /// The handicap that starts in `position`, if one does.
    pub fn of(position: &Position) -> Option<Handicap> {
        Handicap::ALL.iter().copied().find(|&handicap| Position::from(handicap) == *position)
    }

    /// The pieces that are taken off, with their squares.
    pub fn removed(self) -> impl Iterator<Item = (Square, PieceKind)> {
        let even = Position::new();
        self.definition().2.iter().filter_map(move |&digits| {
            let square = Square::new(digits / 10, digits % 10)?;
            Some((square, even.piece_at(square)?.kind))
        })
    }

    /// A handicap whose pieces are exactly those that `position` lacks from a full set.
    pub(crate) fn missing_from(position: &impl Rules) -> Option<Handicap> {
        let in_play = standard::HAND_KINDS.map(|kind| standard::in_play(position, kind));
        Handicap::ALL.iter().copied().find(|handicap| {
            let removed = |kind| handicap.removed().filter(|&(_, it)| it == kind).count() as u32;
            (0..in_play.len())
                .all(|i| in_play[i] + removed(standard::HAND_KINDS[i]) == standard::IN_SET[i])
        })
    }

    /// The name, the Japanese name, and the emptied squares as file and rank digits.
    fn definition(self) -> (&'static str, &'static str, &'static [u8]) {
        match self {
            Handicap::Lance => ("lance", "香落ち", &[11]),
            Handicap::RightLance => ("right-lance", "右香落ち", &[91]),
            Handicap::Bishop => ("bishop", "角落ち", &[22]),
            Handicap::Rook => ("rook", "飛車落ち", &[82]),
            Handicap::RookLance => ("rook-lance", "飛香落ち", &[82, 11]),
            Handicap::TwoPiece => ("2-piece", "二枚落ち", &[82, 22]),
            Handicap::ThreePiece => ("3-piece", "三枚落ち", &[82, 22, 11]),
            Handicap::FourPiece => ("4-piece", "四枚落ち", &[82, 22, 11, 91]),
            Handicap::FivePiece => ("5-piece", "五枚落ち", &[82, 22, 11, 91, 81]),
            Handicap::FivePieceLeft => ("5-piece-left", "左五枚落ち", &[82, 22, 11, 91, 21]),
            Handicap::SixPiece => ("6-piece", "六枚落ち", &[82, 22, 11, 91, 21, 81]),
            Handicap::SevenPieceLeft => {
                ("7-piece-left", "左七枚落ち", &[82, 22, 11, 91, 21, 81, 31])
            }
            Handicap::SevenPieceRight => {
                ("7-piece-right", "右七枚落ち", &[82, 22, 11, 91, 21, 81, 71])
            }
            Handicap::EightPiece => ("8-piece", "八枚落ち", &[82, 22, 11, 91, 21, 81, 31, 71]),
            Handicap::TenPiece => {
                ("10-piece", "十枚落ち", &[82, 22, 11, 91, 21, 81, 31, 71, 41, 61])
            }
        }
    }
}

impl FromStr for Handicap {
    type Err = UnknownHandicap;

    fn from_str(text: &str) -> Result<Handicap, UnknownHandicap> {
        let is_named = |handicap: &Handicap| handicap.definition().0.eq_ignore_ascii_case(text);
        Handicap::ALL.iter().copied().find(is_named).ok_or(UnknownHandicap)
    }
}

impl fmt::Display for Handicap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.definition().0)
    }
}

impl fmt::Display for UnknownHandicap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no such handicap; the names are")?;
        Handicap::ALL.iter().try_for_each(|handicap| write!(f, " {handicap}"))
    }
}

impl Localize for Handicap {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        f.write_str(self.definition().1)
    }
}

impl Localize for UnknownHandicap {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        f.write_str("その駒落ちはありません。指定できる名前：")?;
        Handicap::ALL.iter().try_for_each(|handicap| write!(f, " {handicap}"))
    }
}
