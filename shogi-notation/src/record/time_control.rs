//! Time controls, as headers spell them.

use std::time::Duration;

use shogi_core::TimeControl;

use crate::text::scan::Scanner;

/// Reads text that is only a time control: `900+0+5`, `00:25+30`, `各5分+30秒`.
pub(crate) fn parse(text: &str) -> Option<TimeControl> {
    [scan_seconds, scan_hours_and_minutes, scan_japanese].iter().find_map(|scan| whole(text, scan))
}

/// Rewrites a time control in numbers as KIF says it: `3分+2秒加算`.
pub(crate) fn in_japanese(text: &str) -> Option<String> {
    let control = whole(text, scan_seconds).or_else(|| whole(text, scan_hours_and_minutes))?;
    let seconds = control.main.as_secs();
    let parts = [(seconds / 3600, "時間"), (seconds / 60 % 60, "分"), (seconds % 60, "秒")];
    let parts =
        parts.into_iter().filter(|&(count, unit)| count > 0 || seconds == 0 && unit == "分");
    let mut japanese: String = parts.map(|(count, unit)| format!("{count}{unit}")).collect();
    if !control.byoyomi.is_zero() {
        japanese += &format!("+{}秒{}", control.byoyomi.as_secs(), periods_of(control));
    }
    if !control.increment.is_zero() {
        japanese += &format!("+{}秒加算", control.increment.as_secs());
    }
    // The words have no place for a fraction of a second.
    (parse(&japanese) == Some(control)).then_some(japanese)
}

/// Hours, minutes and byoyomi as in CSA's `$TIME_LIMIT`, if they say all of `control`: `00:25+30`.
pub(crate) fn in_hours_and_minutes(control: TimeControl) -> Option<String> {
    let minutes = control.main.as_secs() / 60;
    let text = format!("{:02}:{:02}+{:02}", minutes / 60, minutes % 60, control.byoyomi.as_secs());
    (parse(&text) == Some(control)).then_some(text)
}

/// Whether `text` has the form of CSA's `$TIME_LIMIT`.
pub(crate) fn is_hours_and_minutes(text: &str) -> bool {
    whole(text, scan_hours_and_minutes).is_some()
}

/// Reads PGN's form, which is seconds with an optional increment: `600+5`.
pub(crate) fn parse_pgn(text: &str) -> Option<TimeControl> {
    whole(text, |scanner| {
        let control = TimeControl::new(scanner.seconds()?);
        Some(if scanner.eat('+') { control.with_increment(scanner.seconds()?) } else { control })
    })
}

/// Reads `60秒`, `1手30秒`, `1分` or `60`.
pub(crate) fn parse_byoyomi(text: &str) -> Option<Duration> {
    let text = ["1手", "１手", "一手"].iter().find_map(|it| text.strip_prefix(it)).unwrap_or(text);
    whole(text, scan_span).or_else(|| whole(text, |scanner| scanner.seconds()))
}

/// Main time, byoyomi and increment as in CSA's `$TIME`: `900+0+5`.
/// Several periods of byoyomi, which CSA lacks, follow in brackets.
pub(crate) fn in_seconds(control: TimeControl) -> String {
    let parts = [control.main, control.byoyomi, control.increment];
    parts.map(|part| part.as_secs_f64().to_string()).join("+") + &periods_of(control)
}

fn whole<T>(text: &str, scan: impl FnOnce(&mut Scanner<'_>) -> Option<T>) -> Option<T> {
    let mut scanner = Scanner::new(text);
    scan(&mut scanner).filter(|_| scanner.rest.is_empty())
}

fn scan_seconds(scanner: &mut Scanner<'_>) -> Option<TimeControl> {
    let main = scanner.seconds()?;
    let mut next = || scanner.eat('+').then(|| scanner.seconds())?;
    let control = TimeControl::new(main).with_byoyomi(next()?).with_increment(next()?);
    Some(scan_periods(scanner, control))
}

fn scan_hours_and_minutes(scanner: &mut Scanner<'_>) -> Option<TimeControl> {
    let hours = u64::from(scanner.number()?);
    let minutes = u64::from(scanner.eat(':').then(|| scanner.number())??);
    let byoyomi = scanner.eat('+').then(|| scanner.seconds())??;
    Some(TimeControl::new(Duration::from_secs((hours * 60 + minutes) * 60)).with_byoyomi(byoyomi))
}

fn scan_japanese(scanner: &mut Scanner<'_>) -> Option<TimeControl> {
    scanner.eat_spaced('各');
    let mut control = TimeControl::new(scan_span(scanner)?);
    scanner.eat_word("切れ負け");
    let (mut byoyomi, mut increment) = (None, None);
    while !scanner.rest.is_empty() {
        scanner.take_while(|character| "+|、,( ".contains(character));
        let _is_named = scanner.eat_word("秒読み") || scanner.eat_word("切れたら");
        let span = scan_span(scanner)?;
        // lishogi puts the increment after the byoyomi, with no word for it.
        let is_increment = scanner.eat_word("加算") || byoyomi.is_some();
        let part = if is_increment { &mut increment } else { &mut byoyomi };
        part.replace(span).is_none().then_some(())?;
        scanner.eat_word("将棋");
        control = scan_periods(scanner, control);
        scanner.eat(')');
    }
    Some(
        control
            .with_byoyomi(byoyomi.unwrap_or_default())
            .with_increment(increment.unwrap_or_default()),
    )
}

/// Reads a number of byoyomi periods into `control`, if one is next: `(3)`.
fn scan_periods(scanner: &mut Scanner<'_>, control: TimeControl) -> TimeControl {
    let periods = scanner.attempt(|it| {
        it.eat('(').then_some(())?;
        u8::try_from(it.number()?).ok().filter(|_| it.eat(')'))
    });
    periods.map_or(control, |periods| control.with_periods(periods))
}

/// `(3)` for three periods of byoyomi, as lishogi has it, and nothing for one.
fn periods_of(control: TimeControl) -> String {
    if control.periods == 1 { String::new() } else { format!("({})", control.periods) }
}

/// Reads `1時間30分`, `25分` or `30秒`.
fn scan_span(scanner: &mut Scanner<'_>) -> Option<Duration> {
    let parts = [("時間", 3600), ("分", 60), ("秒", 1)].map(|(unit, seconds)| {
        let count = scanner.attempt(|it| it.number().filter(|_| it.eat_word(unit)))?;
        Some(u64::from(count) * seconds)
    });
    scanner.spaces();
    parts.into_iter().flatten().reduce(|sum, part| sum + part).map(Duration::from_secs)
}
