//! Everything that an engine is told for one search.

use std::time::Duration;

use shogi_core::{Game, MoveList, TimeControl};
use shogi_variants::AnyPosition;

use crate::control::Stopwatch;
use crate::limits::time_on_nearly_empty_clock;
use crate::{Control, Limits};

/// Without `moves_to_go`, the main time is shared out as if this many moves were left.
const MOVES_AHEAD: u32 = 30;
/// A tenth of the time on the clock is kept in reserve for delays, up to this much.
const MAX_RESERVE: Duration = Duration::from_millis(200);

/// What to search, and when to stop. Make a new one for each search, and change its fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The game whose present position is searched. When pondering, it includes the move that the
    /// opponent is expected to play.
    pub game: &'a Game<AnyPosition>,
    /// The limits, with the clock of the side to move.
    pub limits: Limits,
    /// What the opponent has left on the clock, if that is known.
    pub opponent_clock: Option<TimeControl>,
    /// How many of the best moves should get a line. The default is 1.
    pub multi_pv: usize,
    /// What the result is for. The default is to play.
    pub purpose: Purpose,
    /// Stops the search or ends its pondering, from any thread.
    pub control: Control,
    stopwatch: Stopwatch,
}

/// What a search is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Purpose {
    /// Choosing a move, at the engine's chosen level and with its book.
    #[default]
    Play,
    /// Analysing a position, at full strength and without a book.
    Analyse,
}

impl<'a> Request<'a> {
    /// A request for one move in `game`. Its time starts to run now.
    pub fn new(game: &'a Game<AnyPosition>, limits: Limits) -> Request<'a> {
        let control = Control::new();
        Request {
            game,
            limits,
            opponent_clock: None,
            multi_pv: 1,
            purpose: Purpose::default(),
            stopwatch: control.stopwatch(),
            control,
        }
    }

    /// The same request under `control`, timed from now by the clock of `control`.
    #[must_use]
    pub fn with_control(self, control: Control) -> Request<'a> {
        Request { stopwatch: control.stopwatch(), control, ..self }
    }

    /// The moves to choose from: the legal ones that [`Limits::only`] allows.
    pub fn moves(&self) -> MoveList {
        let mut moves = self.game.legal_moves();
        moves.retain(|mv| self.limits.only.is_empty() || self.limits.only.contains(mv));
        moves
    }

    /// The time since the request was made.
    pub fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed(0)
    }

    /// Whether a search that has visited `nodes` positions should return its best move now.
    ///
    /// It should once it is stopped, or has reached the limit on nodes or time, or has used a fair
    /// share of its clock. Only a stop ends pondering, but the time spent on it counts afterwards.
    /// The engine itself must check [`Limits::depth`]. This reads a clock, so call it only once in
    /// a few hundred nodes.
    pub fn should_stop(&self, nodes: u64) -> bool {
        let times = [self.limits.time, self.share_of_clock()];
        let is_over_limit = self.limits.nodes.is_some_and(|limit| nodes >= limit)
            || times.into_iter().flatten().any(|time| self.stopwatch.elapsed(nodes) >= time);
        self.control.is_stopped() || (is_over_limit && !self.control.is_pondering())
    }

    /// Counts the time of an earlier search that `pondered` on this position, by limiting this one
    /// to the rest of its share. A short ponder changes nothing, and the byoyomi stays whole.
    pub(crate) fn count_pondering(&mut self, pondered: Duration) {
        let Some((share, clock)) = self.share_of_clock().zip(self.limits.clock) else { return };
        let of_main_time = share.saturating_sub(clock.byoyomi);
        if pondered > of_main_time / 2 && !of_main_time.is_zero() {
            // The search needs some time to find its earlier work in its table.
            let left = share - pondered.min(of_main_time - of_main_time / 10);
            self.limits.time = Some(self.limits.time.map_or(left, |time| time.min(left)));
        }
    }

    /// The increment is not counted as available, since some servers add it only after the move.
    fn share_of_clock(&self) -> Option<Duration> {
        let left @ TimeControl { main, byoyomi, increment, .. } = self.limits.clock?;
        let moves = self.limits.moves_to_go.map_or(MOVES_AHEAD, |it| it.clamp(1, MOVES_AHEAD));
        let share = (main / moves).saturating_add(increment).saturating_add(byoyomi);
        let available = main.saturating_add(byoyomi);
        let safe = available - (available / 10).min(MAX_RESERVE);
        time_on_nearly_empty_clock(left).or(Some(share.min(safe)))
    }
}

#[cfg(test)]
mod tests {
    use super::{AnyPosition, Duration, Game, Limits, Request, TimeControl};

    #[test]
    fn a_long_ponder_leaves_a_tenth_of_the_share_and_all_of_the_byoyomi() {
        let game = Game::from(AnyPosition::default());
        let left = |main, byoyomi, pondered| {
            let [main, byoyomi, pondered] = [main, byoyomi, pondered].map(Duration::from_millis);
            let clock = TimeControl::new(main).with_byoyomi(byoyomi);
            let mut request = Request::new(&game, Limits::clock(clock));
            request.count_pondering(pondered);
            request.limits.time.map(|time| time.as_millis())
        };
        assert_eq!([500, 1500, 6000].map(|it| left(60_000, 0, it)), [None, Some(500), Some(200)]);
        assert_eq!([left(60_000, 5000, 6000), left(0, 5000, 6000)], [Some(5200), None]);
    }
}
