//! Read errors, write errors and losses in Japanese, and in the words of a variant.

use std::fmt::{self, Formatter};

use shogi_core::{Glossary, Language, Localize};

use super::{Cause, Loss, Place, ReadError, WriteError, phrases};
use crate::record::Ending;
use crate::text::scan::quoted;

impl Localize for ReadError {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        if let Some(Place { line, column, .. }) = self.place() {
            write!(f, "{line}行目{column}文字目: ")?;
        }
        f.write_str(&self.message(Language::Japanese))
    }
}

impl Localize for Cause {
    fn fmt_english(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            Cause::Move(why) => why.fmt_english(f, glossary),
            Cause::Start(why) => why.fmt_english(f, glossary),
            _ => write!(f, "{self}"),
        }
    }

    fn fmt_japanese(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            Cause::Io(why) => write!(f, "読み込めません: {why}"),
            Cause::NoRecord => f.write_str("棋譜が見つかりません"),
            Cause::SeveralGames => f.write_str("棋譜が2局以上あります"),
            Cause::OtherFormat => f.write_str("棋譜のようですが、前の棋譜と形式が違います"),
            Cause::Expected { what } => write!(f, "{}が必要です", phrases::in_japanese(what)),
            Cause::Numbering { expected, found } => {
                write!(f, "{expected}手目のはずですが、{found}手目になっています")
            }
            Cause::MoveCount { stated, found } => {
                write!(f, "「まで{stated}手」とありますが、指し手は{found}手です")
            }
            Cause::NothingToReplace => f.write_str("変化の元になる指し手がありません"),
            Cause::AfterEnding => f.write_str("終局の後に指し手があります"),
            Cause::UnknownHandicap { name } => write!(f, "{name:?}という手合割はありません"),
            Cause::UnknownVariant { name } => write!(f, "{name:?}という種類の将棋はありません"),
            Cause::Json { message } => write!(f, "JKFとして読めません: {message}"),
            Cause::PastLimit { limit, what } => {
                write!(f, "{}が上限の{limit}を超えています", phrases::in_japanese(what))
            }
            Cause::Move(why) => why.fmt_japanese(f, glossary),
            Cause::Start(why) => why.fmt_japanese(f, glossary),
            Cause::Forum(why) => why.fmt_japanese(f, glossary),
        }
    }
}

impl Localize for WriteError {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        match self {
            WriteError::Variant { format, variant } => {
                let other = WriteError::format_that_holds(variant);
                write!(f, "{format}形式では{variant}の棋譜を書けません。{other}形式なら書けます")
            }
            WriteError::PastLimit { format, what, limit } => {
                write!(
                    f,
                    "{}が{format}形式の上限の{limit}を超えています",
                    phrases::in_japanese(what)
                )
            }
            WriteError::OneGameAFile { format } => {
                write!(f, "{format}形式のファイルには1局しか入りません")
            }
            WriteError::OtherFormat { expected, found } => {
                write!(f, "{found}形式の棋譜は{expected}形式のファイルに入りません")
            }
            WriteError::Io(why) => write!(f, "書き込めません: {why}"),
        }
    }
}

impl Localize for Loss {
    fn fmt_english(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            Loss::Ending(ending) if ending.has_result() => {
                write!(f, "could not keep the ending \"{}\"", glossary.show(ending))
            }
            _ => write!(f, "{self}"),
        }
    }

    fn fmt_japanese(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        let what = match self {
            Loss::Header(key) => &format!("ヘッダー{:?}", quoted(key)),
            Loss::LineBreaks(key) => &format!("ヘッダー{:?}の改行", quoted(key)),
            Loss::Ending(Ending::Other(words)) => &format!("終局{:?}", quoted(words)),
            Loss::Ending(ending) => &format!("終局「{}」", glossary.show(ending)),
            Loss::Characters(lacking) => {
                return write!(f, "Shift_JISにない文字を置き換えました: {lacking}");
            }
            Loss::Undecodable => return f.write_str("文字として読めないバイトを置き換えました"),
            Loss::Nuls => return f.write_str("NUL文字を空白に置き換えました"),
            Loss::Moves => "指し手",
            Loss::Variations => "変化",
            Loss::Comments => "コメント",
            Loss::Bookmarks => "しおり",
            Loss::Times => "消費時間",
            Loss::Fractions => "消費時間の1秒未満の端数",
            Loss::TotalTimes => "累計の消費時間",
            Loss::MoveNumber => "開始局面の手数",
            Loss::Variant => "将棋の種類の名前",
            Loss::CounterStrike => "開始局面の先獅子のマス",
        };
        write!(f, "{what}を書き出せませんでした")
    }
}
