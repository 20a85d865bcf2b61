//! Playing a game: moves, clocks, pondering and endings.

use std::time::Duration;

use shogi_core::{Color, Outcome, Reason};
use shogi_engine::Fault;
use shogi_engine::csa::{Error, Settings};
use shogi_notation::Ending;

use super::mock::{FISCHER, play, summary};

const RESIGNS: &str = "<%TORYO;%TORYO,T2;#RESIGN;#LOSE";
const ENTERED: &str = "P+91HI81KA71KI61KI51GI41GI31KE21KE11KY12KY52OU;P-59OU;\
                       P+00FU00FU00FU00FU00FU00FU00FU00FU00FU00FU;+";

fn even() -> String {
    summary(FISCHER, "PI;+")
}

fn win(winner: Color, reason: Reason) -> Ending {
    Outcome::win(winner, reason).into()
}

#[test]
fn the_engine_gets_the_servers_clocks_less_the_margin() {
    let script = format!("<+7776FU;+7776FU,T25;;##[CHAT] hello;-3334FU,T4;{RESIGNS}");
    let (report, log) = play(&even(), &script, &["7g7f 3c3d", "resign"], Settings::default());
    assert_eq!(
        log,
        [
            "start [299000, 0, 10000] [300000, 0, 10000]",
            "3c3d [284000, 0, 10000] [306000, 0, 10000]"
        ]
    );
    assert_eq!(
        (report.record.ending(), &report.error),
        (Some(&win(Color::White, Reason::Resignation)), &None)
    );
    let nodes = || report.record.main_line().filter(|node| node.time().is_some());
    assert_eq!(nodes().map(|it| it.time().unwrap().as_secs()).collect::<Vec<_>>(), [25, 4, 2]);
    let comments: Vec<_> = nodes().filter_map(|node| node.comment()).collect();
    assert!(
        matches!(comments[..], [only] if only.starts_with("score +0.45") && only.ends_with("line P-7f P-3d"))
    );
}

#[test]
fn the_margin_comes_out_of_the_byoyomi_first_and_never_takes_more_than_half() {
    for (time, seen) in [
        ("Total_Time:60;Byoyomi:10", "start [60000, 9000, 0]"),
        ("Byoyomi:1", "start [0, 500, 0]"),
        ("Increment:5", "start [0, 0, 4000]"),
        ("Total_Time:0", "start Some(10s)"),
    ] {
        let summary = summary(&format!("BEGIN Time;{time};END Time"), "PI;+");
        let (_, log) = play(&summary, RESIGNS, &["resign"], Settings::default());
        assert!(log[0].starts_with(seen), "{time}: {log:?}");
    }
}

#[test]
fn an_engine_that_overruns_is_stopped_in_time() {
    let summary = summary("BEGIN Time;Byoyomi:10;END Time", "PI;+");
    let mut settings = Settings::default();
    settings.margin = Duration::from_secs(2);
    let (_, log) =
        play(&summary, "jump 9;<+7776FU;+7776FU,T9;#TIME_UP;#WIN", &["hang 7g7f"], settings);
    assert_eq!(log, ["start stopped"]);
}

#[test]
fn scores_are_for_black_and_the_line_starts_with_the_reply() {
    let mut settings = Settings::default();
    settings.send_scores = true;
    let summary = summary("Your_Turn:-", "PI;+;+7776FU,T1");
    let script = "<-3334FU,'* -45 +8822UM -3122GI;-3334FU,T0;%TORYO;#RESIGN;#WIN";
    let (report, _) = play(&summary, script, &["3c3d 8h2b+ 3a2b 1a1b"], settings);
    assert_eq!((report.record.moves().count(), report.record.winner()), (2, Some(Color::White)));
}

#[test]
fn a_ponder_hit_goes_on_with_its_search_and_a_miss_starts_another() {
    let mut settings = Settings::default();
    settings.ponder = true;
    let script = "<+7776FU;+7776FU,T0;-3334FU,T0;<+2726FU;+2726FU,T0;-4344FU,T0;\
                  <+2625FU;+2625FU,T0;%TORYO;#RESIGN;#WIN";
    let answers = ["7g7f 3c3d", "2g2f 8c8d", "1g1f", "2f2e 2b3c", "1g1f"];
    let (_, log) = play(&even(), script, &answers, settings);
    let log: Vec<_> = log.iter().map(|entry| entry.split(',').next().unwrap()).collect();
    assert_eq!(
        log,
        ["start [299000", "3c3d [309000", "8c8d stopped", "4c4d [319000", "2b3c stopped"]
    );
}

