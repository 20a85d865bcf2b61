//! Moves, thinking and results as the XBoard protocol spells them, in both directions.

use std::time::Duration;

use shogi_core::{Color, Language, Localize, Move, Outcome, Rules, Strictness};
use shogi_notation::xboard::{Coordinates, San, read_fen};
use shogi_variants::{AnyPosition, Variant};

use crate::protocols::Thought;
use crate::{Analysis, Score};

const NULL_MOVE: &str = "@@@@";
/// A mate in N moves scores this plus N.
const MATE: i64 = 100_000;

/// The legal move that `text` stands for, or why there is none.
pub(crate) fn read_move(position: &impl Rules, text: &str) -> Result<Move, String> {
    let found = match (text.parse::<Coordinates>(), text.parse::<San>()) {
        (Ok(coordinates), _) => coordinates.to_move(position),
        // Chess engines may write SAN, and many do for castling.
        (_, Ok(san)) if position.is_chess_family() => san.to_move(position),
        (Err(why), _) => return Err(why.to_string()),
    };
    found.map_err(|why| why.display_in(Language::English, position).to_string())
}

/// The position that `fen` describes in `variant`.
pub(super) fn read_position(variant: &Variant, fen: &str) -> Option<AnyPosition> {
    let start = variant.start();
    let setup = if start.is_chess_family() { variant.read_fen(fen) } else { read_fen(fen) };
    start.with_setup(&setup.ok()?, Strictness::Lenient).ok()
}

/// The text of a legal move. Other engines do not accept a two-leg move through an empty square,
/// so it is written as the jump or the pass that has the same effect.
pub(crate) fn write_move(position: &impl Rules, mut mv: Move) -> String {
    if let Move::TwoLeg { from, via, to, promote } = mv
        && position.piece_at(via).is_none()
    {
        if from == to {
            return NULL_MOVE.to_owned();
        }
        let jump = Move::Board { from, to, promote };
        mv = position.validate(jump).map_or(mv, |()| jump);
    }
    Coordinates::from_move(position, mv).map_or_else(|_| mv.to_string(), |it| it.to_string())
}

/// XBoard calls the first player White, so `1-0` is a win for our Black.
pub(crate) fn write_points(winner: Option<Color>) -> &'static str {
    match winner {
        Some(Color::Black) => "1-0",
        Some(Color::White) => "0-1",
        None => "1/2-1/2",
    }
}

pub(crate) fn write_result(outcome: Outcome) -> String {
    format!("{} {{{}}}", write_points(outcome.winner), outcome.reason)
}

/// One line of thinking for each line of `analysis`, the best last, because XBoard shows the last on top.
pub(super) fn write_thinking(position: &impl Rules, analysis: &Analysis) -> Vec<String> {
    let (depth, nodes, centiseconds) =
        (analysis.depth, analysis.nodes, analysis.elapsed.as_millis() / 10);
    let lines = analysis.lines.iter().rev().map(|line| {
        let score = match line.score {
            Score::Centipawns(centipawns) => i64::from(centipawns),
            Score::WinIn(plies) => MATE + i64::from(plies.div_ceil(2)),
            Score::LossIn(plies) => -MATE - i64::from(plies.div_ceil(2)),
        };
        let mut position = position.clone();
        let moves = line.moves.iter().map_while(|&mv| {
            let text = write_move(&position, mv);
            position.play(mv).ok().map(|_| text)
        });
        format!("{depth} {score} {centiseconds} {nodes} {}", moves.collect::<Vec<_>>().join(" "))
    });
    lines.collect()
}

/// Another engine's line of thinking, with as many of its moves as can be read.
pub(crate) fn read_thinking(position: &impl Rules, line: &str) -> Option<Thought> {
    let mut words = line.split_whitespace();
    let mut number = || words.next()?.trim_end_matches(['.', '&']).parse::<i64>().ok();
    let (depth, score, centiseconds, nodes) = (number()?, number()?, number()?, number()?);
    let plies = u32::try_from(score.saturating_abs() - MATE).map(|moves| moves.saturating_mul(2));
    let score = match plies {
        Ok(plies) if score > 0 => Score::WinIn(plies.saturating_sub(1)),
        Ok(plies) => Score::LossIn(plies),
        Err(_) => Score::Centipawns(score.try_into().ok()?),
    };
    let mut position = position.clone();
    // The line is free text, usually in coordinates or in numbered SAN.
    // Some engines put more numbers before it.
    let words = words.skip_while(|word| word.parse::<i64>().is_ok());
    let moves = words.filter(|word| !word.ends_with('.')).map_while(|text| {
        let in_san = || text.parse::<San>().ok()?.to_move(&position).ok();
        let mv = read_move(&position, text).ok().or_else(in_san)?;
        position.play(mv).ok().map(|_| mv)
    });
    Some(Thought {
        score: Some(score),
        depth: depth.try_into().ok(),
        nodes: nodes.try_into().ok(),
        line: moves.collect(),
        time: Duration::from_millis(centiseconds.saturating_mul(10).try_into().unwrap_or(0)),
    })
}
