//! The engine scores that programs write into comments, as typed values.

use std::str::FromStr;

use shogi_core::{Color, Language, Move, Rules};
use shogi_variants::AnyPosition;

use super::Node;

/// An engine's opinion, read from the comment on a [`Node`].
#[doc(alias = "hyokachi", alias = "score")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Evaluation {
    /// Who is ahead, and by how much.
    pub score: EvaluationScore,
    /// The depth of the search.
    pub depth: Option<u32>,
    /// The number of nodes searched.
    pub nodes: Option<u64>,
    /// Whose search it was, which also says which position was searched.
    pub source: EvaluationSource,
}

/// The score of an [`Evaluation`]. It does not depend on whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EvaluationScore {
    /// Black's lead, in the engine's own units. Floodgate writes a mate as a large number.
    Centipawns(i32),
    /// A forced win.
    Mate {
        /// The side that wins.
        winner: Color,
        /// The plies to the win from the position that was searched, if the comment says.
        plies: Option<u32>,
    },
}

/// Whose search gave an [`Evaluation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EvaluationSource {
    /// The engine that played the node's move. It searched the position before the move.
    Player,
    /// An engine that analysed the game. It searched the position after the node's move.
    Analysis,
}

impl Node<'_> {
    /// The score in this node's comment: the player's if there is one, or else an analyst's.
    ///
    /// It knows the comments of floodgate and other CSA programs, ShogiHome, ShogiGUI, XBoard,
    /// lichess, and this project's matches and reviews.
    ///
    /// ```
    /// use shogi_notation::{EvaluationScore, Record};
    ///
    /// let record: Record = "PI\n+\n+7776FU\n'** 30 -8384FU #1234\n".parse()?;
    /// let evaluation = record.main_line().next().unwrap().evaluation().unwrap();
    /// assert_eq!(evaluation.score, EvaluationScore::Centipawns(30));
    /// assert_eq!(evaluation.nodes, Some(1234));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluation(self) -> Option<Evaluation> {
        self.evaluation_by(EvaluationSource::Player)
            .or_else(|| self.evaluation_by(EvaluationSource::Analysis))
    }

    /// The first score from `source` in this node's comment. Of several candidate moves that an
    /// analysis lists, that is the best.
    pub fn evaluation_by(self, source: EvaluationSource) -> Option<Evaluation> {
        let (mover, start) = (self.mover(), self.record.start());
        let lines = self.comment()?.lines().filter_map(|line| parse_line(line, mover, start));
        let mut all = Fields::default();
        for (_, fields) in lines.filter(|(found, _)| *found == source) {
            if all.score.is_some() && fields.score.is_some() {
                break;
            }
            all.score = all.score.or(fields.score);
            all.depth = all.depth.or(fields.depth);
            all.nodes = all.nodes.or(fields.nodes);
        }
        Some(Evaluation { score: all.score?, depth: all.depth, nodes: all.nodes, source })
    }
}

/// What one line of a comment says. ShogiHome gives each field a line of its own.
#[derive(Default)]
struct Fields {
    score: Option<EvaluationScore>,
    depth: Option<u32>,
    nodes: Option<u64>,
}

fn parse_line(line: &str, mover: Color, like: &AnyPosition) -> Option<(EvaluationSource, Fields)> {
    use EvaluationSource::{Analysis, Player};
    let line = line.trim();
    if let Some((_, rest)) = line.split_once("[%eval ") {
        return Some((Analysis, lichess(rest, !mover)?));
    }
    if let Some(rest) = line.strip_prefix('#') {
        return Some((Analysis, shogihome(rest, like)?));
    }
    let Some(rest) = line.strip_prefix('*') else {
        // A CSA client's own log has one star fewer than the server's.
        let csa = || floodgate(line).filter(|_| line.contains(' '));
        return Some((Player, own_match(line, like).or_else(|| xboard(line, mover)).or_else(csa)?));
    };
    if let Some(review) = rest.strip_prefix("Review: ") {
        return Some((Analysis, own_review(review, like)?));
    }
    match floodgate(rest).or_else(|| shogihome(rest, like)) {
        Some(fields) => Some((Player, fields)),
        None => Some((if rest.starts_with("対局") { Player } else { Analysis }, shogigui(rest)?)),
    }
}

/// `30 -8384FU +2625FU #1234`
fn floodgate(text: &str) -> Option<Fields> {
    let mut words = text.split_whitespace();
    let score = centipawns(words.next()?, 1.0)?;
    let is_move =
        |word: &str| word.starts_with(['+', '-', '#', '%']) || word.parse::<Move>().is_ok();
    if !words.next().is_none_or(is_move) {
        return None;
    }
    let nodes = text.rsplit_once('#').and_then(|(_, nodes)| leading_number(nodes));
    Some(Fields { score: Some(score), depth: None, nodes })
}

/// `評価値=-35`, `詰み=先手勝ち:15手`, `深さ=8` or `ノード数=1234`
fn shogihome(text: &str, like: &AnyPosition) -> Option<Fields> {
    let mut fields = Fields::default();
    match text.split_once('=')? {
        ("評価値", value) => fields.score = centipawns(value, 1.0),
        ("詰み", value) => {
            let (result, plies) = value.split_once(':').unwrap_or((value, ""));
            fields.score = japanese_mate(result, plies, like);
        }
        ("深さ", value) => fields.depth = leading_number(value),
        ("ノード数", value) => fields.nodes = leading_number(value),
        _ => return None,
    }
    Some(fields)
}

