//! Games of the engine against itself, from varied openings.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use rayon::prelude::*;
use shogi_core::{Color, IllegalMove, Move, Regulations, Rules};
use shogi_engine::Engine;
use shogi_engine::book::Book;
use shogi_variants::Variant;

use crate::Fallible;
use crate::files::{self, GAMES_EXTENSION};
use crate::games::ScoredGame;
use crate::player::{Evaluation, Game, Nodes, think};

/// When a run is stopped, each thread loses at most this many games.
const GAMES_PER_FILE: usize = 200;
const MAX_BOOK_PLIES: usize = 30;
const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 2..=7;
/// One move in this many is random, so that the data also has bad positions.
const RANDOM_MOVE_ONE_IN: u32 = 60;
/// A game is adjudicated once both sides' searches agree on a lead of this many centipawns.
pub const ADJUDICATION_SCORE: i32 = 2_500;
/// One game in this many is played to the end, so that the data also has mating attacks.
const UNADJUDICATED_ONE_IN: u32 = 6;

#[derive(clap::Args)]
#[group(skip)]
pub struct Settings {
    /// How many games of this variant the folder should have. Those already in it count.
    #[arg(long, default_value_t = 30_000)]
    games: usize,
    /// The soft node limit for a move: the search finishes its current iteration.
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Makes the games repeatable. Without it, every run plays different games.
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
    let games = files::read_games(&[folder.to_owned()], |game| Ok(game.variant == *variant))?;
    let present = games.into_iter().filter(|&is_of_variant| is_of_variant).count();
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

/// Plays a random number of plies from the built-in book, then a few random moves.
pub fn opening(variant: &Variant, rng: &mut Rng) -> Result<Game, IllegalMove> {
    let mut game = Game::with_regulations(variant.start(), Regulations::computer());
    let book = Book::built_in();
    for _ in 0..rng.usize(..=MAX_BOOK_PLIES) {
        if let Some(position) = game.position().as_standard()
            && let Some(mv) = book.choose(position, rng.u64(..))
        {
            game.play(mv)?;
        }
    }
    for _ in 0..rng.usize(RANDOM_PLIES) {
        if let Some(mv) = random_safe_move(&game, rng) {
            game.play(mv)?;
        }
    }
    Ok(game)
}

/// A random move to a square that the opponent does not attack.
fn random_safe_move(game: &Game, rng: &mut Rng) -> Option<Move> {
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
    let adjudication_score =
        if rng.u32(..UNADJUDICATED_ONE_IN) == 0 { i32::MAX } else { ADJUDICATION_SCORE };
    engine.new_game();
    play_out(game, adjudication_score, |game| {
        let random =
            (rng.u32(..RANDOM_MOVE_ONE_IN) == 0).then(|| random_safe_move(game, rng)).flatten();
        random.map_or_else(|| think(engine, game, Nodes::AtLeast(nodes)), |mv| Some((mv, None)))
    })
}

/// Plays the moves from `choose` until the game ends or one side leads by `adjudication_score`.
pub fn play_out(
    mut game: Game,
    adjudication_score: i32,
    mut choose: impl FnMut(&Game) -> Option<(Move, Option<i32>)>,
) -> Result<ScoredGame, IllegalMove> {
    let mut plies: Vec<_> = game.moves().iter().map(|&mv| (mv, None)).collect();
    let winner = loop {
        let mover = game.position().side_to_move();
        if let Some(outcome) = game.outcome() {
            break outcome.winner;
        }
        if let [.., (_, Some(own)), (_, Some(reply))] = plies[..]
            && own >= adjudication_score
            && reply <= -adjudication_score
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
