//! Waits for an engine's lines, while watching its deadline and the caller's `Control`.

use std::time::Duration;

use super::Settings;
use crate::protocols::{Heard, Link, MAX_LINE_BYTES};
use crate::{Control, Fault, Request};

/// How often the `Control` is read while the engine is silent.
const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// The most lines before an answer, unless the search is infinite or pondering.
const MAX_LINES: usize = 1_000_000;

/// What a driver must react to.
pub(super) enum Event {
    Line(String),
    /// The caller has ended the pondering. This comes at most once.
    PonderHit,
    /// The caller has stopped the search, or its fixed time is up. This comes at most once.
    Stop,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Pondering,
    Searching,
    Stopped,
}

/// When an answer is overdue.
#[derive(Clone, Copy)]
enum Timeout {
    After(Duration),
    /// After this long without a sign of progress.
    Silence(Duration),
    Never,
}

/// The wait for one answer.
pub(crate) struct Monitor {
    control: Option<Control>,
    state: State,
    /// When the wait began, or the pondering ended, or the search was stopped or last progressed.
    since: Duration,
    timeout: Timeout,
    /// The time after which the search is stopped from here.
    stop_after: Option<Duration>,
    grace: Duration,
    lines: usize,
}

impl Monitor {
    /// A wait of at most `timeout` from `now`, which nothing interrupts.
    pub fn within(timeout: Duration, now: Duration) -> Monitor {
        Monitor {
            control: None,
            state: State::Searching,
            since: now,
            timeout: Timeout::After(timeout),
            stop_after: None,
            grace: Duration::ZERO,
            lines: 0,
        }
    }

    /// The wait for the answer to `request`, which is sent at `now`.
    pub(super) fn for_request(
        request: &Request<'_>,
        settings: &Settings,
        now: Duration,
    ) -> Monitor {
        let Request { limits, control, .. } = request;
        let timeout = match limits.clock {
            Some(clock) => {
                let parts = [clock.main, clock.byoyomi, clock.increment];
                Timeout::After(parts.into_iter().fold(settings.grace, Duration::saturating_add))
            }
            None if limits.time.is_some() || limits.is_infinite() => Timeout::Never,
            None => Timeout::Silence(settings.patience),
        };
        Monitor {
            control: Some(control.clone()),
            state: if control.is_pondering() { State::Pondering } else { State::Searching },
            timeout,
            stop_after: limits.time,
            grace: settings.grace,
            ..Monitor::within(Duration::ZERO, now)
        }
    }

    /// Whether the search starts on the opponent's time.
    pub(super) fn is_pondering(&self) -> bool {
        self.state == State::Pondering
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.state == State::Stopped
    }

    /// Whether the search will be stopped from here when its fixed time is up.
    pub(super) fn keeps_time(&self) -> bool {
        self.stop_after.is_some()
    }

    /// Whether only the caller can end the search.
    pub(super) fn is_endless(&self) -> bool {
        self.is_pondering() || (matches!(self.timeout, Timeout::Never) && !self.keeps_time())
    }

    pub(super) fn note_progress(&mut self, now: Duration) {
        if matches!(self.timeout, Timeout::Silence(_)) {
            self.since = now;
        }
    }

    /// The next line, for a wait that nothing interrupts.
    pub(super) fn line(&mut self, link: &mut dyn Link) -> Result<String, Fault> {
        loop {
            if let Event::Line(line) = self.event(link)? {
                return Ok(line);
            }
        }
    }

    pub(super) fn event(&mut self, link: &mut dyn Link) -> Result<Event, Fault> {
        loop {
            let now = link.now();
            if let Some(event) = self.interruption(now) {
                return Ok(event);
            }
            let left = match self.timeout {
                Timeout::After(time) | Timeout::Silence(time) if !self.is_pondering() => {
                    time.checked_sub(now.saturating_sub(self.since)).ok_or(Fault::Timeout)?
                }
                _ => Duration::MAX,
            };
            let is_polling = self.control.is_some() && !self.is_stopped();
            let wait = if is_polling { left.min(POLL_INTERVAL) } else { left };
            match link.receive(wait) {
                Heard::Line(line) => {
                    self.lines += usize::from(!self.is_endless());
                    let is_flood = line.len() > MAX_LINE_BYTES || self.lines > MAX_LINES;
                    return if is_flood { Err(Fault::Flood) } else { Ok(Event::Line(line)) };
                }
                Heard::Nothing if wait == left => return Err(Fault::Timeout),
                Heard::Nothing => {}
                Heard::Closed => return Err(Fault::Crash),
            }
        }
    }

    fn interruption(&mut self, now: Duration) -> Option<Event> {
        let control = self.control.as_ref()?;
        let is_time_up = self.stop_after.is_some_and(|time| now.saturating_sub(self.since) >= time);
        let (state, event) = match self.state {
            State::Pondering if !control.is_pondering() => (State::Searching, Event::PonderHit),
            State::Pondering if control.is_stopped() => (State::Stopped, Event::Stop),
            State::Searching if control.is_stopped() || is_time_up => (State::Stopped, Event::Stop),
            _ => return None,
        };
        (self.state, self.since) = (state, now);
        if state == State::Stopped {
            self.timeout = Timeout::After(self.grace);
        }
        Some(event)
    }
}
