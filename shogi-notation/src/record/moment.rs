//! Dates and times of day, as headers spell them.

use std::fmt;

use jiff::civil::{Date, Time};

use crate::text::scan::Scanner;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A date with an optional time. It displays as in KIF and CSA: `1999/07/15 19:07:12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub date: Date,
    pub time: Option<Time>,
}

impl Moment {
    /// Reads text that is only a date and time, and so can be rewritten without loss.
    pub fn parse(text: &str) -> Option<Moment> {
        let mut scanner = Scanner::new(text);
        Moment::scan(&mut scanner).filter(|_| scanner.rest.is_empty())
    }

    /// Reads the moment with which `text` begins.
    pub fn parse_start(text: &str) -> Option<Moment> {
        Moment::scan(&mut Scanner::new(text))
    }

    fn scan(scanner: &mut Scanner<'_>) -> Option<Moment> {
        let date = scan_date(scanner)?;
        scanner.eat_spaced('日');
        scanner.attempt(|weekday| {
            weekday.eat('(').then_some(())?;
            weekday.take(|day| "月火水木金土日".contains(day).then_some(()))?;
            weekday.eat_spaced(')').then_some(())
        });
        Some(Moment { date, time: scanner.attempt(scan_time) })
    }
}

fn scan_date(scanner: &mut Scanner<'_>) -> Option<Date> {
    let (first, first_is_month) = scan_part(scanner)?;
    if first > 9999 {
        return date(first / 10_000, first / 100 % 100, first % 100);
    }
    let mut next = || {
        scanner.take_while(|character| "/-., 年月".contains(character));
        scan_part(scanner)
    };
    let ((second, second_is_month), (third, _)) = (next()?, next()?);
    if first > 31 {
        date(first, second, third)
    } else if first_is_month || second > 12 {
        date(third, first, second)
    } else if second_is_month || first > 12 || first == second {
        date(third, second, first)
    } else {
        None
    }
}

/// Reads a number or the name of a month, and says whether it was a name.
fn scan_part(scanner: &mut Scanner<'_>) -> Option<(u32, bool)> {
    if let Some(number) = scanner.number() {
        let _is_ordinal = ["st", "nd", "rd", "th"].iter().any(|suffix| scanner.eat_word(suffix));
        return Some((number, false));
    }
    let name = scanner.take_while(|letter| letter.is_ascii_alphabetic()).get(..3)?;
    MONTHS.iter().zip(1..).find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| (it.1, true))
}

/// A year of two digits could be in any century, and is refused.
fn date(year: u32, month: u32, day: u32) -> Option<Date> {
    let year = year.try_into().ok().filter(|&year| year >= 1000)?;
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

fn scan_time(scanner: &mut Scanner<'_>) -> Option<Time> {
    scanner.eat_spaced('T');
    let mut hour = scanner.number()?;
    (scanner.eat(':') || scanner.eat('時')).then_some(())?;
    let minute = scanner.number()?;
    let second = if scanner.eat(':') { scanner.number()? } else { 0 };
    scanner.eat_spaced('分');
    if scanner.eat_word("PM") {
        hour = hour % 12 + 12;
    } else if scanner.eat_word("AM") {
        hour %= 12;
    }
    Time::new(hour.try_into().ok()?, minute.try_into().ok()?, second.try_into().ok()?, 0).ok()
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.date.strftime("%Y/%m/%d"))?;
        self.time.iter().try_for_each(|time| write!(f, " {}", time.strftime("%H:%M:%S")))
    }
}
