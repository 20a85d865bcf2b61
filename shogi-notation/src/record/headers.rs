//! A record's headers, under one set of keys for every format.

use std::borrow::Cow;

use jiff::civil::{Date, Time};
use shogi_core::{Color, TimeControl};

use super::edit::with_line_feeds;
use super::moment::Moment;
use super::{Record, time_control};
use crate::text::scan::trim;

/// The keys of the players' names, by [`Color::index`].
pub(crate) const PLAYERS: [&str; 2] = ["Sente", "Gote"];

/// Each standard key, with its name in KIF, KI2 and JKF.
const KEYS: [(&str, &str); 32] = [
    ("Sente", "先手"),
    ("Gote", "後手"),
    ("Date", "開始日時"),
    ("EndDate", "終了日時"),
    ("Day", "対局日"),
    ("Event", "棋戦"),
    ("Site", "場所"),
    ("Title", "表題"),
    ("Opening", "戦型"),
    ("TimeControl", "持ち時間"),
    ("SenteTimeControl", "先手持ち時間"),
    ("GoteTimeControl", "後手持ち時間"),
    ("Byoyomi", "秒読み"),
    ("TimeSpent", "消費時間"),
    ("MaxMoves", "最大手数"),
    ("Jishogi", "持将棋"),
    ("Note", "備考"),
    ("Publication", "掲載"),
    ("SenteShort", "先手省略名"),
    ("GoteShort", "後手省略名"),
    ("ProblemNumber", "作品番号"),
    ("ProblemName", "作品名"),
    ("Author", "作者"),
    ("Magazine", "発表誌"),
    ("Published", "発表年月"),
    ("Source", "出典"),
    ("Length", "手数"),
    ("Soundness", "完全性"),
    ("Category", "分類"),
    ("Award", "受賞"),
    ("Sente", "下手"),
    ("Gote", "上手"),
];

/// The standard key that `name` spells in English or Japanese, if any.
pub(crate) fn standard_key(name: &str) -> Option<&'static str> {
    let found = match name.is_ascii() {
        true => KEYS.iter().find(|it| it.0.eq_ignore_ascii_case(name)),
        false => KEYS.iter().find(|it| it.1 == name),
    };
    found.map(|it| it.0)
}

pub(crate) fn japanese_name(key: &str) -> &str {
    KEYS.iter().find(|it| it.0 == key).map_or(key, |it| it.1)
}

/// A header's `value`, with a date or a time control spelt as the Japanese formats expect.
pub(crate) fn japanese_value<'v>(key: &str, value: &'v str) -> Cow<'v, str> {
    let respelt = match key {
        "Date" | "EndDate" | "Day" if value.get(4..5) != Some("/") => {
            Moment::parse(value).map(|moment| moment.to_string())
        }
        "TimeControl" | "SenteTimeControl" | "GoteTimeControl" => time_control::in_japanese(value),
        _ => None,
    };
    respelt.map_or(value.into(), Cow::Owned)
}

fn key_of(name: &str) -> &str {
    let name = trim(name);
    standard_key(name).unwrap_or(name)
}

/// Headers are text. The standard ones have one English key whatever the format (`Sente`, `Gote`,
/// `Date`, `Event`, `Site`, `Title`, `Opening`, `TimeControl`, `Note`, ...), and the methods also
/// accept their names in KIF. Any other header keeps the key that its file gave it.
impl Record {
    /// Every header as key and value, in the order of the file.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.headers.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The value of the first header with `key` that is not blank.
    pub fn header(&self, key: &str) -> Option<&str> {
        let key = key_of(key);
        self.headers().find(|&(it, value)| it == key && !value.is_empty()).map(|it| it.1)
    }

    /// Replaces every header with `key` by one with `value`, trimmed of spaces.
    pub fn set_header(&mut self, key: &str, value: &str) {
        let place = self.headers().position(|(it, _)| it == key_of(key));
        self.remove_header(key);
        let others = self.headers.len();
        self.push_header(key, value);
        if let Some(place) = place {
            let added = self.headers.len() - others;
            self.headers[place..].rotate_right(added);
        }
    }

    /// Removes every header with `key`.
    pub fn remove_header(&mut self, key: &str) {
        self.headers.retain(|(it, _)| it != key_of(key));
    }

    /// Many programs write a blank name for a missing one, so such a header is left out.
    pub(crate) fn push_header(&mut self, name: &str, value: &str) {
        let (key, value) = (key_of(name), trim(value));
        if !(value.is_empty() && PLAYERS.contains(&key)) {
            self.headers.push((with_line_feeds(key), with_line_feeds(value)));
        }
    }

    /// The name of the player of `color`.
    pub fn player(&self, color: Color) -> Option<&str> {
        self.header(PLAYERS[color.index()])
    }

    /// Names the player of `color`.
    pub fn set_player(&mut self, color: Color, name: &str) {
        self.set_header(PLAYERS[color.index()], name);
    }

    /// The tournament or occasion, or failing that the title.
    pub fn event(&self) -> Option<&str> {
        self.header("Event").or_else(|| self.header("Title"))
    }

    /// The day on which play began. It is `None` if the header could mean two days, as `01/02/2024`.
    pub fn date(&self) -> Option<Date> {
        let date = |key| Some(Moment::parse_start(self.header(key)?)?.date);
        date("Date").or_else(|| date("Day"))
    }

    /// The time of day at which play began.
    pub fn time_of_day(&self) -> Option<Time> {
        Moment::parse_start(self.header("Date")?)?.time
    }

    /// Sets the day on which play began, and the time if it is known.
    pub fn set_date(&mut self, date: Date, time: Option<Time>) {
        self.set_header("Date", &Moment { date, time }.to_string());
    }

    /// The time that `color` was allowed, if the headers say so in a form that is understood.
    pub fn time_control(&self, color: Color) -> Option<TimeControl> {
        let own = ["SenteTimeControl", "GoteTimeControl"][color.index()];
        let text = self.header(own).or_else(|| self.header("TimeControl"));
        let byoyomi = self.header("Byoyomi").and_then(time_control::parse_byoyomi);
        let control = match text {
            Some(text) => time_control::parse(text)?,
            None => byoyomi.map(|_| TimeControl::default())?,
        };
        Some(control.with_byoyomi(byoyomi.unwrap_or(control.byoyomi)))
    }

    /// Gives both players `control`.
    pub fn set_time_control(&mut self, control: TimeControl) {
        for key in ["SenteTimeControl", "GoteTimeControl", "Byoyomi"] {
            self.remove_header(key);
        }
        self.set_header("TimeControl", &time_control::in_seconds(control));
    }

    /// The headers for a format that has one date: `Day` becomes `Date` if that is missing.
    pub(crate) fn headers_with_one_date(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        let has_date = self.headers().any(|(key, _)| key == "Date");
        self.headers().map(move |(key, value)| match key {
            "Day" if !has_date => ("Date", value),
            _ => (key, value),
        })
    }
}
