//! The words of a numbered ending, and the summary that begins with まで.

use shogi_core::{Color, Reason};

use super::line::scan_side;
use crate::moves::japanese::words::{numeral_of, piece_of, scan_kanji_number, side_of};
use crate::record::{Ending, REASONS, Turn};
use crate::text::scan::{Scanner, narrow};

/// The most characters in an ending that is not known.
const LONGEST_WORD: usize = 32;

/// Each word with its meaning. Where several mean the same, the first is written.
pub(super) fn words(turn: Turn) -> [(&'static str, Ending); 19] {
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
        ("詰", turn.lost_by(Reason::Checkmate)),
        ("不詰み", Ending::NoMate),
        ("時間切れ", turn.lost_by(Reason::Time)),
        ("Time-up", turn.lost_by(Reason::Time)),
        ("宣言勝ち", turn.won_by(Reason::Declaration)),
        ("最大手数", Ending::draw(Reason::MoveLimit)),
        ("引き分け", Ending::Draw),
    ]
}

/// The ending that `word` is. An unknown word must contain no part of a move, so that
/// a mistyped last move is not taken for an ending.
pub(super) fn of_word(word: &str, turn: Turn) -> Option<Ending> {
    if let Some((_, ending)) = words(turn).into_iter().find(|it| it.0 == word) {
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
        scanner.spaces();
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

/// Reads `先手の勝ち` and its like.
fn of_result(text: &str, turn: Turn) -> Option<Ending> {
    let mut scanner = Scanner::new(text);
    let side = scan_side(&mut scanner)?;
    scanner.eat('の');
    let plain_win = |winner: Color| match (winner == turn.to_move, turn.follows_foul) {
        (true, true) => Ending::win(winner, Reason::Foul),
        (false, false) => Ending::win(winner, Reason::Resignation),
        _ => Ending::Win(winner),
    };
    Some(match scanner.rest {
        "勝ち" | "勝" | "勝利" => plain_win(side),
        "負け" => plain_win(!side),
        word => match of_word(word, Turn { to_move: side, follows_foul: false })? {
            ending if ending.winner().is_some() => ending,
            _ => return None,
        },
    })
}

/// What follows `までN手で`, with the sides called `sides`.
pub(super) fn summary_of(ending: &Ending, turn: Turn, sides: [&str; 2]) -> String {
    let winner = ending.winner().map(|winner| sides[winner.index()]);
    let word = words(turn).into_iter().find(|it| it.1 == *ending).map(|it| it.0);
    let reason = ending.reason().and_then(|reason| REASONS.iter().find(|it| it.0 == reason));
    match (ending, winner, word, reason) {
        (Ending::Other(word), ..) if of_word(word, turn).as_ref() == Some(ending) => word.clone(),
        (Ending::WinByDefault(_), Some(winner), ..) => format!("{winner}の不戦勝"),
        (_, Some(winner), _, Some((Reason::Foul, _))) => format!("{winner}の反則勝ち"),
        (_, Some(winner), Some("投了"), _) if !turn.follows_foul => format!("{winner}の勝ち"),
        (_, _, Some(word), _) if !matches!(word, "投了" | "切れ負け") => word.to_owned(),
        (_, Some(winner), _, Some((_, reason))) => format!("{reason}により{winner}の勝ち"),
        (_, None, _, Some((_, reason))) => format!("{reason}により引き分け"),
        (_, Some(winner), ..) => format!("{winner}の勝ち"),
        _ => "中断".to_owned(),
    }
}
