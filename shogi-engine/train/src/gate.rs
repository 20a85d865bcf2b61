//! A match between two sets of weights at a fixed number of nodes.

use fastrand::Rng;
use shogi_core::{Color, IllegalMove, Rules};
use shogi_engine::{Engine, Evaluator};

use crate::{Series, self_play};

/// Returns a line with the first player's score.
pub fn play(players: [Evaluator; 2], series: &Series) -> Result<String, IllegalMove> {
    let mut engines = players.map(self_play::engine);
    let (mut points, mut games) = (0.0, 0.0);
    for seed in series.seeds() {
        // The complement keeps these openings apart from those that the weights were fitted to.
        let opening = self_play::opening(&series.variant, &mut Rng::with_seed(!seed))?;
        for first_plays in Color::ALL {
            engines.iter_mut().for_each(Engine::new_game);
            let game = self_play::play_out(opening.clone(), |game| {
                let player = usize::from(game.position().side_to_move() != first_plays);
                self_play::think(&mut engines[player], game, series.nodes)
            })?;
            points += if first_plays == Color::Black { game.result } else { 1.0 - game.result };
            games += 1.0;
        }
    }
    let elo = 400.0 * f32::log10(points / (games - points));
    Ok(format!("{points} of {games}, {elo:+.0} Elo"))
}
