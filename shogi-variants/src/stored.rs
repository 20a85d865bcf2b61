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

impl Stored<'_> {
    /// A position that was accepted leniently can be stored, so it has to be read leniently too.
    fn open<P: Rules, E: Error>(&self, start: fn(&Variant) -> P) -> Result<P, E> {
        let setup = self.sfen.parse().map_err(E::custom)?;
        start(&self.variant).with_setup(&setup, Strictness::Lenient).map_err(E::custom)
    }
}

impl Serialize for VariantPosition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { variant: Cow::Borrowed(self.variant()), sfen: self.to_string() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for VariantPosition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.open(VariantPosition::new)
    }
}

impl Serialize for AnyPosition {
    /// In a text format standard shogi is its SFEN alone, as a `Position` is, so either type opens
    /// what the other stored.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.as_standard().is_some() && serializer.is_human_readable() {
            return serializer.collect_str(self);
        }
        Stored { variant: Cow::Borrowed(self.variant()), sfen: self.to_string() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for AnyPosition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = if deserializer.is_human_readable() {
            deserializer.deserialize_any(SfenOrStored)
        } else {
            Stored::deserialize(deserializer)
        };
        stored?.open(Variant::start)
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
