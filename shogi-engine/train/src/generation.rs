//! One resumable generation: self-play, training, and a gating match against the champion.
//!
//! Generation `n` has the subfolder `00n`, with its games, `candidate.nnue` and `gate.txt`. A step
//! whose file exists is skipped. The champion is the last candidate that won its gate.

use std::fs;
use std::path::{Path, PathBuf};

use shogi_variants::Variant;

use crate::player::{BUILT_IN, Evaluation, Nodes, read_network};
use crate::{Fallible, files, gate, network, self_play};

const CANDIDATE: &str = "candidate.nnue";
const VERDICT: &str = "gate.txt";

#[derive(clap::Args)]
pub struct Settings {
    /// The first champion: a network's file, or `built-in`.
    #[arg(long, default_value = BUILT_IN)]
    from: PathBuf,
    /// How many generations' games to train on.
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    window: u32,
    /// Starts from random weights instead of the champion's.
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    play: self_play::Settings,
    #[command(flatten)]
    fit: network::Settings,
    #[command(flatten)]
    gate: gate::Settings,
}

/// Finishes the first generation in `folder` that has no verdict, and returns a summary.
pub fn run(folder: &Path, settings: &Settings) -> Fallible<String> {
    let generation = |number: u32| folder.join(format!("{number:03}"));
    let (mut number, mut champion_path) = (1, settings.from.clone());
    while let verdict = generation(number).join(VERDICT)
        && verdict.exists()
    {
        if fs::read_to_string(&verdict).map_err(files::at(&verdict))?.starts_with(gate::WON) {
            champion_path = generation(number).join(CANDIDATE);
        }
        number += 1;
    }
    let (own, shogi) = (generation(number), Variant::shogi());
    let network = read_network(&champion_path)?;
    let champion = Evaluation::Standard(network.clone());

    let candidate_path = own.join(CANDIDATE);
    if !candidate_path.exists() {
        self_play::fill(&own, &champion, &shogi, &settings.play)?;
        let window = number.saturating_sub(settings.window) + 1..=number;
        let games: Vec<_> = window.map(generation).collect();
        let start = (!settings.fresh).then_some(&network);
        files::replace(&candidate_path, &network::fit(start, &games, &settings.fit)?.to_bytes())?;
    }
    let candidate = Evaluation::read(&candidate_path, &shogi)?;
    let verdict = gate::play(
        || [&candidate, &champion].map(Evaluation::engine),
        &shogi,
        Nodes::AtLeast(settings.gate.match_nodes),
        &settings.gate,
    )?;
    files::replace(&own.join(VERDICT), format!("{verdict}\n").as_bytes())?;

    let best = if verdict.is_won() { candidate_path } else { champion_path };
    Ok(format!("generation {number} {verdict}\nchampion: {}", best.display()))
}
