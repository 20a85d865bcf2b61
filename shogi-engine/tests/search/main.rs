//! The search, held through the public API.

mod levels;
mod limits;
mod mates;
mod network;
mod nn_bin;
mod rules;
mod variants;

use shogi_core::{Game, Move, Position, Regulations, Rules};
use shogi_engine::{Analysis, Engine, Limits, Options};

/// A game under the default regulations, from an SFEN and the moves after it.
fn game(sfen: &str, moves: &str) -> Game {
    game_under(Regulations::default(), sfen, moves)
}

fn game_under(regulations: Regulations, sfen: &str, moves: &str) -> Game {
    let mut game = Game::with_regulations(sfen.parse::<Position>().unwrap(), regulations);
    moves.split_whitespace().for_each(|usi| game.play(mv(usi)).unwrap());
    game
}

fn mv(usi: &str) -> Move {
    usi.parse().unwrap()
}

fn engine(change: impl FnOnce(&mut Options)) -> Engine {
    let mut options = Options::default();
    options.hash_megabytes = 1;
    change(&mut options);
    Engine::with_options(options)
}

fn analyse(game: &Game, depth: u32) -> Analysis {
    engine(|_| {}).search(game, Limits::depth(depth))
}

/// The position at the end of a line, which has to be legal.
fn after<P: Rules>(position: &P, moves: &[Move]) -> P {
    let mut position = position.clone();
    for &mv in moves {
        position.play(mv).unwrap_or_else(|why| panic!("{mv} in {position}: {why}"));
    }
    position
}
