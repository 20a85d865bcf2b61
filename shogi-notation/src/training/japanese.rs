//! The errors and losses of training data in Japanese.

use std::fmt::{self, Formatter};

use shogi_core::{Glossary, Localize};

use super::{Cause, Loss, MAX_CANDIDATES, MAX_MOVES, ReadError, UnknownFormat, WriteError};

impl Localize for ReadError {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        write!(f, "{} バイト目: {}", self.offset, glossary.show(&self.cause))
    }
}

impl Localize for Cause {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            Cause::Io(why) => write!(f, "読み込みに失敗しました: {why}"),
            Cause::Empty => f.write_str("ファイルが空です"),
            Cause::CutOff { bytes } => {
                write!(f, "ファイルが途中で切れています (末尾の {bytes} バイトが不完全です)")
            }
            Cause::BadMoveCode { ply, bits } => {
                write!(f, "{ply} 手目の {bits} は指し手の符号ではありません")
            }
            Cause::IllegalMove { ply, mv, why } => {
                write!(f, "{ply} 手目の {mv} は指せません: {}", glossary.show(why))
            }
            Cause::MissingMove { ply } => {
                write!(f, "{ply} 手目に指し手がないのに対局が続いています")
            }
            Cause::BadResult { byte } => write!(f, "{byte} は勝敗を表す値ではありません"),
            Cause::BadOpponent { byte } => {
                write!(f, "対戦相手の値は 0、1、2 のいずれかですが、{byte} です")
            }
            Cause::BadStartMark { byte } => {
                write!(f, "対局の先頭のバイトは 0 か 1 ですが、{byte} です")
            }
            Cause::TooManyMoves => write!(f, "手数が上限の {MAX_MOVES} 手を超えています"),
            Cause::TooManyCandidates { ply, count } => {
                write!(
                    f,
                    "{ply} 手目の候補手が {count} 個あり、上限の {MAX_CANDIDATES} 個を超えています"
                )
            }
            Cause::Position(why) => {
                write!(f, "圧縮された局面が壊れているか、別の形式です: {}", glossary.show(why))
            }
        }
    }
}

impl Localize for WriteError {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            WriteError::Io(why) => write!(f, "書き込みに失敗しました: {why}"),
            WriteError::Variant { variant } => {
                write!(f, "教師データは本将棋専用で、{variant} は書き出せません")
            }
            WriteError::ForeignMove { mv } => write!(f, "{mv} は本将棋の指し手ではありません"),
            WriteError::TooManyMoves => write!(f, "手数が上限の {MAX_MOVES} 手を超えています"),
            WriteError::TooManyCandidates => {
                write!(f, "候補手が上限の {MAX_CANDIDATES} 個を超えています")
            }
            WriteError::Position(why) => why.fmt_japanese(f, glossary),
        }
    }
}

impl Localize for UnknownFormat {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        f.write_str("教師データの形式は psv、hcpe、hcpe3、pack のいずれかです")
    }
}

impl Localize for Loss {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        f.write_str(match self {
            Loss::NoResult => "勝敗のない対局を引き分けとして書き出しました",
            Loss::NoScore => "評価値のない手を 0 として書き出しました",
            Loss::ClampedScore => "評価値を ±32000 に収めました",
            Loss::UnplayablePly => "指せない最終手を省きました",
            Loss::Variations => "変化を省きました",
            Loss::Notes => "対局情報、消費時間、評価値以外のコメントを省きました",
            Loss::Reason => "終局の理由を省きました",
            Loss::MoveNumber => "手数を省きました",
            Loss::Candidates => "候補手とその訪問回数を省きました",
            Loss::Opponent => "対戦相手の手番の情報を省きました",
        })
    }
}
