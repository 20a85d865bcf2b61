//! Time controls, as headers spell them.

use std::time::Duration;

use shogi_core::TimeControl;

use crate::text::scan::Scanner;

/// Reads text that is only a time control: `900+0+5`, `00:25+30`, `各5分+30秒`.
pub(crate) fn parse(text: &str) -> Option<TimeControl> {
    [scan_seconds, scan_hours_and_minutes, scan_japanese].iter().find_map(|scan| whole(text, scan))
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

/// Reads `60秒`, `1分` or `60`.
pub(crate) fn parse_byoyomi(text: &str) -> Option<Duration> {
    whole(text, scan_span).or_else(|| whole(text, |scanner| scanner.seconds()))
}

/// Main time, byoyomi and increment as in CSA's `$TIME`: `900+0+5`.
pub(crate) fn in_seconds(control: TimeControl) -> String {
    let parts = [control.main, control.byoyomi, control.increment];
    parts.map(|part| part.as_secs_f64().to_string()).join("+")
}

fn whole<T>(text: &str, scan: impl FnOnce(&mut Scanner<'_>) -> Option<T>) -> Option<T> {
    let mut scanner = Scanner::new(text);
    scan(&mut scanner).filter(|_| scanner.rest.is_empty())
}

fn scan_seconds(scanner: &mut Scanner<'_>) -> Option<TimeControl> {
    let main = scanner.seconds()?;
    let mut next = || scanner.eat('+').then(|| scanner.seconds())?;
    Some(TimeControl::new(main).with_byoyomi(next()?).with_increment(next()?))
}

fn scan_hours_and_minutes(scanner: &mut Scanner<'_>) -> Option<TimeControl> {
    let hours = u64::from(scanner.number()?);
    let minutes = u64::from(scanner.eat(':').then(|| scanner.number())??);
    let byoyomi = scanner.eat('+').then(|| scanner.seconds())??;
    Some(TimeControl::new(Duration::from_secs((hours * 60 + minutes) * 60)).with_byoyomi(byoyomi))
}

fn scan_japanese(scanner: &mut Scanner<'_>) -> Option<TimeControl> {
    scanner.eat_spaced('各');
    let control = TimeControl::new(scan_span(scanner)?);
    if scanner.rest.is_empty() || scanner.eat_word("切れ負け") {
        return Some(control);
    }
    scanner.take_while(|character| "+、,( ".contains(character));
    let _is_named = scanner.eat_word("秒読み") || scanner.eat_word("切れたら");
    let span = scan_span(scanner)?;
    let is_increment = scanner.eat_word("加算");
    scanner.eat_word("将棋");
    scanner.eat(')');
    Some(if is_increment { control.with_increment(span) } else { control.with_byoyomi(span) })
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
