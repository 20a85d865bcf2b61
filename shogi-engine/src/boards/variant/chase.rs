//! Keeping out of xiangqi's perpetual chase, which costs too much for the search to look for.

use shogi_core::{Game, Move, MoveList, Outcome, Reason, Rules};
use shogi_variants::Variant;

/// Removes from `moves` those that lose `game` by a chase, at once or after the reply. If all of
/// them do, none is removed.
pub fn avoid_losing_chases<P: Rules>(game: &Game<P>, moves: &mut MoveList) {
    if !Variant::of(game.position()).definition().perpetual_chase_loses {
        return;
    }
    let loss = Some(Outcome::win(!game.position().side_to_move(), Reason::PerpetualChase));
    let mut trial = game.clone();
    let mut is_safe = |mv: Move| {
        let loses = after(&mut trial, mv, |trial| {
            // Only a position that has occurred before can be part of a repetition.
            let mut replies = game
                .positions()
                .contains(trial.position())
                .then(|| trial.legal_moves())
                .into_iter()
                .flatten();
            trial.outcome() == loss
                || replies.any(|reply| after(trial, reply, |it| it.outcome() == loss))
        });
        !loses
    };
    let safe: MoveList = moves.iter().copied().filter(|&mv| is_safe(mv)).collect();
    if !safe.is_empty() {
        *moves = safe;
    }
}

/// Whether `holds` once `mv` is played.
fn after<P: Rules>(game: &mut Game<P>, mv: Move, holds: impl FnOnce(&mut Game<P>) -> bool) -> bool {
    game.play(mv).is_ok() && {
        let answer = holds(game);
        game.undo();
        answer
    }
}
