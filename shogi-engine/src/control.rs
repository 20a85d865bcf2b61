//! Stopping a search from another thread, pondering, and the search's clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// A handle on one search. Clone it, and stop the search from another thread.
///
/// Once stopped it stays stopped, so make a new one for each search.
#[derive(Clone, Debug, Default)]
pub struct Control {
    signals: Arc<Signals>,
    clock: Option<fn() -> Duration>,
}

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Control {
    /// A handle for an ordinary search.
    pub fn new() -> Control {
        Control::default()
    }

    /// A handle for a search on the opponent's time. Its time limits do not apply until
    /// [`ponder_hit`](Control::ponder_hit).
    pub fn pondering() -> Control {
        let control = Control::new();
        control.signals.pondering.store(true, Ordering::Relaxed);
        control
    }

    /// Takes the time from `clock`, which counts up from any fixed moment.
    ///
    /// WebAssembly has no clock of its own. Without this, a search there counts each node as one
    /// microsecond.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Duration) -> Control {
        Control { clock: Some(clock), ..self }
    }

    /// Makes the search return its best result so far, within about a millisecond.
    pub fn stop(&self) {
        self.signals.stopped.store(true, Ordering::Relaxed);
    }

    /// Says that the opponent played the expected move, so that the time limits apply. Under a
    /// clock, the time spent pondering counts as thinking, so the search may end at once.
    pub fn ponder_hit(&self) {
        self.signals.pondering.store(false, Ordering::Relaxed);
    }

    /// Whether [`stop`](Control::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.signals.stopped.load(Ordering::Relaxed)
    }

    /// Whether the search is still on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.signals.pondering.load(Ordering::Relaxed)
    }

    pub(crate) fn stopwatch(&self) -> Stopwatch {
        let clock = self.clock.or(SYSTEM_CLOCK);
        Stopwatch { clock, started: clock.map_or(Duration::ZERO, |now| now()) }
    }
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
const SYSTEM_CLOCK: Option<fn() -> Duration> = None;

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
const SYSTEM_CLOCK: Option<fn() -> Duration> = Some(|| {
    use std::sync::LazyLock;
    use std::time::Instant;

    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed()
});

/// The time since a search began.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch {
    clock: Option<fn() -> Duration>,
    started: Duration,
}

impl Stopwatch {
    /// `nodes` stands in for the time where there is no clock.
    pub fn elapsed(&self, nodes: u64) -> Duration {
        self.clock.map_or(Duration::from_micros(nodes), |now| now().saturating_sub(self.started))
    }
}
