//! Openings for a match that has no list of them.

use std::collections::HashSet;
use std::iter;

use shogi_core::{Game, Move, Rules};

use crate::random;

/// How often to try for an opening that is new, before settling for one that is not.
const ATTEMPTS: usize = 32;

/// Games that go on from `start` for `plies` random moves, without end, the same for each `seed`.
///
/// The moves are quiet and put no piece under attack where that is possible, and the games reach
/// different positions as long as new ones are easy to find. A game is shorter only if every move
/// would end it.
pub fn random_openings<P: Rules>(
    start: &Game<P>,
    plies: u32,
    seed: u64,
) -> impl Iterator<Item = Game<P>> {
    let mut state = seed;
    let mut seen = HashSet::new();
    iter::repeat_with(move || {
        let mut opening = random_opening(start, plies, &mut state);
        for _ in 1..ATTEMPTS {
            if !seen.contains(&opening.position().key()) {
                break;
            }
            opening = random_opening(start, plies, &mut state);
        }
        seen.insert(opening.position().key());
        opening
    })
}

fn random_opening<P: Rules>(start: &Game<P>, plies: u32, state: &mut u64) -> Game<P> {
    let mut game = start.clone();
    for _ in 0..plies {
        let mut moves = game.legal_moves().to_vec();
        // Sorted first, so that the order of move generation does not matter.
        moves.sort_unstable();
        moves.sort_by_cached_key(|&mv| (!is_calm(game.position(), mv), random::next(state)));
        let goes_on = moves
            .into_iter()
            .any(|mv| game.play(mv).is_ok() && (game.outcome().is_none() || game.undo().is_none()));
        if !goes_on {
            break;
        }
    }
    game
}

fn is_calm(position: &impl Rules, mv: Move) -> bool {
    let mut after = position.clone();
    !position.is_capture(mv)
        && mv.via().is_none()
        && after.play(mv).is_ok()
        && !after.is_check()
        && after.attackers(mv.destination(), after.side_to_move()).is_empty()
}
