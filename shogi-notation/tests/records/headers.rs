//! Typed access to headers.

use std::time::Duration;

use shogi_core::{Color, TimeControl};
use shogi_notation::{Date, Format, Record, Time};

use crate::{record, shown};

fn with(key: &str, value: &str) -> Record {
    let mut record = Record::default();
    record.set_header(key, value);
    record
}

#[test]
fn a_date_is_read_unless_it_could_mean_two_days() {
    let day = Date::new(1999, 7, 15).ok();
    for text in [
        "1999/07/15",
        "1999/07/15(木) 19:07:12",
        "1999.7.15",
        "１９９９年７月１５日",
        "1999-07-15T10:00:00.000Z",
        "15/07/1999",
        "7/15/1999 10:29:48 PM",
        "15th July 1999",
        "July 15, 1999",
        "19990715",
        "1999/07/15･16日",
    ] {
        assert_eq!(with("開始日時", text).date(), day, "{text}");
    }
    for text in ["01/02/2024", "1999.??.??", "1999/02/30", "99/07/15", "yesterday"] {
        assert_eq!(with("Date", text).date(), None, "{text}");
    }
    assert_eq!(with("対局日", "1999/07/15").date(), day);
    assert_eq!(with("Date", "7/15/1999 10:29:48 PM").time_of_day(), Time::new(22, 29, 48, 0).ok());
}

#[test]
fn a_date_takes_the_spelling_of_the_format() {
    assert!(shown(&with("Date", "1999.07.15"), Format::Kif).starts_with("開始日時：1999/07/15\n"));
    assert!(
        shown(&with("Date", "1999/07/15(木) 9:07"), Format::Csa)
            .contains("$START_TIME:1999/07/15 09:07:00\n")
    );
    assert!(
        shown(&with("Date", "1999/07/15･16日"), Format::Csa)
            .contains("$START_TIME:1999/07/15･16日\n")
    );
}

#[test]
fn a_time_control_is_read_in_each_formats_units() {
    let control = |main, byoyomi, increment| {
        let [main, byoyomi, increment] = [main, byoyomi, increment].map(Duration::from_secs);
        Some(TimeControl::new(main).with_byoyomi(byoyomi).with_increment(increment))
    };
    for (text, black) in [
        ("$TIME_LIMIT:00:25+30\nPI\n+", control(1500, 30, 0)),
        ("$TIME:900+0+5\nPI\n+", control(900, 0, 5)),
        ("$TIME+:300+0+5\n$TIME-:600+10+0\nPI\n+", control(300, 0, 5)),
        ("[TimeControl \"600+5\"]", control(600, 0, 5)),
        ("持ち時間：各５時間\n秒読み：60秒\n▲７六歩", control(18000, 60, 0)),
        ("持ち時間：60分 切れたら1分将棋\n▲７六歩", control(3600, 60, 0)),
        ("持ち時間：5分+30秒\n▲７六歩", control(300, 30, 0)),
        ("持ち時間：10分|20秒(1)+10秒\n▲７六歩", control(600, 20, 10)),
        ("持ち時間：10分+20秒(3)\n▲７六歩", control(600, 20, 0).map(|it| it.with_periods(3))),
        ("持ち時間：一億年\n▲７六歩", None),
    ] {
        assert_eq!(record(text).time_control(Color::Black), black, "{text}");
        for format in
            [Format::Kif, Format::Csa, Format::Csa22, Format::Jkf, Format::Psn, Format::Pgn]
        {
            assert_eq!(
                record(&shown(&record(text), format)).time_control(Color::Black),
                black,
                "{text}"
            );
        }
    }
}

#[test]
fn a_header_has_one_key_whatever_its_name_and_keeps_its_place() {
    let mut record = record("棋戦：a：b\n上手：乙\n図：\n▲７六歩");
    record.set_header("event", "c");
    assert_eq!(record.headers().collect::<Vec<_>>(), [("Event", "c"), ("Gote", "乙"), ("図", "")]);
    record.remove_header("後手");
    assert_eq!(record.player(Color::White), None);
}

#[test]
fn a_time_control_takes_the_spelling_of_the_format() {
    for (numbers, words) in
        [("180+0+2", "3分+2秒加算"), ("01:30+60", "1時間30分+60秒"), ("0+10+0", "0分+10秒")]
    {
        let kif = shown(&with("TimeControl", numbers), Format::Kif);
        assert!(kif.starts_with(&format!("持ち時間：{words}\n")), "{kif}");
    }
    let csa = shown(&record("持ち時間：各25分\n秒読み：30秒\n▲７六歩"), Format::Csa);
    assert!(csa.contains("V3.0\n$TIME:1500+30+0\nPI"), "{csa}");
}
