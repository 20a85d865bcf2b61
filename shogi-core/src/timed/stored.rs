//! A timed game's serde form. Reading replays it, so the clock always agrees with the times.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{TimedGame, milliseconds};
use crate::{Clock, Color, Game, Outcome, Reason, Rules, TimeControl};

/// Every time is in milliseconds.
#[derive(Serialize, Deserialize)]
#[serde(rename = "TimedGame", deny_unknown_fields)]
struct Stored<'a, P: Rules> {
    game: Cow<'a, Game<P>>,
    black: Control,
    white: Control,
    times: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Control {
    main: u64,
    byoyomi: u64,
    periods: u8,
    increment: u64,
}

impl Control {
    fn of(control: TimeControl) -> Control {
        let [main, byoyomi, increment] =
            [control.main, control.byoyomi, control.increment].map(milliseconds);
        Control { main, byoyomi, periods: control.periods, increment }
    }

    fn open(self) -> TimeControl {
        let [main, byoyomi, increment] =
            [self.main, self.byoyomi, self.increment].map(Duration::from_millis);
        TimeControl { main, byoyomi, periods: self.periods, increment }
    }
}

impl<P: Rules + Serialize> Serialize for TimedGame<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [black, white] = Color::ALL.map(|color| Control::of(self.initial_clock().left(color)));
        let times = self.times.iter().copied().map(milliseconds).collect();
        Stored { game: Cow::Borrowed(&self.game), black, white, times }.serialize(serializer)
    }
}

impl<'de, P: Rules + Deserialize<'de>> Deserialize<'de> for TimedGame<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<TimedGame<P>, D::Error> {
        let Stored::<P> { game, black, white, times } = Stored::deserialize(deserializer)?;
        let clock = Clock::with_odds(black.open(), white.open());
        let mut timed =
            TimedGame::with_regulations(game.start().clone(), game.regulations(), clock);
        let mut times = times.into_iter().map(Duration::from_millis);
        let mut next_time = || times.next().ok_or_else(|| Error::custom("there are too few times"));
        for (ply, &mv) in (1_usize..).zip(game.moves()) {
            let too_late = |_| Error::custom(format_args!("move {ply}, {mv}, took too long"));
            timed.play(mv, next_time()?).map_err(too_late)?;
        }
        if timed.game.outcome() != game.outcome() {
            let (mover, elapsed) = (game.position().side_to_move(), next_time()?);
            let lost_on_time = Some(Outcome::win(!mover, Reason::Time));
            let is_on_time = game.outcome().is_some_and(|it| it.reason == Reason::Time);
            if timed.check_time(elapsed).is_none() && !is_on_time {
                timed.game = game.into_owned();
                timed.charge(mover, elapsed);
            } else if timed.game.outcome().is_none() || game.outcome() != lost_on_time {
                return Err(Error::custom("the ending does not agree with the clock"));
            }
        }
        if times.next().is_some() {
            Err(Error::custom("there are too many times"))
        } else {
            Ok(timed)
        }
    }
}
