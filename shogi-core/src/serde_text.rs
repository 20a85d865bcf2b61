//! Serde for the types whose stored form is their text, and for errors that have only a code.

use alloc::borrow::Cow;
use core::fmt::{self, Display};

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Handicap, Move, ParsePositionError, Piece, PieceKind, Position, Setup, Size, Square, StaleUndo,
    Strictness, UnknownColor, UnknownHandicap, UnknownLanguage,
};

struct Text<T, E> {
    expecting: &'static str,
    parse: fn(&str) -> Result<T, E>,
}

impl<T, E: Display> Visitor<'_> for Text<T, E> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expecting)
    }

    fn visit_str<Fault: Error>(self, text: &str) -> Result<T, Fault> {
        (self.parse)(text).map_err(Fault::custom)
    }
}

macro_rules! stored_as_text {
    ($type:ty, $expecting:literal, $parse:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Text { expecting: $expecting, parse: $parse })
            }
        }
    };
}

stored_as_text!(Square, "a square such as 7f", str::parse);
stored_as_text!(PieceKind, "a kind of piece such as +R", str::parse);
stored_as_text!(Piece, "a piece such as +r", str::parse);
stored_as_text!(Move, "a USI move", str::parse);
stored_as_text!(Handicap, "the name of a handicap", str::parse);
stored_as_text!(Setup, "an SFEN", str::parse);
stored_as_text!(Size, "a size such as 9x9", parse_size);
stored_as_text!(Position, "an SFEN", parse_leniently);

/// A position that was accepted leniently can be stored, so it has to be read leniently too.
fn parse_leniently(text: &str) -> Result<Position, ParsePositionError> {
    Ok(Position::from_setup(&text.parse()?, Strictness::Lenient)?)
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    let size = |(files, ranks): (&str, &str)| Size::new(files.parse().ok()?, ranks.parse().ok()?);
    text.split_once('x').and_then(size).ok_or("expected a size from 1x1 to 26x26")
}

/// The stored form of an error that has no fields.
#[derive(Debug, Serialize, Deserialize)]
pub struct Code {
    /// The error's code.
    pub code: Cow<'static, str>,
}

/// Implements serde for a unit struct with a method `code`, as `{"code": "stale-undo"}`.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_unit_error {
    ($type:ident) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(
                &self,
                to: S,
            ) -> core::result::Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&$crate::backend::Code { code: self.code().into() }, to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(
                from: D,
            ) -> core::result::Result<Self, D::Error> {
                let $crate::backend::Code { code } = serde::Deserialize::deserialize(from)?;
                let other = || serde::de::Error::custom(format_args!("unknown code `{code}`"));
                (code == $type.code()).then_some($type).ok_or_else(other)
            }
        }
    };
}

serde_unit_error!(StaleUndo);
serde_unit_error!(UnknownColor);
serde_unit_error!(UnknownHandicap);
serde_unit_error!(UnknownLanguage);
