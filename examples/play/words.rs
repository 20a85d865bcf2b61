//! What the play example says, in each language.

use shogi_core::Language;

pub struct Words {
    /// It has `{}` in place of some moves.
    pub help: &'static str,
    pub shogi_moves: &'static str,
    pub level: &'static str,
    /// Between a player and a move.
    pub plays: &'static str,
    pub hint: &'static str,
    pub saved: &'static str,
    pub no_moves: &'static str,
    pub no_undo: &'static str,
    pub no_file: &'static str,
    pub no_piece: &'static str,
    pub no_square: &'static str,
}

pub fn of(language: Language) -> &'static Words {
    if language == Language::Japanese { &JAPANESE } else { &ENGLISH }
}

const ENGLISH: Words = Words {
    help: "Type a move ({}) or a command:
moves [SQUARE], piece NAME|SQUARE, hint, undo, flip, resign, declare, save FILE, load FILE, help, quit",
    shogi_moves: "P-7f, p76, Bx2b+, S*5e, 7g7f, ７六歩, +7776FU",
    level: "Computer level: ",
    plays: " plays ",
    hint: "Try ",
    saved: "Saved ",
    no_moves: "there is no legal move",
    no_undo: "there is nothing to undo",
    no_file: "give a file name",
    no_piece: "name a piece of this game or the square that it is on, as in `piece silver`",
    no_square: "give a square, as in `moves 2h`",
};

const JAPANESE: Words = Words {
    help: "指し手（{}）かコマンドを入力してください：
moves [マス] 合法手、piece 駒|マス 駒の動き、hint ヒント、undo 待った、flip 盤面反転、
resign 投了、declare 入玉宣言、save ファイル 保存、load ファイル 読込、help、quit 終了",
    shogi_moves: "７六歩、76歩、同銀、P-7f、7g7f、+7776FU",
    level: "コンピュータのレベル：",
    plays: "：",
    hint: "おすすめ：",
    saved: "保存しました：",
    no_moves: "指せる手がありません",
    no_undo: "戻せる手がありません",
    no_file: "ファイル名を指定してください",
    no_piece: "`piece 銀` のように、この将棋の駒か、駒のあるマスを指定してください",
    no_square: "`moves ２八` のように、マスを指定してください",
};
