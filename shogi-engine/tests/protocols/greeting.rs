//! An engine that has too much to say of itself.

use std::time::Duration;
use std::vec;

use shogi_engine::Limits;
use shogi_engine::matches::{Heard, Link, Player, Protocol};
use shogi_variants::Variant;

use crate::mock::entrant;

/// Says its lines, whatever it is sent.
struct Talker(vec::IntoIter<String>);

impl Link for Talker {
    fn send(&mut self, _: &str) {}

    fn receive(&mut self, _: Duration) -> Heard {
        self.0.next().map_or(Heard::Closed, Heard::Line)
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

#[test]
fn only_the_start_of_a_flood_of_options_is_kept() {
    for (protocol, first, option, last) in [
        (Protocol::Usi, "id name Talker", "option name # type button", "usiok;readyok"),
        (Protocol::Xboard, "feature variants=shogi", "feature option=#", "feature done=1"),
    ] {
        let mut lines = vec![first.to_owned()];
        lines.extend((0..20_000).map(|number| option.replace('#', &format!("O{number}"))));
        lines.extend(last.split(';').map(str::to_owned));
        let mut entrant = entrant(protocol, Limits::depth(1));
        entrant.options = ["O0", "O19999"].map(|name| (name.to_owned(), String::new())).into();
        let player = Player::start(Talker(lines.into_iter()), &entrant, &Variant::shogi()).unwrap();
        assert_eq!(player.undeclared_options(), ["O19999"]);
    }
}
