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

#[test]
fn a_book_file_is_opened_on_disk_and_errors_come_in_the_chosen_language() {
    let folder = tempfile::tempdir().unwrap();
    let book = "#YANEURAOU-DB2016 1.00\n\
                sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1\n9i9h none 0 1 1\n";
    std::fs::write(folder.path().join("my.db"), book).unwrap();
    let input = "setoption name Level value 9\nsetoption name BookFile value my.db\ngo depth 1\n";
    let command = Command::new(SHOGI_USI).args(["--language", "ja"]).current_dir(folder.path());
    let complaint = "info string Level に「9」は指定できません。指定できる値: 1 から 6 までの整数";
    assert_eq!(output(command.stdin(input)), format!("{complaint}\nbestmove 9i9h\n"));
}

#[test]
#[ignore = "needs SHOGI_TEST_DATA"]
fn fv_scale_divides_the_score_of_an_nn_bin_whichever_is_set_first() {
    let data = std::env::var("SHOGI_TEST_DATA").expect("SHOGI_TEST_DATA is set");
    let file =
        format!("setoption name EvalFile value {data}/ecosystem/vectors/kp-20190115.nn.bin\n");
    let scale = "setoption name FV_SCALE value 32\n";
    let [plain, before, after] = [file.clone(), format!("{scale}{file}"), file + scale].map(|it| {
        let position = "sfen lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
        let replies = usi(format!("{it}position {position}\ngo depth 1 searchmoves 7g7f\n"));
        let score = replies.split(" score cp ").nth(1).expect(&replies).split(' ').next();
        score.unwrap().parse::<f64>().unwrap()
    });
    assert_eq!(before, after);
    assert!((1.8..2.2).contains(&(plain / after)), "{plain} {after}");
}
