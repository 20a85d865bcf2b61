//! Sessions that run an engine other than the built-in one.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use shogi_core::{Game, TimeControl};
use shogi_engine::usi::{EngineOption, GameResult, OptionKind, OptionValue};
use shogi_engine::{Analysis, Control, Limits, Line, Purpose, Request, Score, Search, SearchError};
use shogi_variants::Variant;

use crate::gui::Gui;

/// Plays the move that its option names, once it is told to stop, and logs what it is asked.
#[derive(Clone, Default)]
struct Parrot {
    answer: String,
    log: Arc<Mutex<Vec<String>>>,
}

impl Parrot {
    fn note(&self, event: String) -> Result<(), SearchError> {
        self.log.lock().unwrap().push(event);
        Ok(())
    }
}

impl Search for Parrot {
    fn think(
        &mut self,
        request: &Request<'_>,
        _: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, SearchError> {
        let Request { purpose, multi_pv, opponent_clock, .. } = request;
        self.note(format!("{purpose:?} {multi_pv} {:?}", opponent_clock.map(|it| it.main)))?;
        assert_ne!(self.answer, "panic");
        let mv = self.answer.parse().map_err(SearchError::other)?;
        let nodes = (0..).inspect(|_| thread::yield_now()).find(|&it| request.should_stop(it));
        let mut analysis = Analysis::new([Line::new(Score::Centipawns(7), [mv])]);
        (analysis.depth, analysis.nodes) = (1, nodes.unwrap());
        Ok(analysis)
    }

    fn declared_options(&self) -> Vec<EngineOption> {
        vec![
            EngineOption::new("Answer", OptionKind::String { default: String::new() }),
            EngineOption::new("Mood", OptionKind::Spin { default: 1, min: 0, max: 3 }),
        ]
    }

    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), SearchError> {
        match value {
            OptionValue::Text(text) => self.answer = text,
            value => self.note(format!("{name} {value:?}"))?,
        }
        Ok(())
    }

    fn game_over(&mut self, result: GameResult) -> Result<(), SearchError> {
        self.note(result.to_string())
    }
}

fn parrot() -> Parrot {
    Parrot { answer: "7g7f".to_owned(), ..Parrot::default() }
}

#[test]
fn the_engines_own_options_are_declared_and_arrive_checked_and_typed() {
    let engine = parrot();
    let mut gui = Gui::usi_with(engine.clone());
    let greeting = gui.ask("usi", "usiok").join("\n");
    assert!(greeting.starts_with("id name Parrot\n"), "{greeting}");
    assert!(greeting.contains("option name Mood type spin default 1 min 0 max 3"));
    assert!(greeting.contains("USI_Ponder") && !greeting.contains("Variant"), "{greeting}");
    let lines = ["mood value 2", "Mood value 4", "USI_Hash value 16", "MultiPV value 3"];
    let lines = lines.map(|it| format!("setoption name {it}\n")).concat();
    let complaint = "info string Mood takes a number from 0 to 3, not `4`";
    assert_eq!(gui.ask(&format!("{lines}isready"), "readyok"), [complaint, "readyok"]);
    gui.ask("go btime 30 wtime 9000", "bestmove 7g7f");
    gui.ask("go infinite\nstop\ngameover lose\nisready", "readyok");
    let expected = ["Mood Spin(2)", "Play 3 Some(9s)", "Analyse 3 None", "lose"];
    assert_eq!(*engine.log.lock().unwrap(), expected);
}

#[test]
fn one_method_gives_limits_stop_and_pondering() {
    let mut gui = Gui::usi_with(parrot());
    let replies = gui.ask("go nodes 50", "bestmove");
    assert!(
        replies[0].contains(" score cp 7 ") && replies[0].contains(" nodes 50 "),
        "{replies:?}"
    );
    gui.send("go ponder btime 0 wtime 0 byoyomi 1");
    gui.assert_none("bestmove");
    assert_eq!(gui.answer("ponderhit", "bestmove"), "bestmove 7g7f");
    assert_eq!(gui.answer("go byoyomi 600000\nstop", "bestmove"), "bestmove 7g7f");
    assert_eq!(gui.answer("go mate 10", "checkmate"), "checkmate notimplemented");
    let entered = "position sfen RBGGSSNNL/4K3L/9/9/9/9/9/9/4k4 b 10P 1";
    let lines = format!("setoption name Answer value 5b5c\n{entered}\ngo nodes 1");
    assert_eq!(gui.answer(&lines, "bestmove"), "bestmove win");
}

#[test]
fn an_engine_that_fails_or_moves_illegally_says_why_and_resigns() {
    for (answer, why) in [("7g7e", "`7g7e` is illegal"), ("x", "expected"), ("panic", "crashed")] {
        let engine = Parrot { answer: answer.to_owned(), ..Parrot::default() };
        let replies = Gui::usi_with(engine.clone()).ask("go nodes 1", "bestmove resign");
        assert!(replies[0].starts_with("info string ") && replies[0].contains(why), "{replies:?}");
        let replies = Gui::xboard_with(engine).ask("new\nst 0.01\ngo", "resign");
        assert!(
            replies[0].starts_with("tellusererror ") && replies[0].contains(why),
            "{replies:?}"
        );
    }
}

#[test]
fn xboard_is_offered_only_what_the_engine_has() {
    let engine = parrot();
    let mut gui = Gui::xboard_with(engine.clone());
    let features = gui.ask("protover 2", "feature done=1").join(" ");
    for wanted in ["myname=\"Parrot\" variants=\"shogi\"", "smp=0", "\"Mood -spin 1 0 3\""] {
        assert!(features.contains(wanted), "{wanted} in {features}");
    }
    gui.ask("variant minishogi", "Error (unknown variant)");
    let replies = gui.ask("option Mood=3\nnew\npost\nst 0.01\ngo", "move");
    assert!(replies[0].starts_with("1 7 ") && replies[1] == "move c3c4", "{replies:?}");
    gui.ask("result 1-0 {mate}\nping 1", "pong");
    assert_eq!(*engine.log.lock().unwrap(), ["Mood Spin(3)", "Play 1 None", "win"]);
}

#[test]
fn a_request_ends_at_its_share_of_the_clock_and_counts_the_pondered_time() {
    static NOW: Mutex<Duration> = Mutex::new(Duration::ZERO);
    let game = Game::from(Variant::shogi());
    let seconds = Duration::from_secs;
    let stops_at = |clock, control: &Control, milliseconds| {
        *NOW.lock().unwrap() = Duration::ZERO;
        let control = control.clone().with_clock(|| *NOW.lock().unwrap());
        let request = Request::new(&game, Limits::clock(clock)).with_control(control);
        assert_eq!(request.purpose, Purpose::Play);
        *NOW.lock().unwrap() = Duration::from_millis(milliseconds);
        request.should_stop(0)
    };
    for (clock, share) in [
        (TimeControl::new(seconds(60)), 2000),
        (TimeControl::default().with_byoyomi(seconds(10)), 9800),
        (TimeControl::new(seconds(2)).with_increment(seconds(5)), 1800),
        (TimeControl::new(Duration::from_millis(20)).with_increment(seconds(2)), 1000),
        (TimeControl::default().with_increment(seconds(10)), 5000),
    ] {
        let control = Control::pondering();
        assert!(!stops_at(clock, &control, 1_000_000));
        control.ponder_hit();
        assert_eq!([share - 1, share].map(|it| stops_at(clock, &control, it)), [false, true]);
    }
}
