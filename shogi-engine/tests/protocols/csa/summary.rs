//! Reading the offer of a game.

use std::time::Duration;

use shogi_core::{Color, Handicap};
use shogi_engine::csa::{Error, GameSummary};

use super::mock::{FISCHER, summary};

fn parse(keys: &str, position: &str) -> Result<GameSummary, Error> {
    summary(keys, position).replace(';', "\r\n").parse()
}

/// The main time, byoyomi and increment of Black and White, in milliseconds.
fn clocks(summary: &GameSummary) -> [Option<[u128; 3]>; 2] {
    Color::ALL.map(|color| {
        summary
            .time_left(color)
            .map(|it| [it.main, it.byoyomi, it.increment].map(|it| it.as_millis()))
    })
}

#[test]
fn the_moves_of_a_resumed_game_are_played_and_charged() {
    let keys = format!("{FISCHER};Max_Moves:512;To_Move:-");
    let summary = parse(&keys, "PI;+;+7776FU,T3;-3334FU,T400;+2726FU,T20").unwrap();
    assert_eq!(clocks(&summary), [Some([297_000, 0, 10_000]), Some([0, 0, 10_000])]);
    assert_eq!(summary.regulations().move_limit, Some(512));
    let record = summary.record();
    assert_eq!((record.moves().count(), record.player(Color::White)), (3, Some("ben")));
    assert_eq!(record.time_control(Color::Black).unwrap().main, Duration::from_secs(300));
}

#[test]
fn a_side_overrides_the_shared_time_key_by_key() {
    let keys = "BEGIN Time-;Total_Time:50;END Time-;\
                BEGIN Time;Byoyomi:20;Time_Unit:100msec;Total_Time:600;END Time";
    let summary = parse(keys, "PI;+;+7776FU,T7;-3334FU,T1.5").unwrap();
    assert_eq!(clocks(&summary), [Some([59_300, 2000, 0]), Some([3500, 2000, 0])]);
    let record = summary.record();
    assert_eq!(record.main_line().last().unwrap().time(), Some(Duration::from_millis(1500)));
    assert_eq!(record.time_control(Color::White).unwrap().main, Duration::from_secs(5));
}

#[test]
fn minutes_are_minutes_except_in_a_stopwatch_game_of_shogi_server() {
    let time = "BEGIN Time;Time_Unit:1min;Total_Time:600;Byoyomi:60;END Time";
    assert_eq!(clocks(&parse(time, "PI;+").unwrap())[0], Some([36_000_000, 3_600_000, 0]));
    let keys = format!("{time};Game_ID:event+club-600-060+ann+ben+20260105093000");
    assert_eq!(clocks(&parse(&keys, "PI;+").unwrap())[0], Some([540_000, 60_000, 0]));
}

#[test]
fn unknown_keys_and_blocks_are_skipped_and_missing_limits_are_none() {
    let keys =
        "Max_Moves:0;Sponsor:a:b;;BEGIN News;Your_Turn:?;BEGIN Time;Total_Time:1;END Time;END News";
    let summary = parse(keys, "PI82HI22KA;-").unwrap();
    assert_eq!((clocks(&summary), summary.regulations().move_limit), ([None, None], None));
    assert_eq!(
        Handicap::of(summary.record().start().as_standard().unwrap()),
        Some(Handicap::TwoPiece)
    );
}

#[test]
fn a_summary_that_cannot_be_played_is_refused_with_its_cause() {
    for (keys, position, cause) in [
        (
            "Your_Turn:black",
            "PI;+",
            "line 8 of the game summary is not valid or not supported: `Your_Turn:black`",
        ),
        ("Protocol_Version:2.0", "PI;+", "`Protocol_Version:2.0`"),
        ("Format:Chess 1.0", "PI;+", "`Format:Chess 1.0`"),
        ("To_Move:-", "PI;+", "`To_Move:-`"),
        ("Max_Moves:-1", "PI;+", "`Max_Moves:-1`"),
        ("BEGIN Time;Total_Time:1e9;END Time", "PI;+", "`Total_Time:1e9`"),
        ("BEGIN Time;Time_Unit:0sec;END Time", "PI;+", "`Time_Unit:0sec`"),
        ("BEGIN Time", "PI;+", "`END Game_Summary`"),
        ("", "", "has no `BEGIN Position`"),
        ("", "PI;+;+7775FU", "the position in the game summary is not valid"),
        ("", "PI;+;%TORYO", "end in a foul or a result"),
    ] {
        let error = parse(keys, position).unwrap_err().to_string();
        assert!(error.contains(cause), "{keys} {position}: {error}");
    }
}
