//! A scripted CSA server on a clock of its own, and a scripted engine.

use std::collections::VecDeque;
use std::thread;
use std::time::Duration;

use shogi_core::Move;
use shogi_engine::client::{Heard, Link};
use shogi_engine::csa::{Client, Error, GameReport, Login, Settings};
use shogi_engine::{Analysis, Fault, Line, Request, Score, Search, SearchError};

pub const FISCHER: &str = "BEGIN Time;Time_Unit:1sec;Total_Time:300;Increment:10;END Time";

/// A summary with more `keys` and this `position`. Lines are joined by `;`.
pub fn summary(keys: &str, position: &str) -> String {
    format!(
        "BEGIN Game_Summary;Protocol_Version:1.2;Declaration:Jishogi 1.1;Game_ID:g1;Name+:ann;\
         Name-:ben;Your_Turn:+;{keys};BEGIN Position;{position};END Position;END Game_Summary"
    )
}

/// A script is steps joined by `;`. The server sends each as a line, except for these:
///
/// - `<LINE`: the client must send this line next;
/// - `wait N`: N seconds pass while the client waits;
/// - `jump N`: N seconds pass at once.
///
/// After the last step, the connection is closed. The client must send nothing else.
#[derive(Debug)]
pub struct Server {
    steps: VecDeque<String>,
    unread: VecDeque<String>,
    now: Duration,
}

impl Link for Server {
    fn send(&mut self, line: &str) {
        self.unread.push_back(line.to_owned());
    }

    fn receive(&mut self, timeout: Duration) -> Heard {
        let Some(step) = self.steps.pop_front() else { return Heard::Closed };
        let seconds = |word| Some(Duration::from_secs(step.strip_prefix(word)?.parse().unwrap()));
        if let Some(expected) = step.strip_prefix('<') {
            let Some(line) = self.unread.pop_front() else {
                assert!(timeout.is_zero(), "the client waits, and has not sent `{expected}`");
                self.steps.push_front(step);
                return Heard::Nothing;
            };
            assert_eq!(line, expected);
            return self.receive(timeout);
        }
        assert_eq!(self.unread.front(), None, "the client sent a line before `{step}`");
        let Some(time) = seconds("wait ").or(seconds("jump ")) else { return Heard::Line(step) };
        let passed = if step.starts_with("wait") { time.min(timeout) } else { time };
        self.now += passed;
        if passed < time {
            self.steps.push_front(format!("wait {}", (time - passed).as_secs()));
        }
        Heard::Nothing
    }

    fn now(&self) -> Duration {
        self.now
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let expected = self.steps.iter().filter_map(|step| step.strip_prefix('<'));
        assert!(thread::panicking() || expected.eq(&self.unread), "{self:?}");
    }
}

pub fn log_in(script: &str, settings: Settings) -> Result<Client<Server>, Error> {
    let steps = format!("<LOGIN ann club-300-10F,secret;{script}");
    let steps = steps.split(';').map(str::to_owned).collect();
    let server = Server { steps, unread: VecDeque::new(), now: Duration::ZERO };
    Client::log_in(server, &Login::new("ann", "club-300-10F,secret").unwrap(), settings)
}

/// Each search takes the next answer: `resign`, `win`, `crash`, or a line of moves that scores 45.
/// After `hang `, the answer comes only once the search is stopped.
#[derive(Default)]
pub struct Scripted {
    answers: VecDeque<String>,
    /// For each search: the last move, the clocks in milliseconds, and whether it was stopped.
    pub log: Vec<String>,
}

impl Search for Scripted {
    fn think(
        &mut self,
        request: &Request<'_>,
        _: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        let answer = self.answers.pop_front().expect("the script has an answer");
        let control = &request.control;
        while !control.is_stopped() && (control.is_pondering() || answer.starts_with("hang ")) {
            thread::sleep(Duration::from_millis(1));
        }
        let last = request.game.moves().last().map_or("start".to_owned(), Move::to_string);
        let clocks = [request.limits.clock, request.opponent_clock].map(|clock| {
            clock.map(|it| [it.main, it.byoyomi, it.increment].map(|time| time.as_millis()))
        });
        self.log.push(match (clocks, request.limits.time) {
            _ if control.is_stopped() => format!("{last} stopped"),
            ([Some(own), Some(other)], _) => format!("{last} {own:?} {other:?}"),
            (_, time) => format!("{last} {time:?}"),
        });
        let mut analysis = Analysis::default();
        match answer.trim_start_matches("hang ") {
            "resign" => {}
            "win" => analysis.declaration_wins = true,
            "crash" => return Err(Fault::Crash.into()),
            line => {
                let moves = line.split(' ').map(|text| text.parse::<Move>().unwrap());
                analysis = Analysis::new([Line::new(Score::Centipawns(45), moves)]);
            }
        }
        Ok(analysis)
    }
}

/// Plays the game of `summary`, in which `script` follows the start.
pub fn play(
    summary: &str,
    script: &str,
    answers: &[&str],
    settings: Settings,
) -> (GameReport, Vec<String>) {
    let script = format!("LOGIN:ann OK;{summary};<AGREE g1;START:g1;{script}");
    let mut client = log_in(&script, settings).unwrap();
    let answers = answers.iter().map(|&answer| answer.to_owned()).collect();
    let mut engine = Scripted { answers, ..Scripted::default() };
    let summary = client.wait_for_game().unwrap();
    (client.play(&summary, &mut engine).unwrap(), engine.log)
}
