//! Serde for the types whose stored form is their text.

use core::fmt::{self, Display};

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Handicap, Move, ParsePositionError, Piece, PieceKind, Position, Setup, Square, Strictness,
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
stored_as_text!(Position, "an SFEN", parse_leniently);

/// A position that was accepted leniently can be stored, so it has to be read leniently too.
fn parse_leniently(text: &str) -> Result<Position, ParsePositionError> {
    Ok(Position::from_setup(&text.parse()?, Strictness::Lenient)?)
}
