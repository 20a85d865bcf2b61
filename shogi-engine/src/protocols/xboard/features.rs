//! What the engine says of itself after `protover`.

use super::variants::OFFERED;
use crate::protocols::{NAME, OPTIONS, OptionType, Setting};

const FLAGS: &str = "setboard=1 usermove=1 ping=1 playother=1 colors=0 sigint=0 sigterm=0 \
                     analyze=1 memory=1 smp=1 nps=0 highlight=1";

/// The settings that the protocol has no command for.
const SHOWN: [Setting; 10] = [
    Setting::Level,
    Setting::OwnBook,
    Setting::BookFile,
    Setting::EvalFile,
    Setting::MultiPv,
    Setting::Seed,
    Setting::MoveOverhead,
    Setting::EnteringKingRule,
    Setting::MaxMovesToDraw,
    Setting::ClearHash,
];

/// The `feature` lines.
pub(super) fn features() -> Vec<String> {
    let mut lines = vec![
        format!("feature myname=\"{NAME}\" variants=\"{}\"", OFFERED.join(",")),
        format!("feature {FLAGS}"),
    ];
    for option in OPTIONS.iter().filter(|option| SHOWN.contains(&option.setting)) {
        let control = match option.kind {
            OptionType::Check { default } => format!("-check {}", u8::from(default)),
            OptionType::Spin { default, min, max } => format!("-spin {default} {min} {max}"),
            OptionType::Combo { default, choices } => {
                let marked = |it: String| if it == default { format!("*{it}") } else { it };
                let choices: Vec<String> = choices().into_iter().map(marked).collect();
                format!("-combo {}", choices.join(" /// "))
            }
            OptionType::Filename => "-file ".to_owned(),
            OptionType::Button => "-button".to_owned(),
        };
        let name = option.name.trim_start_matches("USI_");
        lines.push(format!("feature option=\"{name} {control}\""));
    }
    lines.push("feature done=1".to_owned());
    lines
}
