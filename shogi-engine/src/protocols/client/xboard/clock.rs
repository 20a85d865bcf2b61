//! The limits of a search as XBoard's commands.

use std::time::Duration;

use crate::Limits;
use crate::protocols::client::Turn;

/// The commands that set the time control. The protocol has whole seconds and no byoyomi, so `time`
/// tells the rest before each move. A search without a time gets `fallback`.
pub(super) fn time_control(limits: &Limits, fallback: Duration) -> Vec<String> {
    let seconds = |time: Duration| time.as_millis().div_ceil(1000).max(1);
    let mut commands = match (limits.nodes, limits.clock) {
        (Some(nodes), _) => vec![format!("nps {nodes}"), "st 1".to_owned()],
        (None, Some(clock)) if clock.main.is_zero() && clock.increment.is_zero() => {
            vec![format!("st {}", seconds(clock.byoyomi))]
        }
        (None, Some(clock)) => {
            let (base, gain) = (seconds(clock.main), clock.increment.saturating_add(clock.byoyomi));
            let moves = limits.moves_to_go.unwrap_or(0);
            vec![format!("level {moves} {}:{:02} {}", base / 60, base % 60, gain.as_secs_f64())]
        }
        (None, None) => vec![format!("st {}", seconds(limits.time.unwrap_or(fallback)))],
    };
    commands.extend(limits.depth.map(|plies| format!("sd {plies}")));
    commands
}

/// The part of `limits` that only a new game can change: all but what runs down during a game.
pub(super) fn fixed_part(limits: &Limits) -> Limits {
    let mut fixed = Limits { moves_to_go: None, only: Vec::new(), ..limits.clone() };
    if let Some(clock) = &mut fixed.clock {
        clock.main = Duration::ZERO;
    }
    fixed
}

/// The `time` and `otim` commands.
pub(super) fn time_left(turn: &Turn<'_>, fallback: Duration) -> [String; 2] {
    let [own, opponent] = match turn.clocks() {
        Some(clocks) => clocks.map(|it| it.main.max(it.increment).saturating_add(it.byoyomi)),
        None => [turn.limits.time.unwrap_or(fallback); 2],
    };
    [format!("time {}", own.as_millis() / 10), format!("otim {}", opponent.as_millis() / 10)]
}
