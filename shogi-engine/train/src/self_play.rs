//! Games of the engine against itself, from varied openings.

use fastrand::Rng;
use shogi_core::{Color, IllegalMove, Move, Regulations, Rules};
use shogi_engine::book::Book;
use shogi_engine::{Engine, Evaluator, Limits, Options, Score};
use shogi_variants::{AnyPosition, Variant};

use crate::Series;
use crate::games::ScoredGame;

type Game = shogi_core::Game<AnyPosition>;

const MOST_BOOK_PLIES: usize = 30;
const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 2..=7;
/// One move in this many is random, so that the weights also learn what is bad.
const EXPLORATION: u32 = 40;
/// A game is called once both sides' searches agree on this many centipawns.
const DECISIVE: i32 = 3_000;
const FORCED_WIN: i32 = 10_000;

pub fn engine(evaluator: Evaluator) -> Engine {
    let mut options = Options::default();
    options.hash_megabytes = 2;
    let mut engine = Engine::with_options(options);
    engine.set_evaluator(evaluator);
    engine
}

/// Some plies of the built-in book, then a few at random.
pub fn opening(variant: &Variant, rng: &mut Rng) -> Result<Game, IllegalMove> {
    let mut game = Game::with_regulations(variant.start(), Regulations::computer());
    let book = Book::builtin();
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

pub fn scored_game(
    engine: &mut Engine,
    series: &Series,
    seed: u64,
) -> Result<ScoredGame, IllegalMove> {
    let mut rng = Rng::with_seed(seed);
    let game = opening(&series.variant, &mut rng)?;
    engine.new_game();
    play_out(game, |game| {
        let random = (rng.u32(..EXPLORATION) == 0).then(|| calm_move(game, &mut rng)).flatten();
        random.map_or_else(|| think(engine, game, series.nodes), |mv| Some((mv, None)))
    })
}

/// The engine's move and score, or `None` if it wins by declaring.
pub fn think(engine: &mut Engine, game: &Game, nodes: u64) -> Option<(Move, Option<i32>)> {
    let analysis = engine.search(game, Limits::nodes(nodes));
    let centipawns = analysis.score().map(|score| match score {
        Score::Centipawns(centipawns) => centipawns.clamp(-FORCED_WIN, FORCED_WIN),
        Score::WinIn(_) => FORCED_WIN,
        Score::LossIn(_) => -FORCED_WIN,
    });
    Some((analysis.best_move.filter(|_| !analysis.declaration_wins)?, centipawns))
}

/// Plays the moves that `choose` gives until the game is over or decided.
pub fn play_out(
    mut game: Game,
    mut choose: impl FnMut(&Game) -> Option<(Move, Option<i32>)>,
) -> Result<ScoredGame, IllegalMove> {
    let mut plies: Vec<_> = game.moves().iter().map(|&mv| (mv, None)).collect();
    let winner = loop {
        let mover = game.position().side_to_move();
        if let Some(outcome) = game.outcome() {
            break outcome.winner;
        }
        if let [.., (_, Some(own)), (_, Some(reply))] = plies[..]
            && own >= DECISIVE
            && reply <= -DECISIVE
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
