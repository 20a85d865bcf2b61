//! The handshake with an XBoard engine.

use std::collections::HashMap;
use std::time::Duration;

use shogi_notation::usi::{EngineOption, OptionKind};

use crate::Fault;
use crate::protocols::Link;
use crate::protocols::client::Monitor;
use crate::protocols::client::driver::Greeting;
use crate::searcher::excerpt;

/// How long an engine has to send its features, unless it asks for more with `done=0`.
const FEATURE_TIME: Duration = Duration::from_secs(2);

/// Collects the features up to `done=1`, and answers each.
pub(super) fn handshake(
    link: &mut dyn Link,
    timeout: Duration,
) -> Result<(HashMap<String, String>, Greeting), Fault> {
    let began = link.now();
    let (mut features, mut greeting) = (HashMap::new(), Greeting::default());
    let (mut monitor, mut has_spoken) = (Monitor::within(timeout, began), false);
    link.send("xboard");
    link.send("protover 2");
    loop {
        let line = match monitor.line(link) {
            Err(Fault::Timeout) if has_spoken => return Ok((features, greeting)),
            line => line?,
        };
        let Some(rest) = line.trim().strip_prefix("feature ") else { continue };
        if !std::mem::replace(&mut has_spoken, true) {
            monitor = Monitor::within(FEATURE_TIME, link.now());
        }
        for (name, value) in read_features(rest) {
            let verdict = if (name, value) == ("san", "1") { "rejected" } else { "accepted" };
            link.send(&format!("{verdict} {name}"));
            match name {
                "done" if value == "0" => monitor = Monitor::within(timeout, began),
                "done" => return Ok((features, greeting)),
                _ if !greeting.admit(name.len() + value.len()) => {}
                "myname" => greeting.name = Some(excerpt(value)),
                "variants" => greeting.variants = value.split(',').map(str::to_owned).collect(),
                "option" => greeting.options.push(read_option(value)),
                _ => drop(features.insert(name.to_owned(), value.to_owned())),
            }
        }
    }
}

/// Reads `name=1 name="some text"`.
fn read_features(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (name, rest) = text.split_once('=')?;
        let (value, rest) = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => rest.split_once(' ').unwrap_or((rest, "")),
        };
        text = rest;
        Some((name.trim(), value))
    })
}

/// Reads `NAME -spin 6 1 6` and the like. An option that is not understood takes any text.
fn read_option(text: &str) -> EngineOption {
    let (name, control) = text.split_once(" -").unwrap_or((text, ""));
    let (control, rest) = control.split_once(' ').unwrap_or((control, ""));
    let numbers: Vec<i64> = rest.split_whitespace().map_while(|it| it.parse().ok()).collect();
    let kind = match (control, &numbers[..]) {
        ("check", &[default]) => OptionKind::Check { default: default != 0 },
        ("spin" | "slider", &[default, min, max]) => OptionKind::Spin { default, min, max },
        ("button" | "save" | "reset", _) => OptionKind::Button,
        ("file" | "path", _) => OptionKind::Filename { default: rest.trim().to_owned() },
        ("combo", _) => {
            let marked: Vec<&str> = rest.split("///").map(str::trim).collect();
            let default = marked.iter().find_map(|it| it.strip_prefix('*')).unwrap_or(marked[0]);
            let choices = marked.iter().map(|it| it.trim_start_matches('*').to_owned()).collect();
            OptionKind::Combo { default: default.to_owned(), choices }
        }
        _ => OptionKind::String { default: rest.trim().to_owned() },
    };
    EngineOption::new(name, kind)
}
