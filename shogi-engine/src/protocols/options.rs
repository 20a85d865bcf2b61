//! The options that a GUI can set, and their values as text.

use shogi_variants::Variant;

use super::excerpt;
use crate::Options;

/// Which option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Hash,
    Ponder,
    OwnBook,
    Variant,
    AnalyseMode,
    LimitStrength,
    Strength,
    Threads,
    MultiPv,
    Level,
    Seed,
    MoveOverhead,
    EnteringKingRule,
    MaxMovesToDraw,
    BookFile,
    EvalFile,
    VariantFile,
    ClearHash,
}

/// The values that an option takes, with its default.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OptionType {
    Check { default: bool },
    Spin { default: i32, min: i32, max: i32 },
    Combo { default: &'static str, choices: fn() -> Vec<String> },
    Filename,
    Button,
}

/// An option as a GUI is told of it.
#[derive(Debug)]
pub(crate) struct Declared {
    pub setting: Setting,
    pub name: &'static str,
    pub kind: OptionType,
}

pub(crate) const OPTIONS: [Declared; 18] = [
    declare(Setting::Hash, "USI_Hash", spin(64, 1, Options::MAX_HASH_MEGABYTES as i32)),
    declare(Setting::Ponder, "USI_Ponder", OptionType::Check { default: false }),
    declare(Setting::OwnBook, "USI_OwnBook", OptionType::Check { default: true }),
    declare(
        Setting::Variant,
        "USI_Variant",
        OptionType::Combo { default: "shogi", choices: variants },
    ),
    declare(Setting::AnalyseMode, "USI_AnalyseMode", OptionType::Check { default: false }),
    declare(Setting::LimitStrength, "USI_LimitStrength", OptionType::Check { default: false }),
    declare(Setting::Strength, "USI_Strength", spin(1, -15, 6)),
    declare(Setting::Threads, "Threads", spin(1, 1, Options::MAX_THREADS as i32)),
    declare(Setting::MultiPv, "MultiPV", spin(1, 1, 1000)),
    declare(Setting::Level, "Level", spin(6, 1, 6)),
    declare(Setting::Seed, "Seed", spin(0, 0, i32::MAX)),
    declare(Setting::MoveOverhead, "MoveOverhead", spin(10, 0, 10_000)),
    declare(
        Setting::EnteringKingRule,
        "EnteringKingRule",
        OptionType::Combo { default: "CSARule27", choices: entering_king_rules },
    ),
    declare(Setting::MaxMovesToDraw, "MaxMovesToDraw", spin(0, 0, 100_000)),
    declare(Setting::BookFile, "BookFile", OptionType::Filename),
    declare(Setting::EvalFile, "EvalFile", OptionType::Filename),
    declare(Setting::VariantFile, "VariantFile", OptionType::Filename),
    declare(Setting::ClearHash, "ClearHash", OptionType::Button),
];

const fn declare(setting: Setting, name: &'static str, kind: OptionType) -> Declared {
    Declared { setting, name, kind }
}

const fn spin(default: i32, min: i32, max: i32) -> OptionType {
    OptionType::Spin { default, min, max }
}

fn variants() -> Vec<String> {
    Variant::built_in().map(|variant| variant.name().to_owned()).collect()
}

fn entering_king_rules() -> Vec<String> {
    ["NoEnteringKing", "CSARule24", "CSARule24H", "CSARule27", "CSARule27H", "TryRule"]
        .map(str::to_owned)
        .into()
}

/// Why an option keeps the value that it had.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadOption {
    #[error("there is no option {}", excerpt(.0))]
    Unknown(String),
    #[error("{name} takes {expected}, not `{}`", excerpt(.found))]
    Value { name: &'static str, expected: String, found: String },
    #[error("cannot use {}: {}", excerpt(.path), excerpt(.cause))]
    File { path: String, cause: String },
}

impl Declared {
    /// The option called `name`, in any case, and with or without `USI_` or `UCI_`.
    pub fn named(name: &str) -> Result<&'static Declared, BadOption> {
        let wanted = canonical_name(name);
        let found = OPTIONS.iter().find(|option| canonical_name(option.name) == wanted);
        found.ok_or_else(|| BadOption::Unknown(name.to_owned()))
    }

    /// The default as `setoption` would give it.
    pub fn default_text(&self) -> String {
        match self.kind {
            OptionType::Check { default } => default.to_string(),
            OptionType::Spin { default, .. } => default.to_string(),
            OptionType::Combo { default, .. } => default.to_owned(),
            OptionType::Filename | OptionType::Button => String::new(),
        }
    }

    /// The `option` line.
    pub fn to_usi(&self) -> String {
        let kind = match self.kind {
            OptionType::Check { default } => format!("check default {default}"),
            OptionType::Spin { default, min, max } => {
                format!("spin default {default} min {min} max {max}")
            }
            OptionType::Combo { default, choices } => {
                format!("combo default {default} var {}", choices().join(" var "))
            }
            OptionType::Filename => "filename default <empty>".to_owned(),
            OptionType::Button => "button".to_owned(),
        };
        format!("option name {} type {kind}", self.name)
    }

    pub fn flag(&self, text: &str) -> Result<bool, BadOption> {
        match text.to_ascii_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(self.refuse(text)),
        }
    }

    pub fn number<N: TryFrom<i32>>(&self, text: &str) -> Result<N, BadOption> {
        let in_range = |it: &i32| matches!(self.kind, OptionType::Spin { min, max, .. } if (min..=max).contains(it));
        let number = text.parse().ok().filter(in_range);
        number.and_then(|it| N::try_from(it).ok()).ok_or_else(|| self.refuse(text))
    }

    pub fn refuse(&self, text: &str) -> BadOption {
        let expected = match self.kind {
            OptionType::Check { .. } => "true or false".to_owned(),
            OptionType::Spin { min, max, .. } => format!("a number from {min} to {max}"),
            OptionType::Combo { choices, .. } => format!("one of {}", choices().join(", ")),
            OptionType::Filename => "a path".to_owned(),
            OptionType::Button => "no value".to_owned(),
        };
        BadOption::Value { name: self.name, expected, found: text.to_owned() }
    }
}

fn canonical_name(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    let name = name.strip_prefix("usi_").or(name.strip_prefix("uci_")).unwrap_or(&name);
    name.replace(['_', ' '], "")
}