#[test]
fn each_ending_gives_the_servers_winner_and_reason() {
    let draw = |reason| Ending::from(Outcome::draw(reason));
    for (lines, ending) in [
        ("%TORYO,T4;#RESIGN;#WIN", win(Color::White, Reason::Resignation)),
        ("%KACHI,T1;%KACHI;#JISHOGI;#LOSE", win(Color::Black, Reason::Declaration)),
        ("%KACHI,T1;%KACHI;#ILLEGAL_MOVE;#WIN", win(Color::White, Reason::FalseDeclaration)),
        ("#ILLEGAL_MOVE;#WIN", win(Color::White, Reason::Foul)),
        ("+7775FU,T1;#ILLEGAL_MOVE;#WIN", win(Color::White, Reason::Foul)),
        ("#ILLEGAL_ACTION;#LOSE", win(Color::Black, Reason::Foul)),
        ("#TIME_UP;#WIN", win(Color::White, Reason::Time)),
        ("#OUTE_SENNICHITE;#WIN", win(Color::White, Reason::PerpetualCheck)),
        ("#SENNICHITE;#DRAW", draw(Reason::Repetition)),
        ("#MAX_MOVES;#CENSORED", draw(Reason::MoveLimit)),
        ("#MAX_MOVES;#DRAW", draw(Reason::MoveLimit)),
        ("#ABNORMAL;#WIN", Ending::Win(Color::White)),
        ("#DRAW", Ending::Draw),
        ("#CHUDAN", Ending::Interrupted),
    ] {
        let (report, _) = play(&summary("Your_Turn:-", "PI;+"), lines, &[], Settings::default());
        assert_eq!((report.record.ending(), report.error), (Some(&ending), None), "{lines}");
    }
}

#[test]
fn an_ending_while_the_engine_thinks_stops_it_and_sends_no_move() {
    let (report, log) = play(&even(), "#TIME_UP;#LOSE", &["hang 7g7f"], Settings::default());
    assert_eq!((report.record.moves().count(), &log[..]), (0, &["start stopped".to_owned()][..]));
}

#[test]
fn a_mated_client_resigns_and_an_entered_king_declares() {
    let mated = summary("Your_Turn:-", "P-51OU;P+53FU59OU00KI;+");
    let (_, log) = play(&mated, &format!("+0052KI,T1;{RESIGNS}"), &[], Settings::default());
    assert!(log.is_empty());

    let script = "<%KACHI;%KACHI,T0;%KACHI;#JISHOGI;#WIN";
    let (report, _) = play(&summary("", ENTERED), script, &["win"], Settings::default());
    assert_eq!(report.record.ending(), Some(&win(Color::Black, Reason::Declaration)));
}

#[test]
fn play_goes_on_past_a_repetition_that_the_server_does_not_call() {
    let position = format!("PI;+{}", ";+2838HI;-8272HI;+3828HI;-7282HI".repeat(3));
    let script = "<+7776FU;+7776FU,T0;#TIME_UP;#WIN";
    let (report, _) = play(&summary("", &position), script, &["7g7f"], Settings::default());
    assert_eq!(report.record.moves().count(), 13);
}

#[test]
fn a_failed_engine_resigns_and_the_game_is_kept() {
    let illegal = Error::EngineMove { mv: "7g7e".parse().unwrap() };
    for (answer, error) in [("crash", Error::Engine(Fault::Crash.into())), ("7g7e", illegal)] {
        let (report, _) = play(&even(), RESIGNS, &[answer], Settings::default());
        assert_eq!((report.record.winner(), report.error), (Some(Color::White), Some(error)));
    }
}

#[test]
fn a_game_that_breaks_off_is_kept_as_interrupted() {
    let bad = |text: &str| Error::ServerMove { text: text.to_owned() };
    for (lines, error) in [
        ("", Error::Closed),
        ("#SENNICHITE;jump 61", Error::ServerTimeout),
        ("-3335FU,T1;+2726FU,T1", bad("-3335FU,T1")),
        ("-3334FU,T-1", bad("-3334FU,T-1")),
        ("+2726FU,T1;jump 61", bad("+2726FU,T1")),
    ] {
        let script = format!("<+7776FU;+7776FU,T1;{lines}");
        let (report, _) = play(&even(), &script, &["7g7f"], Settings::default());
        assert_eq!((report.record.moves().count(), report.error), (1, Some(error)), "{lines}");
        assert_eq!(report.record.ending(), Some(&Ending::Interrupted));
    }
}
