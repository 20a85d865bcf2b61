//! Scores and variations as text for the comments of a record, in each language.

use shogi_core::{Color, Language, Localize, Move, Rules};
use shogi_notation::Notation;

use super::Assessment;
use crate::Score;

/// `moves` from `position` in Western notation, or in SAN in the chess family, as far as they are
/// legal: `P-7f P-3d`.
pub fn describe_line(position: &impl Rules, moves: &[Move]) -> String {
    line_in(Language::English, position, None, moves)
}

/// `previous` is the move that led to `position`, for Japanese notation's 同.
fn line_in(
    language: Language,
    position: &impl Rules,
    previous: Option<Move>,
    moves: &[Move],
) -> String {
    let mut after = position.clone();
    let legal = moves.iter().copied().take_while(|&mv| after.play(mv).is_ok());
    Notation::for_readers(language, position)
        .spell_line(position, previous, legal)
        .unwrap_or_default()
        .join(" ")
}

/// The score of the side to move in `position` from the first player's side, as is usual in records:
/// `score -1.25`, `White wins in 5`.
pub(crate) fn describe_score(score: Score, position: &impl Rules) -> String {
    score_in(Language::English, score, position.side_to_move(), position)
}

/// Japanese programs give scores in centipawns: `評価値 -125`, `後手勝ち 5手`.
pub(super) fn score_in(
    language: Language,
    score: Score,
    mover: Color,
    like: &impl Rules,
) -> String {
    let (winner, plies) = match (if mover == Color::Black { score } else { -score }, language) {
        (Score::Centipawns(lead), Language::Japanese) => return format!("評価値 {lead:+}"),
        (score @ Score::Centipawns(_), _) => return format!("score {score}"),
        (Score::WinIn(plies), _) => (Color::Black, plies),
        (Score::LossIn(plies), _) => (Color::White, plies),
    };
    let winner = like.side_name(winner, language);
    match (language, plies) {
        (Language::Japanese, 0) => format!("{winner}勝ち"),
        (Language::Japanese, _) => format!("{winner}勝ち {plies}手"),
        (_, 0) => format!("{winner} wins"),
        _ => format!("{winner} wins in {plies}"),
    }
}

/// The comment on a move: how good it is, and any mate that it missed or allowed.
pub(super) fn verdict(
    language: Language,
    assessment: &Assessment,
    before: &impl Rules,
    previous: Option<Move>,
) -> String {
    let mut text = rating(language, assessment, before, previous);
    if let Some(mate) = &assessment.oversights.missed {
        let (plies, line) = (mate.len(), line_in(language, before, previous, mate));
        text += &match language {
            Language::Japanese => format!("。{plies}手詰を逃した: {line}"),
            _ => format!(". Missed a mate in {plies}: {line}"),
        };
    }
    let mut after = before.clone();
    if let (Some(mate), Some(&mv)) =
        (&assessment.oversights.allowed, assessment.played.moves.first())
        && after.play(mv).is_ok()
    {
        let (plies, line) = (mate.len(), line_in(language, &after, Some(mv), mate));
        text += &match language {
            Language::Japanese => format!("。頓死、{plies}手詰: {line}"),
            _ => format!(". Allows a mate in {plies}: {line}"),
        };
    }
    text
}

/// The move's score and, after a mistake, the better line.
fn rating(
    language: Language,
    assessment: &Assessment,
    before: &impl Rules,
    previous: Option<Move>,
) -> String {
    let Assessment { mover, played, best, mistake, .. } = assessment;
    let score = score_in(language, played.score, *mover, before);
    let Some(mistake) = mistake else { return score };
    let (word, mark) = (mistake.display(language), mistake.mark());
    let line = line_in(language, before, previous, &best.moves);
    let best_score = score_in(language, best.score, *mover, before);
    match language {
        Language::Japanese => format!("{score}、{word} {mark}。最善は {line}、{best_score}"),
        _ => format!("{score}, {word} {mark}. Best was {line}, {best_score}"),
    }
}
