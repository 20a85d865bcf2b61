//! The codes, serde forms and Japanese wording of errors and losses.

use serde_json::json;
use shogi_core::{Color, Language, Localize};
use shogi_notation::{EditError, Ending, Format, Loss, Record, WriteError};

fn japanese(value: &impl Localize) -> String {
    value.display(Language::Japanese).to_string()
}

#[test]
fn a_read_error_has_a_code_and_japanese_words() {
    for (text, code, words) in [
        ("hello", "no-record", "棋譜が見つかりません"),
        (
            "1 ７六歩(77)\n3 ３四歩(33)",
            "numbering",
            "2行目1文字目: 2手目のはずですが、3手目になっています",
        ),
        ("1 ７六歩(77) x", "expected", "消費時間か行の終わりが必要です"),
        ("後手の持駒：なし\n| ・ ・ ・ ・ ・ ・ ・ ・ ・|一", "expected", "9段の局面図が必要です"),
        ("startpos moves 7f7e", "no-piece", "駒がありません"),
    ] {
        let error = text.parse::<Record>().unwrap_err();
        assert_eq!(error.code(), code);
        assert_eq!(serde_json::to_value(&error).unwrap()["code"], code);
        assert!(japanese(&error).ends_with(words), "{}", japanese(&error));
    }
}

#[test]
fn a_read_error_is_stored_with_its_fields_and_place() {
    let error = "手合割：猫".parse::<Record>().unwrap_err();
    let place =
        json!({"line": 1, "column": 5, "excerpt": "手合割：猫", "span": {"start": 12, "end": 15}});
    let stored = json!({"code": "unknown-handicap", "name": "猫", "place": place});
    assert_eq!(serde_json::to_value(&error).unwrap(), stored);
}

#[test]
fn write_errors_losses_and_endings_have_them_too() {
    let error = WriteError::OneGameAFile { format: Format::Kif };
    assert_eq!(
        serde_json::to_value(&error).unwrap(),
        json!({"code": error.code(), "format": "kif"})
    );
    assert_eq!(japanese(&error), "kif形式のファイルには1局しか入りません");
    let error = WriteError::from(std::io::Error::other("full"));
    assert_eq!(serde_json::to_value(&error).unwrap(), json!({"code": "io", "message": "full"}));

    let loss = Loss::Ending(Ending::WinByDefault(Color::White));
    assert_eq!(serde_json::to_value(&loss).unwrap()["code"], loss.code());
    assert_eq!(japanese(&loss), "終局「後手の不戦勝」を書き出せませんでした");

    let illegal = Record::default().edit().play("7f7e".parse().unwrap()).unwrap_err();
    for error in [EditError::LineIsOver, illegal] {
        let stored = serde_json::to_value(&error).unwrap();
        assert_eq!(stored["code"], error.code());
        assert_eq!(serde_json::from_value::<EditError>(stored).unwrap(), error);
    }
}
