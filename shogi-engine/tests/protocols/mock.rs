//! A scripted engine on a clock of its own, so that no test waits.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use shogi_core::Game;
use shogi_engine::matches::{Entrant, Heard, Link, Played, Player, Protocol, StartError, play};
use shogi_notation::sfen::PositionLine;
use shogi_variants::{AnyPosition, Variant};

const USI_GREETING: &str = "Mock 1.0 by nobody;id name Mock engine;\
    option name Threads type spin default 1 min 1 max 2;\
    option name UCI_Variant type combo default shogi var chess var modern var shogi var mini var minishogi;\
    usiok";
const XBOARD_GREETING: &str = "feature myname=\"Mock engine\" usermove=1 ping=1 san=1;\
    feature variants=\"5x5+5_shogi,minishogi,shogi,chu,normal\" option=\"Resign -check 0\" done=1";

/// Every line that the engine was sent.
pub type Log = Rc<RefCell<Vec<String>>>;

/// Each `go` takes the next reply. A reply is lines joined by `;`, among which `wait MS` lets time
/// pass and `crash` ends the engine.
struct Mock {
    replies: VecDeque<String>,
    due: VecDeque<String>,
    now: Duration,
    log: Log,
}

impl Link for Mock {
    fn send(&mut self, line: &str) {
        self.log.borrow_mut().push(line.to_owned());
        let reply = match line.split(' ').next().unwrap() {
            "usi" => USI_GREETING.to_owned(),
            "protover" => XBOARD_GREETING.to_owned(),
            "isready" => "readyok".to_owned(),
            "ping" => "pong 1".to_owned(),
            "go" => self.replies.pop_front().expect("the script has a reply"),
            _ => return,
        };
        self.due.extend(reply.split(';').map(str::to_owned));
    }

    fn receive(&mut self, timeout: Duration) -> Heard {
        let line = self.due.pop_front().unwrap_or_else(|| format!("wait {}", u32::MAX));
        match line.strip_prefix("wait ").map(|it| Duration::from_millis(it.parse().unwrap())) {
            Some(wait) if wait > timeout => Heard::Nothing,
            Some(wait) => {
                self.now += wait;
                self.receive(timeout - wait)
            }
            None if line == "crash" => Heard::Closed,
            None => Heard::Line(line),
        }
    }

    fn now(&self) -> Duration {
        self.now
    }
}

pub fn start(
    entrant: &Entrant,
    variant: &Variant,
    replies: &[&str],
) -> Result<(Player, Log), StartError> {
    let log = Log::default();
    let replies = replies.iter().map(|&reply| reply.to_owned()).collect();
    let mock = Mock { replies, due: VecDeque::new(), now: Duration::ZERO, log: Rc::clone(&log) };
    Ok((Player::start(mock, entrant, variant)?, log))
}

pub fn entrant(protocol: Protocol, limits: shogi_engine::Limits) -> Entrant {
    let mut entrant = Entrant::new(limits);
    (entrant.protocol, entrant.grace) = (protocol, Duration::from_millis(50));
    entrant
}

pub fn opening(variant: &Variant, line: &str) -> Game<AnyPosition> {
    line.parse::<PositionLine>().unwrap().to_game(&variant.start()).unwrap()
}

/// Plays the scripts of Black and White against each other, on the same terms.
pub fn game(
    entrant: &Entrant,
    opening: &Game<AnyPosition>,
    scripts: [&[&str]; 2],
) -> (Played, [Vec<String>; 2]) {
    let [(mut black, black_log), (mut white, white_log)] =
        scripts.map(|script| start(entrant, opening.position().variant(), script).unwrap());
    let played = play(opening, [&mut black, &mut white], None);
    (played, [black_log.take(), white_log.take()])
}
