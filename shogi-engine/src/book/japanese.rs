//! The errors and losses of books in Japanese.

use std::fmt::{self, Formatter};

use shogi_core::{Glossary, Localize};

use super::{BookError, Cause, Loss};

impl Localize for BookError {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match (self.line, self.offset) {
            (0, None) => {}
            (0, Some(offset)) => write!(f, "{offset} バイト目: ")?,
            (line, _) => write!(f, "{line} 行目: ")?,
        }
        self.cause.fmt_japanese(f, glossary)
    }
}

impl Localize for Cause {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            Cause::Io(why) => write!(f, "読み込みに失敗しました: {why}"),
            Cause::NotABook => {
                f.write_str("やねうら王形式の定跡ではありません (sfen の行がありません)")
            }
            Cause::LongLine { limit } => write!(f, "行の長さが上限の {limit} 文字を超えています"),
            Cause::Field { expected, found } => {
                let mut names = super::text::FIELD_NAMES.iter();
                let name = names.find(|it| it.0 == *expected).map_or(*expected, |it| it.1);
                write!(f, "{name}があるはずの所に {found:?} があります")
            }
            Cause::IllegalMove { mv, why } => {
                write!(f, "{mv} は指せません: {}", glossary.show(why))
            }
            Cause::Malformed { format } => {
                write!(
                    f,
                    "ファイルが壊れているか、.{} 形式の定跡ではありません",
                    format.extension()
                )
            }
            Cause::CutOff => f.write_str("ファイルが途中で切れています"),
            Cause::UnknownFlags { flags } => {
                write!(f, "ヘッダーに未知のフラグ {flags:#x} があります")
            }
            Cause::BadMoveCode { bits } => write!(f, "{bits} は指し手の符号ではありません"),
            Cause::TooManyMoves { limit } => {
                write!(f, "一局面の指し手が上限の {limit} 手を超えています")
            }
            Cause::Unsorted => f.write_str("項目がキーの順に並んでいません"),
            Cause::Unreachable { moves } => {
                write!(f, "{moves} 手は、開始局面からたどれない局面の手です")
            }
            Cause::TooLarge { megabytes } => {
                write!(f, "定跡がメモリの上限 {megabytes} MB に収まりません")
            }
            Cause::OutOfMemory => f.write_str("定跡がメモリに収まりません"),
            Cause::SbkDisabled => {
                f.write_str(".sbk 形式を読むには shogi-engine の sbk フィーチャーが必要です")
            }
            Cause::Position(why) => write!(f, "SFEN の誤り: {}", glossary.show(why)),
            Cause::PackedPosition(why) => {
                write!(f, "圧縮された局面が壊れています: {}", glossary.show(why))
            }
        }
    }
}

impl Localize for Loss {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        match self {
            Loss::Counts => f.write_str("出現回数を省きました"),
            Loss::Replies => f.write_str("予想応手を省きました"),
            Loss::ClampedNumbers => f.write_str("16 ビットに収まらない数値を丸めました"),
            Loss::Comments => f.write_str("コメントを省きました"),
            Loss::Statistics => {
                f.write_str("ShogiGUI の勝敗数、指し手の評価、解析結果を省きました")
            }
            Loss::Positions { count } => write!(f, "圧縮できない {count} 局面を省きました"),
        }
    }
}
