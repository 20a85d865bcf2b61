//! Turning games into shuffled positions.
//!
//! A position's inputs take a hundred times the memory of its move, so games are kept as moves and
//! replayed as training goes.

use std::hint::black_box;

use fastrand::Rng;
use rayon::prelude::*;
use shogi_core::raw::accelerated;
use shogi_engine::tuning::network::Input;

use super::boards::TrainingBoard;
use crate::Fallible;
use crate::games::ScoredGame;

/// A replay takes one ply in this many, so that neighbouring positions do not come in one batch.
const STRIDE: usize = 7;
/// How many games are replayed and shuffled together.
const GAMES_AT_ONCE: usize = 8_192;

pub struct PackedGame<B: TrainingBoard> {
    start: B,
    plies: Vec<Ply<B::Move>>,
}

struct Ply<M> {
    mv: M,
    /// The label of the position before the move, if a search chose the move.
    label: Option<u16>,
    /// Whether the network can learn that label: there is no check, and the move is no capture.
    is_quiet: bool,
}

/// A position in which a search chose a move.
pub struct Choice<'a, B: TrainingBoard> {
    pub board: &'a B,
    /// The last move, and the one before it.
    pub last: [Option<B::Move>; 2],
    pub played: B::Move,
    /// The label, if the position is quiet.
    label: Option<f32>,
}

/// Some plies of a game: all of them, or one in [`STRIDE`].
#[derive(Clone, Copy)]
pub struct Replay<'a, B: TrainingBoard> {
    game: &'a PackedGame<B>,
    phase: Option<usize>,
}

#[derive(Clone)]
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

impl<B: TrainingBoard> PackedGame<B> {
    pub fn new(game: &ScoredGame, lambda: f32) -> Fallible<PackedGame<B>> {
        let start = B::start(&game.variant)?;
        let (mut board, mut plies) = (start, Vec::with_capacity(game.plies.len()));
        for (&(mv, _), label) in game.plies.iter().zip(game.labels(lambda)) {
            let mv = B::pack(mv).ok_or("not a move of this game")?;
            let label = label.map(|it| (it * f32::from(u16::MAX)) as u16);
            plies.push(Ply { mv, label, is_quiet: board.play(mv) });
        }
        Ok(PackedGame { start, plies })
    }

    /// The number of training positions in the game.
    pub fn count(&self) -> usize {
        self.plies.iter().filter(|ply| ply.label.is_some() && ply.is_quiet).count()
    }

    pub fn replay(&self) -> Replay<'_, B> {
        Replay { game: self, phase: None }
    }
}

impl<B: TrainingBoard> Replay<'_, B> {
    pub fn choices(self, mut visit: impl FnMut(&Choice<'_, B>)) {
        let (mut board, mut last) = (self.game.start, [None; 2]);
        for (ply, &Ply { mv, label, is_quiet }) in self.game.plies.iter().enumerate() {
            if let Some(label) = label.filter(|_| self.phase.is_none_or(|it| ply % STRIDE == it)) {
                let label = is_quiet.then(|| f32::from(label) / f32::from(u16::MAX));
                visit(&Choice { board: &board, last, played: mv, label });
            }
            last = [Some(mv), last[0]];
            board.play(mv);
        }
    }

    fn samples(self) -> Vec<Sample> {
        let (mut samples, mut both) = (Vec::new(), Vec::with_capacity(512));
        self.choices(|choice| {
            if let Some(label) = choice.label {
                let mover_inputs = accelerated(
                    #[inline(always)]
                    || choice.board.inputs(&mut both),
                );
                samples.push(Sample { inputs: both[..].into(), mover_inputs, label });
            }
        });
        samples
    }
}

/// Replays that together have every ply of `games` once, in a random order.
pub fn replays<'a, B: TrainingBoard>(
    games: &'a [PackedGame<B>],
    rng: &mut Rng,
) -> Vec<Replay<'a, B>> {
    let phases = |game| (0..STRIDE).map(move |phase| Replay { game, phase: Some(phase) });
    let mut replays: Vec<_> = games.iter().flat_map(phases).collect();
    rng.shuffle(&mut replays);
    replays
}

pub fn all<B: TrainingBoard>(games: &[PackedGame<B>]) -> Vec<Sample> {
    games.par_iter().flat_map_iter(|game| game.replay().samples()).collect()
}

/// Hands every position to `learn` once, in batches.
pub fn epoch<B: TrainingBoard>(
    games: &[PackedGame<B>],
    batch: usize,
    rng: &mut Rng,
    mut learn: impl FnMut(&[Sample]),
) {
    let mut samples = Vec::new();
    for replays in replays(games, rng).chunks(GAMES_AT_ONCE) {
        samples.par_extend(replays.par_iter().flat_map_iter(|replay| replay.samples()));
        rng.shuffle(&mut samples);
        let left_over = samples.len() % batch;
        samples[left_over..].chunks(batch).for_each(&mut learn);
        samples.truncate(left_over);
    }
    samples.chunks(batch).for_each(learn);
}
