//! `shogi book`.

use crate::sandbox::{GAME, OTHER_GAME, Sandbox, TYPO, shogi, stderr, stdout};

fn games() -> Sandbox {
    Sandbox::with(&[("games/a.usi", &GAME.repeat(3)), ("games/b.usi", OTHER_GAME), ("c.usi", TYPO)])
}

#[test]
fn a_book_is_built_from_a_folder_and_shows_its_moves() {
    let sandbox = games();
    let built = sandbox.run("book build games --plies 2 -o my.db").success();
    assert_eq!(stdout(&built), "4 games, 3 positions\n");
    assert_eq!(
        stdout(&sandbox.run("book show --book my.db").success()),
        "move   reply     count   share   score  depth\n\
         7g7f   3c3d          3   75.0%       0      0\n\
         2g2f   8c8d          1   25.0%       0      0\n"
    );
    assert_eq!(stdout(&sandbox.run("book show --book my.db games/b.usi")), "out of book\n");
}

#[test]
fn rare_moves_can_be_left_out() {
    let run = games().run("book build games --plies 1 --min-count 2").success();
    assert!(stdout(&run).ends_with(" b - 1\n7g7f none 0 0 3\n"));
}

#[test]
fn a_bad_game_fails_the_command_but_the_others_are_counted() {
    assert!(stdout(&games().run("book build c.usi games").code(1)).contains("7g7f 3c3d 0 0 3"));
}

#[test]
fn no_file_is_lost_to_a_failed_build() {
    let sandbox = games();
    sandbox.run("book build c.usi -o games/b.usi").code(1);
    sandbox.run("book build games -o games/b.usi").code(2);
    assert_eq!(sandbox.read("games/b.usi"), OTHER_GAME);
}

#[test]
fn the_built_in_book_is_the_default_and_a_record_is_not_a_book() {
    assert!(stdout(&shogi("book show").assert().success()).contains("\n7g7f "));
    assert!(stderr(&games().run("book show --book c.usi").code(1)).contains("c.usi: line 1: "));
}

#[test]
fn books_merge_and_convert_to_ybb_and_back() {
    let sandbox = games();
    sandbox.run("book build games/a.usi --plies 2 -o a.db").success();
    sandbox.run("book build games --plies 1 -o b.ybb").success();
    let run = sandbox.run("book merge a.db b.ybb -o c.ybb").success();
    assert_eq!(stdout(&run), "2 positions\n");
    assert!(stderr(&run).contains("dropped the counts"));
    assert!(stdout(&sandbox.run("book show --book c.ybb").success()).contains("\n2g2f "));
    let merged = sandbox.run("book convert a.db b.ybb").success();
    assert!(stdout(&merged).ends_with(" b - 1\n7g7f 3c3d 0 0 4\n2g2f none 0 0 1\n"));
    for words in ["a.db -o a.db", "a.db -o d.sbk"] {
        sandbox.run(&format!("book convert {words}")).code(2);
    }
    sandbox.run("book build games -o d.sbk").code(2);
}

#[test]
fn a_book_past_the_memory_limit_is_refused_and_writes_nothing() {
    let sandbox = games();
    let run = sandbox.run("book build games --memory 0 -o my.db").code(1);
    assert!(stderr(&run).contains("limit of 0 MB") && !sandbox.path("my.db").exists());
}

#[test]
fn a_row_names_the_opening_that_its_move_makes() {
    let line = "startpos moves 7g7f 3c3d 2g2f 4c4d 3i4h";
    let run = shogi("book show --position").arg(line).assert().success();
    assert!(stdout(&run).lines().any(|row| row.starts_with("8b4b") && row.contains("四間飛車")));
}

#[test]
fn converting_warns_once_of_the_comments_that_it_drops() {
    let book = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1\n7g7f\n";
    let sandbox = Sandbox::with(&[("a.db", book), ("b.db", &format!("{book}# one\n// two\n"))]);
    let run = sandbox.run("book merge a.db b.db").success();
    assert_eq!(stderr(&run), "warning: b.db: dropped the comments\n");
}

#[test]
fn an_output_that_is_named_as_compressed_gets_a_warning() {
    let run = games().run("book build games -o my.db.gz").success();
    assert!(stderr(&run).contains("my.db.gz: output is never compressed"));
}
