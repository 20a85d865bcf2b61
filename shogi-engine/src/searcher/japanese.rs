//! The errors of a search in Japanese.

use std::fmt::{self, Formatter};

use shogi_core::{Glossary, Localize};
use shogi_notation::usi::OptionKind;

use super::{Fault, SearchError};

impl Localize for SearchError {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            SearchError::Spawn { program, cause } => {
                write!(f, "{program} を起動できません: {cause}")
            }
            SearchError::UnsupportedVariant { name } => {
                write!(f, "エンジンは {name} に対応していません")
            }
            SearchError::UnsupportedNodeLimit => {
                f.write_str("エンジンはノード数の制限に対応していません")
            }
            SearchError::UnknownOption { name } => write!(f, "{name} というオプションはありません"),
            SearchError::BadValue { name, kind, found } => {
                let expected = match kind {
                    OptionKind::Check { .. } => "true か false".to_owned(),
                    OptionKind::Spin { min, max, .. } => format!("{min} から {max} までの整数"),
                    OptionKind::Combo { choices, .. } => {
                        format!("{} のいずれか", choices.join("、"))
                    }
                    _ => "文字列".to_owned(),
                };
                write!(f, "{name} に「{found}」は指定できません。指定できる値: {expected}")
            }
            SearchError::File { path, cause } => write!(f, "{path} を使えません: {cause}"),
            SearchError::Other { message } => f.write_str(message),
            SearchError::Fault(fault) => write!(f, "エンジンの異常: {}", glossary.show(fault)),
        }
    }
}

impl Localize for Fault {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        match self {
            Fault::Crash => f.write_str("異常終了しました"),
            Fault::Timeout => f.write_str("時間内に応答しませんでした"),
            Fault::IllegalMove { text, reason } => {
                write!(f, "指し手「{text}」は反則です（{reason}）")
            }
            Fault::FalseClaim { claim, reason } => {
                write!(f, "宣言「{claim}」は成立しません（{reason}）")
            }
            Fault::Refusal { complaint } => write!(f, "局面を受け付けませんでした（{complaint}）"),
            Fault::Flood => f.write_str("出力が多すぎます"),
        }
    }
}
