//! The client, against scripted engines on a clock of their own.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use shogi_core::{Game, TimeControl};
use shogi_engine::client::{Client, Heard, Link, Protocol, Settings};
use shogi_engine::usi::{Checkmate, MAX_LINE_BYTES, OptionKind};
use shogi_engine::{
    Analysis, Control, Fault, Limits, Purpose, Request, Score, Search, SearchError,
};
use shogi_variants::Variant;

use crate::mock::{Log, opening};

const GREETING: &str = "id name Fairy-Stockfish 14;id author Somebody;\
    option name Threads type spin default 1 min 1 max 8;\
    option name MultiPV type spin default 1 min 1 max 3;\
    option name USI_OwnBook type check default true;\
    option name USI_Variant type combo default shogi var shogi var kyotoshogi;usiok";
const FEATURES: &str = "feature myname=\"Fairy-Stockfish\" variants=\"shogi,kyotoshogi\" ping=1;\
    feature option=\"Ponder -check 0\" option=\"Style -combo Solid /// *Wild\" smp=1 done=1";

/// Answers each line that starts with a key. In an answer, `crash` ends the engine, and `flood`
/// repeats for ever.
struct Scripted {
    script: Vec<(&'static str, String)>,
    due: VecDeque<String>,
    now: Duration,
    log: Log,
}

impl Link for Scripted {
    fn send(&mut self, line: &str) {
        self.log.borrow_mut().push(line.to_owned());
        let word = line.split(' ').next().unwrap();
        if let Some((_, answer)) = self.script.iter().find(|(key, _)| *key == word) {
            self.due.extend(answer.split(';').map(str::to_owned));
        }
    }

    fn receive(&mut self, timeout: Duration) -> Heard {
        match self.due.front().map(String::as_str) {
            Some("crash") => Heard::Closed,
            Some("flood") => Heard::Line(String::new()),
            Some(_) => Heard::Line(self.due.pop_front().unwrap()),
            None => {
                self.now += timeout;
                Heard::Nothing
            }
        }
    }

