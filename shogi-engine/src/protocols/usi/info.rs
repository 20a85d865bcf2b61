//! An analysis as `info` lines.

use shogi_notation::usi::{self, Info};

use crate::{Analysis, Score};

/// One `info` line for each line of `analysis`.
pub(super) fn infos(analysis: &Analysis) -> impl Iterator<Item = Info> {
    let speed = u128::from(analysis.nodes) * 1_000_000 / analysis.elapsed.as_micros().max(1);
    (1..).zip(&analysis.lines).map(move |(rank, line)| {
        let mut info = Info::default();
        info.depth = Some(analysis.depth);
        info.selective_depth = Some(analysis.selective_depth).filter(|&plies| plies > 0);
        info.multi_pv = Some(rank);
        info.score = Some(match line.score {
            Score::Centipawns(centipawns) => usi::Score::Centipawns(centipawns),
            Score::WinIn(plies) => usi::Score::Win(Some(plies).filter(|&it| it > 0)),
            Score::LossIn(plies) => usi::Score::Loss(Some(plies).filter(|&it| it > 0)),
        });
        info.time = Some(analysis.elapsed);
        info.nodes = Some(analysis.nodes);
        info.nodes_per_second = speed.try_into().ok();
        info.hash_full = Some(analysis.hash_full);
        info.pv.clone_from(&line.moves);
        info
    })
}
