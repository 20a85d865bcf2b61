//! The serde forms of variants and positions.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shogi_core::{Rules, Strictness};

use crate::{AnyPosition, Definition, Variant, VariantPosition};

impl Serialize for Variant {
    /// A built-in variant is its name and any other its definition. A binary format cannot tell a
    /// string from a map when it reads, so there the definition is its TOML text.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_built_in() {
            serializer.serialize_str(self.name())
        } else if serializer.is_human_readable() {
            self.definition().serialize(serializer)
        } else {
            serializer.serialize_str(&self.to_toml())
        }
    }
}

impl<'de> Deserialize<'de> for Variant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Variant, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(NameOrDefinition)
        } else {
            deserializer.deserialize_str(NameOrDefinition)
        }
    }
}

struct NameOrDefinition;

impl<'de> Visitor<'de> for NameOrDefinition {
    type Value = Variant;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a built-in variant, or a definition")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Variant, E> {
        if text.contains('=') {
            Variant::from_toml(text).map_err(E::custom)
        } else {
            text.parse().map_err(E::custom)
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Variant, A::Error> {
        let definition = Definition::deserialize(MapAccessDeserializer::new(map))?;
        Variant::new(definition).map_err(Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Position", deny_unknown_fields)]
struct Stored<'a> {
    variant: Cow<'a, Variant>,
    sfen: String,
}

/// An SFEN does not say whether a side without a king has just lost it. In the stored form it has,
/// unless no move was played or this word follows the SFEN.
const NEVER_HAD_KING: &str = " kingless";

impl Stored<'_> {
    fn of(position: &VariantPosition) -> Stored<'_> {
        let mut sfen = position.to_string();
        if position.looks_like_royal_capture() && !position.follows_royal_capture() {
            sfen += NEVER_HAD_KING;
        }
        Stored { variant: Cow::Borrowed(position.variant()), sfen }
    }

    /// A position that was accepted leniently can be stored, so it has to be read leniently too.
    fn open<P: Rules, E: Error>(&self, start: fn(&Variant) -> P) -> Result<P, E> {
        let sfen = self.sfen.strip_suffix(NEVER_HAD_KING).unwrap_or(&self.sfen);
        let setup = sfen.parse().map_err(E::custom)?;
        start(&self.variant).with_setup(&setup, Strictness::Lenient).map_err(E::custom)
    }

    fn open_variant<E: Error>(&self) -> Result<VariantPosition, E> {
        let mut position = self.open(VariantPosition::new)?;
        if position.looks_like_royal_capture() && !self.sfen.ends_with(NEVER_HAD_KING) {
            position.mark_royal_capture();
        }
        Ok(position)
    }
}

impl Serialize for VariantPosition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for VariantPosition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.open_variant()
    }
}

impl Serialize for AnyPosition {
    /// In a text format standard shogi is its SFEN alone, as a `Position` is, so either type opens
    /// what the other stored.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            AnyPosition::Variant(position) => position.serialize(serializer),
            _ if serializer.is_human_readable() => serializer.collect_str(self),
            _ => Stored { variant: Cow::Borrowed(self.variant()), sfen: self.to_string() }
                .serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for AnyPosition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = if deserializer.is_human_readable() {
            deserializer.deserialize_any(SfenOrStored)
        } else {
            Stored::deserialize(deserializer)
        }?;
        if *stored.variant == *Variant::standard() {
            stored.open(Variant::start)
        } else {
            stored.open_variant().map(AnyPosition::Variant)
        }
    }
}

struct SfenOrStored;

impl<'de> Visitor<'de> for SfenOrStored {
    type Value = Stored<'static>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an SFEN of standard shogi, or a variant with an SFEN")
    }

    fn visit_str<E: Error>(self, sfen: &str) -> Result<Self::Value, E> {
        Ok(Stored { variant: Cow::Borrowed(Variant::standard()), sfen: sfen.to_owned() })
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Stored::deserialize(MapAccessDeserializer::new(map))
    }
}
