//! Turning games into shuffled positions.
//!
//! A position's inputs take a hundred times the memory of its move, so games are kept as moves and
//! replayed as training goes.

use std::hint::black_box;

use fastrand::Rng;
use rayon::prelude::*;
use shogi_core::raw::{Board, PackedMove, accelerated};
use shogi_core::{Position, Rules};
use shogi_engine::tuning::network::policy::Arrivals;
use shogi_engine::tuning::network::{Input, inputs};
use shogi_variants::{AnyPosition, Variant, VariantPosition};

use crate::Fallible;
use crate::games::ScoredGame;

/// A replay takes one ply in this many, so that neighbouring positions do not come in one batch.
const STRIDE: usize = 7;
/// How many games are replayed and shuffled together.
const GAMES_AT_ONCE: usize = 8_192;

pub struct PackedGame(Vec<Ply>);

struct Ply {
    mv: PackedMove,
    /// The label of the position before the move, if a search chose the move.
    label: Option<u16>,
    /// Whether the network can learn that label: there is no check, and the move is no capture.
    is_quiet: bool,
}

/// A position in which a search chose a move.
pub struct Choice<'a> {
    pub board: &'a Board,
    pub arrivals: Arrivals,
    pub played: PackedMove,
    /// The label, if the position is quiet.
    label: Option<f32>,
}

/// Some plies of a game: all of them, or one in [`STRIDE`].
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    game: &'a PackedGame,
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
            plies.push(Ply {
                mv,
                label: label.map(|it| (it * f32::from(u16::MAX)) as u16),
                is_quiet,
            });
        }
        Ok(PackedGame(plies))
    }

    /// The number of training positions in the game.
    pub fn count(&self) -> usize {
        self.0.iter().filter(|ply| ply.label.is_some() && ply.is_quiet).count()
    }

    pub fn replay(&self) -> Replay<'_> {
        Replay { game: self, phase: None }
    }
}

impl Replay<'_> {
    pub fn choices(self, mut visit: impl FnMut(&Choice<'_>)) {
        let (mut board, mut arrivals) = (*Position::new().board(), [None; 2]);
        for (ply, &Ply { mv, label, is_quiet }) in self.game.0.iter().enumerate() {
            if let Some(label) = label.filter(|_| self.phase.is_none_or(|it| ply % STRIDE == it)) {
                let label = is_quiet.then(|| f32::from(label) / f32::from(u16::MAX));
                visit(&Choice { board: &board, arrivals, played: mv, label });
            }
            arrivals[board.side_to_move().index()] = Some(mv.destination());
            board.make(mv);
        }
    }

    fn samples(self) -> Vec<Sample> {
        let (mut samples, mut both) = (Vec::new(), Vec::with_capacity(512));
        self.choices(|choice| {
            if let Some(label) = choice.label {
                let mover_inputs = accelerated(
                    #[inline(always)]
                    || inputs(choice.board, &mut both),
                );
                samples.push(Sample { inputs: both[..].into(), mover_inputs, label });
            }
        });
        samples
    }
}

/// Replays that together have every ply of `games` once, in a random order.
pub fn replays<'a>(games: &'a [PackedGame], rng: &mut Rng) -> Vec<Replay<'a>> {
    let phases = |game| (0..STRIDE).map(move |phase| Replay { game, phase: Some(phase) });
    let mut replays: Vec<_> = games.iter().flat_map(phases).collect();
    rng.shuffle(&mut replays);
    replays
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
    games.par_iter().flat_map_iter(|game| game.replay().samples()).collect()
}

/// Hands every position to `learn` once, in batches.
pub fn epoch(games: &[PackedGame], batch: usize, rng: &mut Rng, mut learn: impl FnMut(&[Sample])) {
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
