//! `shogi-usi` and `shogi xboard` on pipes.

use snapbox::cmd::Command;

use crate::{SHOGI_USI, output, shogi};

fn usi(input: impl Into<Vec<u8>>) -> String {
    output(Command::new(SHOGI_USI).stdin(input.into()))
}

#[test]
fn a_limited_search_is_finished_and_an_endless_one_stopped_when_the_input_ends() {
    let replies = usi("setoption name USI_OwnBook value false\ngo depth 4");
    assert!(replies.contains("info depth 4 ") && replies.contains("\nbestmove "), "{replies}");
    assert_eq!(usi("go infinite\n").matches("bestmove ").count(), 1);
}

#[test]
fn any_line_ends_and_any_bytes_are_read() {
    let replies = usi(*b"\xef\xbb\xbfisready\r\n\xff\x00\x93\x8c\risready\rquit\nisready\n");
    let words: Vec<_> = replies.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(words, ["readyok", "info", "readyok"]);
}

#[test]
fn an_overlong_line_is_refused_whole() {
    let replies = usi(format!("{} quit\nisready\n", "x".repeat(3 << 20)));
    assert_eq!(replies, "info string a line is longer than 1048576 bytes\nreadyok\n");
}

#[test]
fn xboard_plays_a_move() {
    let replies = output(shogi("xboard").stdin("xboard\nprotover 2\nnew\nsd 1\nusermove c3c4\n"));
    assert!(replies.contains("feature done=1\nmove "), "{replies}");
}
