//! Turning games into shuffled positions.
//!
//! A position's inputs take a hundred times the memory of its move, so games are kept as moves and
//! replayed as training goes.

use std::hint::black_box;

use fastrand::Rng;
use rayon::prelude::*;
use shogi_core::raw::{Board, PackedMove, accelerated};
use shogi_core::{Position, Rules};
use shogi_engine::tuning::network::{Input, inputs};
use shogi_variants::{AnyPosition, Variant, VariantPosition};

use crate::Fallible;
use crate::games::ScoredGame;

/// A replay takes one ply in this many, so that neighbouring positions do not come in one batch.
const STRIDE: usize = 7;
/// How many games are replayed and shuffled together.
const GAMES_AT_ONCE: usize = 8_192;

/// A game's moves, each with the label of the position before it if that position is quiet: not in
/// check, and the move is no capture.
pub struct PackedGame(Vec<(PackedMove, Option<u16>)>);

pub struct Sample {
    inputs: Box<[Input]>,
    /// How many of the inputs are those of the side to move.
    mover_inputs: usize,
    /// The probability that the side to move wins.
    pub label: f32,
}

impl Sample {
    /// Reads the inputs into the cache ahead of use, as shuffling has scattered them in memory.
    #[inline(always)]
    pub fn prefetch(&self) {
        black_box(self.inputs.iter().step_by(32).fold(0, |all, input| all | input));
    }

    /// The inputs of the side to move, and those of the other.
    #[inline(always)]
    pub fn sides(&self) -> [&[Input]; 2] {
        self.inputs.split_at(self.mover_inputs).into()
    }
}

impl PackedGame {
    pub fn new(game: &ScoredGame, lambda: f32) -> Fallible<PackedGame> {
        let start = game.variant.start();
        let start = start
            .as_standard()
            .ok_or("these are games of a variant: use `fit-variants`, or `--variant mini`")?;
        let (mut board, mut plies) = (*start.board(), Vec::with_capacity(game.plies.len()));
        for (&(mv, _), label) in game.plies.iter().zip(game.labels(lambda)) {
            let mv = PackedMove::new(mv).ok_or("not a move of standard shogi")?;
            let in_check = !board.checkers().is_empty();
            let is_quiet = board.make(mv).is_none() && !in_check;
            plies
                .push((mv, label.filter(|_| is_quiet).map(|it| (it * f32::from(u16::MAX)) as u16)));
        }
        Ok(PackedGame(plies))
    }

    /// The number of training positions in the game.
    pub fn count(&self) -> usize {
        self.0.iter().filter(|(_, label)| label.is_some()).count()
    }

    /// Calls `visit` with the ply, board, move and label of each quiet position.
    pub fn replay(&self, mut visit: impl FnMut(usize, &Board, PackedMove, f32)) {
        let mut board = *Position::new().board();
        for (ply, &(mv, label)) in self.0.iter().enumerate() {
            if let Some(label) = label {
                visit(ply, &board, mv, f32::from(label) / f32::from(u16::MAX));
            }
            board.make(mv);
        }
    }

    fn samples(&self, takes_ply: impl Fn(usize) -> bool) -> Vec<Sample> {
        let (mut samples, mut both) = (Vec::new(), Vec::with_capacity(512));
        self.replay(|ply, board, _, label| {
            if takes_ply(ply) {
                let mover_inputs = accelerated(
                    #[inline(always)]
                    || inputs(board, &mut both),
                );
                samples.push(Sample { inputs: both[..].into(), mover_inputs, label });
            }
        });
        samples
    }
}

/// The quiet positions of a game of mini, each with the `inputs` that it has.
pub fn of_mini(
    game: &ScoredGame,
    lambda: f32,
    inputs: impl Fn(&VariantPosition) -> Option<(Vec<Input>, usize)>,
) -> Fallible<Vec<Sample>> {
    let mut position = match game.variant.start() {
        AnyPosition::Variant(start) if game.variant == Variant::mini() => start,
        _ => return Err("not a game of mini".into()),
    };
    let mut samples = Vec::new();
    for (&(mv, _), label) in game.plies.iter().zip(game.labels(lambda)) {
        if let Some(label) = label.filter(|_| !position.is_check() && !position.is_capture(mv))
            && let Some((inputs, mover_inputs)) = inputs(&position)
        {
            samples.push(Sample { inputs: inputs.into(), mover_inputs, label });
        }
        position.play(mv)?;
    }
    Ok(samples)
}

pub fn all(games: &[PackedGame]) -> Vec<Sample> {
    games.par_iter().flat_map_iter(|game| game.samples(|_| true)).collect()
}

/// Hands every position to `learn` once, in batches.
pub fn epoch(games: &[PackedGame], batch: usize, rng: &mut Rng, mut learn: impl FnMut(&[Sample])) {
    let mut replays: Vec<_> =
        games.iter().flat_map(|game| (0..STRIDE).map(move |phase| (game, phase))).collect();
    rng.shuffle(&mut replays);
    let mut samples = Vec::new();
    for replays in replays.chunks(GAMES_AT_ONCE) {
        let replay =
            |&(game, phase): &(&PackedGame, usize)| game.samples(|ply| ply % STRIDE == phase);
        samples.par_extend(replays.par_iter().flat_map_iter(replay));
        rng.shuffle(&mut samples);
        let left_over = samples.len() % batch;
        samples[left_over..].chunks(batch).for_each(&mut learn);
        samples.truncate(left_over);
    }
    samples.chunks(batch).for_each(learn);
}
