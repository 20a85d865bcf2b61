//! Encodings and line ends.

use encoding_rs::{EUC_JP, SHIFT_JIS, UTF_8, WINDOWS_1252};
use shogi_core::Color;
use shogi_notation::{Encoding, Format, Loss, Record};

use crate::{games, losses, record, shown};

fn names_in(bytes: &[u8]) -> Vec<String> {
    let name =
        |game: Result<Record, _>| game.unwrap().player(Color::Black).unwrap_or_default().to_owned();
    games(bytes).into_iter().map(name).collect()
}

#[test]
fn every_format_reads_alike_in_every_encoding_and_with_any_line_end() {
    let original = record("先手：羽生善治\n▲７六歩\n*予定表のソフト\n△３四歩");
    for format in [Format::Kif, Format::Ki2u, Format::Csa, Format::Jkf, Format::Psn, Format::Pgn] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = shown(&original, format).replace('\n', line_end);
            let marked = format!("\u{feff}{text}");
            let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| {
                text.encode_utf16().flat_map(bytes).collect()
            };
            let files: [Vec<u8>; 7] = [
                marked.clone().into(),
                SHIFT_JIS.encode(&text).0.into(),
                EUC_JP.encode(&text).0.into(),
                wide(&marked, u16::to_le_bytes),
                wide(&marked, u16::to_be_bytes),
                wide(&text, u16::to_le_bytes),
                wide(&text, u16::to_be_bytes),
            ];
            for (index, file) in files.iter().enumerate() {
                assert_eq!(games(file).remove(0).unwrap(), original, "{format}, file {index}");
            }
        }
    }
}

#[test]
fn one_short_name_is_enough_to_tell_the_encoding() {
    for (codec, names) in [
        (SHIFT_JIS, &["甲", "髙橋", "羽生", "さとう", "ソフト", "Bonanza改"][..]),
        (EUC_JP, &["甲", "羽生", "さとう", "渡辺明"]),
        (WINDOWS_1252, &["Müller", "René", "Gérard", "Émile", "O’Neil", "Björn Åström", "à"]),
    ] {
        for name in names {
            let file = codec.encode(&format!("[Sente \"{name}\"]\n1. P-7f")).0.into_owned();
            assert_eq!(names_in(&file), [*name], "{}", codec.name());
        }
    }
}

#[test]
fn the_encoding_may_first_show_late_or_change_between_games() {
    let game = |codec: &'static encoding_rs::Encoding, name| {
        codec.encode(&format!("N+{name}\nPI\n+\n/\n")).0.into_owned()
    };
    let file =
        [game(UTF_8, "a").repeat(9000), game(SHIFT_JIS, "羽生"), game(UTF_8, "谷川浩司")].concat();
    assert_eq!(names_in(&file)[8999..], ["a", "羽生", "谷川浩司"]);
}

#[test]
fn a_named_encoding_is_obeyed() {
    let file = SHIFT_JIS.encode("N+ﾊﾌﾞﾖ\nPI\n+").0;
    let mut reader = shogi_notation::read(&file[..]).with_encoding("sjis".parse().unwrap());
    assert_eq!(reader.next().unwrap().unwrap().player(Color::Black), Some("ﾊﾌﾞﾖ"));
    assert_eq!(reader.encoding(), Some(Encoding::ShiftJis));
}

#[test]
fn a_broken_character_in_a_comment_is_reported_and_costs_no_more() {
    let file = ["▲７六歩\n*角道を".as_bytes(), b"\xe9\x96", "ける\n△３四歩".as_bytes()].concat();
    let record = games(file).remove(0).unwrap();
    assert_eq!(record.main_line().next().unwrap().comment(), Some("角道を\u{fffd}ける"));
    assert_eq!(losses(&record, Format::Kifu), [Loss::Undecodable]);
}

#[test]
fn what_shift_jis_lacks_is_listed() {
    let written = record("先手：髙①\n*☗é¥🙂é\n▲７六歩").write(Format::Kif).unwrap();
    assert_eq!(written.losses(), [Loss::Characters("¥☗é🙂".to_owned())]);
    assert!(SHIFT_JIS.decode(written.bytes()).0.contains("先手：髙①"));
}
