//! The Japanese for the phrases that errors carry in English: what was expected, and what is limited.

use crate::{moves, positions};

/// A `{}` stands for text that is the same in both languages.
#[rustfmt::skip]
const PHRASES: &[(&str, &str)] = &[
    ("$KEY:value", "$KEY:値 の形"),
    ("+ or - before a name", "名前の前の + か -"),
    ("I, a rank, + or -", "I、段の数字、+、- のいずれか"),
    ("PI, all nine rows, or P+ and P- before this", "この前に、PI、9段すべて、または P+ と P-"),
    ("either PI or each row once, before any 00AL", "00AL より前に、PI か、各段を1回ずつ書くこと"),
    ("no more pieces after 00AL", "00AL を最後に書くこと"),
    ("a comma or the end of the line", "コンマか行の終わり"),
    ("a move, a time or an ending", "指し手、消費時間、終局のいずれか"),
    ("a row of nine squares", "9マスの段"),
    ("a square and a piece", "マスと駒"),
    ("a square and the piece on it", "マスとそこにある駒"),
    ("an empty square", "空いているマス"),
    ("an ending such as TORYO", "TORYO などの終局"),
    ("seconds", "秒数"),
    ("the start, then + or - for the side to move", "開始局面と、手番を表す + か -"),
    ("a diagram of {} rows", "{}段の局面図"),
    ("a row of {} squares", "{}マスの段"),
    ("row {}", "{}段目"),
    ("a diagram to go with these pieces in hand", "この持駒に合う局面図"),
    ("the rows of a diagram after this", "この後に局面図の盤面"),
    ("先手の持駒 below the diagram", "局面図の下に「先手の持駒」"),
    ("先手の持駒 or 後手の持駒", "「先手の持駒」か「後手の持駒」"),
    ("a piece or ・", "駒か「・」"),
    ("fewer pieces", "もっと少ない枚数"),
    ("a number of moves", "手数"),
    ("the number of a move", "手数"),
    ("moves in Japanese under these headers", "このヘッダーの下には日本語の指し手"),
    ("a move, a comment or an ending", "指し手、コメント、終局のいずれか"),
    ("the times or the end of the line", "消費時間か行の終わり"),
    ("a square or 仝", "マスか「仝」"),
    ("an origin such as （←3二）", "（←3二）のような移動元"),
    ("a first step that ends where this one begins", "この移動元で終わる一歩目"),
    ("a second step after this", "この後に二歩目"),
    ("\"data\" with the preset \"OTHER\"", "preset が \"OTHER\" のときは \"data\""),
    ("\"move\" or \"special\" in this entry", "この要素に \"move\" か \"special\""),
    ("an object with \"header\" and \"moves\"", "\"header\" と \"moves\" のあるオブジェクト"),
    ("both a colour and a kind on {}", "{} に color と kind の両方"),
    ("squares from 1 to 9", "1から9までの筋と段"),
    ("nothing after the record", "棋譜の後に何も書かないこと"),
    ("`,` or `{}`", "`,` か `{}`"),
    ("a value", "値"),
    ("an array", "配列"),
    ("an object", "オブジェクト"),
    ("[Variant \"shogi\"] above moves that are not chess", "チェスではない指し手の上に [Variant \"shogi\"]"),
    ("`)` to close this variation", "この変化を閉じる `)`"),
    ("`{}` to close this comment", "このコメントを閉じる `{}`"),
    ("`}` to close this comment before the next one", "次のコメントの前に、このコメントを閉じる `}`"),
    ("a move after the number", "手数の後に指し手"),
    ("a move; no comment is open", "コメントは始まっていないので、指し手"),
    ("a move; no variation is open", "変化は始まっていないので、指し手"),
    ("a move, or braces around this comment", "指し手か、このコメントを囲む波かっこ"),
    ("words that agree with the result, where 1-0 is a win for Sente", "結果 (1-0 は先手の勝ち) と合う終局の言葉"),
    ("words that agree with the result", "結果と合う終局の言葉"),
    ("a move; null moves are not supported", "パスには対応していないので、指し手"),
    ("the usual castling; Chess960 is not supported", "Chess960 には対応していないので、通常のキャスリング"),
    ("the same result as after the moves", "指し手の後にあるものと同じ結果"),
    ("a tag such as [Key \"value\"]", "[Key \"値\"] の形のタグ"),
    ("an SFEN tag for a handicap in this variant", "この種類の将棋の駒落ちには SFEN タグ"),
    ("the next game's tags on a new line", "次の棋譜のタグの前に改行"),
    ("`r`, `t`, `j` or `p` for the ending", "終局を表す `r`、`t`、`j`、`p` のいずれか"),
    ("a move that gives check, as `+` says in this file", "この棋譜の `+` は王手の印なので、王手になる指し手"),
    ("the letter of the promoted piece after `=`", "`=` の後に成った駒の文字"),
    ("bytes", "バイト数"),
    ("moves", "手数"),
    ("moves in a game", "1局の手数"),
    ("replayed moves", "再生する手数"),
    ("headers", "ヘッダーの数"),
    ("tags", "タグの数"),
    ("nested variations", "変化の深さ"),
    ("bookmarks on a move", "1手のしおりの数"),
    ("bytes in a piece's name", "駒の名前のバイト数"),
    ("bytes in a block", "1ブロックのバイト数"),
];

/// `english` in Japanese. A phrase that is only symbols, such as `:`, stays as it is.
pub(super) fn in_japanese(english: &str) -> String {
    let translate = |&(pattern, japanese): &(&str, &str)| match pattern.split_once("{}") {
        Some((before, after)) => {
            Some(japanese.replace("{}", english.strip_prefix(before)?.strip_suffix(after)?))
        }
        None => (pattern == english).then(|| japanese.to_owned()),
    };
    let from_below =
        || moves::error::in_japanese(english).or_else(|| positions::in_japanese(english));
    PHRASES.iter().find_map(translate).unwrap_or_else(|| from_below().unwrap_or(english).to_owned())
}
