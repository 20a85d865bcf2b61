//! The values of JKF that do not nest.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shogi_core::{Color, PieceKind, Square};

use crate::formats::{Times, clock_face};
use crate::moves::csa::{code_of, scan_piece};
use crate::text::scan::Scanner;

/// A piece by its CSA code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Code(pub PieceKind);

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        code_of(self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Code, D::Error> {
        let code = String::deserialize(deserializer)?;
        let mut scanner = Scanner::new(&code);
        let kind = scan_piece(&mut scanner).filter(|_| scanner.rest.is_empty());
        kind.map(Code).ok_or_else(|| Error::custom("expected a piece such as \"FU\""))
    }
}

/// 0 for Black and 1 for White.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub(super) struct Side(pub Color);

impl TryFrom<u8> for Side {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Side, &'static str> {
        Color::ALL.get(usize::from(number)).copied().map(Side).ok_or("expected the colour 0 or 1")
    }
}

impl From<Side> for u8 {
    fn from(side: Side) -> u8 {
        side.0.index() as u8
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Point {
    pub x: u8,
    pub y: u8,
}

impl From<Square> for Point {
    fn from(square: Square) -> Point {
        Point { x: square.file(), y: square.rank() }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Move {
    pub color: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Point>,
    pub to: Option<Point>,
    pub piece: Code,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub promote: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capture: Option<Code>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relative: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Time {
    now: Clock,
    total: Option<Clock>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Clock {
    #[serde(skip_serializing_if = "Option::is_none")]
    h: Option<u32>,
    m: u32,
    s: u32,
}

impl From<Clock> for Duration {
    fn from(Clock { h, m, s }: Clock) -> Duration {
        Duration::from_secs((u64::from(h.unwrap_or(0)) * 60 + u64::from(m)) * 60 + u64::from(s))
    }
}

impl From<Time> for (Duration, Option<Duration>) {
    fn from(time: Time) -> Self {
        (time.now.into(), time.total.map(Duration::from))
    }
}

impl From<Times> for Time {
    fn from(Times { spent, total }: Times) -> Time {
        let clock = |time| {
            let [h, m, s] = clock_face(time).map(|part| part.try_into().unwrap_or(u32::MAX));
            Clock { h: Some(h), m, s }
        };
        let now = clock(spent);
        Time {
            now: Clock { h: now.h.filter(|&hours| hours > 0), ..now },
            total: Some(clock(total)),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Initial {
    pub preset: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Box<Data>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Data {
    pub color: Side,
    /// By file, then rank.
    pub board: [[Cell; 9]; 9],
    pub hands: [BTreeMap<Code, Option<u8>>; 2],
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Cell {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Code>,
}
