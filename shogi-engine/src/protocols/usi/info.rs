//! `info` lines, written and read.

use std::fmt::Write;

use shogi_core::Move;

use crate::protocols::Thought;
use crate::{Analysis, Score};

/// One `info` line for each line of `analysis`.
pub(super) fn write_info(analysis: &Analysis) -> impl Iterator<Item = String> {
    let Analysis { depth, selective_depth, nodes, hash_full, .. } = *analysis;
    let time = analysis.elapsed.as_millis();
    let speed = u128::from(nodes) * 1_000_000 / analysis.elapsed.as_micros().max(1);
    (1..).zip(&analysis.lines).map(move |(rank, line)| {
        let score = match line.score {
            Score::Centipawns(centipawns) => format!("cp {centipawns}"),
            Score::WinIn(plies) => format!("mate {plies}"),
            Score::LossIn(plies) => format!("mate -{plies}"),
        };
        let text = format!(
            "info depth {depth} seldepth {selective_depth} multipv {rank} score {score} \
             time {time} nodes {nodes} nps {speed} hashfull {hash_full} pv"
        );
        with_moves(text, &line.moves)
    })
}

pub(super) fn with_moves(mut text: String, moves: &[Move]) -> String {
    for mv in moves {
        let _ = write!(text, " {mv}");
    }
    text
}

/// Updates `thought` from the words after another engine's `info`.
pub(crate) fn read_info(text: &str, thought: &mut Thought) {
    let mut update = thought.clone();
    let mut is_exact_best_line = true;
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        match word {
            "string" | "refutation" | "currline" => break,
            "pv" => update.line = words.by_ref().map_while(|word| word.parse().ok()).collect(),
            "depth" => update.depth = words.next().and_then(|word| word.parse().ok()),
            "nodes" => update.nodes = words.next().and_then(|word| word.parse().ok()),
            "cp" => update.score = words.next().and_then(centipawns),
            "mate" => update.score = words.next().and_then(mate),
            "multipv" => is_exact_best_line &= matches!(words.next(), Some("0" | "1")),
            "lowerbound" | "upperbound" => is_exact_best_line &= thought.score.is_none(),
            _ => {}
        }
    }
    if is_exact_best_line {
        *thought = update;
    } else {
        thought.nodes = update.nodes;
    }
}

fn centipawns(word: &str) -> Option<Score> {
    word.parse().ok().map(Score::Centipawns)
}

/// The sign says who wins, even of `-0`. A bare sign, for an unknown length, counts as 0 plies.
fn mate(word: &str) -> Option<Score> {
    let digits = word.trim_start_matches(['+', '-']);
    let plies = if digits.is_empty() { 0 } else { digits.parse().ok()? };
    Some(if word.starts_with('-') { Score::LossIn(plies) } else { Score::WinIn(plies) })
}
