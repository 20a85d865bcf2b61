//! Lines from a CSA server.

#![no_main]

use std::str::Lines;
use std::time::Duration;

use shogi_engine::client::{Heard, Link};
use shogi_engine::csa::{Client, Login, Settings};
use shogi_engine::{Analysis, Line, Request, Score, Search, SearchError};
use shogi_notation::Format;

/// Gives a line only when the client waits for one, so that the engine's speed does not matter.
struct Server<'a>(Lines<'a>);

impl Link for Server<'_> {
    fn send(&mut self, line: &str) {
        assert!(!line.contains(char::is_control), "{line:?}");
    }

    fn receive(&mut self, timeout: Duration) -> Heard {
        if timeout.is_zero() {
            return Heard::Nothing;
        }
        self.0.next().map_or(Heard::Closed, |line| Heard::Line(line.to_owned()))
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

/// Plays the first legal move, and expects the first legal reply.
struct First;

impl Search for First {
    fn think(
        &mut self,
        request: &Request<'_>,
        _: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        let mut game = request.game.clone();
        assert!(game.outcome().is_none());
        let next = || game.legal_moves().first().copied().filter(|&mv| game.play(mv).is_ok());
        Ok(Analysis::new([Line::new(Score::Centipawns(1), std::iter::from_fn(next).take(2))]))
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut settings = Settings::default();
    (settings.ponder, settings.send_scores) = (true, true);
    let login = Login::new("ann", "secret").expect("the login is valid");
    let Ok(mut client) = Client::log_in(Server(text.lines()), &login, settings) else { return };
    while let Ok(summary) = client.wait_for_game() {
        if let Ok(report) = client.play(&summary, &mut First) {
            assert!(report.record.ending().is_some());
            shogi_fuzz::check_record(&report.record, Format::Csa);
        }
    }
});