/// `解析 0 候補1 時間 00:01.0 深さ 8/12 ノード数 1234 評価値 -35↓ 読み筋 ▲２五歩(26)`, or `評価値 -詰 4`
fn shogigui(text: &str) -> Option<Fields> {
    let after = |label| text.split_once(label).map(|(_, rest)| rest.trim_start());
    let value = after("評価値")?;
    let score = match value.trim_start_matches(['+', '-']).strip_prefix('詰') {
        Some(plies) => EvaluationScore::Mate {
            winner: if value.starts_with('-') { Color::White } else { Color::Black },
            plies: leading_number(plies.trim_start_matches(['み', ' '])),
        },
        None => centipawns(value.split([' ', '　', '↑', '↓']).next()?, 1.0)?,
    };
    let depth = after("深さ").and_then(leading_number);
    Some(Fields {
        score: Some(score), depth, nodes: after("ノード数").and_then(leading_number)
    })
}

/// `+1.24/4 0.5`, in pawns for the mover.
fn xboard(text: &str, mover: Color) -> Option<Fields> {
    let (pawns, rest) = text.split_once('/')?;
    let depth = rest.split(' ').next()?.parse().ok().filter(|_| pawns.contains('.'))?;
    let score = centipawns(pawns, if mover == Color::Black { 100.0 } else { -100.0 })?;
    Some(Fields { score: Some(score), depth: Some(depth), nodes: None })
}

/// `0.17]`, `0.17,20]` or `#-3]`, for the first player. A mate is counted in the winner's moves.
fn lichess(text: &str, to_move: Color) -> Option<Fields> {
    let value = text.split_once(']')?.0.trim();
    let (value, depth) = value.split_once(',').unwrap_or((value, ""));
    let score = match value.strip_prefix('#') {
        Some(moves) => {
            let winner = if moves.starts_with('-') { Color::White } else { Color::Black };
            let moves: u32 = moves.trim_start_matches(['+', '-']).parse().ok()?;
            let plies = moves.saturating_mul(2).saturating_sub((winner == to_move).into());
            EvaluationScore::Mate { winner, plies: Some(plies) }
        }
        None => centipawns(value, 100.0)?,
    };
    Some(Fields { score: Some(score), depth: leading_number(depth), nodes: None })
}

/// `score +0.45, depth 9, nodes 1200, line P-7f`, or `Black wins in 5, depth 9`
fn own_match(text: &str, like: &AnyPosition) -> Option<Fields> {
    let score = own_score(text, like)?;
    let field = |name| text.split(", ").find_map(|part| part.strip_prefix(name));
    let has_search = ["depth ", "nodes ", "line "].into_iter().any(|name| field(name).is_some());
    // A bare "Black wins" is more likely a person's remark.
    if matches!(score, EvaluationScore::Mate { plies: None, .. }) && !has_search {
        return None;
    }
    let depth = field("depth ").and_then(leading_number);
    Some(Fields { score: Some(score), depth, nodes: field("nodes ").and_then(leading_number) })
}

/// A review scores the move that was played, and counts that move among a mate's plies.
fn own_review(text: &str, like: &AnyPosition) -> Option<Fields> {
    let mut score = own_score(text, like).or_else(|| own_japanese_score(text, like))?;
    if let EvaluationScore::Mate { plies: Some(plies), .. } = &mut score {
        *plies = plies.saturating_sub(1);
    }
    Some(Fields { score: Some(score), ..Fields::default() })
}

fn own_score(text: &str, like: &AnyPosition) -> Option<EvaluationScore> {
    let first = text.split(", ").next()?;
    if let Some(pawns) = first.strip_prefix("score ") {
        return centipawns(pawns, 100.0).filter(|_| pawns.contains('.'));
    }
    let (name, rest) = first.split_once(" wins")?;
    let winner =
        Color::ALL.into_iter().find(|&it| like.side_name(it, Language::English) == name)?;
    let plies = match rest {
        "" => None,
        _ => Some(rest.strip_prefix(" in ")?.parse().ok()?),
    };
    Some(EvaluationScore::Mate { winner, plies })
}

/// `評価値 +45` or `先手勝ち 5手`
fn own_japanese_score(text: &str, like: &AnyPosition) -> Option<EvaluationScore> {
    let first = text.split('、').next()?;
    match first.split_once(' ').unwrap_or((first, "")) {
        ("評価値", value) => centipawns(value, 1.0),
        (result, plies) => japanese_mate(result, plies, like),
    }
}

fn japanese_mate(result: &str, plies: &str, like: &AnyPosition) -> Option<EvaluationScore> {
    let name = result.strip_suffix("勝ち")?;
    let winner =
        Color::ALL.into_iter().find(|&it| like.side_name(it, Language::Japanese) == name)?;
    Some(EvaluationScore::Mate { winner, plies: leading_number(plies) })
}

/// A decimal number times `scale`. One that is too large saturates.
fn centipawns(number: &str, scale: f64) -> Option<EvaluationScore> {
    let is_decimal = number.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.'));
    let value: f64 = number.parse().ok().filter(|_| is_decimal)?;
    Some(EvaluationScore::Centipawns((value * scale).round() as i32))
}

fn leading_number<T: FromStr>(text: &str) -> Option<T> {
    text.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
}
