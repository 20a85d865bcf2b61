//! Games of the engine against itself, from varied openings.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use rayon::prelude::*;
use shogi_core::{Color, IllegalMove, Move, Regulations, Rules};
use shogi_engine::Engine;
use shogi_engine::book::Book;
use shogi_variants::{AnyPosition, Variant};

use crate::Fallible;
use crate::files::{self, GAMES_EXTENSION};
use crate::games::ScoredGame;
use crate::player::{Evaluation, Game, think};

/// No more than this is lost by each thread when a run is stopped.
const GAMES_PER_FILE: usize = 200;
const MOST_BOOK_PLIES: usize = 30;
const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 2..=7;
/// One move in this many is random, so that the weights also learn what is bad.
const EXPLORATION: u32 = 60;
/// A game is called once both sides' searches agree on this many centipawns.
pub const DECISIVE: i32 = 2_500;
/// One game in this many is not called, so that the weights also learn to finish.
const PLAYED_OUT: u32 = 6;

#[derive(clap::Args)]
#[group(skip)]
pub struct Settings {
    /// How many games the folder should have. Those already in it count.
    #[arg(long, default_value_t = 30_000)]
    games: usize,
    /// The positions after which a move's search starts no new round.
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Makes the games repeatable. Without it, each run and each machine plays its own.
    #[arg(long)]
    seed: Option<u64>,
}

/// Plays on all cores until `folder` has enough games.
pub fn fill(
    folder: &Path,
    evaluation: &Evaluation,
    variant: &Variant,
    settings: &Settings,
) -> Fallible<()> {
    fs::create_dir_all(folder).map_err(files::at(folder))?;
    let present = files::read_games(&[folder.to_owned()], |_| Ok(()))?.len();
    let missing = settings.games.saturating_sub(present);
    eprintln!("{}: {present} games, and {missing} to play", folder.display());

    let mut seeds = settings.seed.map_or_else(Rng::new, Rng::with_seed);
    let file = |seed: u64| folder.join(format!("{seed:016x}.{GAMES_EXTENSION}"));
    let seeds = std::iter::repeat_with(|| seeds.u64(..)).filter(|&seed| !file(seed).exists());
    let counts =
        (0..missing).step_by(GAMES_PER_FILE).map(|done| GAMES_PER_FILE.min(missing - done));
    counts.zip(seeds).par_bridge().try_for_each(|(count, seed)| {
        let (mut engine, mut rng) = (evaluation.engine(), Rng::with_seed(seed));
        let games = (0..count).map(|_| scored_game(&mut engine, variant, settings.nodes, &mut rng));
        files::write_games(&file(seed), &games.collect::<Result<Vec<_>, _>>()?)
    })
}

/// Some plies of the built-in book, then a few at random.
pub fn opening(variant: &Variant, rng: &mut Rng) -> Result<Game, IllegalMove> {
    let mut game = Game::with_regulations(variant.start(), Regulations::computer());
    let book = Book::built_in();
    for _ in 0..rng.usize(..=MOST_BOOK_PLIES) {
        if let AnyPosition::Standard(position) = game.position()
            && let Some(mv) = book.choose(position, rng.u64(..))
        {
            game.play(mv)?;
        }
    }
    for _ in 0..rng.usize(RANDOM_PLIES) {
        if let Some(mv) = calm_move(&game, rng) {
            game.play(mv)?;
        }
    }
    Ok(game)
}

/// A random move to a square that the opponent does not attack.
fn calm_move(game: &Game, rng: &mut Rng) -> Option<Move> {
    let position = game.position();
    let mut moves = game.legal_moves();
    moves.retain(|mv| position.attackers(mv.destination(), !position.side_to_move()).is_empty());
    rng.choice(moves)
}

fn scored_game(
    engine: &mut Engine,
    variant: &Variant,
    nodes: u64,
    rng: &mut Rng,
) -> Result<ScoredGame, IllegalMove> {
    let game = opening(variant, rng)?;
    let decisive = if rng.u32(..PLAYED_OUT) == 0 { i32::MAX } else { DECISIVE };
    engine.new_game();
    play_out(game, decisive, |game| {
        let random = (rng.u32(..EXPLORATION) == 0).then(|| calm_move(game, rng)).flatten();
        random.map_or_else(|| think(engine, game, nodes), |mv| Some((mv, None)))
    })
}

/// Plays the moves that `choose` gives until the game is over, or one side leads by `decisive`.
pub fn play_out(
    mut game: Game,
    decisive: i32,
    mut choose: impl FnMut(&Game) -> Option<(Move, Option<i32>)>,
) -> Result<ScoredGame, IllegalMove> {
    let mut plies: Vec<_> = game.moves().iter().map(|&mv| (mv, None)).collect();
    let winner = loop {
        let mover = game.position().side_to_move();
        if let Some(outcome) = game.outcome() {
            break outcome.winner;
        }
        if let [.., (_, Some(own)), (_, Some(reply))] = plies[..]
            && own >= decisive
            && reply <= -decisive
        {
            break Some(mover);
        }
        let Some(ply) = choose(&game) else { break Some(mover) };
        game.play(ply.0)?;
        plies.push(ply);
    };
    Ok(ScoredGame {
        variant: game.position().variant().clone(),
        result: winner.map_or(0.5, |it| f32::from(it == Color::Black)),
        plies,
    })
}
