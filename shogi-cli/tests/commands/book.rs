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
