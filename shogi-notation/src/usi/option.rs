//! The options that an engine declares, and their values.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::ParseUsiError;
use super::words::{OneLine, Words};

/// How USI spells the empty string.
const EMPTY: &str = "<empty>";

/// A setting that an engine offers. It displays as its `option` line.
///
/// ```
/// use shogi_notation::usi::{EngineOption, OptionKind, OptionValue};
///
/// let depth = EngineOption::new("Depth", OptionKind::Spin { default: 4, min: 1, max: 9 });
/// assert_eq!(depth.to_string(), "option name Depth type spin default 4 min 1 max 9");
/// assert_eq!(depth.read_value("7"), Some(OptionValue::Spin(7)));
/// assert_eq!(depth.read_value("10"), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EngineOption {
    /// The name. Most GUIs do not allow spaces in it.
    pub name: String,
    /// The values that it takes, and its default.
    pub kind: OptionKind,
}

/// The type of an option, with its default.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named as in the protocol")]
pub enum OptionKind {
    /// `check`: true or false.
    Check { default: bool },
    /// `spin`: a whole number from `min` to `max`.
    Spin { default: i64, min: i64, max: i64 },
    /// `combo`: one of `choices`.
    Combo { default: String, choices: Vec<String> },
    /// `button`: an action, which takes no value.
    Button,
    /// `string`: any text.
    String { default: String },
    /// `filename`: a path, for which a GUI shows a file dialog.
    Filename { default: String },
}

/// The value of an option. It displays as `setoption` gives it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OptionValue {
    /// The value of a `check`.
    Check(bool),
    /// The value of a `spin`.
    Spin(i64),
    /// The value of a `combo`, a `string` or a `filename`.
    Text(String),
    /// A `button` is pressed.
    Button,
}

impl EngineOption {
    /// An option called `name`.
    pub fn new(name: impl Into<String>, kind: OptionKind) -> EngineOption {
        EngineOption { name: name.into(), kind }
    }

    /// Whether `name` means this option. Case, spaces, underscores, and a prefix `USI_` or `UCI_`
    /// make no difference, because engines and GUIs disagree on them.
    pub fn is_named(&self, name: &str) -> bool {
        canonical_name(&self.name).eq(canonical_name(name))
    }

    /// The value that `text` stands for, or `None` if the option does not take it.
    /// A `check` also takes 1 and 0, and a `combo` takes its choices in any case.
    pub fn read_value(&self, text: &str) -> Option<OptionValue> {
        match &self.kind {
            OptionKind::Check { .. } => read_check(text).map(OptionValue::Check),
            OptionKind::Spin { min, max, .. } => {
                text.parse().ok().filter(|it| (*min..=*max).contains(it)).map(OptionValue::Spin)
            }
            OptionKind::Combo { choices, .. } => {
                let text = read_text(text);
                let exact = choices.iter().find(|&choice| *choice == text);
                let choice = exact.or(choices.iter().find(|it| it.eq_ignore_ascii_case(&text)));
                choice.cloned().map(OptionValue::Text)
            }
            OptionKind::Button => Some(OptionValue::Button),
            OptionKind::String { .. } | OptionKind::Filename { .. } => {
                Some(OptionValue::Text(read_text(text)))
            }
        }
    }

    /// Reads the words after `option`. Some engines have spaces in names, defaults and choices.
    pub(super) fn read(mut words: Words<'_>) -> Result<EngineOption, ParseUsiError> {
        if !words.eat("name") {
            return Err(ParseUsiError::value("option", words.next()));
        }
        let name = words.until("type").filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| ParseUsiError::value("name", words.next()))?;
        let type_name = words.next();
        words.eat("default");
        let kind = match type_name {
            Some("check") => OptionKind::Check { default: words.read(read_check) == Some(true) },
            Some("spin") => read_spin(words)?,
            Some("combo") => read_combo(words),
            Some("button") => OptionKind::Button,
            Some("string") => OptionKind::String { default: read_text(words.rest()) },
            Some("filename") => OptionKind::Filename { default: read_text(words.rest()) },
            _ => return Err(ParseUsiError::value("type", type_name)),
        };
        Ok(EngineOption::new(name, kind))
    }
}

fn canonical_name(name: &str) -> impl Iterator<Item = u8> {
    let is_prefix = |start: &str| ["usi_", "uci_"].iter().any(|it| it.eq_ignore_ascii_case(start));
    let split = name.split_at_checked("usi_".len()).filter(|(start, _)| is_prefix(start));
    let bytes = split.map_or(name, |(_, rest)| rest).bytes();
    bytes.filter(|byte| !b"_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

fn read_check(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

fn read_text(text: &str) -> String {
    if text == EMPTY { String::new() } else { text.to_owned() }
}

fn write_text(text: &str) -> OneLine<'_> {
    OneLine(if text.is_empty() { EMPTY } else { text })
}

fn read_spin(mut words: Words<'_>) -> Result<OptionKind, ParseUsiError> {
    let after = |keyword| {
        let mut words = words;
        words.until(keyword).and_then(|_| words.integer())
    };
    let (min, max) = (after("min").unwrap_or(i64::MIN), after("max").unwrap_or(i64::MAX));
    let default = after("default").or_else(|| words.integer());
    let default = default.ok_or_else(|| ParseUsiError::value("default", words.next()))?;
    Ok(OptionKind::Spin { default, min, max })
}

fn read_combo(mut words: Words<'_>) -> OptionKind {
    let mut texts: Vec<String> = std::iter::from_fn(|| words.until("var")).map(read_text).collect();
    texts.push(read_text(words.rest()));
    OptionKind::Combo { default: texts.remove(0), choices: texts }
}

impl fmt::Display for EngineOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", OneLine(&self.name))?;
        match &self.kind {
            OptionKind::Check { default } => write!(f, "check default {default}"),
            OptionKind::Spin { default, min, max } => {
                write!(f, "spin default {default} min {min} max {max}")
            }
            OptionKind::Combo { default, choices } => {
                write!(f, "combo default {}", write_text(default))?;
                choices.iter().try_for_each(|choice| write!(f, " var {}", write_text(choice)))
            }
            OptionKind::Button => f.write_str("button"),
            OptionKind::String { default } => write!(f, "string default {}", write_text(default)),
            OptionKind::Filename { default } => {
                write!(f, "filename default {}", write_text(default))
            }
        }
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OptionValue::Check(value) => value.fmt(f),
            OptionValue::Spin(value) => value.fmt(f),
            OptionValue::Text(text) => write_text(text).fmt(f),
            OptionValue::Button => Ok(()),
        }
    }
}

impl From<bool> for OptionValue {
    fn from(value: bool) -> OptionValue {
        OptionValue::Check(value)
    }
}

impl From<i64> for OptionValue {
    fn from(value: i64) -> OptionValue {
        OptionValue::Spin(value)
    }
}

impl From<&str> for OptionValue {
    fn from(text: &str) -> OptionValue {
        OptionValue::Text(text.to_owned())
    }
}
