//! The words of a numbered ending, and the summary that begins with まで.

use shogi_core::{Color, Reason};

use super::line::scan_side;
use crate::formats::remark;
use crate::moves::japanese::words::{numeral_of, piece_of, scan_kanji_number, side_of};
use crate::record::{Ending, REASONS, Turn};
use crate::text::scan::{Scanner, narrow};

/// The most characters in an ending that is not known.
const LONGEST_WORD: usize = 32;

pub(super) const PERPETUAL_CHECK: &str = "連続王手の千日手";
pub(super) const DISCONNECTION: &str = "接続切れ";

/// Kakinoki's words, which are the ones to write. The first for a meaning is preferred.
fn standard_words(turn: Turn) -> [(&'static str, Ending); 12] {
    [
        ("投了", turn.lost_by(Reason::Resignation)),
        ("中断", Ending::Interrupted),
        ("千日手", Ending::draw(Reason::Repetition)),
        ("持将棋", Ending::draw(Reason::Impasse)),
        ("詰み", turn.lost_by(Reason::Checkmate)),
        ("不詰", Ending::NoMate),
        ("切れ負け", turn.lost_by(Reason::Time)),
        ("反則勝ち", turn.won_by(Reason::Foul)),
        ("反則負け", turn.lost_by_foul()),
        ("入玉勝ち", turn.won_by(Reason::Declaration)),
        ("不戦勝", Ending::WinByDefault(turn.to_move)),
        ("不戦敗", Ending::WinByDefault(!turn.to_move)),
    ]
}

/// The ending that `word` is for Kakinoki, 81Dojo, Shogi Quest, lishogi, cshogi or tsshogi.
pub(super) fn known(word: &str, turn: Turn) -> Option<Ending> {
    Some(match word.trim_end_matches(['!', '！']) {
        "詰" | "詰み上がり" => turn.lost_by(Reason::Checkmate),
        "不詰み" => Ending::NoMate,
        "時間切れ" | "時間切れ負け" | "Time-up" => turn.lost_by(Reason::Time),
        "時間切れ勝ち" | "切れ勝ち" => turn.won_by(Reason::Time),
        "宣言勝ち" | "入玉宣言" | "入玉宣言勝ち" | "27点宣言勝ち" | "24点宣言勝ち" => {
            turn.won_by(Reason::Declaration)
        }
        "反則手" | "反則" => turn.lost_by_foul(),
        "最大手数" => Ending::draw(Reason::MoveLimit),
        "引き分け" | "引分け" => Ending::Draw,
        "トライ" => turn.lost_by(Reason::Try),
        "キャッチ" => turn.lost_by(Reason::RoyalCaptured),
        PERPETUAL_CHECK => turn.won_by(Reason::PerpetualCheck),
        DISCONNECTION => Ending::Win(!turn.to_move),
        word => standard_words(turn).into_iter().find(|it| it.0 == word)?.1,
    })
}

/// Reads the ending of a numbered line. Shogi Club 24 names a side first: `先手 反則負け`.
pub(super) fn scan(scanner: &mut Scanner<'_>, turn: Turn) -> Option<Ending> {
    let is_letter = |character| !matches!(character, ' ' | '(' | '+');
    let named = scanner.attempt(|it| {
        let to_move = scan_side(it)?;
        it.eat_spaced('の');
        known(it.take_while(is_letter), Turn { to_move, follows_foul: false })
    });
    named.or_else(|| of_word(scanner.take_while(is_letter), turn))
}

/// The ending that `word` is. An unknown word must contain no part of a move, so that
/// a mistyped last move is not taken for an ending.
fn of_word(word: &str, turn: Turn) -> Option<Ending> {
    if let Some(ending) = known(word, turn) {
        return Some(ending);
    }
    let is_move_character = |it: char| {
        matches!(
            narrow(it),
            '0'..='9' | '同' | '仝' | '(' | ' ' | '\n' | '+' | ':' | '←' | '\u{fffd}'
        ) || numeral_of(it).is_some()
            || side_of(it).is_some()
            || piece_of(it).is_some()
    };
    let is_word = !word.is_empty() && word.chars().count() <= LONGEST_WORD;
    let is_other = is_word && !word.replace("入玉", "").contains(is_move_character);
    is_other.then(|| Ending::Other(word.to_owned()))
}

/// A line such as `まで64手で後手の勝ち`.
pub(super) struct Summary {
    pub moves: Option<u32>,
    pub ending: Option<Ending>,
    /// Whether it spells out a reason with により, and so says more than a numbered word can.
    pub has_reason: bool,
}

impl Summary {
    /// Reads what follows まで.
    pub fn parse(text: &str, turn: Turn) -> Summary {
        let mut scanner = Scanner::new(text);
        scanner.eat_spaced('、');
        let in_kanji =
            |it: &mut Scanner<'_>| scan_kanji_number(it).filter(|_| it.peek() == Some('手'));
        let moves = scanner.number().or_else(|| scanner.attempt(in_kanji).map(u32::from));
        scanner.eat_spaced('手');
        _ = scanner.eat_spaced('で') || scanner.eat_word("にて");
        let text = scanner.rest.trim_end_matches('。');
        let bracketed = text.trim_end_matches(['）', ')']).split_once(['（', '(']);
        let parts =
            text.split_once("により").or(bracketed.map(|(result, reason)| (reason, result)));
        let reasoned = parts.and_then(|(reason, result)| {
            let reason = REASONS.iter().find(|it| it.1 == reason)?.0;
            match result {
                "引き分け" => Some(Ending::draw(reason)),
                _ => Some(Ending::win(of_result(result, turn)?.winner()?, reason)),
            }
        });
        let has_reason = reasoned.is_some();
        let ending = reasoned
            .or_else(|| of_result(text.rsplit("により").next()?, turn))
            .or_else(|| of_word(text, turn))
            .or_else(|| (!text.is_empty()).then(|| Ending::Other(text.to_owned())));
        Summary { moves, ending, has_reason }
    }
}

/// What a summary means that gives a winner and no reason.
pub(super) fn plain_win(winner: Color, turn: Turn) -> Ending {
    match (winner == turn.to_move, turn.follows_foul) {
        (true, true) => Ending::win(winner, Reason::Foul),
        (false, false) => Ending::win(winner, Reason::Resignation),
        _ => Ending::Win(winner),
    }
}

/// Reads `先手の勝ち` and its like.
fn of_result(text: &str, turn: Turn) -> Option<Ending> {
    let mut scanner = Scanner::new(text);
    let side = scan_side(&mut scanner)?;
    scanner.eat_spaced('の');
    Some(match scanner.rest {
        "勝ち" | "勝" | "勝利" => plain_win(side, turn),
        "負け" => plain_win(!side, turn),
        word => match of_word(word, Turn { to_move: side, follows_foul: false })? {
            ending if ending.winner().is_some() => ending,
            _ => return None,
        },
    })
}

/// The word of the numbered line for `ending`, with what it means.
pub(super) fn word_for(ending: &Ending, turn: Turn) -> (&str, Ending) {
    match ending {
        Ending::Other(word)
            if !word.contains('：') && of_word(word, turn).as_ref() == Some(ending) =>
        {
            (word, ending.clone())
        }
        _ => {
            let find =
                |wanted: &Ending| standard_words(turn).into_iter().find(|it| it.1 == *wanted);
            let nearest = || find(&remark::nearest(ending, turn, Reason::Foul));
            find(ending).or_else(nearest).expect("KIF has every common ending")
        }
    }
}

/// How much a summary has to say. Each style keeps to what json-kifu-format can load.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SummaryStyle {
    /// The numbered line has the reason. cshogi needs the winner by name.
    Kif,
    /// tsshogi goes by the side to move, which can win only by 反則勝ち.
    Ki2,
    /// As `Ki2`, but with only the words that cshogi knows. After any other it would read the
    /// variations as more of the main line.
    Ki2WithVariations,
}

/// What follows `までN手で` for `word`, which means `said`. The sides are called `sides`.
pub(super) fn summary_for(
    (word, said): (&str, &Ending),
    turn: Turn,
    sides: [&str; 2],
    style: SummaryStyle,
) -> String {
    let (mover, other) = (sides[turn.to_move.index()], sides[(!turn.to_move).index()]);
    let is_mover_winning = said.winner() == Some(turn.to_move);
    match word {
        "千日手" | "持将棋" => word.to_owned(),
        "詰み" | "不詰" | "封じ手" if style == SummaryStyle::Ki2 => word.to_owned(),
        "切れ負け" if style == SummaryStyle::Ki2 => format!("時間切れにより{other}の勝ち"),
        "反則勝ち" | "反則負け" => format!("{mover}の{word}"),
        _ if is_mover_winning && style == SummaryStyle::Kif => format!("{mover}の勝ち"),
        _ if is_mover_winning => format!("{mover}の反則勝ち"),
        _ if said.has_result() => format!("{other}の勝ち"),
        _ => "中断".to_owned(),
    }
}
