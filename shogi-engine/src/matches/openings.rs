//! Random openings, for a match that has no file of openings.

use std::collections::HashSet;
use std::iter;

use shogi_core::{Game, Move, Rules};

use crate::random;

/// How often to try for a new position before accepting a repeated one.
const ATTEMPTS: usize = 32;

/// An endless series of games, each of which is `start` followed by `plies` random moves.
///
/// The same `seed` gives the same series. Where possible, a move does not capture, give check or
/// go to an attacked square. The games reach different positions as long as new ones are easy to
/// find. A game is shorter than asked only if every move would end it.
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
        moves.sort_by_cached_key(|&mv| {
            (!is_quiet_and_safe(game.position(), mv), random::next(state))
        });
        let was_played = moves
            .into_iter()
            .any(|mv| game.play(mv).is_ok() && (game.outcome().is_none() || game.undo().is_none()));
        if !was_played {
            break;
        }
    }
    game
}

fn is_quiet_and_safe(position: &impl Rules, mv: Move) -> bool {
    let mut after = position.clone();
    !position.is_capture(mv)
        && mv.via().is_none()
        && after.play(mv).is_ok()
        && !after.is_check()
        && after.attackers(mv.destination(), after.side_to_move()).is_empty()
}
