//! `shogi connect` against a scripted server on loopback.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::thread::{self, JoinHandle};

use shogi_notation::{Ending, Record};
use snapbox::cmd::Command;

use crate::{SHOGI_USI, complaint, output, shogi};

const PASSWORD: &str = "hunter2";
const LOGIN: &str = "<LOGIN ann club-300-10F,hunter2;LOGIN:ann OK";

/// The start of a game in which the client has Black. Lines are joined by `;`.
fn start(id: &str, moves: &str) -> String {
    format!(
        "BEGIN Game_Summary;Game_ID:{id};Name+:ann;Name-:ben;Your_Turn:+;\
         BEGIN Time;Total_Time:300;Increment:10;END Time;\
         BEGIN Position;PI;+;{moves};END Position;END Game_Summary;<AGREE {id};START:{id}"
    )
}

/// Serves one connection for each script, and returns the moves that it got. A step `<TEXT` reads
/// that line, `echo` reads and confirms a move, and any other step is a line to send.
fn serve(scripts: Vec<String>) -> (String, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let server = thread::spawn(move || {
        let mut moves = Vec::new();
        for (script, stream) in scripts.iter().zip(listener.incoming()) {
            let mut stream = stream.unwrap();
            let mut lines = BufReader::new(stream.try_clone().unwrap()).lines().map(Result::unwrap);
            for step in script.split(';') {
                if let Some(expected) = step.strip_prefix('<') {
                    assert_eq!(lines.next().as_deref(), Some(expected));
                } else if step == "echo" {
                    moves.extend(lines.next());
                    write!(stream, "{},T1\r\n", &moves.last().unwrap()[..7]).unwrap();
                } else {
                    write!(stream, "{step}\r\n").unwrap();
                }
            }
        }
        moves
    });
    (address, server)
}

fn connect(address: &str, folder: &Path, arguments: &str) -> Command {
    let fixed = "--name ann --game-name club-300-10F --depth 2 --pause 0 -o games";
    let command = shogi(format!("connect {address} {fixed} {arguments}").trim_end());
    command.env("SHOGI_PASSWORD", PASSWORD).current_dir(folder)
}

fn saved(folder: &Path, name: &str) -> Record {
    fs::read_to_string(folder.join("games").join(name)).unwrap().parse().unwrap()
}

#[test]
fn each_game_has_its_own_connection_and_file_and_the_password_shows_nowhere() {
    let game = format!("{LOGIN};{};echo;%TORYO;#RESIGN;#WIN;<LOGOUT", start("../g1", ""));
    let (address, server) = serve(vec![game.clone(), game]);
    let folder = tempfile::tempdir().unwrap();
    let command = connect(&address, folder.path(), "--games 2 --trace --send-scores --ponder");
    let command = command.args(["--option", "USI_OwnBook=false", "--engine", SHOGI_USI]);
    let ended = command.assert().success().get_output().clone();
    let [printed, traced] = [ended.stdout, ended.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(printed.contains("game 2: ann against ben, won, 1 plies (Black wins by resignation)"));
    assert!(traced.contains("< LOGIN ann club-300-10F,********") && !traced.contains(PASSWORD));
    assert!(server.join().unwrap().iter().all(|mv| mv[7..].starts_with(",'* ")));
    for name in ["___g1.csa", "___g1-2.csa"] {
        let record = saved(folder.path(), name);
        assert_eq!((record.event(), record.moves().count()), (Some("../g1"), 1));
        assert!(record.main_line().any(|it| it.comment().is_some_and(|it| it.contains("depth 2"))));
    }
}

#[test]
fn a_game_is_resumed_after_an_interruption_and_after_a_lost_connection() {
    let resumed = start("g1", "+7776FU,T1;-3334FU,T9");
    let (address, server) = serve(vec![
        format!("{LOGIN};{};echo;#CHUDAN;{resumed};echo", start("g1", "")),
        format!("{LOGIN};{resumed};echo;#TIME_UP;#WIN;<LOGOUT"),
    ]);
    let folder = tempfile::tempdir().unwrap();
    let printed = output(connect(&address, folder.path(), ""));
    assert_eq!(printed.matches("game 1: ann against ben, unfinished").count(), 2, "{printed}");
    assert_eq!(server.join().unwrap().len(), 3);
    assert_eq!(saved(folder.path(), "g1-2.csa").ending(), Some(&Ending::Interrupted));
    let record = saved(folder.path(), "g1-3.csa");
    assert_eq!((record.moves().count(), record.winner()), (3, Some(shogi_core::Color::Black)));
}

#[test]
fn a_password_file_is_read_as_editors_save_it_and_a_refused_login_is_not_retried() {
    let (address, server) = serve(vec!["<LOGIN ann club-300-10F,other;LOGIN:incorrect".to_owned()]);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("secret"), "\u{feff}other\r\n").unwrap();
    let said = complaint(connect(&address, folder.path(), "--password-file secret"), 1);
    assert!(said.contains("refused the login") && !said.contains("again"), "{said}");
    server.join().unwrap();
}

#[cfg(unix)]
#[test]
fn an_engine_cannot_read_the_password_and_its_crash_resigns_the_game() {
    let game = format!("{LOGIN};{};<%TORYO;%TORYO;#RESIGN;#LOSE;<LOGOUT", start("g1", ""));
    let (address, server) = serve(vec![game]);
    let script = "sh -c 'env > seen; while read c r; do case $c in \
                  usi) echo usiok;; isready) echo readyok;; go) exit;; esac; done'";
    let folder = tempfile::tempdir().unwrap();
    connect(&address, folder.path(), "--games 2 --engine").arg(script).assert().code(1);
    server.join().unwrap();
    let environment = fs::read_to_string(folder.path().join("seen")).unwrap();
    assert!(environment.contains("PATH=") && !environment.contains(PASSWORD));
    assert_eq!(saved(folder.path(), "g1.csa").winner(), Some(shogi_core::Color::White));
}

#[test]
fn mistakes_are_refused_before_connecting() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let folder = tempfile::tempdir().unwrap();
    let with = |arguments| connect(&address, folder.path(), arguments);
    for (command, status, cause) in [
        (shogi("connect --name ann"), 2, "<HOST>"),
        (with("").env_remove("SHOGI_PASSWORD"), 2, "there is no password"),
        (with("").env("SHOGI_PASSWORD", "two words"), 1, "no space"),
        (with("--keep-alive 5"), 2, "30 or more"),
        (with("--engine no-such-engine"), 1, "no-such-engine"),
    ] {
        let said = complaint(command, status);
        assert!(said.contains(cause) && !said.contains("two words"), "{said}");
    }
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}
