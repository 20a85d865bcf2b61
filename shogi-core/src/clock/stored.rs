//! The serde form of a time control.
//!
//! `periods` is left out when it is 1, which is also the form that version 0.1.0 stored. A binary
//! format without field names cannot see that a field is missing, so there a spare bit of the
//! byoyomi says that `periods` follows.

use core::fmt;
use core::time::Duration;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::TimeControl;

/// A bit that no count of nanoseconds below one second has.
const PERIODS_FOLLOW: u32 = 1 << 31;

#[derive(Serialize, Deserialize)]
#[serde(rename = "TimeControl", deny_unknown_fields)]
struct Stored {
    main: Duration,
    byoyomi: Byoyomi,
    increment: Duration,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    periods: Option<u8>,
}

/// The fields of a `Duration`, with room for [`PERIODS_FOLLOW`].
#[derive(Serialize, Deserialize)]
#[serde(rename = "Duration", deny_unknown_fields)]
struct Byoyomi {
    secs: u64,
    nanos: u32,
}

impl Serialize for TimeControl {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let periods = (self.periods != 1).then_some(self.periods);
        let is_flagged = periods.is_some() && !serializer.is_human_readable();
        let nanos = self.byoyomi.subsec_nanos() | if is_flagged { PERIODS_FOLLOW } else { 0 };
        let byoyomi = Byoyomi { secs: self.byoyomi.as_secs(), nanos };
        Stored { main: self.main, byoyomi, increment: self.increment, periods }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TimeControl {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<TimeControl, D::Error> {
        const FIELDS: &[&str] = &["main", "byoyomi", "increment", "periods"];
        let Stored { main, byoyomi, increment, periods } =
            deserializer.deserialize_struct("TimeControl", FIELDS, StoredVisitor)?;
        let nanos = Duration::from_nanos((byoyomi.nanos & !PERIODS_FOLLOW).into());
        let byoyomi = Duration::from_secs(byoyomi.secs).saturating_add(nanos);
        Ok(TimeControl { main, byoyomi, increment, periods: periods.unwrap_or(1) })
    }
}

struct StoredVisitor;

impl<'de> Visitor<'de> for StoredVisitor {
    type Value = Stored;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a time control")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Stored, A::Error> {
        Stored::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Stored, A::Error> {
        let too_short = |length| Error::invalid_length(length, &self);
        let main = fields.next_element()?.ok_or_else(|| too_short(0))?;
        let byoyomi: Byoyomi = fields.next_element()?.ok_or_else(|| too_short(1))?;
        let increment = fields.next_element()?.ok_or_else(|| too_short(2))?;
        let periods = match byoyomi.nanos & PERIODS_FOLLOW {
            0 => None,
            _ => fields.next_element()?.ok_or_else(|| too_short(3))?,
        };
        Ok(Stored { main, byoyomi, increment, periods })
    }
}