    fn now(&self) -> Duration {
        self.now
    }
}

fn connect(protocol: Protocol, script: &[(&'static str, &str)]) -> (Client<Scripted>, Log) {
    let usual =
        [("usi", GREETING), ("isready", "readyok"), ("protover", FEATURES), ("ping", "pong 1")];
    let script = script.iter().chain(&usual).map(|&(key, it)| (key, it.to_owned())).collect();
    let log = Rc::new(RefCell::new(Vec::new()));
    let link = Scripted { script, due: VecDeque::new(), now: Duration::ZERO, log: Rc::clone(&log) };
    let mut settings = Settings::default();
    settings.protocol = protocol;
    (Client::new(link, settings).unwrap(), log)
}

fn usi(script: &[(&'static str, &str)]) -> (Client<Scripted>, Log) {
    connect(Protocol::Usi, script)
}

fn lines(analysis: &Analysis) -> Vec<String> {
    analysis.lines.iter().map(|line| format!("{} {:?}", line.score, line.moves)).collect()
}

fn sent(log: &Log) -> String {
    log.take().join(";")
}

#[test]
fn options_are_typed_and_checked_before_they_are_sent() {
    let (mut client, log) = usi(&[]);
    assert_eq!((client.name(), client.author()), ("Fairy-Stockfish 14".into(), "Somebody".into()));
    assert_eq!(client.declared_options()[0].kind, OptionKind::Spin { default: 1, min: 1, max: 8 });
    client.set_option("threads", 2.into()).unwrap();
    client.set_option("USI_Hash", "32".into()).unwrap();
    assert_eq!(client.set_option("Threads", 9.into()).unwrap_err().code(), "bad-value");
    assert_eq!(client.set_option("Thread", 1.into()).unwrap_err().code(), "unknown-option");
    drop(client);
    let expected = "usi;setoption name Threads value 2;setoption name USI_Hash value 32;quit";
    assert_eq!(sent(&log), expected);
}

#[test]
fn multi_pv_gives_the_legal_part_of_each_line_with_the_chosen_move_first() {
    let answer = "info depth 1 multipv 1 score cp 30 nodes 9 pv 7g7f 3c3d 9a9i;\
                  info depth 1 multipv 2 score mate -4 pv 2g2f;\
                  info depth 2 multipv 1 score cp 90 lowerbound nodes 20 pv 5g5f;\
                  bestmove 5g5f ponder 5c5d";
    let (mut client, log) = usi(&[("go", answer)]);
    let game = Game::from(Variant::shogi());
    let mut request = Request::new(&game, Limits::depth(2));
    (request.multi_pv, request.purpose) = (9, Purpose::Analyse);
    let mut seen = Vec::new();
    let analysis = client.think(&request, &mut |so_far| seen.push(lines(so_far))).unwrap();
    assert_eq!(seen[1], ["+0.30 [7g7f, 3c3d]", "loss in 4 [2g2f]"]);
    assert_eq!(lines(&analysis), ["+0.90 [5g5f, 5c5d]", "+0.30 [7g7f, 3c3d]"]);
    assert_eq!((analysis.depth, analysis.nodes), (1, 20));
    assert!(sent(&log).contains("MultiPV value 3;setoption name USI_OwnBook value false;isready"));

    client.search(&game, Limits::nodes(5)).unwrap();
    let restored = "setoption name MultiPV value 1;setoption name USI_OwnBook value true;isready";
    assert_eq!(sent(&log), format!("{restored};position startpos;go nodes 5"));
}

#[test]
fn a_fixed_time_is_kept_by_stop_and_an_early_resignation_gives_way_to_the_line() {
    let (mut client, log) = usi(&[("go", "info score cp 5 pv 7g7f"), ("stop", "bestmove resign")]);
    let time = Duration::from_millis(200);
    let analysis = client.search(&Game::new(), Limits::time(time)).unwrap();
    assert_eq!((analysis.best_move, analysis.elapsed), ("7g7f".parse().ok(), time));
    assert!(sent(&log).ends_with("go btime 0 wtime 0 byoyomi 2200;stop"));
    let (mut client, _) = usi(&[("go", "info score cp -5000 pv 7g7f;bestmove resign")]);
    assert_eq!(client.search(&Game::new(), Limits::time(time)).unwrap().best_move, None);
}

#[test]
fn pondering_ends_with_a_hit_or_a_stop_from_the_control() {
    let game = opening(&Variant::shogi(), "startpos moves 7g7f");
    let ends = [("ponderhit", Control::ponder_hit as fn(&Control)), ("stop", Control::stop)];
    for (word, end) in ends {
        let (mut client, log) = usi(&[("go", "info score cp 1 pv 3c3d"), (word, "bestmove 3c3d")]);
        let [own, other] = [5, 7].map(|it| TimeControl::new(Duration::from_secs(it)));
        let control = Control::pondering();
        let mut request = Request::new(&game, Limits::clock(own)).with_control(control.clone());
        request.opponent_clock = Some(other);
        assert!(client.think(&request, &mut |_| end(&control)).unwrap().best_move.is_some());
        assert!(sent(&log).ends_with(&format!("go ponder btime 7000 wtime 5000 byoyomi 0;{word}")));
    }
}

#[test]
fn a_crash_a_hang_or_a_flood_is_a_typed_error_from_then_on() {
    let (long, clock) = ("x".repeat(MAX_LINE_BYTES + 1), TimeControl::new(Duration::from_secs(1)));
    for (answer, limits, fault) in [
        ("crash", Limits::infinite(), Fault::Crash),
        ("info depth 1", Limits::depth(9), Fault::Timeout),
        ("info depth 1", Limits::time(Duration::from_secs(1)), Fault::Timeout),
        ("info depth 1", Limits::clock(clock), Fault::Timeout),
        ("flood", Limits::depth(9), Fault::Flood),
        (&long, Limits::infinite(), Fault::Flood),
    ] {
        let (mut client, _) = usi(&[("go", answer)]);
        let error = SearchError::Fault(fault);
        assert_eq!(client.search(&Game::new(), limits), Err(error.clone()));
        assert_eq!(client.prepare(), Err(error));
    }
}

#[cfg(unix)]
#[test]
fn a_crash_is_seen_while_the_engines_own_child_holds_its_output_open() {
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "sleep 1000 & echo usiok; exit 3"]);
    let mut client = Client::spawn(command).unwrap();
    assert_eq!(client.prepare(), Err(SearchError::Fault(Fault::Crash)));
}

#[test]
fn a_mate_of_unknown_length_is_shown_without_a_length() {
    for (score, line) in [("+", "win [7g7f]"), ("-", "loss [7g7f]")] {
        let (mut client, _) =
            usi(&[("go", &format!("info score mate {score} pv 7g7f;bestmove 7g7f"))]);
        assert_eq!(lines(&client.search(&Game::new(), Limits::depth(1)).unwrap()), [line]);
    }
}

#[test]
fn a_false_answer_is_an_error_that_leaves_the_engine_usable() {
    for (answer, code) in [
        ("bestmove 7g7e", "illegal-move"),
        ("bestmove (none)", "illegal-move"),
        ("bestmove win", "false-claim"),
    ] {
        let (mut client, _) = usi(&[("go", answer)]);
        let error = client.search(&Game::new(), Limits::depth(1)).unwrap_err();
        let json = serde_json::to_value(&error).unwrap();
        assert_eq!((error.code(), &json["code"]), (code, &code.into()));
        assert_eq!(serde_json::from_value::<SearchError>(json).unwrap(), error);
        assert_eq!(client.prepare(), Ok(()));
    }
    let error = usi(&[]).0.search(&Game::from(Variant::tori()), Limits::depth(1)).unwrap_err();
    assert_eq!(error, SearchError::UnsupportedVariant { name: "tori".to_owned() });
}

#[test]
fn a_mate_search_gives_the_engines_line_if_it_is_legal() {
    let game = opening(&Variant::shogi(), "4k4/9/4P4/9/9/9/9/9/9 b G 1");
    let request = Request::new(&game, Limits::time(Duration::from_secs(2)));
    let (mut client, log) = usi(&[("go", "checkmate G*5b")]);
    assert_eq!(client.find_mate(&request), Ok(Checkmate::Mate(vec!["G*5b".parse().unwrap()])));
    assert!(sent(&log).ends_with("go mate 2000"));
    let answer = |line| usi(&[("go", line)]).0.find_mate(&request).map_err(|why| why.code());
    assert_eq!(answer("checkmate S*5b"), Err("illegal-move"));
    assert_eq!(answer("bestmove G*5b"), Ok(Checkmate::NotImplemented));
}

#[test]
fn fairy_stockfish_is_sent_and_read_in_its_own_spelling() {
    let game = opening(&Variant::kyoto(), "k3t/5/5/5/T3K b p 1 moves 5e4d+");
    for (protocol, answer, expected) in [
        (
            Protocol::Usi,
            "info score cp 1 pv 1a1b- 1e2e +P*3c;bestmove 1a1b-",
            "position sfen k3+l/5/5/5/+L3K b p 1 moves 5e4d-;",
        ),
        (
            Protocol::Xboard,
            "1 1 0 5 7 41615 0\t e5e4- e1d1 +P@c3;move e5e4-",
            "setboard k3+l/5/5/5/+L3K[p] w 0 1;st 30;sd 1;ping 1;a1b2-;",
        ),
    ] {
        let (mut client, log) = connect(protocol, &[("go", answer)]);
        let analysis = client.search(&game, Limits::depth(1)).unwrap();
        assert_eq!(lines(&analysis), ["+0.01 [1a1b+, 1e2e, R*3c]"]);
        let sent = sent(&log);
        assert!(sent.contains(" kyotoshogi;") && sent.contains(expected), "{sent}");
    }
}

#[test]
fn an_xboard_engine_analyses_until_it_is_stopped_and_keeps_its_game() {
    let script = [("analyze", "1 10 0 5 c3c4;1 30 0 9 h3h4 g7g6"), ("go", "move h3h4")];
    let (mut client, log) = connect(Protocol::Xboard, &script);
    for (name, value) in [("Ponder", true.into()), ("style", "solid".into()), ("cores", 2.into())] {
        client.set_option(name, value).unwrap();
    }
    assert!(sent(&log).ends_with("option Ponder=1;option Style=Solid;cores 2"));

    let game = Game::from(Variant::shogi());
    let mut request = Request::new(&game, Limits::infinite());
    request.multi_pv = 2;
    let control = request.control.clone();
    let mut stop = |so_far: &Analysis| so_far.lines.iter().skip(1).for_each(|_| control.stop());
    let analysis = client.think(&request, &mut stop).unwrap();
    assert_eq!(lines(&analysis), ["+0.30 [2g2f, 3c3d]", "+0.10 [7g7f]"]);
    assert!(sent(&log).ends_with("analyze;exit;force;ping 1"));

    assert_eq!(client.search(&game, Limits::depth(1)).unwrap().score(), None::<Score>);
    assert!(sent(&log).starts_with("new;"));
    let later = opening(&Variant::shogi(), "startpos moves 2g2f 3c3d");
    assert_eq!(client.search(&later, Limits::depth(1)).unwrap_err().code(), "illegal-move");
    assert!(sent(&log).starts_with("g7g6;time "));
    assert_eq!(client.search(&game, Limits::nodes(1)), Err(SearchError::UnsupportedNodeLimit));
}
