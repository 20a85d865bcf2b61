//! What the engine says of itself after `protover`.

use shogi_notation::usi::{EngineOption, OptionKind};

use super::variant_named;
use super::variants::OFFERED;
use crate::protocols::hosted::HostedEngine;

const FLAGS: &str = "setboard=1 usermove=1 ping=1 playother=1 colors=0 sigint=0 sigterm=0 analyze=1 nps=0 highlight=1";

/// The options that XBoard sets with commands of its own, or that do not apply under it.
const HIDDEN: [&str; 8] = [
    "USI_Hash",
    "Threads",
    "USI_Ponder",
    "USI_Variant",
    "USI_AnalyseMode",
    "USI_LimitStrength",
    "USI_Strength",
    "VariantFile",
];

/// The `feature` lines.
pub(super) fn features(engine: &HostedEngine) -> Vec<String> {
    let is_played = |name: &&str| variant_named(name).is_some_and(|it| engine.search.plays(&it));
    let variants: Vec<&str> = OFFERED.into_iter().filter(is_played).collect();
    let has = |name| u8::from(engine.options().any(|option| option.is_named(name)));
    let mut lines = vec![
        format!(
            "feature myname={} variants={}",
            quoted(&engine.search.name()),
            quoted(&variants.join(","))
        ),
        format!("feature {FLAGS} memory={} smp={}", has("USI_Hash"), has("Threads")),
    ];
    let shown = engine.options().filter(|option| !HIDDEN.iter().any(|name| option.is_named(name)));
    lines
        .extend(shown.filter_map(describe).map(|text| format!("feature option={}", quoted(&text))));
    lines.push("feature done=1".to_owned());
    lines
}

fn describe(option: &EngineOption) -> Option<String> {
    let control = match &option.kind {
        OptionKind::Check { default } => format!("-check {}", u8::from(*default)),
        OptionKind::Spin { default, min, max } => format!("-spin {default} {min} {max}"),
        OptionKind::Combo { default, choices } => {
            let marked = |it: &String| if it == default { format!("*{it}") } else { it.clone() };
            format!("-combo {}", choices.iter().map(marked).collect::<Vec<_>>().join(" /// "))
        }
        OptionKind::String { default } => format!("-string {default}"),
        OptionKind::Filename { default } => format!("-file {default}"),
        OptionKind::Button => "-button".to_owned(),
        _ => return None,
    };
    Some(format!("{} {control}", option.name.trim_start_matches("USI_")))
}

/// The protocol has no way to escape a quotation mark or a line break.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "'").replace(char::is_control, " "))
}
