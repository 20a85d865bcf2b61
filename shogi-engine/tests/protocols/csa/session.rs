//! Logging in, waiting, and the offer of a game.

use std::time::Duration;

use shogi_engine::Fault;
use shogi_engine::csa::{Error, Login, Settings};

use super::mock::{FISCHER, Scripted, log_in, summary};

#[test]
fn a_login_ends_in_an_answer_a_closed_connection_or_a_timeout() {
    let error = |script| log_in(script, Settings::default()).err();
    assert_eq!(error("##[HELLO];;LOGIN:ann OK\r"), None);
    assert_eq!(error("LOGIN:incorrect"), Some(Error::LoginRefused));
    assert_eq!(error("HTTP/1.1 400 Bad Request"), Some(Error::Closed));
    assert_eq!(error("wait 40;<;wait 21;LOGIN:ann OK"), Some(Error::ServerTimeout));
}

#[test]
fn a_login_cannot_carry_a_second_command_and_does_not_show_its_password() {
    for name in ["", "a b", "a\nLOGOUT", "羽生"] {
        assert_eq!(Login::new(name, "secret"), Err(Error::InvalidName));
    }
    for password in ["", "a x1", "a\n%TORYO", "ひみつ"] {
        assert_eq!(Login::new("ann", password), Err(Error::InvalidPassword));
    }
    let shown = format!("{:?}", Login::new("ann@club.1", "secret").unwrap());
    assert!(shown.contains("ann@club.1") && !shown.contains("secret"));
}

#[test]
fn empty_lines_keep_the_connection_alive_but_never_twice_in_30_seconds() {
    for (seconds, waiting) in [
        (Some(40), "wait 40;<;;wait 40;<;;wait 39"),
        (Some(1), "wait 30;<;wait 29"),
        (None, "wait 9000"),
    ] {
        let mut settings = Settings::default();
        settings.keep_alive = seconds.map(Duration::from_secs);
        let script = format!("LOGIN:ann OK;{waiting};{};<REJECT g1", summary(FISCHER, "PI;+"));
        let mut client = log_in(&script, settings).unwrap();
        let offer = client.wait_for_game().unwrap();
        client.reject(&offer);
    }
}

#[test]
fn a_rejected_game_leaves_the_client_waiting_for_the_next() {
    let offer = summary(FISCHER, "PI;+");
    let script =
        format!("LOGIN:ann OK;{offer};<AGREE g1;REJECT:g1 by ben;{offer};<LOGOUT;LOGOUT:completed");
    let mut client = log_in(&script, Settings::default()).unwrap();
    let offer = client.wait_for_game().unwrap();
    let rejection = client.play(&offer, &mut Scripted::default()).unwrap_err();
    assert_eq!(rejection.to_string(), "the game was rejected by ben");
    assert_eq!(client.wait_for_game().unwrap().id(), Some("g1"));
    client.log_out();
}

#[test]
fn a_game_without_an_id_takes_that_of_its_start() {
    let offer = summary("Your_Turn:-", "PI;+").replace("Game_ID:g1;", "");
    let script = format!("LOGIN:ann OK;{offer};<AGREE;START:g7;#TIME_UP;#WIN");
    let mut client = log_in(&script, Settings::default()).unwrap();
    let offer = client.wait_for_game().unwrap();
    assert_eq!(client.play(&offer, &mut Scripted::default()).unwrap().record.event(), Some("g7"));
}

#[test]
fn a_summary_without_an_end_is_rejected_at_its_limit() {
    let endless = format!("Note:{};", "x".repeat(1 << 16)).repeat(4);
    let script = format!("LOGIN:ann OK;BEGIN Game_Summary;{endless}<REJECT");
    let error = log_in(&script, Settings::default()).unwrap().wait_for_game().unwrap_err();
    assert_eq!(error, Error::SummaryTooLong { limit: 256 << 10 });
}

#[test]
fn an_error_is_stored_under_its_code_and_comes_back_equal() {
    let mv = "7g7e".parse().unwrap();
    for error in
        [Error::ServerTimeout, Error::EngineMove { mv }, Error::Engine(Fault::Timeout.into())]
    {
        let json = serde_json::to_value(&error).unwrap();
        assert_eq!(json["code"], error.code());
        assert_eq!(serde_json::from_value::<Error>(json).unwrap(), error);
    }
}
