//! The errors of a post, in Japanese.

use std::fmt;

use shogi_core::{Glossary, Localize};

use super::error::{Fault, ForumError};

/// The Japanese for what [`Fault::Syntax`] expects and finds, and for what has a limit.
const PHRASES: [(&str, &str); 29] = [
    ("`=`", "「=」"),
    ("an alias", "別名"),
    ("a piece", "駒"),
    ("a piece's name", "駒の名前"),
    ("a piece such as `(bgoldgeneral)`", "「(bgoldgeneral)」のような駒"),
    ("a piece, a number of empty squares, `.` or `-`", "駒、空きマスの数、「.」または「-」"),
    ("a comma or white space", "カンマまたは空白"),
    ("a colour: `b`, `w`, `g`, `r` or `n`", "色（b、w、g、r、n）"),
    ("a tag's name", "タグの名前"),
    ("a tag with a value", "値のあるタグ"),
    ("`]` (a quote inside a value is `\\\"`)", "「]」（値の中の引用符は「\\\"」）"),
    ("a number of players", "対局者の人数"),
    ("a move such as `g7f7`, `P*e5` or `xe5`", "「g7f7」「P*e5」「xe5」のような指し手"),
    ("another move after `+` (a promotion is `=piece`)", "「+」に続く指し手（成りは「=駒」）"),
    ("a square such as `e5`", "「e5」のようなマス"),
    ("a file from 1 to 26", "1から26までの筋"),
    ("the end of the turn", "手の終わり"),
    ("the next move number", "次の手数"),
    ("nothing", "なし"),
    ("white space", "空白"),
    ("aliases", "別名の数"),
    ("rows", "段の数"),
    ("squares in a row", "一段のマスの数"),
    ("tags", "タグの数"),
    ("moves in a game", "一局の指し手の数"),
    ("parts in a turn", "一手の中の操作の数"),
    ("bytes in a block", "ブロックのバイト数"),
    ("bytes in a piece's name", "駒の名前のバイト数"),
    ("kinds of piece in hand", "持駒の種類の数"),
];

fn phrase(english: &str) -> &str {
    PHRASES.iter().find(|it| it.0 == english).map_or(english, |it| it.1)
}

impl Localize for ForumError {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        write!(f, "{}行{}文字目: {}", self.line(), self.column(), glossary.show(self.fault()))
    }
}

impl Localize for Fault {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            Fault::NoDocument => f.write_str("[shogivariant] も [shogivarboard] もありません"),
            Fault::SeveralDocuments => f.write_str("ブロックは一つのはずですが、二つ目があります"),
            Fault::Unclosed { opening, closing } => {
                write!(f, "「{opening}」が「{closing}」で閉じられていません")
            }
            Fault::Unopened { closing } => write!(f, "「{closing}」に対応する開始タグがありません"),
            Fault::Syntax { expected, found } => {
                write!(f, "{}が必要です（実際は {}）", phrase(expected), phrase(found))
            }
            Fault::PastLimit { what, limit } => {
                write!(f, "{}が上限の{limit}を超えています", phrase(what))
            }
            Fault::NoSetup => f.write_str("[FEN \"...\"] タグがありません"),
            Fault::RepeatedTag { name } => write!(f, "{name} タグが二つあります"),
            Fault::UnknownPreset { name } => write!(
                f,
                "「{name}」という初期配置はありません。Micro、Mini、Tori、Modernshogi、Wa、Chu、Dai または FFEN を使ってください"
            ),
            Fault::RaggedRow { row, expected, found } => {
                write!(f, "{row}段目は{found}マスですが、1段目は{expected}マスです")
            }
            Fault::MalformedSfen { .. } => f.write_str("SFEN タグの書式が正しくありません"),
            Fault::Disagreement { name } => write!(f, "{name} タグが FEN タグと一致しません"),
            Fault::UnknownAlias { alias } => write!(f, "「{alias}」という別名の駒はありません"),
            Fault::NoSuchSquare { square } => write!(f, "盤に {square} というマスはありません"),
            Fault::EmptySquare { square } => write!(f, "{square} に駒がありません"),
            Fault::UnknownBoard { size } => {
                write!(f, "この{size}の盤と駒を使う将棋の種類はわかりません")
            }
            Fault::UnknownVariant { name } => write!(f, "「{name}」という将棋の種類はありません"),
            Fault::UnsupportedVariant { variant } => {
                write!(f, "{variant} の棋譜は投稿の形式では書けません")
            }
            Fault::TooManyPlayers { count } => {
                write!(f, "棋譜にできるのは2人の対局ですが、この対局は{count}人です")
            }
            Fault::InvalidSetup(why) => write!(f, "開始局面が不正です: {}", glossary.show(why)),
            Fault::BoardEdit { turn } => write!(f, "「{turn}」は盤の編集で、指し手ではありません"),
            Fault::UnknownPiece { name, variant } => {
                write!(f, "{variant} に「{name}」という駒はありません")
            }
            Fault::WrongOwner { turn, .. } => write!(f, "「{turn}」は手番でない側の駒です"),
            Fault::WrongPromotion { piece, expected, found } => {
                let (piece, expected) = (glossary.piece(piece), glossary.piece(expected));
                write!(f, "{piece}が成ると{expected}で、「{found}」ではありません")
            }
            Fault::WrongCapture { expected, found } => match expected.strip_prefix("the ") {
                Some(piece) => {
                    write!(
                        f,
                        "持駒になるのは{}で、「{found}」ではありません",
                        glossary.piece(piece)
                    )
                }
                None => write!(f, "この手で「{found}」は持駒になりません"),
            },
            Fault::IllegalMove { number, turn, reason } => {
                write!(f, "{number}手目の「{turn}」は指せません: {}", glossary.show(reason))
            }
        }
    }
}
